"""Remembering what is worked out from an answer key, which never changes."""

from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar, cast

from django.core.cache import cache

from quiz.bank.models import AnswerKey

_T = TypeVar("_T")


def derived(key: AnswerKey, make: Callable[[], _T], *inputs: object) -> _T:
    """`inputs` names the thing made, and has all that it depends on besides the key.

    It goes by digests, since a restored database can give a row's number to another key. A draft's
    key isn't stored, and has none.
    """
    if not key.pk:
        return make()
    name = blake2b(ascii((key.version.digest, key.digest, inputs)).encode()).hexdigest()
    return cast(_T, cache.get_or_set(name, make, timeout=None))
