"""Putting the abilities that have triggered on the stack (CR 603.3)."""

from rules.play.playing import Play


def put_on_stack(play: Play) -> bool:
    return False


def sources(play: Play) -> frozenset[str]:
    return frozenset()
