"""Attackers and their blockers, drawn facing each other in the middle of the table."""

from collections.abc import Collection
from typing import NamedTuple

from quiz.boards.pieces import Piece
from rules.game.position import Position


class Fight(NamedTuple):
    """An attacker with its blockers. Attackers that share a blocker are in one fight."""

    far: list[Piece]
    near: list[Piece]


def take_fights(position: Position, far: list[Piece], near: list[Piece]) -> list[Fight]:
    """Take those that are in combat out of the two players' rows."""
    seated = {each.id for each in (*far, *near)}
    groups: list[set[str]] = []
    for obj in position.in_order():
        if obj.id in seated and (obj.attacking or obj.blocking):
            group = {obj.id, *(ref.id for ref in obj.blocking if position.find(ref))}
            joined = [each for each in groups if each & group]
            place = groups.index(joined[0]) if joined else len(groups)
            groups = [each for each in groups if each not in joined]
            groups.insert(place, group.union(*joined))
    return [Fight(_taken(far, group), _taken(near, group)) for group in groups]


def _taken(row: list[Piece], ids: Collection[str]) -> list[Piece]:
    taken = [each for each in row if each.id in ids]
    row[:] = (each for each in row if each.id not in ids)
    return taken
