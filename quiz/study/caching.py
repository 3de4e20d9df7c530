"""Remembering what is worked out from an answer key, which never changes."""

import pickle
from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar, cast

from django.core.cache import cache

from quiz.bank.models import AnswerKey

_T = TypeVar("_T")
LARGEST = 64_000  # bytes of an entry, of which Django keeps 300


def derived(key: AnswerKey, make: Callable[[], _T], *inputs: object) -> _T:
    """`inputs` names the thing made, and has all that it depends on besides the key.

    It goes by digests, since a restored database can give a row's number to another key. A draft's
    key isn't stored, and has none.
    """
    if not key.pk:
        return make()
    name = blake2b(ascii((key.version.digest, key.digest, inputs)).encode()).hexdigest()
    if (found := cache.get(name)) is None:
        found = make()
        if len(pickle.dumps(found)) <= LARGEST:
            cache.set(name, found, timeout=None)
    return cast(_T, found)
