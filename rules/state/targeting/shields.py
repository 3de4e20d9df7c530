"""What stops something from being targeted: hexproof, shroud, protection and "can't"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from rules.abilities import terms
from rules.abilities.ability import Keyword
from rules.abilities.continuous import CantBeTargeted, Gain, TargetDespite
from rules.abilities.terms import ANYTHING, Aspect, Sort
from rules.abilities.value import parts
from rules.game.position import Kind, Zone
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, measuring, values, wording
from rules.state.entity import Entity, Held
from rules.state.game import Game
from rules.state.layers import Active
from rules.state.scope import Scope
from rules.text.plain import readable
from rules.text.vocabulary import CARD_TYPES, EVERY_CREATURE_TYPE, SHIELDS
from rules.truth import Truth, all_of, any_of, both, negate

C = TypeVar("C")


def in_force(kind: type[C], it: Entity, game: Game) -> Iterator[tuple[C, Active, Truth]]:
    """The rule changes of one kind that cover, or may cover, an object or player."""
    game.budget.spend(len(game.rules))
    for active in game.rules:
        for change in active.effect.changes:
            if isinstance(change, kind) and (truth := active.covers(it)) is not False:
                yield change, active, truth


def has_quality(keyword: Keyword, held: Held, bearer: Entity, source: Entity, game: Game) -> Truth:
    if keyword.quality is None:
        return True
    scope = Scope.of(bearer, game) if held.giver is None else replace(held.giver, game=game)
    scope.bearer = bearer
    return matching.fits(keyword.quality, source, scope)


def as_chosen(keyword: Keyword, held: Held, bearer: Entity) -> str:
    """The ability's words, with what was chosen for it."""
    choices = held.giver.choices if held.giver else bearer.obj.choices
    kind = keyword.quality.kind if isinstance(keyword.quality, terms.ChosenTrait) else None
    kind = "player" if keyword.from_player and "chosen" in keyword.words else kind
    chosen = [choice.value for choice in choices if choice.kind == kind]
    if any(isinstance(part, terms.Picked) for part in parts(keyword.quality)):
        chosen = [c.value for c in choices if c.kind in ("option", "type", "color")]
    if not chosen:
        return readable(keyword.words)
    what = str(chosen[-1]).removeprefix(f"{keyword.name} from ")
    plural = re.sub("y$", "ie", what) + "s" if what.lower() in CARD_TYPES else what
    return f"{keyword.name} from {plural}"


def named(keyword: Keyword, held: Held, bearer: Entity) -> str:
    return wording.with_origin(held, bearer, as_chosen(keyword, held, bearer))


def has_it(keyword: Keyword, held: Held, bearer: Entity, game: Game) -> str:
    verb = "has" if held.certain is True else "may have"
    return f"{wording.name(bearer, game)} {verb} {named(keyword, held, bearer)}"


def what_it_is(actor: Entity, source: Entity, keyword: Keyword) -> str:
    quality = keyword.quality
    if keyword.from_player:
        return f"{actor.controller} controls {actor.label}"
    if quality is Sort.ABILITY:
        return f"{actor.label} is {wording.kind(actor)}"
    if quality == terms.ChosenTrait("name"):
        return f"the source is named {source.label}"
    by_color = any(
        part in (Aspect.COLOR, terms.Measure.COLORS, terms.ChosenTrait("color"))
        for part in parts(quality)
    )
    every = EVERY_CREATURE_TYPE in source.traits
    subtypes = "every creature type" if every else " ".join(source.words(Aspect.SUBTYPE))
    fact = wording.colors(source) if by_color else wording.kind(source)
    if by_color and Aspect.TYPE in parts(quality):
        fact += f" and {wording.kind(source)}"
    if terms.Measure.MANA_VALUE in parts(quality):
        fact = f"of mana value {values.presumed(measuring.mana_value_of(source))}"
    fact += f" ({subtypes})" if subtypes and Aspect.SUBTYPE in parts(quality) else ""
    if actor.obj.kind is Kind.ABILITY:
        return f"the ability's source, {source.label}, is {fact}"
    return f"{actor.label} is {fact}"


def _stopped(keyword: Keyword, held: Held, it: Entity, actor: Entity, scope: Scope) -> Truth:
    """CR 702.16b, k: a quality is asked of the source, but a player of the ability itself."""
    itself = keyword.from_player or keyword.quality is Sort.ABILITY
    return has_quality(keyword, held, it, actor if itself else scope.source, scope.game)


def _despite(name: str, it: Entity, actor: Entity, game: Game) -> tuple[Truth, str]:
    """CR 609.4, 702.11e."""
    found = [
        (both(truth, matching.fits(change.by, actor, active.scope)), active.scope.source.label)
        for change, active, truth in in_force(TargetDespite, it, game)
        if change.keyword == name
    ]
    by = next((label for truth, label in found if truth is not False), "")
    return any_of(truth for truth, _ in found), by


def hexproof(keyword: Keyword, held: Held, it: Entity, actor: Entity, scope: Scope) -> Step:
    """CR 702.11: opponents can't target it, or can't with sources of a stated quality."""
    game = scope.game
    opposed = negate(matching.fits(terms.YOURS, it, scope))
    quality = _stopped(keyword, held, it, actor, scope)
    ignored, permit = _despite("hexproof", it, actor, game) if game.rules else (False, "")
    stops = all_of((held.certain, opposed, quality, negate(ignored)))
    reason = Reason.PLAYER_HEXPROOF if it.is_player else Reason.HEXPROOF
    reason = Reason.HEXPROOF_FROM if keyword.quality else reason
    if ignored is True and opposed is not False and quality is not False:
        reason = Reason.HEXPROOF_IGNORED

    def text() -> str:
        has = has_it(keyword, held, it, game)
        if reason is Reason.HEXPROOF_IGNORED:
            return f"{has}, but {permit} lets {actor.label} target it as though it didn't."
        if opposed is False:
            return (
                f"{has}, but that stops only opponents, and {actor.controller} controls"
                f" {actor.label}."
            )
        fact = what_it_is(actor, scope.source, keyword)
        if quality is False:
            return f"{has}, but {fact}."
        opponent = f"an opponent, {actor.controller}, controls"
        if opposed is not True:
            opponent = "an opponent may control"
        if keyword.quality:
            return f"{has}; {fact}, and {opponent} it."
        return f"{has}, and {opponent} {actor.label}."

    return Step(reason, negate(stops), text, _concerned(it, actor, held), exception=stops is False)


def shroud(keyword: Keyword, held: Held, it: Entity, actor: Entity, scope: Scope) -> Step:
    """CR 702.18a: nobody can target it."""
    game = scope.game
    ignored, permit = _despite("shroud", it, actor, game) if game.rules else (False, "")

    def text() -> str:
        has = has_it(keyword, held, it, game)
        if ignored is True:
            return f"{has}, but {permit} lets {actor.label} target it as though it didn't."
        own = ", not even its own controller's" if it.controller == actor.controller else ""
        if it.is_player:
            return f"{has}, so no spell or ability can target that player, not even their own."
        return f"{has}, so no spell or ability can target it{own}."

    reason = Reason.HEXPROOF_IGNORED if ignored is True else Reason.SHROUD
    allowed = negate(both(held.certain, negate(ignored)))
    return Step(reason, allowed, text, _concerned(it, actor, held), exception=allowed is True)


def protection(keyword: Keyword, held: Held, it: Entity, actor: Entity, scope: Scope) -> Step:
    """CR 702.16b: spells with the quality can't target it, nor abilities from such a source."""
    quality = _stopped(keyword, held, it, actor, scope)
    reason = Reason.PROTECTION_FROM_PLAYER if keyword.from_player else Reason.PROTECTION

    def text() -> str:
        has = has_it(keyword, held, it, scope.game)
        if keyword.quality is ANYTHING:
            return f"{has}, so no spell or ability can target it."
        link = "but" if quality is False else "and"
        return f"{has}, {link} {what_it_is(actor, scope.source, keyword)}."

    allowed = negate(both(held.certain, quality))
    return Step(reason, allowed, text, _concerned(it, actor, held), exception=allowed is True)


def _concerned(it: Entity, actor: Entity, held: Held) -> tuple[str, ...]:
    giver = held.giver.source.id if held.giver else it.id
    return (it.id, actor.id) if giver == it.id else (it.id, actor.id, giver)


_KEYWORDS = {"hexproof": hexproof, "shroud": shroud, "protection": protection}


def _forbidden(
    change: CantBeTargeted, active: Active, covers: Truth, it: Entity, actor: Entity
) -> Step:
    """CR 101.2. "Your opponents" are those of the effect's controller (CR 109.5)."""
    source = active.scope.source
    applies = matching.fits(change.by, actor, active.scope)

    def text() -> str:
        yours = f" (“your” means {active.scope.you}'s)" if "your" in change.words else ""
        subject = "it" if source is it else it.label
        says = f"{source.label} says that {subject} {readable(change.words)}{yours}"
        verb = "is" if applies is True else "is not" if applies is False else "may be"
        return f"{says}." if change.only_as_cast else f"{says}; {actor.label} {verb} one of those."

    allowed = negate(both(covers, applies))
    return Step(
        Reason.CANT_BE_TARGETED, allowed, text, (it.id, actor.id, source.id), allowed is True
    )


def shields(it: Entity, actor: Entity, scope: Scope) -> list[Step]:
    game = scope.game
    steps = []
    if it.place is Zone.BATTLEFIELD or it.place is Sort.PLAYER or it.place is None:  # CR 113.6
        for held in it.abilities:
            keyword = held.ability
            if isinstance(keyword, Keyword) and keyword.name in _KEYWORDS:
                step = _KEYWORDS[keyword.name](keyword, held, it, actor, scope)
                steps.append(step)
                if keyword.quality is ANYTHING and keyword.name == "protection":
                    text = "Protection from everything takes in every object, whatever it is."
                    steps.append(Step(Reason.PROTECTION_FROM_EVERYTHING, None, text, (it.id,)))
                if held.giver and held.giver.origin:
                    text = f"A keyword counter gives its keyword to {it.label}."
                    steps.append(Step(Reason.KEYWORD_COUNTER, None, text, (it.id,)))
                if it.is_player and step.code is Reason.HEXPROOF_FROM and step.result is False:
                    text = "Hexproof shields a player just as it does a permanent."
                    steps.append(Step(Reason.PLAYER_HEXPROOF, None, text, (it.id,)))
    if game.rules:
        steps += (
            _forbidden(change, active, covers, it, actor)
            for change, active, covers in in_force(CantBeTargeted, it, game)
            if not change.only_as_cast or (active.scope.source is actor and not scope.recheck)
        )
    if it.doubts and (blur := it.doubts.get(Aspect.SHIELD)) is not None:
        text = f"Something may stop {it.label} from being targeted."
        steps.append(Step(Reason.UNREAD, blur.leaning(True), text, (it.id,)))
    return steps


def near_misses(it: Entity, game: Game, names: frozenset[str] = SHIELDS) -> Iterator[Step]:
    """Notes on an ability that it might have been expected to have."""

    def among(found: tuple[object, ...]) -> str:
        return wording.listed(
            dict.fromkeys(a.words for a in found if isinstance(a, Keyword) and a.name in names)
        )

    def granted(changes: tuple[object, ...]) -> tuple[object, ...]:
        gains = (a for change in changes if isinstance(change, Gain) for a in change.abilities)
        return tuple(a for a in gains if isinstance(a, Keyword) and a.name in names)

    for held, cause in it.lost:
        if isinstance(held.ability, Keyword) and held.ability.name in names:
            text = f"{it.label} had {named(held.ability, held, it)}, but {cause} removes it."
            yield Step(Reason.ABILITY_LOST, None, text, (it.id,), exception=True)
            if held.giver is not None and not held.giver.resolved and not held.giver.origin:
                text = (
                    f"It came from a static ability of {held.giver.source.label}, whose effect is"
                    " as old as that object, or as the ability if that was gained later."
                )
                yield Step(Reason.STATIC_TIMESTAMP, None, text, (it.id,))
    for maker, effect in game.lasting.ended:
        if (gains := granted(effect.changes)) and any(each.ref == it.ref for each in maker.targets):
            text = f"{it.label} was given {among(gains)}, but that effect has ended."
            yield Step(Reason.EFFECT_ENDED, None, text, (it.id, maker.id), exception=True)
    for active in game.lasting.actives:
        gains = granted(active.effect.changes)
        if gains and active.locked and active.locked.get(it.ref) is False:
            source = active.scope.source
            text = (
                f"{source.label} didn't give {it.label} {among(gains)}: as it resolved,"
                f" {it.label} was an illegal target for that part."
            )
            yield Step(Reason.ILLEGAL_FOR_EFFECT, None, text, (it.id, source.id), exception=True)
        late = it.obj.timestamp > active.time and it.ref not in (active.locked or ())
        if (
            gains
            and late
            and matching.fits(active.effect.subject, it, replace(active.scope, game=game)) is True
        ):
            source = active.scope.source
            text = (
                f"{source.label} gave {among(gains)} only to what was there as it resolved,"
                f" and {it.label} came later."
            )
            yield Step(Reason.AFFECTED_SET_FIXED, None, text, (it.id, source.id), exception=True)
    if it.base.plain_token:
        text = f"Nothing says what the token {it.label} is, so it is taken to have no abilities."
        yield Step(Reason.PLAIN_TOKEN, None, text, (it.id,))
