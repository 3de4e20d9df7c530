"""A game's statements to the position after each of them."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from records import arrivals, changes, extensions, implied, stack
from records import statements as s
from records.errors import LineError, Problem, RecordError, did_you_mean
from records.keyframes import keyframe
from records.naming import Names
from records.table import ReplayTable
from rules.cards import CardSource
from rules.game.position import Position

# The statements left out change nothing.
_STATEMENTS: dict[type, Callable[[ReplayTable, Any, s.Line], None]] = {
    s.Marker: changes.marker,
    s.TurnStart: changes.turn,
    s.StepStart: changes.step,
    s.Incomplete: changes.incomplete,
    s.NewObject: arrivals.new_object,
    s.NewAbility: arrivals.new_ability,
    s.NewAbilityCopy: arrivals.new_ability_copy,
    s.NewEffect: arrivals.new_effect,
    s.NewEmblem: arrivals.new_emblem,
    s.Play: arrivals.play,
    s.Cast: arrivals.cast,
    s.Move: arrivals.move,
    s.Choose: changes.choose,
    s.Targeting: changes.target,
    s.Act: changes.act,
    s.Counters: changes.counters,
    s.PtChange: changes.pt,
    s.TypesChange: changes.types,
    s.Identify: changes.identify,
    s.Damage: changes.damage,
    s.Total: changes.total,
    s.Mana: changes.mana,
    s.Priority: changes.priority,
    s.PlayerAct: changes.player_act,
    s.Extension: extensions.replay,
}
_KEYFRAME_ENTRIES = (s.PlayerEntry, s.RoundClock, s.ObjectEntry, s.EffectEntry)
_MAY_BEGIN_A_LIST = {s.Marker, s.StackEntry, *_KEYFRAME_ENTRIES}


class Frame(NamedTuple):
    line: s.Line
    position: Position  # after it


class MissingCard(NamedTuple):
    name: str
    line: int  # the first to name it


@dataclass(frozen=True, slots=True)
class Replay:
    start: Position
    frames: tuple[Frame, ...]  # variations have none
    mismatches: tuple[Problem, ...]  # where a line disagrees with the lines before it
    missing: tuple[MissingCard, ...]  # from the card data

    @property
    def end(self) -> Position:
        return self.frames[-1].position if self.frames else self.start

    def at(self, line: int) -> Position:
        """The position after that line of the file."""
        count = bisect_right(self.frames, line, key=lambda frame: frame.line.number)
        return self.frames[count - 1].position if count else self.start


def replay(game: s.Game, cards: CardSource | None = None) -> Replay:
    """Raises `RecordError`, with the replay so far as its `prefix`, at a line that can't be so."""
    return _Replayer(game, cards).run()


class _Replayer:
    def __init__(self, game: s.Game, cards: CardSource | None) -> None:
        self.lines = [line for line in game.lines if not line.variation]
        self.seats = implied.players(game, self.lines)
        self.implied = implied.Implied(self.lines, self.seats)
        self.table = ReplayTable(self.seats, Names(cards))
        self.table.casters = self.implied.casters
        self.waived = f"{game.tags.get('Omits', '')} {game.tags.get('Partial', '')}".split()
        self.table.omits_costs = "costs" in self.waived
        self.is_excerpt = game.result is None  # so it may stop in the middle of a list
        self.start = self.table.position()
        self.frames: list[Frame] = []

    def run(self) -> Replay:
        try:
            self.play_through()
        except LineError as error:
            raise RecordError([error.at(self.table.line)], self.so_far()) from None
        return self.so_far()

    def so_far(self) -> Replay:
        missing = sorted(self.table.names.missing.items(), key=lambda each: each[1])
        return Replay(
            self.start,
            tuple(self.frames),
            tuple(sorted(self.table.mismatches)),
            tuple(MissingCard(*each) for each in missing),
        )

    def play_through(self) -> None:
        table, moments = self.table, self.implied.moments
        self.implied.put_down(table, 0)
        self.start = table.position()
        listed = 0  # a keyframe or snapshot takes effect whole, at its first line
        for index, line in enumerate(self.lines):
            table.time += 1
            kind = type(line.statement)
            if index >= listed and kind in _MAY_BEGIN_A_LIST:
                listed = index + self.apply_list(index)
            if index >= listed:
                self.check(line)
                if replay_line := _STATEMENTS.get(kind):
                    replay_line(table, line.statement, line)
            if index + 1 in moments:
                self.implied.put_down(table, index + 1)
            self.frames.append(Frame(line, table.position()))

    def check(self, line: s.Line) -> None:
        table = self.table
        table.line = line.number
        for name in line.players:
            if name not in table.players:
                expected = " or ".join(f'"{seat}"' for seat in self.seats)
                hint = did_you_mean(name, self.seats) or "Use a name from the Player tags."
                raise LineError(f'Expected {expected}, but found "{name}".', hint)
        for obj in line.objects:
            table.check_name(obj)

    def apply_list(self, start: int) -> int:
        """Apply the keyframe or snapshot that begins here, if one does, and count its lines."""
        first = self.lines[start]
        is_snapshot = first.marks("stack") or type(first.statement) is s.StackEntry
        headed = first.marks("stack") or first.marks("keyframe")
        if type(first.statement) is s.Marker and not headed:
            return 0
        lines = self.run_of(start, _in_snapshot if is_snapshot else _in_keyframe)
        for line in lines:
            self.check(line)
        self.table.line = first.number
        following = self.lines[start + len(lines) : start + len(lines) + 2]
        cut = following[0].marks(s.CUT) if following else self.is_excerpt
        partial = not headed or len(lines) == 1
        if is_snapshot:
            more = cut and (not following or _in_snapshot(following[-1]))
            stack.snapshot(self.table, lines, partial or more)
        else:
            keyframe(self.table, lines, partial or cut, self.waived)
        return len(lines)

    def run_of(self, start: int, belongs: Callable[[s.Line], bool]) -> Sequence[s.Line]:
        end = start + 1
        while end < len(self.lines) and (
            belongs(self.lines[end]) or type(self.lines[end].statement) is s.Extension
        ):
            end += 1
        return self.lines[start:end]


def _in_snapshot(line: s.Line) -> bool:
    return type(line.statement) is s.StackEntry


def _in_keyframe(line: s.Line) -> bool:
    if type(line.statement) in _KEYFRAME_ENTRIES:
        return True
    return line.cause is None and (line.marks("day") or line.marks("night"))
