"""A request about a record, and its reply."""

import re
from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import Any

from records import limits
from records.errors import RecordError, did_you_mean
from records.reading import read
from records.replaying import replay
from records.transcribing import transcribe
from rules.asks.ask import Ask, Field
from rules.asks.common import RequestError
from rules.asks.outcome import Played
from rules.asks.registry import ASKS
from rules.cards import CardSource
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.sources import starter_pool
from rules.state.budget import TOO_MUCH
from rules.state.game import Game

__all__ = ["ASKS", "RequestError", "ask", "judge", "rule_on"]

MOST_TARGETS = 250
LONGEST_FIELD = 200  # characters; the longest name of a card has 141


def judge(request: Mapping[str, Any], cards: CardSource | None = None) -> dict[str, Any]:
    """The reply to one request: a ruling, or `{"error": ...}` if it can't be read.

    With no `cards`, the starter pool is used.
    """
    try:
        return rule_on(request, starter_pool() if cards is None else cards).as_reply()
    except (RecordError, RequestError) as error:
        return {"error": str(error)}


def rule_on(request: Mapping[str, Any], cards: CardSource) -> Ruling:
    if not isinstance(request, Mapping):
        raise RequestError("A request is an object with `record`, `ask` and `object`.")
    _one_of(request, "ask", tuple(ASKS))
    games = read(_text(request, "record", longest=inf)).games  # which has limits of its own
    if len(games) != 1:
        raise RequestError(f"A request is about one game, but the record holds {len(games)}.")
    return ask(Game(replay(games[0], cards).end, cards), request)


def ask(game: Game, request: Mapping[str, Any]) -> Ruling:
    """Rule on a position that is already built; the request's `record` isn't read."""
    question = ASKS[_one_of(request, "ask", tuple(ASKS))]
    object_id = _object(game, request, question) if question.takes_object else None
    given = (
        each for each in question.fields if each.required or request.get(each.name) is not None
    )
    fields = {each.name: _field(request, each) for each in given}
    with game.budget.task():
        ruling = question.rule(game, object_id, **fields)
        if isinstance(ruling, Played):
            return replace(ruling, lines=tuple(transcribe(game.position, ruling.events)))
        return ruling
    return too_much(question.name, object_id)


def _object(game: Game, request: Mapping[str, Any], question: Ask) -> str:
    object_id = _text(request, "object").strip()
    if not re.fullmatch(r"#[0-9]+", object_id):
        raise RequestError('`object` is an id such as "#2".')
    if object_id not in game.entities:
        ended = any(ref.id == object_id for ref in game.position.endings)
        if not ended or not question.of_the_ended:
            where = "no longer exists at the end of" if ended else "isn't an object in"
            raise RequestError(f"{object_id} {where} the record.")
    return object_id


def too_much(question: str, object_id: str | None) -> Ruling:
    step = Step(Reason.UNREAD, TOO_MUCH, "", (object_id,) if object_id else ())
    return Ruling(Verdict.UNKNOWN, (step,), otherwise=ASKS[question].verdicts[0])


def _field(request: Mapping[str, Any], field: Field) -> object:
    if field.kind is object:
        kinds: tuple[type, ...] = (bool, int, str, list, tuple, dict)
        return [_answer(each, field) for each in _list(request, field.name, kinds, field.what)]
    if field.many:  # a number in a list may be left open
        kinds = (int, type(None)) if field.kind is int else (str,)
        return _list(request, field.name, kinds, field.what)
    if field.kind is int:
        number = request.get(field.name)
        if type(number) is not int or abs(number) >= 10**limits.DIGITS:
            raise RequestError(
                f"`{field.name}` is a whole number of at most {limits.DIGITS} digits."
            )
        return number
    if field.choices:
        return field.choices[field.choices.index(_one_of(request, field.name, field.choices))]
    return _text(request, field.name)


def _answer(given: object, field: Field) -> object:
    if isinstance(given, list | tuple):
        return tuple(
            _list({field.name: given}, field.name, (str,), f"{field.what}, with ids as text")
        )
    if isinstance(given, dict):
        for part, kind in ((list(given), str), (list(given.values()), int)):
            _list({field.name: part}, field.name, (kind,), f"{field.what}, with shares as numbers")
    return given


def _text(request: Mapping[str, Any], field: str, longest: float = LONGEST_FIELD) -> str:
    value = request.get(field)
    if not isinstance(value, str) or not value.strip():
        raise RequestError(f"The request needs `{field}`, as text.")
    if len(value) > longest:
        raise RequestError(f"`{field}` may have at most {longest} characters.")
    return value


def _one_of(request: Mapping[str, Any], field: str, allowed: tuple[str, ...]) -> str:
    value = _text(request, field)
    if value not in allowed:
        hint = did_you_mean(value, allowed)
        raise RequestError(f"`{field}` is one of {', '.join(allowed)}. {hint}".strip())
    return value


def _list(request: Mapping[str, Any], field: str, kinds: tuple[type, ...], what: str) -> list[Any]:
    value = request.get(field)
    if not isinstance(value, list | tuple) or any(type(each) not in kinds for each in value):
        raise RequestError(f"`{field}` is a list of {what}.")
    if len(value) > MOST_TARGETS:
        raise RequestError(f"`{field}` may hold at most {MOST_TARGETS} items.")
    if any(len(each) > LONGEST_FIELD for each in value if isinstance(each, str)):
        raise RequestError(f"An item of `{field}` may have at most {LONGEST_FIELD} characters.")
    if any(abs(each) >= 10**limits.DIGITS for each in value if isinstance(each, int)):
        raise RequestError(f"An item of `{field}` may have at most {limits.DIGITS} digits.")
    return list(value)
