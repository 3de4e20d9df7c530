"""The moments of a replay at which a board can stop."""

from typing import NamedTuple

from records.editing import sets_up
from records.log import log
from records.replaying import Replay
from records.rewriting import ids_in
from records.statements import Line, StepStart
from rules.game.position import Position


class Stop(NamedTuple):
    text: str
    heading: bool  # a turn or a step begins
    line: Line | None  # the one that the text tells of
    position: Position

    @property
    def subjects(self) -> set[str]:
        return ids_in(self.line) if self.line else set()


def stops(replay: Replay) -> list[Stop]:
    """The opening board, then each entry of the log. The last one shows the end."""
    frames = replay.frames
    opening = next((i for i, frame in enumerate(frames) if not sets_up(frame.line)), len(frames))
    told = [entry for entry in log(replay) if entry.frame >= opening]
    # A step in which nothing happens isn't worth a stop.
    entries = [
        entry
        for entry, following in zip(told, [*told[1:], None], strict=False)
        if not (following and following.heading)
        or not isinstance(frames[entry.frame].line.statement, StepStart)
    ]
    ends = [*(entry.frame for entry in entries), len(frames)]
    result = []
    for entry, end in zip([None, *entries], ends, strict=True):
        position = frames[end - 1].position if end else replay.start
        if entry:
            line = frames[entry.frame].line
            result.append(Stop(entry.text, entry.heading, line, position))
        else:
            result.append(Stop("The board at the start.", False, None, position))
    return result
