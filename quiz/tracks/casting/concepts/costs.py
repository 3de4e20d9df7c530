"""The total cost."""

from typing import Any

from quiz.tracks.casting.concepts.parts import INSTANT, REDUCER, TAX
from quiz.variations.cards.kinds import like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import TWIN, Draft, Without, Wrong, concept, cost
from quiz.variations.scenarios import Object, Scenario, names
from rules.abilities.game_rules import AdditionalCost, Can, CostChange
from rules.game.position import Zone
from rules.play.announcing.mana import Mana
from rules.reasons import Reason

KICKER = like("Burst Lightning", "Shivan Fire", "Might of Murasa")
FLASHBACK = like("Think Twice", "Firebolt", "Geistflame")
WITH_X = named(
    "Blaze",
    "Heat Ray",
    "Mind Spring",
    "Volcanic Geyser",
    "Death Wind",
    "Stream of Life",
    "Braingeyser",
)
TRINISPHERE = named("Trinisphere")
_CHANGES = (Reason.COST_INCREASE, Reason.COST_REDUCTION, Reason.GENERIC_ONLY, Reason.TOTAL_COST)


def _printed(s: Scenario, it: Object, x: int = 0) -> Mana:
    return Mana.of(s.printed(it).card.faces[0].mana_cost, x)


def _by(s: Scenario, it: Object) -> Mana:
    return Mana.of(next(s.printed(it).each(CostChange)).mana)


def _pays(s: Scenario, spell: Object, how: str, wrong: Wrong, **fields: Any) -> Draft:
    s.put(s.nonactive)  # for it to target
    held = {p: [e for e in s.objects[:-1] if e.owner is p and e is not spell] for p in s.players}
    board = " ".join(f"{p} controls {names(each)}." for p, each in held.items() if each)
    prompt = f"{board} {s.active} casts {spell}{how}. What mana does {s.active.they} pay in all?"
    return cost(prompt, s.ask("cast", spell, **fields), "cost", wrong)


@concept("an-electromancer-at-work", "What a reduction takes off", *_CHANGES)
def generic_only(s: Scenario, own: bool) -> Draft:
    a, n = s.players
    spell = s.hold(a, (Use.AT_CREATURE, Use.INSTANT), where=lambda card: 1 < card.mana_value < 4)
    first, second = (s.put(a if own else n, REDUCER), s.put(a if own else n, REDUCER))
    mana = _printed(s, spell)
    left = max(mana.amount - _by(s, first).amount - _by(s, second).amount, 0)
    too_far = Mana(0, mana.symbols[:left]) if left < len(mana.symbols) else None
    wrong: Wrong = {"reductions-help-everyone": TWIN}
    if own:
        wrong = {"reductions-take-colored-mana": too_far and str(too_far)}
    return _pays(s, spell, "", wrong)


@concept("a-kicked-burst", "Kicker in the total", Reason.ADDITIONAL_COST, *_CHANGES)
def kicker(s: Scenario, own: bool) -> Draft:
    a, n = s.players
    spell, tax = s.hold(a, KICKER), s.put(n, TAX)
    reducer = s.put(a if own else n, REDUCER)
    extra = Mana.of(next(s.printed(spell).each(AdditionalCost)).cost.mana)
    early = _printed(s, spell).less(_by(s, reducer)).plus(extra).plus(_by(s, tax))
    wrong: Wrong = {
        "reductions-touch-only-the-mana-cost": str(early) if own else None,
        "tax-is-overlooked": Without(tax),
        "reductions-help-everyone": None if own else TWIN,
    }
    return _pays(s, spell, " kicked", wrong, paying=["kicker"])


@concept(
    "thinking-twice-under-thalia", "Changes to another cost", Reason.ALTERNATIVE_COST, *_CHANGES
)
def flashback(s: Scenario, taxed: bool) -> Draft:
    a = s.active
    spell = s.put(a, FLASHBACK, Zone.GRAVEYARD)
    change = s.put(a, TAX if taxed else REDUCER)
    instead = next(each.instead for each in s.printed(spell).each(Can) if each.instead)
    both = _printed(s, spell).plus(Mana.of(instead.mana))
    both = both.plus(_by(s, change)) if taxed else both.less(_by(s, change))
    wrong: Wrong = {
        "alternative-cost-is-final": Without(change),
        "alternative-cost-is-added": str(both),
    }
    how = f" from {a.their} graveyard with flashback"
    return _pays(s, spell, how, wrong, paying=["flashback"])


@concept("a-blaze-for-four", "X in the total", Reason.X_CHOSEN, *_CHANGES)
def with_x(s: Scenario, own: bool) -> Draft:
    a, n = s.players
    spell, x = s.hold(a, WITH_X), s.one_of(2, 3, 4, 5)
    s.put(a, REDUCER)
    second = s.put(a if own else n, REDUCER)
    wrong: Wrong = {
        "x-cant-be-reduced": str(_printed(s, spell, x)),
        "reductions-dont-add-up": Without(second),
        "reductions-help-everyone": None if own else TWIN,
    }
    return _pays(s, spell, f" with X as {x}", wrong, x=x)


@concept("trinisphere-and-friends", "A least cost", Reason.MINIMUM_COST, *_CHANGES)
def minimum(s: Scenario, untapped: bool) -> Draft:
    a, n = s.players
    spell = s.hold(a, INSTANT, where=lambda card: card.mana_value < 3)
    sphere = s.put(n, TRINISPHERE, tapped=not untapped)
    taxed = s.one_of(True, False) and spell.card.mana_value == 1
    change = s.put(n, TAX) if taxed else s.put(a, REDUCER)
    mana = _printed(s, spell)
    raised = mana.plus(Mana(3 - mana.amount))
    early = raised.plus(_by(s, change)) if taxed else raised.less(_by(s, change))
    wrong: Wrong = {"minimum-comes-first": str(early), "reduction-beats-minimum": Without(sphere)}
    if taxed:
        wrong = {"minimum-comes-first": str(early)}
    how = f" while {sphere} is {'untapped' if untapped else 'tapped'}"
    return _pays(s, spell, how, wrong if untapped else {"minimum-always-applies": TWIN})
