"""Declaring attackers."""

from quiz.tracks.combat.concepts.parts import VANILLA, WALL, each_attacking
from quiz.variations.cards.kinds import like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import Draft, concept, says, tap, verdict
from quiz.variations.scenarios import Scenario, names
from rules.reasons import Reason
from rules.ruling import Verdict

HASTY = like("Raging Goblin")
MUST_ATTACK = like("Goblin Brigand")
NEEDS_COMPANY = like("Mogg Flunkies")
FEVER = like("Bloodshed Fever")
PACIFISM = like("Pacifism")
PRISON = named("Ghostly Prison", "Propaganda", "Windborn Muse")
ARBITER = named("Silent Arbiter", "Dueling Grounds")
TAKES_FOR_GOOD = like("Control Magic")
TAKES_FOR_A_TURN = named("Act of Treason", "Threaten")

_CAN = "Tap every creature that can attack this turn."
_MUST = "Tap every creature that no legal attack can leave out."


@concept("the-first-attack", "Who can attack", Reason.SUMMONING_SICK, Reason.HASTE)
def who_can_attack(s: Scenario, hasty: bool) -> Draft:
    a = s.active
    old, tired, wall = s.put(a, VANILLA), s.put(a, VANILLA, tapped=True), s.put(a, WALL)
    s.put(s.nonactive, VANILLA)
    new = s.hold(a, HASTY if hasty else VANILLA)
    s.play(new)
    asked = each_attacking(s)
    beliefs = {new: "haste-is-overlooked" if hasty else "new-can-attack"}
    beliefs |= {tired: "tapped-can-fight", wall: "defender-can-attack"}
    return tap(f"{s.story} {_CAN}", asked, asked(Verdict.LEGAL), beliefs, deciding=(new, old))


@concept(
    "two-borrowed-creatures", "A creature that changes sides", Reason.SUMMONING_SICK, Reason.HASTE
)
def changing_sides(s: Scenario, with_haste: bool) -> Draft:
    a, n = s.players
    taken, _, _ = s.put(n, VANILLA), s.put(n, VANILLA), s.put(a, VANILLA)
    wall = s.put(a, WALL)
    spell = s.hold(a, TAKES_FOR_A_TURN if with_haste else TAKES_FOR_GOOD)
    s.cast(spell, taken)
    s.advance()
    asked = each_attacking(s)
    beliefs = {taken: "haste-is-overlooked" if with_haste else "sickness-is-entering"}
    return tap(
        f"{s.story} {_CAN}", asked, asked(Verdict.LEGAL), beliefs | {wall: "defender-can-attack"}
    )


@concept(
    "three-unruly-creatures",
    "Must attack, but can’t",
    Reason.ATTACK_RESTRICTION,
    Reason.ATTACK_REQUIREMENT,
    Reason.CAN_ATTACK,
)
def must_and_cant(s: Scenario, on_it: bool) -> Draft:
    a, n = s.players
    it, other, calm = s.put(a, MUST_ATTACK), s.put(a, MUST_ATTACK), s.put(a, VANILLA)
    aura = s.put(n, PACIFISM)
    host = it if on_it else calm
    s.attach(aura, host)
    prompt = f"{a} is about to declare attackers. {aura.whose} is on {host}. {_MUST}"
    beliefs = {it: "must-beats-cant" if on_it else "must-is-optional", other: "must-is-optional"}
    beliefs |= {calm: "must-is-for-all"}
    return tap(prompt, s.ask("attack"), "required", beliefs, deciding=(it, other, calm, aura))


@concept(
    "a-brigand-at-the-prison", "A cost to attack", Reason.ATTACK_COST, Reason.ATTACK_REQUIREMENT
)
def costs(s: Scenario, walker_is_theirs: bool) -> Draft:
    a, n = s.players
    it, prison, other = s.put(a, MUST_ATTACK), s.put(n, PRISON), s.put(a, VANILLA)
    walker = s.put(n if walker_is_theirs else a, Use.PLANESWALKER)
    s.write("declare-attackers")
    asked = s.ask("attack")
    return verdict(
        f"{a} controls {names((it, other))}, and has plenty of mana. {n} controls {prison}."
        f" {walker.owner} controls {walker}. {a} declares no attackers. Is that legal?",
        asked,
        says("Yes.", asked(Verdict.LEGAL), belief="a-cost-excuses-everything"),
        says("No.", asked(Verdict.ILLEGAL), belief="must-pay-to-obey"),
    )


@concept(
    "before-the-arbiter", "Room for one attacker", Reason.ATTACK_REQUIREMENT, Reason.CAN_ATTACK
)
def one_attacker(s: Scenario, tapped: bool) -> Draft:
    a, n = s.players
    it, limit = s.put(a, MUST_ATTACK, tapped=tapped), s.put(n, ARBITER)
    others = s.put(a, VANILLA), s.put(a, VANILLA)
    asked = each_attacking(s)
    belief = "unable-still-counts" if tapped else "a-limit-excuses"
    return tap(
        f"{n} controls {limit}. Tap every creature that {a} could choose as {a.their} attacker.",
        asked,
        asked(Verdict.LEGAL),
        dict.fromkeys(others, belief) | {it: "tapped-can-fight" if tapped else "must-is-optional"},
        deciding=(it, limit, *others),
    )


@concept(
    "flunkies-with-a-fever", "Must attack, but not alone", Reason.ATTACK_REQUIREMENT, Reason.ALONE
)
def not_alone(s: Scenario, one_helper: bool) -> Draft:
    a, n = s.players
    it, aura = s.put(a, NEEDS_COMPANY), s.put(n, FEVER)
    helper, second = s.put(a, VANILLA), s.put(a, VANILLA, tapped=one_helper)
    s.attach(aura, it)
    prompt = f"{aura.whose} is on {it.whose}, and {a} is about to declare attackers. {_MUST}"
    beliefs = {it: "able-means-alone", second: "must-is-for-all"}
    beliefs |= {helper: "able-means-alone" if one_helper else "must-is-for-all"}
    return tap(prompt, s.ask("attack"), "required", beliefs, deciding=(it, aura, helper))
