"""Numbers that may be known only within bounds."""

import operator
from math import inf
from typing import NamedTuple, TypeAlias

from rules.truth import Doubt, Truth


class Span(NamedTuple):
    doubt: Doubt
    low: float = -inf
    high: float = inf
    presumed: int | None = None  # its value if the doubt has no bearing


Value: TypeAlias = int | Span
_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def _bounds(value: Value) -> tuple[float, float, int | None]:
    return (value, value, value) if isinstance(value, int) else value[1:]


def _doubt(first: Value, second: Value) -> Doubt:
    return next(each.doubt for each in (first, second) if isinstance(each, Span))


def presumed(value: Value | None) -> int | None:
    return value.presumed if isinstance(value, Span) else value


def add(first: Value, second: Value) -> Value:
    if isinstance(first, int) and isinstance(second, int):
        return first + second
    (low, high, one), (other_low, other_high, other) = _bounds(first), _bounds(second)
    total = None if one is None else one + (other or 0)
    return Span(_doubt(first, second), low + other_low, high + other_high, total)


def times(value: Value, factor: int) -> Value:
    if isinstance(value, int):
        return value * factor
    if not factor:
        return 0
    low, high = sorted((value.low * factor, value.high * factor))
    return Span(value.doubt, low, high, value.presumed and value.presumed * factor)


def either(without: Value, with_it: Value, doubt: Doubt) -> Value:
    """The value when it isn't known whether an effect applies."""
    if isinstance(without, int) and isinstance(with_it, int) and without == with_it:
        return without
    (low, high, one), (other_low, other_high, other) = _bounds(without), _bounds(with_it)
    return Span(
        doubt, min(low, other_low), max(high, other_high), other if doubt.otherwise else one
    )


def compare(left: Value, sign: str, right: Value) -> Truth:
    test = _OPERATORS[sign]
    if isinstance(left, int) and isinstance(right, int):
        return bool(test(left, right))
    (low, high, one), (other_low, other_high, other) = _bounds(left), _bounds(right)
    if sign == "=":
        if high < other_low or other_high < low:
            return False
    elif test(low, other_high) == test(high, other_low):
        return bool(test(low, other_high))
    return _doubt(left, right).leaning(one is None or other is None or test(one, other))
