"""Events written as the lines that replay to them."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import astuple

from records import extensions
from records import statements as s
from records.changes import ACTS, PLAYER_ACTS
from records.writing import write_statement
from rules.game import events as e
from rules.game.applying import perform
from rules.game.position import STARTING_LIFE, Kind, Position, Ref, Zone
from rules.game.table import Table

_VERBS: dict[Any, str] = {event: verb for verb, event in (ACTS | PLAYER_ACTS).items()}
# The format gives these lines no cause, and these only a known one. The rest must have one.
_NEVER_CAUSED = (
    *(e.BeginTurn, e.BeginStep, e.GetPriority, e.Pass, e.CreateAbility, e.PlayLand),
    *(e.ChooseTarget, e.Resolve, e.Attack, e.Block),
)
_MAY_BE_CAUSED = (e.Cast, e.Fizzle)


def transcribe(position: Position, events: Iterable[e.Event]) -> list[str]:
    """The lines of events that happen from that position on."""
    table, lines = Table(position), []
    for event in events:
        if isinstance(event, e.Cast) and event.player not in (
            None,
            table.live[event.id].controller,
        ):
            handing = s.Act(_obj(table, event.id), "control", event.player)
            lines.append(write_statement(handing, event.cause or e.UNKNOWN))
        if extension := extensions.statement(table, event):
            lines.append(write_statement(extension, None))
        else:
            lines.append(write_statement(_statement(table, event), _cause(event)))
        if isinstance(event, e.Create) and event.made_as:
            lines.append(write_statement(extensions.made_as(event), None))
        table.time += 1
        perform(table, event)
    return lines


def _cause(event: e.Event) -> e.Cause | None:
    if isinstance(event, e.Choose):
        return e.Cause("player", event.choice.chooser) if event.choice.chooser else None
    if isinstance(event, e.Create) and event.kind is Kind.CARD:
        return None
    if isinstance(event, _NEVER_CAUSED):
        return None
    return event.cause if isinstance(event, _MAY_BE_CAUSED) else event.cause or e.UNKNOWN


def _obj(table: Table, id_: str) -> s.Obj:
    return s.Obj(id_, table.last_known(id_).name)


def _who(table: Table, id_: str) -> s.Who:
    return id_ if id_ in table.players else _obj(table, id_)


def _area(zone: Zone | None) -> s.Area:
    if zone is None:
        raise ValueError("A record can't move an object from a zone that isn't known.")
    return s.Area(zone, "sideboard" if zone is Zone.OUTSIDE else None)


def _enter(table: Table, entry: e.Entry) -> s.Enter:
    attacking = _who(table, entry.attacking) if entry.attacking else None
    types = tuple(sorted(entry.types)) if entry.types else None
    return s.Enter(entry.face, entry.tapped, attacking, types, entry.pt)


def _statement(table: Table, event: e.Event) -> s.Statement:
    if isinstance(event, e.Creation):
        return _new(table, event)
    if isinstance(event, e.TurnEvent | e.PlayerEvent):
        return _of_the_players(table, event)
    return _of_an_object(table, event)


def _new(table: Table, event: e.Creation) -> s.New:
    match event:
        case e.Create(id_, kind, name, owner, zone, entry, hidden, original, depth):
            word = "copy" if original else "hidden" if hidden else kind.value
            if original and zone is Zone.STACK and entry.face == original.face:
                entry = entry._replace(face=None)
            copied = _obj(table, original.id) if original else None
            enter = _enter(table, entry)
            return s.NewObject(
                id_, word, name, owner, _area(zone), depth, enter=enter, original=copied
            )
        case e.CreateAbility(id_, sort, source, text, controller, effect):
            return s.NewAbility(id_, sort, _obj(table, source), text, controller, effect)
        case e.CopyAbility(id_, ability, controller):
            return s.NewAbilityCopy(id_, s.Obj(ability), controller)
        case e.CreateEffect(id_, source, text, controller):
            return s.NewEffect(id_, _obj(table, source), text, controller)
        case e.CreateEmblem(id_, text, owner):
            return s.NewEmblem(id_, text, owner)


def _of_the_players(table: Table, event: e.TurnEvent | e.PlayerEvent) -> s.Statement:
    match event:
        case e.BeginTurn(number, active):
            return s.TurnStart(number, active) if active else s.Marker("pregame")
        case e.BeginStep(step):
            return s.StepStart(step)
        case e.BecomeDayOrNight(which):
            return s.Marker(which)
        case e.GetPriority(player):
            return s.Priority(player)
        case e.ChangeLife(player, by):
            life = table.players[player].life
            life = STARTING_LIFE if life is None else life
            return s.Total(player, "life", life, life + by)
        case e.ChangePoison(player, by):
            poison = table.players[player].poison
            return s.Total(player, "poison", poison, poison + by)
        case e.AddMana(player, mana) | e.RemoveMana(player, mana):
            spent = event.cause and event.cause.kind == "cost"
            verb = "add" if isinstance(event, e.AddMana) else "pay" if spent else "lose-mana"
            return s.Mana(player, verb, "".join(f"{{{letter}}}" for letter in mana))
        case _:
            return s.PlayerAct(event.player, _VERBS[type(event)])


def _of_an_object(table: Table, event: e.Event) -> s.Statement:
    match event:
        case e.ChangeZone(id_, to, action, entry, link, depth):
            origin, enter = _area(table.live[id_].zone), _enter(table, entry)
            return s.Move(_obj(table, id_), origin, _area(to), action, depth, enter, link)
        case e.PlayLand(id_, entry):
            return s.Play(_obj(table, id_), _area(table.live[id_].zone), _enter(table, entry))
        case e.Cast(id_, face, fused):
            return s.Cast(_obj(table, id_), _area(table.live[id_].zone), face, fused)
        case e.Choose(id_, (kind, value, _)):
            chosen = _obj(table, value.id) if isinstance(value, Ref) else value
            return s.Choose(_obj(table, id_), s.Chosen(kind, chosen))
        case e.ChooseTarget(id_, target):
            return s.Targeting(_obj(table, id_), s.Aim(_who(table, target.ref.id), target.amount))
        case e.DealDamage(source, recipient, amount) | e.PreventDamage(source, recipient, amount):
            prevented = isinstance(event, e.PreventDamage)
            return s.Damage(_obj(table, source), _who(table, recipient), amount, prevented)
        case e.ChangeCounters(on, kind, by):
            held = (table.players.get(on) or table.live[on]).count(kind)
            return s.Counters(_who(table, on), kind, held, held + by)
    subject, *others, _ = astuple(event)  # its cause comes last
    other = _who(table, others[0]) if others else None
    return s.Act(_obj(table, subject), _VERBS[type(event)], other)
