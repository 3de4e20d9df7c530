"""Losing the game."""

from quiz.tracks.state_based.concepts import cards
from quiz.tracks.state_based.concepts.cards import damage, then
from quiz.variations.cards.kinds import named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import Draft, concept, number, says, tap, verdict
from quiz.variations.scenarios import Scenario
from rules.abilities.instructions import DealDamage, Do
from rules.reasons import Reason as R
from rules.state.wording import counted

LOSES = "Tap every player who loses the game."
ANGEL = named("Platinum Angel")


@concept("mercy-under-fire", "Between two spells", R.NO_LIFE)
def between_spells(s: Scenario, burn_on_top: bool) -> Draft:
    a, n = s.players
    burn, cure = s.hold(n, (cards.BOLT, Use.INSTANT)), s.hold(a, cards.LIFE)
    dealt, gained = damage(s, burn), s.printed(cure).number(Do)
    life = s.life(a, s.random.randint(1, dealt))
    s.bystanders()
    s.tell(f"{a} is at {life} life.")
    for spell in (cure, burn) if burn_on_top else (burn, cure):
        s.cast(spell, *[a] * (spell is burn))
    wrong = {
        "checked-when-stack-empties": life - dealt + gained,
        "stack-in-order-cast": life - dealt,
    }
    prompt = f"{s.story} What is {a.their} life total when the stack is empty or the game is over?"
    return number(
        prompt,
        s.ask("outcome"),
        f"life {a}",
        wrong | {"life-stops-at-zero": 0 if burn_on_top else None},
    )


@concept("char-for-the-game", "Both players hurt at once", R.NO_LIFE, R.GAME_DRAWN)
def together(s: Scenario, both: bool) -> Draft:
    a, n = s.players
    spell, other = s.hold(a, cards.DAMAGE_TO_BOTH), s.put(n)
    *_, last = s.printed(spell).each(DealDamage)  # it names its caster last
    assert isinstance(last.amount, int)
    own = s.life(a, last.amount + (not both))
    s.tell(
        f"{a} is at {own} life, and {n} is at {s.life(n, s.random.randint(1, damage(s, spell)))}."
    )
    s.cast(spell, *[n] * len(spell.card.targets))
    beliefs = dict.fromkeys(s.players, "first-to-zero-loses")
    return tap(then(s, LOSES), s.ask("outcome"), "losers", beliefs, deciding=[spell, other])


@concept("the-last-two-cards", "The end of a library", R.DREW_FROM_NOTHING)
def empty_library(s: Scenario, enough: bool) -> Draft:
    a, n = s.players
    short, other = s.one_of((a, n), (n, a))
    spell, bystander = s.hold(a, cards.BOTH_DRAW), s.put(n)
    drawn = s.printed(spell).number(Do)
    sizes = {short: s.random.randrange(drawn), other: drawn - (not enough)}
    for player, size in sizes.items():
        s.library(player, size)
    s.tell(
        f"{a}’s library has {counted(sizes[a], 'card')}, and {n}’s has {counted(sizes[n], 'card')}."
    )
    s.cast(spell)
    beliefs = {short: "drawing-what-you-can"}
    beliefs[other] = "empty-library-loses" if enough else "drawing-what-you-can"
    why = "Trying to draw from an empty library loses the game. Just having one doesn’t."
    return tap(
        then(s, LOSES), s.ask("outcome"), "losers", beliefs, deciding=[spell, bystander], why=why
    )


@concept("an-elf-gets-through", "Poison", R.POISONED, R.NO_LIFE, R.DAMAGE_AS_POISON)
def poison(s: Scenario, first: bool) -> Draft:
    a, n = s.players
    infects, enough = s.one_of((True, first), (first, True), (first, False))
    pump = s.hold(a, Use.PUMP, where=lambda card: len(card.effects) == 1 and card.boost[0] > 0)
    it = s.creature(
        a,
        cards.infect if infects else Use.PLAIN_CREATURE,
        target_of=[pump],
        where=lambda card: card.power == 1,
    )
    dealt = 1 + pump.card.boost[0]
    s.require(dealt < 9)
    life, counters = s.life(n, dealt - s.one_of(0, 1)), 10 - dealt - (not enough)
    s.write(n, f"poison 0 -> {counters} by ?")
    s.tell(f"{n} has {life} life and {counted(counters, 'poison counter')}.")
    s.tell(f"{it.whose} attacks, and isn’t blocked.")
    s.attack(it)
    s.write("declare-blockers")
    s.play(pump, it)
    asked = s.ask("outcome", until="end-of-combat")
    return verdict(
        f"{s.story} How does {n} stand after combat damage?",
        asked,
        says(
            f"{n} has lost the game, for having no life left.",
            asked(reason=R.NO_LIFE, equals={"losers": (n,)}),
            belief="infect-costs-life",
        ),
        says(
            f"{n} has lost the game, because of poison counters.",
            asked(reason=R.POISONED, equals={"losers": (n,)}),
            belief="poison-miscounted",
        ),
        says(
            f"{n} has been dealt damage, and is still in the game.",
            asked(equals={"losers": ()}),
            belief="infect-gives-one" if infects else "poison-miscounted",
        ),
    )


@concept("an-angel-in-the-inferno", "All in one check", R.NO_LIFE, R.CANT)
def one_check(s: Scenario, in_time: bool) -> Draft:
    a, n = s.players
    it, spell, shock = (
        s.put(a, ANGEL),
        s.hold(a, cards.DAMAGE_TO_ALL),
        s.hold(n, (cards.BOLT, Use.INSTANT)),
    )
    dealt = damage(s, spell)
    s.require(damage(s, shock) < it.card.toughness <= damage(s, shock) + dealt)
    own, theirs = s.life(a, s.random.randint(1, dealt)), s.life(n, dealt + (not in_time))
    s.tell(f"{a} is at {own} life, and {n} is at {theirs}.")
    s.cast(spell)
    s.cast(shock, it)
    s.advance()
    beliefs = {a: "actions-one-by-one" if in_time else "only-one-check", n: "first-to-zero-loses"}
    why = f"{it} counts for the check in which it dies. "
    why += "That check ends the game." if in_time else f"In the next, without it, {a} loses."
    return tap(then(s, LOSES), s.ask("outcome"), "losers", beliefs, why=why)
