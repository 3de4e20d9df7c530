"""The steps of a turn (CR 500)."""

from rules.play.outcome import not_yet
from rules.play.playing import Play


def advance(play: Play) -> None:
    raise not_yet("the steps of a turn")
