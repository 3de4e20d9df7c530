"""The events of the log, in the terms in which cards speak of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rules.abilities.actions import Action, TurnStep
from rules.abilities.events import Becomes, Begins, Chapter, Does, Event, Moves
from rules.abilities.terms import Designation
from rules.game import events as e
from rules.game.log import Batch, since
from rules.game.position import Kind, Logged, Position, Ref, Zone
from rules.game.table import CONTROLLED
from rules.state import occurrences
from rules.state.entity import Entity
from rules.truth import Doubt, Truth, both

if TYPE_CHECKING:
    from rules.state.game import Game

# What an occurrence must be filed under to be of some kind.
Heading: TypeAlias = Action | TurnStep | Designation

_STEPS = {
    "untap": (TurnStep.UNTAP,),
    "upkeep": (TurnStep.UPKEEP,),
    "draw": (TurnStep.DRAW,),
    "precombat-main": (TurnStep.MAIN, TurnStep.FIRST_MAIN),
    "beginning-of-combat": (TurnStep.COMBAT,),
    "declare-attackers": (TurnStep.ATTACKERS,),
    "declare-blockers": (TurnStep.BLOCKERS,),
    "combat-damage": (TurnStep.COMBAT_DAMAGE,),
    "end-of-combat": (TurnStep.END_OF_COMBAT,),
    "postcombat-main": (TurnStep.MAIN, TurnStep.POSTCOMBAT_MAIN, TurnStep.SECOND_MAIN),
    "end": (TurnStep.END,),
    "cleanup": (TurnStep.CLEANUP,),
}
_MOVED_AS = {
    "draw": Action.DRAW,
    "discard": Action.DISCARD,
    "sacrifice": Action.SACRIFICE,
    "destroy": Action.DESTROY,
    "mill": Action.MILL,
}
_UNSEEN_ZONES = (Zone.HAND, Zone.LIBRARY)
_LOOKED_BACK_ON = (Action.SACRIFICE, Action.DESTROY, Action.COUNTER, Action.LOSE, Action.UNATTACH)


class Seen(NamedTuple):
    """An `Occurrence` before anyone has worked out what its parties are like."""

    actions: tuple[Action, ...] = ()
    who: Ref | None = None
    what: Ref | None = None  # before it moved, if it did
    agent: Ref | None = None  # whoever controls this is `who`
    origin: Zone | None = None
    to: Zone | None = None
    amount: int | None = None
    counter: str | None = None
    steps: tuple[TurnStep, ...] = ()
    designation: Designation | None = None
    using: Ref | None = None
    certain: Truth = True

    @property
    def headings(self) -> tuple[Heading, ...]:
        moved = (Action.MOVE,) if self.to else ()
        return (*self.actions, *moved, *self.steps, *filter(None, (self.designation,)))


def heading(kind: Event) -> Heading | None:
    match kind:
        case Moves():
            return Action.MOVE
        case Does(action):
            return action
        case Begins(step):
            return step
        case Becomes(_, designation):
            return designation
        case Chapter():
            return Action.PUT_COUNTERS
    return None


def steps_begun(word: str) -> tuple[TurnStep, ...]:
    return _STEPS.get(word, ())


def looks_back(kind: Event) -> bool:
    """CR 603.10."""
    if isinstance(kind, Moves):
        leaves = kind.origin in (Zone.BATTLEFIELD, Zone.GRAVEYARD)
        return leaves and kind.to is not Zone.BATTLEFIELD
    return isinstance(kind, Does) and kind.action in _LOOKED_BACK_ON


def may_be_looked_back_on(seen: Seen) -> bool:
    left = seen.origin in (Zone.BATTLEFIELD, Zone.GRAVEYARD)
    return left or any(action in _LOOKED_BACK_ON for action in seen.actions)


def in_batch(batch: Batch) -> list[Seen]:
    found = [each for entry in batch.entries for each in _of_event(entry, batch.after)]
    events = [entry.event for entry in batch.entries]
    if e.BeginStep("declare-blockers") in events or isinstance(events[0], e.Block):  # CR 509.1h
        unblocked = (o for o in batch.after.in_order() if o.attacking and not o.blocked)
        found += (Seen((Action.ATTACK_UNBLOCKED,), each.ref) for each in unblocked)
    dealers = {each.what: each.who for each in found if Action.DEAL_DAMAGE in each.actions}
    return [  # CR 120.3d
        each._replace(agent=dealers[each.what])
        if each.counter == "-1/-1" and each.what in dealers
        else each
        for each in found
    ]


def _ref(id_: str, position: Position) -> Ref:
    """Of a player, or of the object that has the id or last had it."""
    if obj := position.objects.get(id_):
        return obj.ref
    if position.player(id_):
        return Ref(id_)
    return max((ref for ref in position.endings if ref.id == id_), default=Ref(id_))


def _of_event(entry: Logged, after: Position) -> Iterator[Seen]:
    event, before = entry.event, entry.before

    def ref(id_: str) -> Ref:
        return _ref(id_, before)

    cause = event.cause or e.UNKNOWN
    causer = ref(cause.value) if cause.kind in ("object", "cost", "player") else None
    match event:
        case e.BeginStep(step):
            active = before.turn.player
            steps = steps_begun(step)
            if any(word == "postcombat-main" for _, word in before.steps):  # CR 505.1b
                steps = tuple(each for each in steps if each is not TurnStep.SECOND_MAIN)
            yield Seen(who=Ref(active) if active else None, steps=steps)
        case e.BecomeDayOrNight(which) if before.day_night not in (None, which):
            yield Seen(designation=Designation(which))
        case e.ChangeZone() | e.PlayLand() | e.Cast():
            yield from _of_move(event, before, causer)
        case e.Create(id_, Kind.TOKEN, owner=owner, zone=Zone.BATTLEFIELD):
            yield Seen((Action.CREATE,), Ref(owner), Ref(id_), to=Zone.BATTLEFIELD)
        case e.Create(id_, zone=Zone.STACK) | e.CopyAbility(id_):
            yield Seen((Action.COPY,), what=Ref(id_), agent=Ref(id_))
            copy = after.objects.get(id_)
            for target in copy.targets if copy and copy.targets_inherited else ():
                yield Seen((Action.BECOME_TARGET,), target.ref, Ref(id_))
        case e.CreateAbility(id_, "activated" | "loyalty", controller=player):
            yield Seen((Action.ACTIVATE,), Ref(player), Ref(id_))
        case e.ChooseTarget(id_, target):
            obj = before.objects[id_]
            if obj.targets_inherited or all(each.ref != target.ref for each in obj.targets):
                yield Seen((Action.BECOME_TARGET,), target.ref, obj.ref)
                if not obj.copying:  # CR 700.13
                    yield Seen((Action.COMMIT_CRIME,), what=target.ref, agent=obj.ref)
        case e.Counter(id_):
            yield Seen((Action.COUNTER,), what=ref(id_), agent=causer)
        case e.Tap(id_) if not before.objects[id_].tapped:  # CR 603.2e
            paid_for = before.objects.get(cause.value) if cause.kind == "cost" else None
            for_mana = (Action.TAP_FOR_MANA,) if cause.kind == "cost" and not paid_for else ()
            agent = causer if cause.kind == "object" else ref(id_)
            yield Seen((Action.TAP, *for_mana), what=ref(id_), agent=agent)
            if paid_for and paid_for.source and paid_for.source.id != id_:
                yield Seen((Action.CREW,), ref(id_), paid_for.source.ref)
                yield Seen((Action.SADDLE,), ref(id_), paid_for.source.ref)
        case e.Untap(id_):
            yield Seen((Action.UNTAP,), what=ref(id_), agent=causer or ref(id_))
        case e.Attach(id_, host) if before.objects[id_].attached_to != ref(host):
            yield Seen((Action.ATTACH,), ref(id_), ref(host))
        case e.Unattach(id_):
            yield Seen((Action.UNATTACH,), ref(id_), before.objects[id_].attached_to)
        case e.GainControl(id_, player):
            yield Seen((Action.GAIN_CONTROL,), Ref(player), ref(id_))
        case e.Transform(id_):
            yield Seen((Action.TRANSFORM,), what=ref(id_))
        case e.Attack(id_, defender):
            yield Seen((Action.ATTACK,), ref(id_), ref(defender))
            yield Seen((Action.ATTACK,), what=ref(defender), agent=ref(id_), using=ref(id_))
        case e.Block(id_, attacker):
            yield Seen((Action.BLOCK,), ref(id_), ref(attacker))
            yield Seen((Action.BECOME_BLOCKED,), ref(attacker), ref(id_))
        case e.DealDamage() if event.amount:
            yield from _of_damage(event, before)
        case e.ChangeCounters(on, kind, by) if by:
            action = Action.PUT_COUNTERS if by > 0 else Action.REMOVE_COUNTERS
            agent = causer or ref(on)  # CR 122.6a
            yield Seen((action,), what=ref(on), agent=agent, amount=abs(by), counter=kind)
        case e.ChangeLife(player, by) if by:
            yield Seen(
                (Action.GAIN_LIFE if by > 0 else Action.LOSE_LIFE,), Ref(player), amount=abs(by)
            )
        case e.Shuffle(player):
            yield Seen((Action.SHUFFLE,), Ref(player))
        case e.Lose(player):
            yield Seen((Action.LOSE,), Ref(player))


def _of_move(
    event: e.ChangeZone | e.PlayLand | e.Cast, before: Position, causer: Ref | None
) -> Iterator[Seen]:
    obj = before.objects[event.id]
    moved = Seen(what=obj.ref, origin=obj.zone)
    if not isinstance(event, e.ChangeZone):
        agent = Ref(obj.id, obj.zone_changes + 1)
        if isinstance(event, e.PlayLand):
            yield moved._replace(actions=(Action.PLAY,), agent=agent, to=Zone.BATTLEFIELD)
            return
        yield moved._replace(actions=(Action.CAST, Action.PLAY), agent=agent, to=Zone.STACK)
        doubt = Doubt("The engine doesn't add up the mana that is spent on spells.", False)
        yield Seen((Action.EXPEND,), agent=agent, certain=doubt)
    elif event.to is not obj.zone:
        action = _MOVED_AS.get(event.action or "")
        actions: tuple[Action, ...] = (action,) if action else ()
        if action is Action.DRAW and not _is_first_of_draw_step(obj.owner, before):
            actions += (Action.DRAW_EXTRA,)
        yield moved._replace(actions=actions, agent=obj.ref, to=event.to)
        paid_for = before.objects.get(causer.id) if causer else None
        own = paid_for and paid_for.source and paid_for.source.ref == obj.ref
        if action is Action.DISCARD and own and event.cause and event.cause.kind == "cost":
            now = Ref(obj.id, obj.zone_changes + 1)
            yield Seen((Action.CYCLE,), what=now, agent=obj.ref)


def _is_first_of_draw_step(player: str | None, before: Position) -> bool:
    if before.step != "draw" or before.turn.player != player:
        return False
    return not any(
        isinstance(each.event, e.ChangeZone)
        and each.event.action == "draw"
        and each.before.objects[each.event.id].owner == player
        for each in since(before, before.steps[-1][0])
    )


def _of_damage(event: e.DealDamage, before: Position) -> Iterator[Seen]:
    source, cause = _ref(event.source, before), event.cause or e.UNKNOWN
    obj = before.objects.get(event.source)
    if obj and obj.zone not in CONTROLLED and obj.came_from in CONTROLLED:  # CR 113.7a
        source = Ref(obj.id, obj.zone_changes - 1)
    seen = Seen(who=source, what=_ref(event.to, before), amount=event.amount)
    if cause.kind == "unknown" and before.step == "combat-damage":
        doubt = Doubt("The record doesn't show whether that was combat damage.")
        yield seen._replace(actions=(Action.DEAL_DAMAGE,))
        yield seen._replace(actions=(Action.DEAL_COMBAT_DAMAGE,), certain=doubt)
    else:
        yield seen._replace(actions=occurrences.DAMAGE[cause[:2] == e.COMBAT_DAMAGE[:2]])


def embodied(seen: Seen, game: Game) -> occurrences.Occurrence:
    """With its parties as they are in that game, which is just before or just after it."""

    def find(ref: Ref | None) -> Entity | None:
        if ref is None:
            return None
        if (player := game.position.player(ref.id)) and player.left:
            return Entity.player(player)
        return game.last_known(ref)

    became = Ref(seen.what.id, seen.what.zone_changes + 1) if seen.what and seen.origin else None
    what = (became and game.find(became)) or find(seen.what)
    agent = find(seen.agent)
    if agent is None and seen.agent == became:
        agent = what
    who = find(seen.who) or (agent and game.entities.get(agent.controller or ""))
    certain = both(seen.certain, _really(seen.actions, who, what))
    return occurrences.Occurrence(
        *(seen.actions, who, what, seen.origin, seen.to, seen.amount, seen.counter, seen.steps),
        *(find(seen.using), certain, seen.designation, became),
    )


def _really(actions: tuple[Action, ...], who: Entity | None, what: Entity | None) -> Truth:
    """Some actions look in a record like any other discard, tap or target."""
    match actions:
        case (Action.CYCLE | Action.CREW | Action.SADDLE as action,):
            keyword = "cycling" if action is Action.CYCLE else action.name.lower()
            return what is not None and what.has_keyword(keyword)
        case (Action.COMMIT_CRIME,) if who and what:  # CR 700.13
            hidden = what.place in (Zone.EXILE, *_UNSEEN_ZONES)
            return not hidden and what.controller != who.id
    return True
