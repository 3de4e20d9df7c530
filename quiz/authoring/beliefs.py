"""Misconceptions in an author's own words.

One's slug is a digest of its words. So no author can reword another's, and two who write the
same words are counted together.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q

from quiz.bank.models import Misconception

_OWN = "own-"


def on_offer(authors: Iterable[Any] = ()) -> dict[str, str]:
    """By slug: the tracks', and those in these authors' questions."""
    theirs = Misconception.objects.filter(question_versions__question__author__in=authors)
    offered = Misconception.objects.filter(~Q(slug__startswith=_OWN) | Q(pk__in=theirs))
    return dict(offered.order_by("belief").values_list("slug", "belief"))


def slug_of(belief: str, known: Mapping[str, str]) -> str:
    belief = " ".join(belief.split())
    same = (slug for slug, each in known.items() if each.casefold() == belief.casefold())
    return next(same, None) or _OWN + hashlib.sha256(belief.encode()).hexdigest()[:24]


def store(beliefs: Mapping[str, str]) -> None:
    rows = (Misconception(slug, belief) for slug, belief in beliefs.items())
    Misconception.objects.bulk_create(rows, ignore_conflicts=True)
