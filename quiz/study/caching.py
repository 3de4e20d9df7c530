"""Remembering what is worked out from an answer key, which never changes."""

import pickle
import zlib
from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar, cast

from django.core.cache import cache

from quiz.bank.models import AnswerKey

_T = TypeVar("_T")
LARGEST = 16_000  # bytes of an entry, compressed. The settings say how many are kept.


def derived(key: AnswerKey, make: Callable[[], _T], *inputs: object) -> _T:
    """`inputs` names the thing made, and has all that it depends on besides the key.

    It goes by digests, since a restored database can give a row's number to another key. A draft's
    key isn't stored, and has none.
    """
    if not key.pk:
        return make()
    name = blake2b(ascii((key.version.digest, key.digest, inputs)).encode()).hexdigest()
    if kept := cache.get(name):
        return cast(_T, pickle.loads(zlib.decompress(kept)))
    found = make()
    if len(kept := zlib.compress(pickle.dumps(found))) <= LARGEST:
        cache.set(name, kept, timeout=None)
    return found
