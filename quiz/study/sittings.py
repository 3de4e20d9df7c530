"""One showing of a question: what is on offer, in which order, and the record of its answer."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self
from uuid import UUID, uuid4

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from quiz.bank.content import Form
from quiz.bank.models import AnswerKey, Misconception
from quiz.study.learners import Learner
from quiz.study.models import Attempt
from quiz.study.scenes import Scene

_SALT = "quiz.study.sittings"


def _hashed(text: str) -> str:
    return salted_hmac(_SALT, text, algorithm="sha256").hexdigest()


class Ticket(NamedTuple):
    """Travels with the form, signed, so that showing a question stores nothing."""

    key_id: int
    token: UUID
    seed: str  # of the options' order

    @classmethod
    def issue(cls, key: AnswerKey, learner: Learner, tries: int) -> Self:
        """The order holds still while a learner reloads, and is drawn again for their next try."""
        seed = _hashed(f"{tuple(learner)} {key.pk} {tries}")[:16]
        return cls(key.pk, uuid4(), seed)

    @classmethod
    def read(cls, signed: str) -> Self | None:
        try:
            key_id, token, seed = signing.loads(signed, salt=_SALT)
        except signing.BadSignature:
            return None
        return cls(key_id, UUID(token), seed)

    @property
    def signed(self) -> str:
        return signing.dumps([self.key_id, self.token.hex, self.seed], salt=_SALT)


class Offer(NamedTuple):
    field: str  # what the form sends: nothing that tells an option's place in the file
    value: str  # what an attempt stores
    text: str


@dataclass(frozen=True)
class Sitting(Scene):
    ticket: Ticket

    @cached_property
    def offers(self) -> list[Offer]:
        if self.content.form is Form.PICK:
            return [Offer(value, value, name) for value, name in self.targets.items()]
        options = self.content.by_value
        order = sorted(options, key=lambda value: _hashed(f"{self.ticket.seed} {value}"))
        return [
            Offer(str(place), value, options[value].text or "")
            for place, value in enumerate(order, 1)
        ]

    def values(self, fields: Collection[str]) -> list[str]:
        return [offer.value for offer in self.offers if offer.field in fields]

    def fields(self, values: Collection[str]) -> list[str]:
        return [offer.field for offer in self.offers if offer.value in values]

    def marked(self, learner: Learner, values: Collection[str], guessed: bool = False) -> Attempt:
        """Not stored: a learner can see every attempt that is."""
        return Attempt(
            **learner._asdict(),
            token=self.ticket.token,
            version=self.key.version,
            key=self.key,
            shown=[offer.value for offer in self.offers],
            answer=list(values),
            correct=set(values) == set(self.key.marking.right),
            guessed=guessed,
        )

    @transaction.atomic
    def record(
        self, learner: Learner, fields: Collection[str], guessed: bool = False
    ) -> tuple[Attempt, bool]:
        """The attempt, and whether it has this answer. A ticket's first answer is the one kept."""
        attempt = self.marked(learner, self.values(fields), guessed)
        try:
            with transaction.atomic():
                attempt.save()
        except IntegrityError:
            first = Attempt.objects.get(token=attempt.token)
            return first, first.answer == attempt.answer
        if slugs := attempt.misconception_slugs:
            attempt.misconceptions.add(*Misconception.objects.filter(slug__in=slugs))
        return attempt, True
