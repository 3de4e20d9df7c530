"""The primer's scenes: a few words, a record, and questions for the engine."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from records.requests import rule_on
from rules.cards import CardSource
from rules.ruling import Ruling


class Ask(NamedTuple):
    question: str
    ask: str
    object: str
    before: str | None = None  # the start of the first line that the engine isn't shown


class Scene(NamedTuple):
    slug: str
    title: str
    text: str
    record: str
    asks: tuple[Ask, ...]

    @property
    def paragraphs(self) -> list[str]:
        return self.text.split("\n\n")

    def ruling(self, ask: Ask, cards: CardSource) -> Ruling:
        record = self.record[: self.record.index(ask.before)] if ask.before else self.record
        return rule_on({"record": record, "ask": ask.ask, "object": ask.object}, cards)


@cache
def scenes() -> tuple[Scene, ...]:
    entries = tomllib.loads(files("quiz.boards").joinpath("primer.toml").read_text("utf-8"))
    return tuple(
        Scene(**entry | {"asks": tuple(Ask(**ask) for ask in entry.get("asks", ()))})
        for entry in entries["scene"]
    )
