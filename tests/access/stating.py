"""How an address's access rule is stated. Each app's are the RULES of its own rules_<app>.py."""

from collections.abc import Callable, Set
from dataclasses import dataclass

GUEST = "guest"
CANDIDATE = "candidate"  # whose work and things the addresses are about
OTHER_CANDIDATE = "other candidate"  # of the same group
MENTOR = "mentor"
OUTSIDER = "other group's mentor"

NOBODY = frozenset()
CANDIDATES = frozenset({CANDIDATE, OTHER_CANDIDATE})
MEMBERS = CANDIDATES | {MENTOR}
SIGNED_IN = MEMBERS | {OUTSIDER}
EVERYONE = SIGNED_IN | {GUEST}


@dataclass(frozen=True)
class Rule:
    """Who is let in. Anyone else, and any other method, must be refused and change nothing.

    `args` (for `reverse`) and `data` (for a POST) are given the world of conftest.py, and may add
    to it. Everything is rolled back.
    """

    get: Set[str] = NOBODY
    post: Set[str] = NOBODY
    args: Callable = lambda world: []
    data: Callable = lambda world: {}
