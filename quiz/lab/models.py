from uuid import uuid4

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from quiz.lab.state import State
from quiz.study.learners import Learner
from quiz.study.owned import Owned, OwnedQuerySet

MOST_UNTOUCHED = 30  # of one owner, that were opened and never changed, named or shared
_MOST_UNDOS = 40
_UNDO_CHARACTERS = 300_000


class ExperimentQuerySet(OwnedQuerySet["Experiment"]):
    def begin(self, owner: Learner, state: State, cards: str) -> "Experiment":
        untouched = self.of(owner).filter(revision=0, title="", link=None)
        surplus = untouched.values_list("pk", flat=True)[MOST_UNTOUCHED - 1 :]
        untouched.filter(pk__in=list(surplus)).delete()
        stored = msgspec.to_builtins(state)
        return self.create(user_id=owner.user_id, guest=owner.guest, stored=stored, cards=cards)


class Experiment(Owned):
    """A position in the lab. It is saved at every tap, so a closed tab loses nothing."""

    title = models.CharField(max_length=100, blank=True)
    cards = models.CharField(max_length=200, blank=True)  # stands in for a title
    stored = models.JSONField(default=dict)
    history = models.JSONField(default=list)  # earlier states, the latest last
    revision = models.PositiveIntegerField(default=0)
    link = models.UUIDField(null=True, unique=True)  # whoever has it may look
    updated_at = models.DateTimeField(auto_now=True)

    objects = ExperimentQuerySet.as_manager()

    class Meta(Owned.Meta):
        ordering = ["-updated_at", "-pk"]

    def __str__(self) -> str:
        return self.title or self.cards or "An empty table"

    def get_absolute_url(self) -> str:
        return reverse("lab:position", args=[self.token]) if self.pk else reverse("lab:lab")

    @property
    def state(self) -> State:
        return msgspec.convert(self.stored, State)

    @property
    def previous(self) -> State | None:
        return msgspec.convert(self.history[-1], State) if self.history else None

    def become(self, state: State, cards: str, *, undoing: bool = False) -> bool:
        """False if another request changed it first."""
        history, old = self.history, self.state
        if undoing:
            history = history[:-1]
        elif (state.record, state.before) != (old.record, old.before):
            history = [*history, self.stored][-_MOST_UNDOS:]
            while len(history) > 1 and len(msgspec.json.encode(history)) > _UNDO_CHARACTERS:
                del history[0]
        changed = Experiment.objects.filter(pk=self.pk, revision=self.revision).update(
            stored=msgspec.to_builtins(state),
            history=history,
            cards=cards,
            revision=self.revision + 1,
            updated_at=timezone.now(),
        )
        self.refresh_from_db()
        return bool(changed)

    def share(self) -> None:
        self.link = self.link or uuid4()
        self.save(update_fields=["link", "updated_at"])

    def revoke(self) -> None:
        # Losing its link shouldn't make it the next to be cleared away.
        self.link, self.title = None, str(self)[:100]
        self.save(update_fields=["link", "title", "updated_at"])
