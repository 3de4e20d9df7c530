"""A track's primer: its prose, and scenes that the engine rules on."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from django.template import Template

from quiz.common.tracks import folders
from records.requests import rule_on
from rules.cards import CardSource
from rules.ruling import Ruling


class Ask(NamedTuple):
    question: str
    ask: str
    object: str = ""
    before: str | None = None  # the start of the first line that the engine isn't shown
    given: Mapping[str, Any] = MappingProxyType({})  # the ask's fields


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
        about = {"object": ask.object} if ask.object else {}
        return rule_on({"record": record, "ask": ask.ask, **about, **ask.given}, cards)


class Primer(NamedTuple):
    track: str  # its slug
    title: str
    prose: Template
    scenes: tuple[Scene, ...]


@cache
def primers() -> dict[str, Primer]:
    """By the track's slug, in the tracks' order."""
    return {slug: _read(folder) for slug, folder in folders().items()}


def scenes() -> list[Scene]:
    return [scene for primer in primers().values() for scene in primer.scenes]


def _read(folder: Path) -> Primer:
    tables = tomllib.loads((folder / "primer.toml").read_text("utf-8"))
    shown = tuple(
        Scene(**entry | {"asks": tuple(Ask(**ask) for ask in entry.get("asks", ()))})
        for entry in tables["scene"]
    )
    prose = Template((folder / "primer.html").read_text("utf-8"))
    return Primer(folder.name, tables["title"], prose, shown)
