"""The typed values that the grammar makes of a card, as an outline for people."""

import re
from enum import Enum
from typing import NamedTuple

from msgspec.structs import astuple

from rules import coverage
from rules.abilities.ability import Ability, Instructions, Keyword, Stackable
from rules.abilities.terms import AllOf, AnyOf, InZone, IsTarget, Not, Trait, Unread, Unrecorded
from rules.abilities.value import Value
from rules.cards import Face
from rules.state import describing, printed
from rules.text import plain

_ONE_LINE = 70  # characters
# The card's own words, and what only repeats another field.
_LEFT_OUT = {"words", "shown", "index", "places", "bears_on", "kind", "late"}


class Node(NamedTuple):
    text: str
    below: tuple["Node", ...] = ()


class Reading(NamedTuple):
    words: str
    kind: str
    unread: list[str]
    outline: tuple[Node, ...]


def of(face: Face) -> list[Reading]:
    return [_reading(each) for each in printed.abilities_of(face)]


def _reading(ability: Ability) -> Reading:
    kind = "keyword" if isinstance(ability, Keyword) else "static"
    kind = ability.kind if isinstance(ability, Stackable) else kind
    unread = sorted(map(plain.readable, coverage.gaps(ability)))
    return Reading(describing.words_of(ability), kind, unread, _fields(ability))


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def _fields(value: Value) -> tuple[Node, ...]:
    """Those that aren't as they are by default."""
    names = value.__struct_fields__
    defaults = dict(zip(reversed(names), reversed(value.__struct_defaults__), strict=False))
    found: list[Node] = []
    for name, part in zip(names, astuple(value), strict=True):
        said = isinstance(part, str) and isinstance(value, Ability | Instructions)
        if isinstance(part, Instructions) and name == "main":
            found += _fields(part)
        elif (name in defaults and part == defaults[name]) or (name == "name" and said):
            continue
        elif name not in _LEFT_OUT or (name == "kind" and not said):
            text, below = _node(part)
            text = "" if name in (text, f"{text}s") else text.removeprefix(f"{name} ")
            found.append(Node(f"{_spaced(name)}: {text}".strip(), below))
    return tuple(found)


def _node(value: object) -> Node:
    match value:
        case Unread(words) | Unrecorded(words):
            return Node(f"[can’t tell: {plain.readable(words)}]")
        case Trait(_, word) | Keyword(word, means=()):
            return Node(word)
        case IsTarget(index):
            return Node(f"target {index + 1}")
        case InZone(zone):
            return Node(f"in zone {zone.value}")
        case Not(test):
            return _joined("not", (_node(test),), "", "not {}")
        case AllOf(()):
            return Node("anything")
        case AllOf(tests):
            return _joined("all of", tuple(map(_node, tests)), " and ")
        case AnyOf(tests):
            return _joined("one of", tuple(map(_node, tests)), " or ", "({})")
        case tuple() | frozenset():
            items = tuple(map(_node, value if isinstance(value, tuple) else sorted(value, key=str)))
            return items[0] if len(items) == 1 else _joined("", items, "; ")
        case Value():
            name, fields = _spaced(type(value).__name__), _fields(value)
            return _joined(name, fields, ", ", f"{name} ({{}})") if fields else Node(name)
        case Enum():
            return Node(value.value if isinstance(value.value, str) else _spaced(value.name))
        case bool():
            return Node("yes" if value else "no")
    return Node("none" if value is None else str(value))


def _joined(heading: str, items: tuple[Node, ...], between: str, form: str = "{}") -> Node:
    line = form.format(between.join(each.text for each in items))
    fits = len(line) <= _ONE_LINE and not any(each.below for each in items)
    return Node(line) if fits else Node(heading, items)
