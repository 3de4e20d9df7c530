"""Putting what a pronoun means in its place."""

from collections.abc import Mapping
from typing import TypeVar, cast

from msgspec.structs import astuple

from rules.abilities.ability import Keyword, Stackable, Static
from rules.abilities.terms import Itself, Referent
from rules.abilities.value import Term, Value

T = TypeVar("T")
_OWN_PRONOUNS = (Keyword, Stackable, Static)  # an ability that is granted


def bound(value: T, meant: Mapping[object, object]) -> T:
    result: object = value
    if isinstance(value, tuple):
        result = tuple(bound(each, meant) for each in value) if type(value) is tuple else value
    elif isinstance(value, Term | Value) and value in meant:
        result = meant[value]
    elif isinstance(value, Value) and not isinstance(value, _OWN_PRONOUNS):
        if isinstance(value, Itself):
            meant = {term: each for term, each in meant.items() if term is not Referent.EACH}
        result = type(value)(*(bound(each, meant) for each in astuple(value)))
    return cast(T, result)
