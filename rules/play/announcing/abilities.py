"""The limits on activating an ability (CR 602.2, 602.5, 606)."""

from collections.abc import Iterator

from rules.abilities import functioning, terms
from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.terms import Aspect, Circumstance, Referent
from rules.abilities.value import parts
from rules.game import log
from rules.game.events import CreateAbility
from rules.game.position import GameObject, Kind, Zone
from rules.play.announcing import moment
from rules.play.announcing.attempt import Attempt
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import describing, inference, matching, relations, sickness, values, wording
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.text import faces
from rules.text.casting_signals import Might
from rules.truth import Doubt, Truth, all_of, any_of, both, negate


def activated(it: Entity) -> list[tuple[Stackable, Truth]]:
    """In their printed order, with whether it surely has each. Those it has gained come last."""
    own = [
        (each, held.certain)
        for held in it.abilities
        for each in getattr(held.ability, "means", (held.ability,))
        if isinstance(each, Stackable) and each.kind in ("activated", "loyalty")
    ]
    blur = it.doubt_about(Aspect.SUBTYPE)
    intrinsic: list[tuple[Stackable, Truth]] = [  # CR 305.6
        (faces.read(words).stackables[0], True if blur is None else blur)
        for words in describing.mana_abilities(it)
    ]
    printed = describing.mana_abilities(Entity(it.obj, it.base, it.place))
    return intrinsic + own if printed else own + intrinsic


def _zones(ability: Stackable) -> set[Zone]:
    """CR 113.6j, m: a cost that uses the permanent settles it, whatever the effect then says."""
    cost = ability.cost
    by_cost = functioning.stated_zones(Stackable("activated", "", cost=cost))
    if by_cost or (cost and Referent.SELF in (getattr(e, "what", None) for e in cost.steps)):
        return by_cost or {Zone.BATTLEFIELD}
    placed = (e for e in parts(ability.only_if) if isinstance(e, terms.AllOf))
    named = (part for each in placed if Referent.SELF in each.tests for part in each.tests)
    by_condition = {each.zone for each in named if isinstance(each, terms.InZone)}
    return by_condition or functioning.stated_zones(ability) or {Zone.BATTLEFIELD}


def limits(attempt: Attempt, ability: Stackable) -> Iterator[Step]:
    source, ids = attempt.card, attempt.ids
    zones = _zones(ability)
    if source.place not in zones:
        works = wording.listed(map(wording.place, sorted(zones)), "or")
        where = wording.place(source.place)
        text = f"This ability works only {works}, and {source.label} is {where}."
        unread = any(isinstance(each, terms.Unread) for each in parts(ability))
        unsure = unread and source.place is not Zone.BATTLEFIELD and zones == {Zone.BATTLEFIELD}
        doubt = Doubt("Words that the engine can't read may say otherwise.", False)
        yield Step(Reason.OFF_THE_BATTLEFIELD, doubt if unsure else False, text, ids)
    if source.phased_out is not False:
        yield Step(Reason.PHASED_OUT, negate(source.phased_out), f"{source.label} phased out.", ids)
    yield _whose(attempt, ability)
    yield from _conditions(attempt, ability)
    if ability.kind == "loyalty":
        yield from _loyalty(attempt, ability)
    if ability.cost and source.place is Zone.BATTLEFIELD:
        yield from _sickness(attempt, ability.cost.symbol)


def _whose(attempt: Attempt, ability: Stackable) -> Step:
    source, player = attempt.card, attempt.player
    if ability.anyone:
        return Step(Reason.MAY_ACTIVATE, True, "Any player may activate it.", attempt.ids, True)
    ties = relations.controllers(source, attempt.game)
    theirs = any_of(both(truth, who is None or who.id == player.id) for who, truth in ties)
    text = f"{source.label} is {source.controller}'s"
    text += f", so {player.id} can't activate its abilities." if theirs is False else "."
    return Step(Reason.MAY_ACTIVATE, theirs, text, attempt.ids)


def _activations(
    attempt: Attempt, ever: bool = False
) -> list[tuple[CreateAbility, list[Stackable]]]:
    """This object's, each with the abilities that it may have been."""
    source, position, found = attempt.card, attempt.game.position, []
    since = max(source.obj.arrived or 0, 0 if ever else position.turn.began)
    for entry in log.since(position, since):
        event = entry.event
        if not isinstance(event, CreateAbility):
            continue
        if event.source == source.id and event.kind != "triggered":
            mana = event.kind == "mana"
            kind = "activated" if mana else event.kind
            obj = GameObject(event.id, Kind.ABILITY, ability_kind=kind, text=event.text)
            quoted = inference.quoted(obj, source) if event.text else []
            like = [e for e, _ in activated(source) if functioning.is_mana_ability(e) == mana]
            found.append((event, quoted or like))
    return found


def _conditions(attempt: Attempt, ability: Stackable) -> Iterator[Step]:
    scope = Scope(attempt.game, attempt.card, attempt.player.id, attempt.card.obj.choices)
    others = []
    for test in terms.conjuncts(ability.only_if):
        match test:
            case Circumstance.SORCERY_TIMING:
                unless = attempt.unread(Might.HASTEN)
                yield moment.as_a_sorcery(attempt, Reason.AS_A_SORCERY, "It is activated", unless)
            case terms.Compare(
                terms.Times(Does(what=Referent.THIS_ABILITY), period=period), "<", int(most)
            ):
                used = [e for _, e in _activations(attempt, period == "ever") if ability in e]
                able: Truth = len(used) < most
                if not able and sum(len(each) == 1 for each in used) < most:
                    able = Doubt("The record doesn't show which ability was activated.")
                when = "" if period == "ever" else f" {period}"
                text = f"It has been activated {wording.counted(len(used), 'time')}{when}"
                yield Step(
                    Reason.ACTIVATION_LIMIT, able, f"{text}, of {most} allowed.", attempt.ids
                )
            case _:
                others.append(matching.fits(test, attempt.card, scope))
    if others:
        holds = all_of(others)
        met = "is met" if holds is True else "isn't met" if holds is False else "may not be met"
        text = f"Its own condition for being activated {met}."
        yield Step(Reason.CANT_ACTIVATE, holds, text, attempt.ids)


def _loyalty(attempt: Attempt, ability: Stackable) -> Iterator[Step]:
    source, ids, unless = attempt.card, attempt.ids, attempt.unread(Might.HASTEN)
    yield moment.as_a_sorcery(
        attempt, Reason.LOYALTY_TIMING, "A loyalty ability is activated", unless
    )
    used = any_of(
        event.kind == "loyalty"
        or all(each.kind == "loyalty" for each in possible)
        or (any(e.kind == "loyalty" for e in possible) and Doubt("The record doesn't say which."))
        for event, possible in _activations(attempt)
    )
    text = f"{'No' if used is False else 'A'} loyalty ability of {source.label} has been activated"
    again = any_of((negate(used), attempt.unread(Might.PERMIT)))
    yield Step(Reason.LOYALTY_ONCE, again, f"{text} this turn.", ids)
    change = attempt.number(ability.cost.loyalty or 0 if ability.cost else 0, attempt.scope)
    if not isinstance(change, int) or change < 0:
        held = source.obj.count("loyalty")
        able = values.compare(values.add(held, change), ">=", 0)
        if not held and able is False:  # it would be in a graveyard (CR 704.5i)
            able = Doubt(f"The record doesn't give {source.label}'s loyalty.")
        takes = -change if isinstance(change, int) else "some"
        text = f"The cost removes {takes} loyalty, and {source.label} has {held}."
        yield Step(Reason.LOYALTY_COST, able, text, ids)


def _sickness(attempt: Attempt, symbol: Action | None) -> Iterator[Step]:
    source = attempt.card
    new, creature = sickness.is_new(source, attempt.game), source.has("creature", Aspect.TYPE)
    if new is False or (not symbol and creature is False):
        return
    haste = any_of((source.has_keyword("haste"), attempt.unread(Might.HASTEN)))
    sick = all_of((bool(symbol), creature, new, negate(haste)))
    since = f"{source.controller} hasn't controlled {source.label} since their latest turn began"
    if sick is not False:
        text = f"{since}, so as a creature it can't pay {'{T}' if symbol is Action.TAP else '{Q}'}."
    elif not symbol:
        text = f"{since}, but that matters only to a cost with the {{T}} or {{Q}} symbol."
    else:
        text = f"{since}, but it {'is no creature' if creature is False else 'has haste'}."
    yield Step(Reason.SICK_ABILITY, negate(sick), text, attempt.ids, exception=sick is False)
