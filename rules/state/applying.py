"""Apply one change to one object, surely or doubtfully."""

from __future__ import annotations

from rules.abilities import continuous
from rules.abilities.ability import Keyword
from rules.abilities.continuous import Change, ChangeTraits
from rules.abilities.terms import Amount, Aspect, Referent
from rules.state import matching, measuring, rewording, values
from rules.state.entity import Entity, Held, aspect_of, keyword_aspect
from rules.state.scope import Scope
from rules.state.values import Span, Value
from rules.text import vocabulary
from rules.text.vocabulary import EVERY_CREATURE_TYPE, type_of
from rules.truth import Doubt, Truth, any_of, both, negate


def apply(change: Change, it: Entity, truth: Truth, scope: Scope, time: int) -> None:
    match change:
        case continuous.Blur(Aspect.CONTROL) if it.is_player or it.obj.control_stated >= time:
            pass
        case continuous.Blur(aspect, words):
            if not it.is_player or aspect in (Aspect.SHIELD, Aspect.ATTACHING):
                it.blur(aspect, scope.unread(words))
        case continuous.Gain(gained, one_of):
            picked = {str(each).lower() for each in scope.values("option")}
            for ability in gained:
                if one_of and picked and ability.words.lower() not in picked:
                    continue
                sure = scope.unrecorded("which was chosen") if one_of and not picked else True
                it.abilities += (Held(ability, scope, both(truth, sure), time),)
        case continuous.Lose(keywords):
            lose(it, keywords, truth, scope.source.label)
            if keywords is None:
                it.lost_all = any_of((it.lost_all, truth))
        case _ if it.is_player:
            pass
        case continuous.BecomeCopy():
            declined = scope.game.history.complete and it.obj.arrived and not scope.resolved
            if it.obj.copying is None and not declined:
                doubt = scope.unrecorded(f"what it has turned {it.label} into, if anything")
                it.blur_all(doubt)
                it.blur(Aspect.NAME, doubt)
        case continuous.TurnFace() if not scope.resolved:  # as its source entered
            it.blur_all(scope.unrecorded(f"whether it turned {it.label} face down"))
            it.blur(Aspect.NAME, scope.unrecorded(f"whether it turned {it.label} face down"))
        case continuous.LeaveCombat():
            if max(it.obj.last_attacked, it.obj.last_blocked) < time:
                it.left_combat = any_of((it.left_combat, truth))
        case continuous.ExchangeText() | continuous.ExchangeControl():
            _exchange(change, it, truth, scope, time)
        case continuous.ReplaceWord():
            rewording.replace_word(change, it, truth, scope)
        case continuous.GainControl(Referent.YOU):
            _give(it, scope.you, truth, scope, time)
        case continuous.GainControl(player):
            scope.each = scope.game.find(it.ref) or it
            found = [(each.id, sure) for each, sure in matching.select(player, scope)]
            who, sure = found[0] if len(found) == 1 else (None, True)
            _give(it, who, both(truth, sure), scope, time)
        case continuous.Rename(name):
            if isinstance(truth, Doubt):
                it.blur(Aspect.NAME, truth)
            else:
                it.base = it.base._replace(names=(name,))
        case continuous.ChangeTraits():
            _change_traits(change, it, truth, scope)
        case continuous.SwitchPT():
            old_power, old_toughness = it.power or 0, it.toughness or 0
            it.power = _maybe(old_power, old_toughness, truth)
            it.toughness = _maybe(old_toughness, old_power, truth)


def _give(it: Entity, player: str | None, truth: Truth, scope: Scope, time: int) -> None:
    """A later line of the record that says who controls it is believed."""
    if it.obj.control_stated >= time:
        return
    if player is None:
        it.blur(Aspect.CONTROL, scope.unrecorded(f"who controls {it.label} now"))
    elif truth is True:
        it.controller = player
        if Aspect.CONTROL in it.doubts:
            it.doubts = {key: each for key, each in it.doubts.items() if key is not Aspect.CONTROL}
    elif isinstance(truth, Doubt) and it.controller != player:
        it.blur(Aspect.CONTROL, truth)


def _exchange(change: Change, it: Entity, truth: Truth, scope: Scope, time: int) -> None:
    """CR 701.12a: it takes two, or nothing is exchanged."""
    others = [(each, sure) for each, sure in scope.affected if each.id != it.id]
    if not others and scope.affected:
        return
    other, sure = others[0] if len(others) == 1 else (it, scope.unrecorded("what was exchanged"))
    if isinstance(change, continuous.ExchangeText):
        rewording.exchange_text(it, other, both(truth, sure), time)
    else:
        known = other is not it and other.doubt_about(Aspect.CONTROL) is None
        _give(it, other.controller if known else None, both(truth, sure), scope, time)


def amounts(
    changes: list[Change], it: Entity, scope: Scope
) -> dict[Change, tuple[Value | None, Value | None]]:
    """The numbers by which, or to which, each of these would change its power and toughness."""
    return {
        each: (_value(each.power, it, scope), _value(each.toughness, it, scope))
        for each in changes
        if isinstance(each, continuous.SetPT | continuous.ModifyPT) and not it.is_player
    }


def _value(amount: Amount | None, it: Entity, scope: Scope) -> Value | None:
    if amount is None or isinstance(amount, int):
        return amount
    scope.each = scope.game.find(it.ref) or it
    return measuring.value(amount, scope.each, scope) or 0


def _maybe(old: Value | None, new: Value, truth: Truth) -> Value:
    return values.either(old or 0, new, truth) if isinstance(truth, Doubt) else new


def resize(
    change: Change, it: Entity, truth: Truth, power: Value | None, toughness: Value | None
) -> None:
    def resized(old: Value | None, number: Value | None) -> Value | None:
        if number is None:
            return old
        adds = isinstance(change, continuous.ModifyPT)
        return _maybe(old, values.add(old or 0, number) if adds else number, truth)

    it.power, it.toughness = resized(it.power, power), resized(it.toughness, toughness)


def lose(it: Entity, keywords: frozenset[str] | None, truth: Truth, cause: str) -> None:
    """CR 702.11e: losing hexproof is also losing "hexproof from"."""
    kept: list[Held] = []
    for held in it.abilities:
        ability = held.ability
        name = ability.name if isinstance(ability, Keyword) else ""
        family = "landwalk" if name.endswith("walk") else name
        if keywords is not None and keywords.isdisjoint((name, family)):
            kept.append(held)
        elif truth is True:
            it.lost += ((held, cause),)
            it.forget_definitions((held,))
        else:
            kept.append(held._replace(certain=both(held.certain, negate(truth))))
    it.abilities = tuple(kept)
    if truth is True and it.doubts and keywords is None:
        cleared = {keyword_aspect(name) for name in ("flying", "shroud", "ward")}
        it.doubts = {key: doubt for key, doubt in it.doubts.items() if key not in cleared}


def removes_abilities(change: Change) -> bool:
    chosen_type = isinstance(change, ChangeTraits) and change.chosen and not change.keep
    return bool(isinstance(change, continuous.Lose) or chosen_type or sets_land_type(change))


def sets_land_type(change: Change) -> bool:
    """CR 305.7: that takes away a land's own abilities too."""
    return (
        isinstance(change, ChangeTraits)
        and not change.keep
        and bool(change.add & vocabulary.BASIC_LAND_TYPES)
    )


def _change_traits(change: ChangeTraits, it: Entity, truth: Truth, scope: Scope) -> None:
    added = change.add
    if change.chosen:
        chosen = scope.values(change.chosen)
        if not chosen:
            doubt = scope.unrecorded(f"which {change.chosen} was chosen")
            it.blur(change.aspect, doubt)
            if not change.keep and change.aspect is Aspect.SUBTYPE and "land" in it.traits:
                lose(it, None, doubt.leaning(False), scope.source.label)
            return
        picked = chosen[-1:] if change.aspect is Aspect.SUBTYPE or scope.source.obj.zone else chosen
        added = frozenset(matching.trait_word(str(each)) for each in picked)
    change_traits(it, change, added, truth)
    if not change.keep and added & vocabulary.BASIC_LAND_TYPES and "land" in it.traits:
        lose(it, None, truth, scope.source.label)


def _changed(traits: frozenset[str], change: ChangeTraits, added: frozenset[str]) -> frozenset[str]:
    aspect = change.aspect
    if aspect is Aspect.SUBTYPE:
        # CR 205.1a: new subtypes replace only those of the same card type.
        kinds = change.remove | ({type_of(word) for word in added} if not change.keep else set())
        gone = {w for w in traits if aspect_of(w) is aspect and type_of(w) in kinds}
        gone |= {word for word in change.remove if aspect_of(word) is aspect}
    elif change.keep:
        gone = set(change.remove)
    else:
        gone = {word for word in traits if aspect_of(word) is aspect} - {"instant", "sorcery"}
    return fitting_subtypes((traits - gone) | added, traits)


def fitting_subtypes(traits: frozenset[str], before: frozenset[str]) -> frozenset[str]:
    """CR 205.1a, 205.3d: subtypes go with their card type, and can't be had without it."""
    holders = {"creature": {"creature", "kindred"}, "instant": {"instant", "sorcery"}}

    def fits(word: str) -> bool:
        kind = type_of(word)
        of_planeswalker = word in before and "planeswalker" in before & traits
        return bool(holders.get(kind, {kind}) & traits) or (kind == "creature" and of_planeswalker)

    return frozenset(w for w in traits if aspect_of(w) is not Aspect.SUBTYPE or fits(w))


def change_traits(it: Entity, change: ChangeTraits, added: frozenset[str], truth: Truth) -> None:
    before = it.traits
    unsure = {
        key for key, doubt in it.doubts.items() if doubt is not None and not isinstance(key, Aspect)
    }
    # A subtype may hang on a card type that is itself in doubt.
    types_unsure = it.doubt_about(Aspect.TYPE) if change.aspect is Aspect.SUBTYPE else None
    after = _changed(before, change, added)
    doubts = dict(it.doubts)
    if isinstance(truth, Doubt):
        doubts |= dict.fromkeys(before ^ after, truth)
        after = after if truth.otherwise else before
    else:
        if not change.keep and change.aspect is not Aspect.SUBTYPE:
            doubts.pop(change.aspect, None)
            doubts |= dict.fromkeys(word for word in unsure if aspect_of(word) is change.aspect)
        removed = {word for word in change.remove if aspect_of(word) is change.aspect}
        doubts |= dict.fromkeys((added & after) | (removed & (before | unsure)))
    if types_unsure is not None:
        doubts |= dict.fromkeys(added - after, types_unsure)
    if EVERY_CREATURE_TYPE in doubts and doubts[EVERY_CREATURE_TYPE] is None:
        del doubts[EVERY_CREATURE_TYPE]
    it.traits = after
    it.doubts = doubts if any(doubt is not None for doubt in doubts.values()) else {}


def believe_types(it: Entity, changed_at: int) -> None:
    """The record's card types win, unless an effect that it may not show came after them."""
    stated = it.obj.types
    assert stated is not None
    if not it.doubts and stated == it.traits & vocabulary.CARD_TYPES:
        return
    derived = it.traits & vocabulary.CARD_TYPES
    truth: Truth = True
    if changed_at > it.obj.types_stated and stated != derived:
        truth = Doubt(lambda: f"An effect has changed {it.label}'s types since they were recorded.")
    change_traits(it, ChangeTraits(Aspect.TYPE, stated, keep=False), stated, truth)
    if truth is True and stated - derived and it.base.unknown is None and not it.base.plain_token:
        doubt = Doubt(lambda: f"The record doesn't show what gave {it.label} its card types.")
        it.blur(Aspect.SUBTYPE, doubt)
        if "creature" in stated - derived and it.power is None:
            it.blur(Aspect.PT, doubt)


def believe_size(it: Entity, changed_at: int) -> None:
    stated = it.obj.pt
    assert stated is not None
    if changed_at > it.obj.pt_stated and stated != (it.power, it.toughness):
        doubt = Doubt(lambda: f"An effect has changed {it.label}'s size since it was recorded.")
        it.power, it.toughness = (Span(doubt, presumed=each) for each in stated)
    else:
        it.power, it.toughness = stated
