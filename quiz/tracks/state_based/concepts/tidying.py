"""Legends, counters, tokens and Auras."""

from quiz.tracks.state_based.concepts import cards
from quiz.tracks.state_based.concepts.cards import then
from quiz.tracks.state_based.concepts.dying import REMAINS
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import Draft, concept, number, tap
from quiz.variations.scenarios import Scenario
from rules.abilities.instructions import PutCounters
from rules.reasons import Reason as R
from rules.state.wording import counted


@concept("a-second-isamaru", "Two of a legend", R.LEGEND_RULE)
def legend_rule(s: Scenario, own: bool) -> Draft:
    a, n = s.players
    old = s.put(a if own else n, cards.legend)
    s.put(s.one_of(a, n))
    s.cast(new := s.hold(a, old.card))
    kept, which = s.one_of((old, "older"), (new, "newer"))
    prompt = (
        f"{old.whose} is on the battlefield, and {a} casts another {new}. Both players pass. Given "
        f"a choice between two cards, either player would keep the {which}. Which cards are on "
        "the battlefield afterwards? Tap each, whether it is now a spell or a permanent."
    )
    beliefs = {kept: "legends-all-die", new if kept is old else old: "legend-goes-by-age"}
    beliefs = beliefs if own else dict.fromkeys(beliefs, "legend-rule-spans-players")
    return tap(
        prompt, s.ask("outcome", decisions=[[kept]]), "remaining", beliefs, deciding=s.objects
    )


@concept(
    "a-blink-for-the-dressed-bears",
    "What was attached",
    R.AURA_TO_GRAVEYARD,
    R.EQUIPMENT_UNATTACHES,
)
def attachments(s: Scenario, blinks: bool) -> Draft:
    a, n = s.players
    it, equipment = s.put(a, where=lambda card: card.toughness > 2), s.put(a, Use.EQUIPMENT)
    auras = [s.put(a, (Use.AURA, Use.HELPFUL)), s.put(n, (Use.AURA, Use.HARMFUL))]
    for each in (*auras, equipment):
        s.attach(each, it)
    s.tell(f"{it.whose} carries two Auras and an Equipment.")
    if blinks:
        spell = s.spell_for(a, Use.FLICKER, on=it, where=lambda card: len(card.effects) == 1)
    else:
        spell = s.spell_for(n, Use.REMOVAL, on=it, where=lambda card: card.does(Verb.DESTROY))
    s.cast(spell, it)
    beliefs = dict.fromkeys(auras, "attachments-come-back") | {equipment: "equipment-goes-too"}
    prompt = then(s, "Tap everything that goes from the battlefield to a graveyard.")
    return tap(prompt, s.ask("outcome"), "died", beliefs)


@concept("a-scar-on-the-courser", "Opposite counters", R.COUNTERS_CANCEL)
def counters_cancel(s: Scenario, with_counters: bool) -> Draft:
    a, n = s.players
    it, plus = s.put(n, where=lambda card: card.toughness > 1), s.random.randint(3, 5)
    s.counters(it, "+1/+1", plus)
    s.bystanders()
    s.tell(f"{it.whose} has {counted(plus, '+1/+1 counter')}.")
    s.cast(spell := s.hold(a, cards.MINUS_COUNTERS if with_counters else cards.SHRINK), it)
    if with_counters:
        wrong = {"opposite-counters-stay": plus + s.printed(spell).number(PutCounters)}
    else:
        wrong = {"shrinking-removes-counters": max(0, plus + spell.card.boost[1])}
    why = (
        "" if with_counters else f"{spell} changes its size, but neither puts nor removes counters."
    )
    prompt = then(s, f"How many counters, of all kinds, does it have when {a} next gets priority?")
    return number(prompt, s.ask("outcome", until="resolved"), f"counters {it.id}", wrong, why=why)


@concept("unsummoning-a-soldier", "A token that leaves", R.TOKEN_CEASES)
def token_ceases(s: Scenario, at_token: bool) -> Draft:
    a, n = s.players
    card, spell = (
        s.put(n),
        s.hold(a, (Use.REMOVAL, Use.CREATURES_ONLY), where=lambda c: c.does(Verb.BOUNCE)),
    )
    s.hand(n, held := s.random.randint(1, 4))
    s.cast(s.hold(n, cards.TOKENS))
    token, *_ = s.advance()
    s.tell(f"{n} is left with {counted(held, 'card')} in hand.")
    s.cast(spell, token if at_token else card)
    wrong = {"tokens-are-cards": held + 1} if at_token else {"card-ceases-too": held}
    prompt = then(s, f"How many cards are in {n}’s hand when {a} next gets priority?")
    return number(prompt, s.ask("outcome", until="resolved"), f"hand {n}", wrong)


@concept(
    "a-wolf-rots",
    "Counters at the moment of death",
    R.NO_TOUGHNESS,
    R.COUNTERS_CANCEL,
    R.LETHAL_DAMAGE,
)
def last_known_counters(s: Scenario, at_once: bool) -> Draft:
    a, n = s.players
    it, _ = s.put(n, cards.undying), s.put(a)
    s.counters(it, "+1/+1", 1)
    s.tell(f"{it.whose} has a +1/+1 counter.")
    s.cast(s.hold(a, cards.BOLT), it)
    spell = s.hold(
        a,
        (cards.MINUS_COUNTERS, Use.INSTANT),
        where=lambda c: (s.printed(c).number(PutCounters) == 1) != at_once,
    )
    s.cast(spell, it)
    beliefs = {it: "actions-one-by-one" if at_once else "opposite-counters-stay"}
    prompt = f"{s.story} The players pass until the stack is empty. {REMAINS}"
    why = f"{it} dies in the check that would pair off its counters, so it last had both kinds."
    why = why if at_once else "Its counters are paired off first, so it has none when it dies."
    return tap(prompt, s.ask("outcome"), "remaining", beliefs, why=why)
