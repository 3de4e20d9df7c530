"""A cache for what users can send, bounded by size as well as by its number of entries."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from sys import getsizeof
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")


def bounded(
    entries: int, size: int, weigh: Callable[[Any], int] = lambda result: 0
) -> Callable[[Callable[..., T]], _lru_cache_wrapper[T]]:
    """An `lru_cache` that starts afresh rather than hold more than `size` bytes of input.

    It counts the arguments as written out, and what `weigh` makes of a result that doesn't follow
    their size. An entry that is too big by itself is kept alone, until the next miss. Only a miss
    is weighed, so that a hit, which the engine makes for every object, runs no Python.
    """

    def decorate(function: Callable[..., T]) -> _lru_cache_wrapper[T]:
        held = 0

        @lru_cache(maxsize=entries)
        @wraps(function)
        def cached(*args: Any, **named: Any) -> T:
            nonlocal held
            result = function(*args, **named)
            weight = getsizeof(repr((args, named))) + weigh(result)
            held += weight
            if held > size:
                cached.cache_clear()
                held = weight
            return result

        cached.__wrapped__ = function
        return cached

    return decorate
