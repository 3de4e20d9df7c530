"""What an excerpt's lines imply about the players and objects that it never introduces."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from records import limits
from records import statements as s
from records.errors import RecordError, too_many
from records.naming import face_of
from records.reading import PLAYER_TAG
from records.stack import targets_and_choices
from records.table import ReplayTable
from rules.game.position import GameObject, Kind, Zone
from rules.game.table import CONTROLLED

_STAND_INS = ("PlayerA", "PlayerB")
_OF_THE_STACK = ("resolve", "fizzle", "countered")
_OF_PERMANENTS = (
    *("tap", "untap", "attack", "block", "attach", "unattach"),
    *("transform", "goad", "end-goad"),
)
_NEW = (s.NewObject, s.NewAbility, s.NewAbilityCopy, s.NewEffect, s.NewEmblem)


def tagged_players(game: s.Game) -> list[str]:
    return [value for name, value in game.tags.items() if PLAYER_TAG.fullmatch(name)]


def players(game: s.Game, lines: Sequence[s.Line]) -> list[str]:
    """Those in the tags or, without tags, those that the lines name."""
    seats = tagged_players(game)
    if len(seats) >= 2:
        return seats
    for line in lines:
        for name in line.players:
            if name not in seats:
                seats.append(name)
                if len(seats) > limits.PLAYERS:
                    raise RecordError([too_many("players", limits.PLAYERS).at(line.number)])
    seats += [name for name in _STAND_INS if name not in seats][: max(2 - len(seats), 0)]
    return sorted(seats) if set(seats) == set(_STAND_INS) else seats


@dataclass(slots=True)
class Stranger:
    """An object with no `new` line, as it was before the first line that moves it."""

    id: str
    line: int  # the first to use it
    since: int  # it is there after this many lines
    # Or later, in these zones: it may have been cast during a cut, and no id outlasts a shuffle.
    since_in: dict[Zone, int]
    name: str | None = None
    kind: Kind | None = None
    zone: Zone | None = None
    likely_zone: Zone | None = None  # unless a line shows another
    controller: str | None = None
    owner: str | None = None
    hidden: bool = False
    state: dict[str, Any] = field(default_factory=dict)
    entry: s.StackEntry | None = None  # its first snapshot entry
    shown: int = 0  # the line that shows its zone
    renamed: bool = False
    moves: int = 0
    cast: tuple[int, Zone] | None = None  # the line and zone, if its first move is a cast
    handed_over: bool = False
    targets: bool = False  # it has `target` lines of its own
    ceases: bool = False


class Implied:
    """Reads ahead through the lines, then puts each stranger down when the replay reaches it."""

    def __init__(self, lines: Sequence[s.Line], seats: Sequence[str]) -> None:
        self.seats = seats
        self.casters: dict[int, str] = {}
        self.lives: defaultdict[int, dict[str, int]] = defaultdict(dict)
        self.arrivals: defaultdict[int, list[Stranger]] = defaultdict(list)
        self._strangers: dict[str, Stranger] = {}
        self._introduced = {line.statement.id for line in lines if isinstance(line.statement, _NEW)}
        # How many lines precede the present run with no gap, no new step, and so on.
        self._gap = self._step = self._keyframe = self._shuffle = 0
        self._active: str | None = None
        self._scan(lines)
        # What resolves first, or is listed first, is on top.
        for stranger in sorted(self._strangers.values(), key=lambda each: -each.shown):
            self.arrivals[stranger.since].append(stranger)
        self.moments = {*self.lives, *self.arrivals}

    def _scan(self, lines: Sequence[s.Line]) -> None:
        living: set[str] = set()
        in_keyframe = False
        for index, line in enumerate(lines):
            event = line.statement
            if type(event) is s.ObjectEntry or type(event) is s.EffectEntry:
                if event.subject.id not in self._strangers:
                    self._introduced.add(event.subject.id)  # the keyframe does it
            elif type(event) is s.Marker or type(event) is s.Incomplete:
                in_keyframe = in_keyframe or line.marks("keyframe")
                if type(event) is s.Incomplete or line.marks(s.CUT):
                    self._gap = self._step = index + 1
            elif type(event) is s.PlayerEntry:
                living.add(event.player)
            elif in_keyframe and type(event) is not s.RoundClock:
                in_keyframe, self._keyframe = False, index
            if type(event) is s.StepStart or type(event) is s.TurnStart:
                self._step = index + 1
                self._active = event.player if type(event) is s.TurnStart else self._active
            elif type(event) is s.Total and event.which == "life" and event.player not in living:
                living.add(event.player)
                self.lives[self._gap][event.player] = event.old
            elif type(event) is s.PlayerAct and event.verb == "shuffle":
                self._shuffle = index + 1
            strange = False
            for obj in line.objects:
                if obj.id not in self._introduced:
                    strange = True
                    self._meet(obj, line)
            if strange or (self._strangers and line.cause and line.cause.kind == "cost"):
                self._learn(line)

    def _meet(self, obj: s.Obj, line: s.Line) -> None:
        stranger = self._strangers.get(obj.id)
        if stranger is None:
            later = {Zone.STACK: self._step, Zone.LIBRARY: self._shuffle}
            stranger = Stranger(obj.id, line.number, self._keyframe, later)
            self._strangers[obj.id] = stranger
        if obj.name and not stranger.name and not stranger.renamed:
            stranger.name, stranger.line = obj.name, line.number

    def _unmoved(self, who: s.Who | None) -> Stranger | None:
        stranger = self._strangers.get(who.id) if isinstance(who, s.Obj) else None
        return stranger if stranger and not stranger.moves else None

    def _is_in(self, who: s.Who | None, zone: Zone, line: s.Line) -> None:
        if (stranger := self._unmoved(who)) and stranger.zone is None:
            stranger.zone, stranger.shown = zone, line.number
            stranger.since = max(stranger.since, stranger.since_in.get(zone, 0))

    def _is_controlled(self, who: s.Who, player: str | None) -> None:
        stranger = self._strangers.get(who.id) if isinstance(who, s.Obj) else None
        if stranger is None or player is None or stranger.handed_over:
            return
        if not stranger.moves:
            stranger.controller = stranger.controller or player
        elif stranger.moves == 1 and stranger.cast:
            line, zone = stranger.cast
            self.casters.setdefault(line, player)
            if zone is Zone.HAND:
                stranger.owner = stranger.owner or player

    def _learn(self, line: s.Line) -> None:
        match event := line.statement:
            case s.Play() | s.Cast() | s.Move():
                self._learn_move(event, line)
            case s.Targeting(subject):
                self._is_in(subject, Zone.STACK, line)
                if stranger := self._unmoved(subject):
                    stranger.targets = True
            case s.StackEntry(subject):
                self._is_in(subject, Zone.STACK, line)
                self._is_controlled(subject, event.controller)
                if stranger := self._unmoved(subject):
                    stranger.entry = stranger.entry or event
                if event.source and event.kind == "loyalty":
                    self._is_controlled(event.source, event.controller)
            case s.Act():
                self._learn_act(event, line)
            case s.NewAbility():
                if event.kind == "loyalty":
                    self._is_in(event.source, Zone.BATTLEFIELD, line)
                # CR 603.3a. Another player may have activated it, or set up a delayed trigger.
                if event.kind != "activated" and not event.from_effect:
                    self._is_controlled(event.source, event.controller)
            case s.Identify(subject) if subject.id in self._strangers:
                card = self._strangers[subject.id]
                card.kind, card.hidden, card.renamed = Kind.CARD, not card.name, True
            case (
                s.PtChange(subject)
                | s.TypesChange(subject)
                | s.Damage(recipient=s.Obj() as subject)
            ):
                self._is_in(subject, Zone.BATTLEFIELD, line)
            case s.ObjectEntry(subject):
                self._is_in(subject, event.area.zone, line)
                self._is_controlled(subject, event.player)
            case s.EffectEntry(subject) if stranger := self._unmoved(subject):
                stranger.kind, stranger.controller = Kind.EFFECT, event.controller
            case s.Counters(subject) if stranger := self._unmoved(subject):
                stranger.state.setdefault("counters", {}).setdefault(event.kind, event.old)
            case s.Mana(player, "pay") | s.Total(player) if (
                line.cause and line.cause.kind == "cost"
            ):
                self._is_controlled(s.Obj(line.cause.value), player)

    def _learn_move(self, event: s.ZoneChange, line: s.Line) -> None:
        zone = event.origin.zone
        self._is_in(event.subject, zone, line)
        if stranger := self._strangers.get(event.subject.id):
            if not stranger.moves and isinstance(event, s.Cast):
                stranger.cast = (line.number, zone)
            if zone not in CONTROLLED:
                stranger.kind = stranger.kind or Kind.CARD
            stranger.moves += 1

    def _learn_act(self, event: s.Act, line: s.Line) -> None:
        subject, verb = event.subject, event.verb
        from_stack = verb == "cease" and line.cause and line.cause.value in ("resolve", "fizzle")
        if verb in _OF_THE_STACK or from_stack:
            self._is_in(subject, Zone.STACK, line)
        elif verb in _OF_PERMANENTS:
            self._is_in(subject, Zone.BATTLEFIELD, line)
        if verb in ("attack", "block"):
            self._is_in(event.other, Zone.BATTLEFIELD, line)
        if verb == "attack":
            others = [seat for seat in self.seats if seat != event.other]
            self._is_controlled(subject, others[0] if len(others) == 1 else self._active)
        elif verb == "attach" and (host := self._unmoved(event.other)):
            host.likely_zone = Zone.BATTLEFIELD  # a few Auras enchant cards in graveyards
        if stranger := self._strangers.get(subject.id):
            stranger.handed_over |= verb == "control"
            stranger.renamed |= verb == "become-copy"
            stranger.ceases |= verb == "cease"
            if verb in ("tap", "untap") and not stranger.moves:
                stranger.state.setdefault("tapped", verb == "untap")

    def put_down(self, table: ReplayTable, index: int) -> None:
        """Add what is there after `index` lines."""
        for player, life in self.lives.get(index, {}).items():
            if player in table.players:
                table.update_player(player, life=life)
        strangers = self.arrivals.get(index, ())
        for stranger in strangers:
            table.line = stranger.line
            table.add(self._object(table, stranger))
        for stranger in strangers:  # these point at other strangers
            if stranger.entry and stranger.zone is Zone.STACK:
                table.line = stranger.line
                _as_in_snapshot(table, stranger, stranger.entry)

    def _object(self, table: ReplayTable, stranger: Stranger) -> GameObject:
        zone, name, kind = stranger.zone or stranger.likely_zone, stranger.name, stranger.kind
        if stranger.entry and stranger.entry.kind:
            kind = Kind.ABILITY
        elif name and stranger.ceases and not stranger.cast:
            kind = Kind.COPY if zone is Zone.STACK else Kind.TOKEN
        kind = kind or (Kind.CARD if name else Kind.UNSTATED)
        seated = stranger.controller if stranger.controller in table.players else None
        owner = stranger.owner if stranger.owner in table.players else None
        if zone and zone not in CONTROLLED:
            owner = seated = owner or seated
        counters = stranger.state.get("counters", {})
        return GameObject(
            stranger.id,
            kind,
            name if kind is Kind.TOKEN else table.names.in_full(name, stranger.line),
            zone,
            owner,
            seated,
            hidden=stranger.hidden or (not name and zone in (Zone.HAND, Zone.LIBRARY)),
            timestamp=table.time,
            tapped=stranger.state.get("tapped", False),
            counters=tuple((each, count, table.time) for each, count in counters.items() if count),
            stack_unseen=zone is Zone.STACK,
        )


def _as_in_snapshot(table: ReplayTable, stranger: Stranger, entry: s.StackEntry) -> None:
    obj = table.live[stranger.id]
    obj = table.update(
        obj,
        face=face_of(obj.name, entry.face, entry.subject.name),
        fused=entry.fused,
        ability_kind=entry.kind,
        text=entry.text,
        source=table.known(entry.source.id) if entry.source else None,
    )
    mentioned = (item.who if isinstance(item, s.Aim) else item.value for item in entry.items)
    if not stranger.targets and all(table.known(o.id) for o in mentioned if isinstance(o, s.Obj)):
        targets, choices = targets_and_choices(table, entry)
        table.update(obj, targets=targets, choices=choices)
