"""Permanents that an effect has turned face down or face up (CR 708.2a, 708.8)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.abilities.continuous import TurnFace
from rules.state import copiable, printed
from rules.state.entity import Copiable, Entity
from rules.truth import Doubt, Truth

if TYPE_CHECKING:
    from rules.state.game import Game

_TWO_SIDED = ("transform", "modal_dfc", "meld")


def turn_faces(game: Game) -> None:
    """This changes copiable values, so it comes before the layers."""
    for active in game.lasting.actives:
        for change in active.effect.changes:
            if isinstance(change, TurnFace):
                for it, truth in active.affected(game):
                    before = it.base
                    if not it.is_player and it.base.face_down == change.up:
                        it.start_from(_turned(it, truth, game))
                    elif change.up and truth is True and it.base.unknown is not None:
                        it.start_from(_face_up(it, game))
                    if it.base is not before:  # CR 613.7f
                        it.obj = it.obj._replace(timestamp=max(it.obj.timestamp, active.time))


def _face_up(it: Entity, game: Game) -> Copiable:
    cause = it.obj.cause if it.obj.copying else None
    return copiable.copiable(it.obj._replace(choices=(), cause=cause), game.position, game.cards)


def _turned(it: Entity, truth: Truth, game: Game) -> Copiable:
    card = game.cards.get(it.obj.name) if it.obj.name else None
    if not it.base.face_down and card and card.layout in _TWO_SIDED:  # CR 712.16
        return it.base
    face_up = _face_up(it, game) if it.base.face_down else it.base
    if truth is True and it.base.face_down:
        return face_up
    if truth is True and not copiable.looks_face_up(it.obj):
        return copiable.FACE_DOWN
    doubt = Doubt(f"The record doesn't show whether {it.id} is face down.")
    return printed.doubted(face_up, doubt)
