"""Combat damage, and its two steps."""

from quiz.tracks.combat.concepts.parts import (
    FIRST_STRIKER,
    TRAMPLER,
    VANILLA,
    attack,
    block,
    played_out,
)
from quiz.variations.cards.kinds import like, named
from quiz.variations.drafts import TWIN, Draft, concept, number, tap
from quiz.variations.scenarios import Scenario
from rules.reasons import Reason

BOUNCE = like("Unsummon")
LIFELINKER = like("Child of Night")
GIVES_FIRST_STRIKE = named("Kindled Fury", "Sure Strike")

_DIES = "Tap every creature that dies in this combat."


@concept(
    "a-wurm-meets-two-blockers",
    "Dividing damage among blockers",
    Reason.BLOCKED,
    Reason.BLOCKER_ASSIGNS,
)
def dividing(s: Scenario, enough: bool) -> Draft:
    a, n = s.players
    it = s.put(a, VANILLA, where=lambda card: card.power >= 3)
    power = it.card.power
    first = s.put(n, VANILLA, where=lambda card: 2 <= card.toughness < power)
    second = s.put(
        n, VANILLA, where=lambda card: first.card.power + card.power >= it.card.toughness
    )
    attack(s, it)
    block(s, {it: [first, second]})
    share = first.card.toughness - (not enough)
    return tap(
        f"{s.story} {a} assigns {share} damage to {first} and {power - share} to {second}. {_DIES}",
        played_out(s, {first: share, second: power - share}),
        "died",
        {
            it: "the-dead-deal-nothing",
            first: "blockers-have-an-order",
            second: "blockers-have-an-order",
        },
    )


@concept(
    "two-fights-with-first-strike",
    "Striking first",
    Reason.TWO_DAMAGE_STEPS,
    Reason.BLOCKED,
    Reason.BLOCKER_ASSIGNS,
)
def first_strike(s: Scenario, strikes_first: bool) -> Draft:
    a, n = s.players
    striker = s.choose(a, FIRST_STRIKER)
    plain = s.choose(a, VANILLA, where=lambda card: card.power >= striker.power >= card.toughness)
    toughest = max(striker.toughness, plain.toughness)
    blocker = s.put(
        n, VANILLA, where=lambda c: c.toughness <= striker.power and c.power >= toughest
    )
    quick, slow = s.put(a, striker), s.put(a, plain)
    attack(s, quick, slow)
    it = quick if strikes_first else slow
    block(s, {it: [blocker]})
    belief = "first-strike-is-a-tiebreak" if strikes_first else "the-dead-deal-nothing"
    return tap(f"{s.story} {_DIES}", played_out(s), "died", dict.fromkeys((it, blocker), belief))


@concept(
    "the-vanishing-blockers",
    "A blocker that leaves",
    Reason.BLOCKED,
    Reason.UNBLOCKED,
    Reason.TRAMPLE_UNOPPOSED,
)
def blocker_leaves(s: Scenario, tramples: bool) -> Draft:
    a, n = s.players
    blocker, spell = s.put(n, VANILLA), s.hold(a, BOUNCE)
    free = s.put(a, VANILLA, where=lambda card: 0 < card.power < 4)
    it = s.put(a, TRAMPLER if tramples else VANILLA, where=lambda card: 0 < card.power < 7)
    life = s.life(n, s.one_of(12, 14, 15, 17))
    attack(s, it, free)
    block(s, {it: [blocker]})
    s.play(spell, blocker)
    left, power = life - free.card.power, it.card.power
    wrong = {"no-blocker-is-unblocked": left - power, "no-blocker-no-trample": left}
    prompt = f"{n} is at {life} life. {s.story} What is {n}’s life total after combat damage?"
    return number(prompt, played_out(s), f"life {n}", wrong)


@concept(
    "lifelink-at-the-last",
    "Lifelink in a lethal attack",
    Reason.UNBLOCKED,
    Reason.LIFELINK,
    Reason.NO_LIFE,
    Reason.TWO_DAMAGE_STEPS,
)
def lifelink(s: Scenario, strikes_first: bool) -> Draft:
    a, n = s.players
    saver = s.put(n, LIFELINKER, where=lambda card: card.power > 0)
    blocked = s.put(a, VANILLA)
    it = s.put(a, FIRST_STRIKER if strikes_first else VANILLA, where=lambda card: card.power == 2)
    life = s.life(n, 2)
    attack(s, it, blocked)
    block(s, {blocked: [saver]})
    return number(
        f"{n} is at {life} life. {s.story} What is {n}’s life total when the combat or the game"
        " ends?",
        played_out(s),
        f"life {n}",
        {"one-damage-step" if strikes_first else "lifelink-comes-later": TWIN},
    )


@concept(
    "between-the-damage-steps",
    "First strike that comes late",
    Reason.FIRST_STRIKE_CHANGED,
    Reason.TWO_DAMAGE_STEPS,
    Reason.UNBLOCKED,
)
def between_steps(s: Scenario, on_the_slow: bool) -> Draft:
    a, n = s.players
    quick = s.put(a, FIRST_STRIKER, where=lambda card: 0 < card.power < 5)
    slow = s.put(a, VANILLA, where=lambda card: 0 < card.power < 5)
    spell = s.hold(a, GIVES_FIRST_STRIKE)
    life = s.life(n, s.one_of(15, 16, 18, 19))
    attack(s, quick, slow)
    block(s, {})
    s.advance("combat-damage")
    s.tell("First-strike damage is dealt.")
    s.play(spell, slow if on_the_slow else quick)
    first, boost = life - quick.card.power, spell.card.boost[0]
    twice = first - slow.card.power - quick.card.power - boost
    wrong = (
        {"late-first-strike-misses": first} if on_the_slow else {"first-strike-hits-twice": twice}
    )
    prompt = f"{n} is at {life} life. {s.story} What is {n}’s life total at the end of combat?"
    return number(prompt, played_out(s), f"life {n}", wrong)
