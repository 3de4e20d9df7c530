"""An event applied to a position. It is taken to be possible: nothing here rules on it."""

from collections.abc import Callable
from typing import Any

from rpds import List

from rules.game import events as e
from rules.game import permanents, zones
from rules.game.position import Logged, Position, Resolution, Turn, Zone
from rules.game.table import Table

_AFTER_ATTACKERS = ("declare-blockers", "combat-damage", "end-of-combat")


def apply(position: Position, *events: e.Event) -> Position:
    return apply_to(Table(position), *events)


def apply_to(table: Table, *events: e.Event) -> Position:
    """The position after them. They happen at once, though each has a time of its own."""
    batch = table.time + 1
    for event in events:
        table.time += 1
        perform(table, event, batch)
    return table.position()


def perform(table: Table, event: e.Event, batch: int | None = None) -> None:
    table.log = table.log.push_front(Logged(table.time, event, table.position(ago=1), batch))
    _EVENTS[type(event)](table, event)


# The turn.


def _begin_turn(table: Table, event: e.BeginTurn) -> None:
    _end_step(table, combat=True, damage=True)
    table.turns += (Turn(table.time, event.number, event.player),)
    table.steps, table.incomplete, table.damage = (), None, List()


def _begin_step(table: Table, event: e.BeginStep) -> None:
    _end_step(table, combat=event.step not in _AFTER_ATTACKERS, damage=event.step == "cleanup")
    table.steps += ((table.time, event.step),)


def _end_step(table: Table, combat: bool, damage: bool) -> None:
    table.priority = None
    for player in table.players.values():
        if player.mana:  # CR 106.4
            table.update_player(player.name, mana="")
    if combat:  # CR 511.3
        _reset(table, table.in_combat, permanents.OUT_OF_COMBAT)
    if damage:  # CR 514.2
        _reset(table, table.damaged, {"damage": 0})


def _reset(table: Table, ids: set[str], state: dict[str, Any]) -> None:
    while ids:
        if obj := table.live.get(ids.pop()):
            table.update(obj, **state)


def _day_or_night(table: Table, event: e.BecomeDayOrNight) -> None:
    table.day_night = event.which


def _get_priority(table: Table, event: e.GetPriority) -> None:
    table.priority = event.player


def _pass(table: Table, event: e.Pass) -> None:
    table.priority = None


# The stack.


def _choose(table: Table, event: e.Choose) -> None:
    obj = table.live[event.id]
    table.update(obj, choices=(*obj.choices, event.choice))


def _choose_target(table: Table, event: e.ChooseTarget) -> None:
    obj = table.live[event.id]
    targets = (*(() if obj.targets_inherited else obj.targets), event.target)
    table.announce(table.update(obj, targets=targets, targets_inherited=False))


def _resolve(table: Table, event: e.Resolve) -> None:
    obj = table.live[event.id]
    resolution = Resolution(obj.ref, table.time, table.position(ago=1))
    table.resolutions = table.resolutions.push_front(resolution)
    table.priority = None
    table.update(obj, resolving=True)


def _clear_targets(table: Table, event: e.ClearTargets) -> None:
    table.update(table.live[event.id], targets_inherited=True)


def _follow(table: Table, event: e.Follow) -> None:
    table.update(table.live[event.id], begun=())


def _begin(table: Table, event: e.Begin) -> None:
    obj = table.live[event.id]
    table.update(obj, begun=(*(obj.begun or ()), next(iter(table.log))))


def _no_change(table: Table, event: e.Event) -> None:
    """Only the log shows it."""


# Players.


def _change_life(table: Table, event: e.ChangeLife) -> None:
    table.update_player(event.player, life=table.players[event.player].life_total + event.by)


def _change_poison(table: Table, event: e.ChangePoison) -> None:
    table.update_player(event.player, poison=table.players[event.player].poison + event.by)


def _add_mana(table: Table, event: e.AddMana) -> None:
    table.update_player(event.player, mana=table.players[event.player].mana + event.mana)


def _remove_mana(table: Table, event: e.RemoveMana) -> None:
    pool = table.players[event.player].mana
    for letter in event.mana:  # where it came from may not have been seen
        pool = pool.replace(letter, "", 1)
    table.update_player(event.player, mana=pool)
    if (obj := table.paid_for(event.cause)) and obj.zone is Zone.BATTLEFIELD:
        table.update(obj, paid_for=True)


def _fail_to_draw(table: Table, event: e.FailToDraw) -> None:
    table.update_player(event.player, failed_draw=table.time)


def _lose(table: Table, event: e.Lose) -> None:
    table.update_player(event.player, left=True)


_EVENTS: dict[type, Callable[[Table, Any], None]] = {
    e.BeginTurn: _begin_turn,
    e.BeginStep: _begin_step,
    e.BecomeDayOrNight: _day_or_night,
    e.GetPriority: _get_priority,
    e.Pass: _pass,
    e.Create: zones.create,
    e.CreateAbility: zones.create_ability,
    e.CopyAbility: zones.copy_ability,
    e.CreateEffect: zones.create_effect,
    e.CreateEmblem: zones.create_emblem,
    e.ChangeZone: zones.change_zone,
    e.PlayLand: zones.play_land,
    e.Cast: zones.cast,
    e.Cease: zones.cease,
    e.Shuffle: zones.shuffle,
    e.Choose: _choose,
    e.ChooseTarget: _choose_target,
    e.ClearTargets: _clear_targets,
    e.Follow: _follow,
    e.Resolve: _resolve,
    e.Begin: _begin,
    e.Fizzle: _no_change,
    e.Counter: _no_change,
    e.Tap: permanents.tap,
    e.Untap: permanents.untap,
    e.Attach: permanents.attach,
    e.Unattach: permanents.unattach,
    e.GainControl: permanents.gain_control,
    e.Transform: permanents.transform,
    e.BecomeCopy: permanents.become_copy,
    e.Goad: permanents.goad,
    e.EndGoad: permanents.end_goad,
    e.Attack: permanents.attack,
    e.Block: permanents.block,
    e.DealDamage: permanents.deal_damage,
    e.PreventDamage: _no_change,
    e.UseUp: _no_change,
    e.RemoveDamage: permanents.remove_damage,
    e.LeaveCombat: permanents.leave_combat,
    e.ChangeCounters: permanents.change_counters,
    e.ChangeLife: _change_life,
    e.ChangePoison: _change_poison,
    e.AddMana: _add_mana,
    e.RemoveMana: _remove_mana,
    e.FailToDraw: _fail_to_draw,
    e.Lose: _lose,
}
