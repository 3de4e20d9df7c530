"""Trample, and what counts as lethal damage."""

from quiz.tracks.combat.concepts.parts import TRAMPLER, VANILLA, attack, block, played_out
from quiz.variations.cards.kinds import like, named
from quiz.variations.drafts import Draft, Wrong, concept, division, number
from quiz.variations.scenarios import Object, Scenario
from rules.reasons import Reason

BURN = named("Shock", "Burst Lightning")
DEATHTOUCH = like("Gorgon's Head")
DOUBLE_STRIKE = like("Fireshrieker")
UNHARMED = named("Vodalian Zombie", "Coast Watcher", "Darksteel Myr", "Seraph of the Suns")


def _as_much_as_possible(s: Scenario, it: Object) -> str:
    return f"{s.story} Assign the damage of {it} so that {s.nonactive} gets as much as possible."


@concept("a-wounded-blocker", "Trample and marked damage", Reason.TRAMPLE)
def marked_damage(s: Scenario, on_it: bool) -> Draft:
    a, n = s.players
    it = s.put(a, TRAMPLER, where=lambda card: card.power > 3)
    blocker = s.put(n, VANILLA, where=lambda card: 2 < card.toughness < it.card.power)
    spell = s.hold(a, BURN)
    attack(s, it)
    block(s, {it: [blocker]})
    s.cast(spell, blocker if on_it else n)
    s.advance()
    power, toughness = it.card.power, blocker.card.toughness
    wrong: Wrong = {
        "lethal-is-toughness": {blocker: toughness, n: power - toughness},
        "trample-ignores-blockers": {n: power},
    }
    return division(_as_much_as_possible(s, it), played_out(s), f"trampling {it.id}", wrong)


@concept(
    "a-dreadmaw-with-a-gorgons-head",
    "Trample and deathtouch",
    Reason.TRAMPLE,
    Reason.DEATHTOUCH_IS_LETHAL,
)
def deathtouch(s: Scenario, on_it: bool) -> Draft:
    a, n = s.players
    it, other = s.put(a, TRAMPLER, where=lambda card: card.power > 4), s.put(a, VANILLA)
    power, gear = it.card.power, s.put(a, DEATHTOUCH)
    first = s.put(n, VANILLA, where=lambda card: 1 < card.toughness < power - 1)
    second = s.put(n, VANILLA, where=lambda card: first.card.toughness + card.toughness < power)
    s.attach(gear, it if on_it else other)
    attack(s, it)
    block(s, {it: [first, second]})
    one, two = first.card.toughness, second.card.toughness
    wrong = {
        "lethal-is-toughness": {first: one, second: two, n: power - one - two},
        "one-blocker-is-trampled": {first: (share := 1 if on_it else one), n: power - share},
    }
    prompt, value = _as_much_as_possible(s, it), f"trampling {it.id}"
    return division(prompt, played_out(s), value, wrong, deciding=(it, gear, first, second))


@concept(
    "trampling-over-protection",
    "Trample and a blocker that can’t be harmed",
    Reason.TRAMPLE,
    Reason.DEATHTOUCH_IS_LETHAL,
)
def unharmed(s: Scenario, bigger: bool) -> Draft:
    a, n = s.players
    it = s.put(a, TRAMPLER, where=lambda card: card.power > 2 and "green" in card.colors)
    blocker = s.put(n, UNHARMED, where=lambda card: card.toughness < it.card.power)
    counters = s.one_of(1, 2)
    s.counters(it if bigger else blocker, "+1/+1", counters)
    attack(s, it)
    block(s, {it: [blocker]})
    power = it.card.power + counters * bigger
    lethal = min(blocker.card.toughness + counters * (not bigger), power)
    asked = played_out(s, {blocker: lethal, n: power - lethal})
    wrong = {"lethal-must-kill": 0, "trample-ignores-blockers": power}
    prompt = f"{s.story} What is the most damage that {a} can assign to {n}?"
    return number(prompt, asked, f"excess {it.id}", wrong)


@concept(
    "a-rhino-with-a-fireshrieker",
    "Double strike past a blocker",
    Reason.TRAMPLE_UNOPPOSED,
    Reason.BLOCKED,
    Reason.DOUBLE_STRIKE,
)
def double_strike(s: Scenario, tramples: bool) -> Draft:
    a, n = s.players
    blocker, gear = (
        s.put(n, VANILLA, where=lambda card: card.toughness < 4),
        s.put(a, DOUBLE_STRIKE),
    )
    lethal = blocker.card.toughness
    it = s.put(a, TRAMPLER if tramples else VANILLA, where=lambda card: lethal < card.power < 7)
    power, life = it.card.power, s.life(n, s.one_of(14, 16, 17, 19))
    s.attach(gear, it)
    attack(s, it)
    block(s, {it: [blocker]})
    excess = power - lethal
    wrong = {"no-blocker-is-unblocked": life - power}
    if tramples:
        wrong = {
            "no-blocker-no-trample": life - excess,
            "dead-blocker-still-absorbs": life - 2 * excess,
        }
    return number(
        f"{n} is at {life} life. {s.story} {it} carries {gear}, and {a} always assigns {n} as much"
        f" damage as {a.they} can. What is {n}’s life total after combat?",
        played_out(s, *[{blocker: lethal, n: excess}] * tramples),
        f"life {n}",
        wrong,
    )
