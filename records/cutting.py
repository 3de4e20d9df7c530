"""One moment of a game as a short excerpt that stands alone and names nobody.

The board is written out as it stood a little earlier, followed by what has happened since.
Ever longer excerpts are tried until the engine finds in one what it finds in the whole game.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

from records import implied
from records import statements as s
from records.errors import Problem, RecordError
from records.reading import read
from records.replaying import Frame, Replay, replay
from records.requests import RequestError, ask
from records.rewriting import Renamer, caused_within, ids_in
from records.staging import maker, staged
from records.writing import quote, write_line
from rules.cards import CardSource
from rules.game.position import Kind, Position, Zone
from rules.overview import overview
from rules.state.game import Game

_ACTIVE_NAMES = ("Anya", "Amir", "Alba")
_OTHER_NAMES = ("Nico", "Nadia", "Noor", "Nils")
_NO_PART_OF_THE_GAME = (s.Deck, s.DeckEntry, s.Extension, s.Roll, s.RoundClock, s.Priority)
_BOOKKEEPING = (s.KeyframeEntry, s.StackEntry, s.Mana, s.Search, s.Special, s.CostChange)
_RECENT_STARTS = 6


class Cut(NamedTuple):
    record: str  # objects keep their ids
    players: dict[str, str]  # each player's new name, by the old one


def cut(
    game: s.Game, line: int, cards: CardSource, request: Mapping[str, Any] | None = None
) -> Cut:
    """The game as it stands after that line of its file.

    It gives the same ruling on `request` (an `ask`, an `object` and so on) as the whole game does
    there; with none, on the choice and resolution of everything on the stack. Lands, hands and
    graveyards are left out unless they matter. Raises `RecordError` or `RequestError`.
    """
    lines = [each for each in game.lines if not each.variation]
    names = _new_names(game, lines, line)
    renamer = Renamer(names, cards)
    lines = [renamer.line(each) for each in lines if _is_play(each)]
    frames, start = _replayed(lines, names.values(), line, cards)
    if request and isinstance(request.get("to"), list | tuple):
        request = {**request, "to": [names.get(each, each) for each in request["to"]]}
    moment = _Moment(frames, start, cards, request)
    whole = moment.text([], [frame.line for frame in frames])
    return Cut(next(filter(moment.is_shown_by, moment.excerpts()), whole), names)


def anonymised(game: s.Game, cards: CardSource, *, keep_names: bool = False) -> Cut:
    """All of an excerpt, less its comments, variations and names. Names that `cut` gives stay."""
    lines = [each for each in game.lines if not each.variation]
    names = _new_names(game, lines, max((each.number for each in lines), default=0))
    if keep_names or set(names) <= {*_ACTIVE_NAMES, *_OTHER_NAMES}:
        names = {name: name for name in names}
    renamer = Renamer(names, cards)
    # A pass may be all that gives a player a seat.
    played = (e for e in lines if _is_play(e) or getattr(e.statement, "verb", "") == "pass")
    return Cut("".join(f"{write_line(renamer.line(each))}\n" for each in played), names)


def _new_names(game: s.Game, lines: Sequence[s.Line], line: int) -> dict[str, str]:
    seats = implied.players(game, lines)
    events = (each.statement for each in reversed(lines) if each.number <= line)
    active = next((each.player for each in events if isinstance(each, s.TurnStart)), seats[0])
    taken = {name.casefold() for name in seats}

    def unused(names: Sequence[str]) -> Iterator[str]:
        more = (f"{names[0]} {number}" for number in count(2))
        return (name for name in chain(names, more) if name.casefold() not in taken)

    first, others = unused(_ACTIVE_NAMES), unused(_OTHER_NAMES)
    return {name: next(first if name == active else others) for name in seats}


def _is_play(line: s.Line) -> bool:
    event = line.statement
    if isinstance(event, s.PlayerAct):
        return event.verb in ("shuffle", "concede", "lose", "win")
    return not isinstance(event, _NO_PART_OF_THE_GAME)


def _replayed(
    lines: Sequence[s.Line], players: Iterable[str], line: int, cards: CardSource
) -> tuple[Sequence[Frame], Position]:
    """Later lines are read too, since an excerpt may show only then who cast something."""
    tags = {f"Player{number}": name for number, name in enumerate(players, 1)}
    replayed: Replay
    try:
        replayed = replay(s.Game(tags, tuple(lines), None), cards)
    except RecordError as error:
        if error.prefix is None or (error.problems[0].line or 0) <= line:
            raise
        replayed = error.prefix
    frames = [frame for frame in replayed.frames if frame.line.number <= line]
    if not frames:
        raise RecordError([Problem(line, "Nothing has happened yet.", "Choose a later line.")])
    return frames, replayed.start


class _Moment:
    def __init__(
        self,
        frames: Sequence[Frame],
        start: Position,
        cards: CardSource,
        request: Mapping[str, Any] | None,
    ) -> None:
        self.frames, self.cards, self.end = frames, cards, frames[-1].position
        self.before = [start, *(frame.position for frame in frames)]
        asks = ("choice", "resolution")
        on_stack = [{"ask": each, "object": id_} for id_ in self.end.stack for each in asks]
        self.requests = [request] if request else on_stack
        self.concerned = {id_ for each in self.requests for id_ in each.get("to") or ()}
        self.concerned |= {each["object"] for each in self.requests if "object" in each}
        self.rulings = self._rulings(self.end, self.concerned)
        self.looks = self._looks(self.end)
        events = (frame.line.statement for frame in frames)
        self.identified = {e.subject.id: e.name for e in events if type(e) is s.Identify and e.name}

    def _rulings(self, position: Position, concerned: set[str]) -> list[object]:
        game, gists = Game(position, self.cards), []
        for request in self.requests:
            ruling = ask(game, request)
            options = [set(each) for each in ruling.options or ()]
            # Asked for options, the engine gives a reason for every bystander.
            deciding = () if options else ruling.deciding
            concerned.update(*options, *(step.objects for step in deciding))
            reasons = {(step.code, step.objects) for step in deciding}
            gists.append((ruling.verdict, ruling.otherwise, ruling.illegal, options, reasons))
        return list(gists)

    def _looks(self, position: Position) -> dict[str, object]:
        """What a board would show of each player and permanent."""
        return {
            id_: (now, obj and (obj.attacking, bool(obj.blocking), obj.damage))
            for id_, now in overview(position, self.cards).items()
            if (obj := position.objects.get(id_)) is None or obj.zone is Zone.BATTLEFIELD
        }

    def is_shown_by(self, text: str) -> bool:
        try:
            replayed = replay(read(text).games[0], self.cards)
            end = replayed.end
            return (
                end.stack == self.end.stack
                and all(self.looks.get(id_) == look for id_, look in self._looks(end).items())
                and self._rulings(end, set()) == self.rulings
            )
        except (RecordError, RequestError):
            return False

    def excerpts(self) -> Iterator[str]:
        for start in self._starts():
            events = [each.line for each in self.frames[start:] if _is_worth_telling(each.line)]
            everything = {*self.before[start].objects, *(i for e in events for i in ids_in(e))}
            few = self._cast_of(start, events)
            for ids, stated in ((few, False), (few, True), (everything - _mana(events), True)):
                setup = list(staged(self.before[start], ids, self.identified, stated))
                kept = (caused_within(each, ids) for each in events if ids_in(each) <= ids)
                yield self.text(setup, list(self._unhidden(kept)))

    def _starts(self) -> list[int]:
        """Frames before which the stack is empty: the last few plays, then ever earlier turns."""
        plays, turns = [], []
        for index, (line, position) in enumerate(self.frames):
            if self.before[index].stack:
                continue
            if position.stack or line.statement == s.StepStart("declare-attackers"):
                plays.append(index)
            if type(line.statement) is s.StepStart and len(position.steps) == 1:
                turns.append(index)
        latest = [] if self.end.stack else [len(self.frames)]
        doubling = (turns[-(2**n)] for n in range(len(turns).bit_length()))
        return sorted({*latest, *plays[-_RECENT_STARTS:], *doubling, 0}, reverse=True)

    def _cast_of(self, start: int, events: Sequence[s.Line]) -> set[str]:
        """The objects that take part, and the permanents that aren't mere lands."""
        ids, mana = set(self.concerned), _mana(events)
        ids.update(*(frame.position.stack for frame in self.frames[start:]))
        for line in events:
            event = line.statement
            involving = isinstance(event, s.Targeting | s.NewAbility | s.NewEffect)
            copying = isinstance(event, s.NewObject) and event.original
            choosing = isinstance(event, s.Choose) and ids_in(line) & ids
            if (involving or copying or choosing) and mana.isdisjoint(ids_in(line)):
                ids |= ids_in(line)
        now = overview(self.end, self.cards)
        for obj in self.end.objects.values():
            if obj.zone is Zone.BATTLEFIELD:
                types, known = now[obj.id].type_line, obj.name and self.cards.get(obj.name)
                if "Land" not in types or "Creature" in types or not known:
                    ids.update(filter(None, (obj.id, maker(obj), (obj.attached_to or [None])[0])))
            elif obj.kind is Kind.EMBLEM:
                ids.add(obj.id)
        return ids

    def _unhidden(self, lines: Iterable[s.Line]) -> Iterator[s.Line]:
        """A card that is seen by now has its name from the start."""
        for line in lines:
            event = line.statement
            if isinstance(event, s.NewObject) and event.id in self.identified:
                event = event._replace(kind="card", name=self.identified[event.id])
            if not isinstance(event, s.Identify):
                yield line._replace(statement=event)

    def text(self, setup: list[str], lines: Sequence[s.Line]) -> str:
        rows = [
            write_line(line)
            for line, following in zip(lines, [*lines[1:], None], strict=False)
            # A step in which nothing is left to tell goes, but effects end in the cleanup step.
            if type(line.statement) is not s.StepStart
            or line.statement.step in ("cleanup", "untap")
            or not (following and isinstance(following.statement, s.StepStart | s.TurnStart))
        ]
        written = "\n".join(setup + rows)
        seats = (quote(player.name) for player in self.end.players)
        silent = [f"{seat} pass" for seat in seats if seat not in written]  # to give them a seat
        return "".join(f"{row}\n" for row in (*setup, *silent, *rows))


def _mana(events: Iterable[s.Line]) -> set[str]:
    statements = (line.statement for line in events)
    return {each.id for each in statements if type(each) is s.NewAbility and each.kind == "mana"}


def _is_worth_telling(line: s.Line) -> bool:
    event = line.statement
    if isinstance(event, s.Marker):
        return line.cause is not None or event.word == s.CUT
    if isinstance(event, s.PlayerAct):
        return event.verb != "shuffle"
    return not isinstance(event, _BOOKKEEPING)
