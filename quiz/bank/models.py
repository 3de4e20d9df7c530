"""Tracks and questions. What a learner has seen is never edited: a change adds a row."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from quiz.bank.content import LEVELS, Form, QuestionContent
from quiz.bank.marking import Marking


def stored(value: msgspec.Struct) -> tuple[Any, str]:
    """The value as JSON data, and a digest that is the same whenever the value is."""
    data = msgspec.json.encode(value, order="deterministic")
    return msgspec.json.decode(data), hashlib.sha256(data).hexdigest()


class Track(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    title = models.CharField(max_length=200)
    summary = models.TextField()

    def __str__(self) -> str:
        return self.title


class Misconception(models.Model):
    slug = models.SlugField(max_length=80, primary_key=True)
    belief = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.belief


class Origin(models.TextChoices):
    TRACK = "track"
    WRITTEN = "written"  # by a mentor, and private to their groups
    GENERATED = "generated"  # stored for the attempts at it, and never listed


class QuestionQuerySet(models.QuerySet["Question"]):
    def in_tracks(self) -> Self:
        return self.filter(track__isnull=False).order_by("track", "position")

    def for_study(self) -> Self:
        """Those that aren't withheld, with what a list of them shows."""
        listed = self.in_tracks().filter(key__isnull=False).select_related("version", "track")
        return listed.defer("version__data")

    def is_withheld(self, slug: str) -> bool:
        return self.filter(slug=slug, key=None).exists()

    def written_by(self, authors: Iterable[Any]) -> Self:
        """Without those that were deleted. `authors` holds users or their ids."""
        return self.filter(origin=Origin.WRITTEN, author__in=authors, retired=False)

    def for_sets(self, authors: Iterable[Any]) -> Self:
        """What can be put in a set: the questions for study, then the sound ones of `authors`."""
        offered = Q(track__isnull=False) | Q(author__in=authors, retired=False)
        sound = self.filter(offered, key__isnull=False).select_related("version", "track")
        return sound.defer("version__data").order_by("origin", "track", "position", "pk")


class Question(models.Model):
    # Outside tracks it has an underscore, which no track's slug can have.
    slug = models.SlugField(max_length=80, unique=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.TRACK)
    # Sets and attempts outlive the author's account.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="questions"
    )
    retired = models.BooleanField(default=False)  # deleted by its author, but still in use
    held_back = models.BooleanField(default=False)  # by the operator, whatever the checks say
    # None once its track no longer lists it. The row stays, for the attempts at it.
    track = models.ForeignKey(Track, models.PROTECT, null=True, related_name="questions")
    position = models.PositiveIntegerField(default=0)
    version = models.ForeignKey("Version", models.PROTECT, null=True, related_name="+")
    # None while it is withheld.
    key = models.ForeignKey("AnswerKey", models.PROTECT, null=True, related_name="+")

    objects = QuestionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(origin=Origin.TRACK) | Q(track__isnull=True),
                name="private_questions_are_in_no_track",
            )
        ]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        page = "authoring:question" if self.origin == Origin.WRITTEN else "study:question"
        return reverse(page, args=[self.slug])

    def for_download(self, row: dict[str, Any]) -> dict[str, Any]:
        return row | {"versions": [each.data for each in self.versions.order_by("number")]}

    @property
    def current(self) -> "Version":
        assert self.version, "a question gets its first version in the transaction that makes it"
        return self.version

    @property
    def title(self) -> str:
        return self.current.title


class Immutable(models.Model):
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A stored {self._meta.verbose_name} can't be changed.")
        super().save(*args, **kwargs)


class Version(Immutable):
    """A question as its author wrote it. The columns beside `data` are for lists and filters."""

    question = models.ForeignKey(Question, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    data = models.JSONField()
    digest = models.CharField(max_length=64)
    title = models.CharField(max_length=200)
    topic = models.CharField(max_length=200)
    level = models.PositiveSmallIntegerField(choices=LEVELS)
    form = models.CharField(max_length=10, choices=[(form.value, form.value) for form in Form])
    rules = models.ManyToManyField("reference.Rule", related_name="question_versions")
    misconceptions = models.ManyToManyField(Misconception, related_name="question_versions")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["question", "number"], name="one_version_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.title}, version {self.number}"

    @cached_property
    def content(self) -> QuestionContent:
        return msgspec.convert(self.data, QuestionContent)


class AnswerKey(Immutable):
    """A version as the engine marked it. Other card text, or a changed engine, makes another."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="keys")
    data = models.JSONField()
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "digest"], name="one_key_a_marking")
        ]

    def __str__(self) -> str:
        return f"Key to {self.version}"

    @cached_property
    def marking(self) -> Marking:
        return msgspec.convert(self.data, Marking)
