"""Whose a trigger is, its place on the stack, and what it finds as it resolves."""

from quiz.tracks.triggers.concepts.parts import (
    CUTTHROAT,
    MARTYR,
    MURDER,
    WRATH,
    controls,
    crowd,
    gains,
    is_at,
    life_of,
)
from quiz.variations.cards.kinds import like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import TWIN, Draft, concept, number
from quiz.variations.scenarios import Scenario
from rules.abilities.continuous import ModifyPT
from rules.abilities.instructions import DealDamage
from rules.reasons import Reason as R

SNIPER = like("Guttersnipe", "Firebrand Archer", "Kessig Flamebreather")
BURN = named("Shock", "Lightning Bolt", "Lightning Strike")
THEFT = named("Act of Treason")
SURGE = named("Warstorm Surge")
SHRINK = named("Last Gasp", "Disfigure")


@concept(
    "too-late-for-guttersnipe",
    "A source that leaves",
    R.LAST_KNOWN_SOURCE,
    R.TRIGGERS,
    R.INSTRUCTION,
)
def source_leaves(s: Scenario, in_response: bool) -> Draft:
    a, n = s.players
    sniper, burn, murder = s.put(a, SNIPER), s.hold(a, BURN), s.hold(n, MURDER)
    life = is_at(s, n)
    s.bystanders()
    controls(s, a, sniper)
    if in_response:
        s.cast(burn, n)
        s.advance("priority")
        s.cast(murder, sniper)
    else:
        s.play(murder, sniper)
        s.cast(burn, n)
    damage = s.printed(burn).number(DealDamage) + in_response * s.printed(sniper).number(DealDamage)
    wrong = {"trigger-needs-its-source" if in_response else "trigger-outlives-source": TWIN}
    why = f"{sniper} was gone before the spell was cast, so it didn’t trigger."
    if in_response:
        why = f"The trigger is already on the stack, and resolves without {sniper}."
    return life_of(s, n, wrong, expect=life - damage, why=why)


@concept("two-cutthroats", "Whose triggers resolve first", R.TRIGGER_ORDER, R.NO_LIFE)
def turn_order(s: Scenario, fatal: bool) -> Draft:
    a, n = s.players
    cutthroat, own, theirs = s.put(a, CUTTHROAT), crowd(s, a, 1, 2), crowd(s, n, 1, 2)
    mine, yours = len(own) + 1, len(theirs) + 1
    is_at(s, a, yours + (not fatal))
    life = is_at(s, n, s.one_of(*range(1, mine + 1)))
    controls(s, a, cutthroat, *own)
    controls(s, n, s.put(n, cutthroat.card), *theirs)
    s.tell(f"It is {a}’s turn.")
    s.cast(s.hold(a, WRATH))
    left = life + yours - mine * (not fatal)
    s.require(left > 0)
    prompt = f"{s.story} What is {n}’s life total when the stack is empty or the game is over?"
    end = f"{a} loses before any of {a.their} own can." if fatal else f"{a} survives them."
    why = f"{n}’s {yours} triggers go on the stack last and resolve first, and {end}"
    wrong = {"active-resolves-first": 0, "triggers-resolve-together": life + yours - mine}
    return number(prompt, s.ask("outcome"), f"life {n}", wrong, expect=left, why=why)


@concept(
    "a-borrowed-lurker",
    "Whose trigger it is",
    R.TRIGGER_CONTROLLER,
    R.LEAVES_TRIGGER,
    R.LIFE_CHANGED,
)
def whose(s: Scenario, stolen: bool) -> Draft:
    a, n = s.players
    martyr, other, life = s.put(n, MARTYR), s.put(n), is_at(s, a)
    theft, murder = s.hold(a, THEFT), s.hold(a, MURDER)
    controls(s, n, martyr, other)
    s.play(theft, martyr if stolen else other)
    s.cast(murder, martyr)
    why = f"{a if stolen else n} controls {martyr} as it dies, and so controls its trigger."
    wrong = {"owner-gets-the-trigger" if stolen else "killer-gets-the-trigger": TWIN}
    return life_of(s, a, wrong, expect=life + stolen * gains(s, martyr), why=why)


@concept("the-wurm-and-the-surge", "What it last was", R.LAST_KNOWN)
def last_known(s: Scenario, shrunk: bool) -> Draft:
    a, n = s.players
    surge, shrink, murder = s.put(a, SURGE), s.hold(n, SHRINK), s.hold(n, MURDER)
    less = -s.printed(shrink).number(ModifyPT, "power")
    big = s.hold(a, Use.PLAIN_CREATURE, where=lambda card: min(card.power, card.toughness) > less)
    life = is_at(s, n, s.one_of(*range(11, 20)))
    controls(s, a, surge)
    s.play(big)
    s.advance("priority", [[n]])
    s.tell(f"{a} aims the trigger at {n}, and it is still on the stack for what follows.")
    if shrunk:
        s.play(shrink, big)
    s.cast(murder, big)
    power = big.card.power
    why = f"The trigger uses the power that {big} last had on the battlefield."
    wrong = {"gone-deals-nothing": life, "numbers-are-fixed-on-triggering": life - power}
    return life_of(s, n, wrong, expect=life - power + shrunk * less, why=why)
