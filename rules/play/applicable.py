"""Which replacement, prevention and "can't" effects bear on an event that is about to happen."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.abilities.actions import Action
from rules.abilities.events import Does, Moves
from rules.abilities.game_rules import Cant, CantPrevent, Enters, LifeFloor, Prevent, Replace
from rules.abilities.instructions import Do, Move, RemoveCounters, Several, Some, Top
from rules.abilities.terms import ANYTHING, Bearing, Referent, Unread
from rules.abilities.value import parts
from rules.game import events as e
from rules.game import log
from rules.game.position import GameObject, Kind, Zone
from rules.play import shields
from rules.play.outcome import not_yet
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import matching, occurrences, printed
from rules.state.entity import Entity
from rules.state.occurrences import Occurrence
from rules.state.rule_effects import InForce
from rules.state.scope import Scope
from rules.state.targeting import shields as protections
from rules.text import signals
from rules.truth import Doubt, Truth, any_of, both

Key = tuple[object, ...]  # tells one effect from every other, so that it applies once (CR 614.5)
_WATCHING = (Replace, Prevent, Enters, Cant, CantPrevent, LifeFloor, Do, Unread)
_SELF = Referent.SELF
_DAMAGE_TO_IT = Does(Action.DEAL_DAMAGE, ANYTHING, _SELF)
_REGENERATION = Replace(Does(Action.DESTROY), (Do(Action.REGENERATE),), once=True)
_UNSHIELD = (RemoveCounters("shield", 1, _SELF),)
_OF_COUNTERS: tuple[tuple[str, Reason, Replace | Prevent], ...] = (
    ("shield", Reason.SHIELD_COUNTER, Prevent(_DAMAGE_TO_IT, then=_UNSHIELD)),
    (
        "shield",
        Reason.SHIELD_COUNTER,
        Replace(Does(Action.DESTROY, None, _SELF), _UNSHIELD, of_effects=True),
    ),
    (
        "stun",
        Reason.STUN_COUNTER,
        Replace(Does(Action.UNTAP, None, _SELF), (RemoveCounters("stun", 1, _SELF),)),
    ),
    (
        "finality",
        Reason.FINALITY_COUNTER,
        Replace(Moves(_SELF, Zone.BATTLEFIELD, Zone.GRAVEYARD), (Move(_SELF, Zone.EXILE),)),
    ),
)
_UNSEEN = printed.unknown(Doubt("The record doesn't show which card would be drawn."))
_BY_NUMBER = (Action.DRAW, Action.MILL)


class Modifier(NamedTuple):
    """A replacement or prevention effect that applies to an event."""

    rule: Replace | Prevent | Enters
    scope: Scope
    key: Key
    name: str  # as a step speaks of it
    reason: Reason | None = None  # if the rules, and no text, make it
    maker: str | None = None  # the spell or ability that made it
    left: int | None = None  # of a shield that is used up bit by bit (CR 615.7)

    @property
    def source(self) -> Entity:
        return self.scope.source


class Watcher(NamedTuple):
    effect: InForce
    key: Key


def watchers(effects: Iterable[InForce]) -> list[Watcher]:
    seen: Counter[Key] = Counter()
    found = []
    for each in effects:
        if isinstance(each.rule, _WATCHING) and not _is_about_blocking(each.rule):
            key = (each.scope.source.id, each.began, each.rule)
            seen[key] += 1
            found.append(Watcher(each, (*key, seen[key])))
    return found


def _is_about_blocking(rule: object) -> bool:
    """Most boards have many of these, and none bears on an event."""
    return isinstance(rule, Cant) and getattr(rule.event, "action", None) is Action.BLOCK


def occurrence(proposal: Proposal, subject: Entity | None = None) -> Occurrence:
    """`subject`: what enters, as it would exist on the battlefield (CR 614.12)."""
    action, what, who, cause = proposal[:4]
    actions: tuple[Action, ...] = (action,)
    if action is Action.DEAL_DAMAGE:
        actions = occurrences.DAMAGE[cause[:2] == e.COMBAT_DAMAGE[:2]]
    elif action is Action.PAY_LIFE:  # CR 119.4
        actions = (action, Action.LOSE_LIFE)
    elif proposal.to is Zone.EXILE:
        actions = (action, Action.EXILE)
    elif action in _BY_NUMBER and what is None and who:
        card = GameObject("card", Kind.CARD, None, Zone.LIBRARY, who.id, who.id)
        what = Entity(card, _UNSEEN, Zone.LIBRARY)
    origin = what.obj.zone if what and proposal.to else None
    amount, counter = proposal.amount, proposal.counter
    return Occurrence(actions, who, subject or what, origin, proposal.to, amount, counter)


def _holds(effect: InForce, fits: Truth) -> Truth:
    if fits is False or effect.condition is ANYTHING:
        return both(fits, effect.certain)
    condition = matching.fits(effect.condition, effect.scope.source, effect.scope)
    return both(both(fits, effect.certain), condition)


def check_unread(play: Play, among: Iterable[Watcher], it: Occurrence) -> None:
    """Play stops at unread words that may change the event."""
    card = it.what if it.to and it.what and it.what.place is not Zone.BATTLEFIELD else None
    for ability in (held.ability for held in card.abilities) if card else ():
        if (
            card
            and signals.may_redirect_itself(ability.words)
            and Unread in map(type, parts(ability))
        ):
            play.sure(Scope.of(card, play.game).unread(ability.words).leaning(False))
    for effect, _ in among:
        rule, source = effect.rule, effect.scope.source
        if isinstance(rule, Unread) and Bearing.EVENTS in rule.bears_on:
            party = any(each and each.ref == source.ref for each in (it.who, it.what))
            entering = it.to is Zone.BATTLEFIELD
            kinds = (*it.actions, *_also(it))
            words = f"{effect.words} {rule.words}"
            meaningless = party and entering and effect.keyword == rule.words
            if meaningless or signals.may_interfere(words, kinds, party, entering):
                doubt = effect.scope.unread(rule.words).leaning(False)
                play.sure(both(doubt, _holds(effect, True)))


def _also(it: Occurrence) -> Iterator[Action]:
    if it.to:
        yield Action.PLAY if it.to is Zone.BATTLEFIELD else Action.MOVE
    if it.steps:
        yield Action.SKIP_TURN


def first(play: Play, among: Iterable[Watcher], kind: type, it: Occurrence) -> InForce | None:
    """The first "can't" or "can't be prevented" that covers it. One that is sure beats a doubt."""
    found = []
    for effect, _ in among:
        rule = effect.rule
        if type(rule) is kind and isinstance(rule, Cant | CantPrevent):
            truth = _holds(effect, occurrences.matches(rule.event, it, effect.scope))
            if truth is not False and (isinstance(rule, CantPrevent) or _binds(play, rule, it)):
                found.append((effect, truth))
    if not play.sure(any_of(truth for _, truth in found)):
        return None
    return next((effect for effect, truth in found if truth is True), found[0][0])


def is_forbidden(play: Play, proposal: Proposal) -> bool:
    return first(play, watchers(play.game.rule_effects), Cant, occurrence(proposal)) is not None


def _binds(play: Play, rule: Cant, it: Occurrence) -> bool:
    if rule.unless_paid or (rule.more_than and Action.DRAW not in it.actions):
        raise not_yet("a limit of that kind")
    return not rule.more_than or _draws(play, it, play.position.turn.began) >= rule.more_than


def _draws(play: Play, it: Occurrence, since: int) -> int:
    return sum(
        isinstance(each.event, e.ChangeZone)
        and each.event.action == "draw"
        and it.who is not None
        and each.before.objects[each.event.id].owner == it.who.id
        for each in log.since(play.position, since)
    )


def _is_the_first_draw(play: Play, it: Occurrence) -> bool:
    position = play.position
    own = position.step == "draw" and it.who is not None and position.turn.player == it.who.id
    return own and not _draws(play, it, position.steps[-1][0])


def modifiers(
    play: Play, among: Iterable[Watcher], it: Occurrence, of_effect: bool, whole: bool = False
) -> Iterator[Modifier]:
    """`of_effect`: an effect causes it (CR 614.16). `whole`: it is a number of draws or of cards
    milled, and not yet each one of them (CR 121.2a)."""
    for effect, key in among:
        rule, scope = effect.rule, effect.scope
        fits: Truth = False
        match rule:
            case Do(Action.REGENERATE, what=what) if Action.DESTROY in it.actions and it.what:
                fits = scope.unrecorded("what it regenerates")
                if not isinstance(what, Some | Top | Several | None):
                    fits = matching.fits(what, it.what, scope)
                rule = _REGENERATION
            case Replace() | Prevent():
                fits = occurrences.matches(rule.event, it, scope)
                if fits is not False and not _is_meant(play, effect, it, of_effect, whole):
                    continue
            case Enters(what) if it.to is Zone.BATTLEFIELD and it.what:
                fits = matching.fits(what, it.what, scope)
        if (fits := _holds(effect, fits)) is False:
            continue
        assert isinstance(rule, Replace | Prevent | Enters)
        maker = shields.maker(play, effect)
        left = shields.left(play, effect, rule, it) if shields.runs_out(rule) else None
        if left != 0 and play.sure(fits):
            counted = left if shields.counts_damage(rule) else None
            yield Modifier(rule, scope, key, scope.source.label, None, maker, counted)
    if it.what:
        yield from _inherent(play, it.what, it, of_effect)


def _is_meant(play: Play, effect: InForce, it: Occurrence, of_effect: bool, whole: bool) -> bool:
    rule = effect.rule
    if not isinstance(rule, Replace):
        return True
    kind = rule.event
    if isinstance(kind, Does) and kind.action is Action.COUNTER and effect.began:
        return shields.is_resolving(play, effect)  # "countered this way"
    least = kind.at_least if isinstance(kind, Does) and kind.action in _BY_NUMBER else None
    if whole != (least is not None) or (least or 0) > (it.amount or 0):
        return False
    if rule.spares_first and _is_the_first_draw(play, it):
        return False
    return of_effect or not rule.of_effects


def _inherent(play: Play, holder: Entity, it: Occurrence, of_effect: bool) -> Iterator[Modifier]:
    """Those that counters make (CR 122.1), and protection (CR 702.16e)."""
    scope = Scope.of(holder, play.game)
    for kind, reason, rule in _OF_COUNTERS if holder.obj.counters else ():
        meant = holder.obj.count(kind) and (of_effect or not getattr(rule, "of_effects", False))
        if meant and occurrences.matches(rule.event, it, scope) is True:
            name = f"the {kind} counter on {holder.label}"
            yield Modifier(rule, scope, (holder.id, rule), name, reason)
    if Action.DEAL_DAMAGE in it.actions and it.who and play.sure(holder.has_keyword("protection")):
        for keyword, held in holder.keywords("protection"):
            quality = protections.has_quality(keyword, held, holder, it.who, play.game)
            if play.sure(both(held.certain, quality)):
                name = f"{holder.label}'s {protections.as_chosen(keyword, held, holder)}"
                key = (holder.id, keyword)
                yield Modifier(Prevent(_DAMAGE_TO_IT), scope, key, name, Reason.PROTECTION_DAMAGE)
                return


def life_floor(play: Play, among: Iterable[Watcher], player: Entity) -> tuple[int, Entity] | None:
    """The highest, and its source."""
    found = [
        (effect.rule.least, effect.scope.source)
        for effect, _ in among
        if isinstance(effect.rule, LifeFloor)
        and play.sure(_holds(effect, matching.fits(effect.rule.who, player, effect.scope)))
    ]
    return max(found, key=lambda each: each[0], default=None)
