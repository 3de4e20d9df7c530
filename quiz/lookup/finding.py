"""One search over players' words, cards, lessons and rules."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
from rapidfuzz import fuzz, process

from quiz.bank.models import Question
from quiz.reference.levels import DataLevel
from quiz.reference.searching import Entry, Search
from quiz.reference.wording import loaded_edition
from rules.cards import Card, CardSource, name_key

_SHOWN = 6  # of each kind
_CLOSE_ENOUGH = 82  # of 100, for a misspelt name


class Saying(msgspec.Struct, forbid_unknown_fields=True):
    words: list[str]
    meaning: str


class Found(NamedTuple):
    sayings: list[Saying]
    cards: list[str]
    card_count: int
    lessons: list[Question]
    rules: list[tuple[Entry, list[tuple[bool, str]]]]
    rule_count: int

    @property
    def is_empty(self) -> bool:
        return not (self.sayings or self.cards or self.lessons or self.rules)


def everything(search: Search, level: DataLevel, cards: CardSource) -> Found:
    names = card_names(search, cards)
    rules = search.results(loaded_edition(level.edition) if level.edition else None)
    marked = [(each, list(search.marked(each.text))) for each in rules[:_SHOWN]]
    lessons = _lessons(search)[:_SHOWN]
    return Found(_said(search), names[: 2 * _SHOWN], len(names), lessons, marked, len(rules))


@cache
def sayings() -> list[Saying]:
    entries = tomllib.loads(files("quiz.lookup").joinpath("sayings.toml").read_text("utf-8"))
    return msgspec.convert(entries["saying"], list[Saying])


def _said(search: Search) -> list[Saying]:
    typed = f" {search.together} "
    return [each for each in sayings() if any(f" {name_key(w)} " in typed for w in each.words)]


@lru_cache(maxsize=1)
def _keys(names: tuple[str, ...]) -> list[str]:
    return list(map(name_key.__wrapped__, names))  # all of them would flood its cache


def card_names(search: Search, cards: CardSource) -> list[str]:
    """Those with the words, the shortest first, or else a likely spelling."""
    names = tuple(cards.names())
    keys = _keys(names)
    if found := [name for name, key in zip(names, keys, strict=True) if search.fits(key)]:
        return sorted(found, key=lambda name: (len(name), name))
    near = process.extractOne(search.together, keys, scorer=fuzz.ratio, score_cutoff=_CLOSE_ENOUGH)
    return [names[near[2]]] if near else []


def _listed() -> list[Question]:
    return list(Question.objects.for_study().defer(None))


def _lessons(search: Search) -> list[Question]:
    def words(question: Question) -> str:
        content = question.current.content
        return name_key.__wrapped__(f"{content.title} {content.topic} {content.lesson}")

    return [each for each in _listed() if search.fits(words(each))]


def questions_with(card: Card) -> list[Question]:
    return [each for each in _listed() if f'"{card.name}"' in each.current.content.record]
