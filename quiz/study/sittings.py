"""One showing of a question: what is on offer, in which order, and the record of its answer."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self
from uuid import UUID, uuid4

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from quiz.bank.answers import BETWEEN, shares, told_apart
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
        if self.content.form is Form.ORDER:
            ids = self._shuffled(
                (self.key.marking.right or self.content.expected)[0].split(BETWEEN)
            )
            return [Offer(id_, id_, told_apart(id_, self.targets)) for id_ in ids]
        if self.content.form is Form.DIVISION:
            values = (*self.key.marking.right, *self.content.by_value)
            whose = sorted({each for value in values for each in shares(value)})
            return [Offer(id_, id_, told_apart(id_, self.targets)) for id_ in whose]
        if self.content.form.is_typed:
            return []
        order = self._shuffled(self.content.by_value)
        return [Offer(str(place), value, self.words(value)) for place, value in enumerate(order, 1)]

    def _shuffled(self, values: Iterable[str]) -> list[str]:
        return sorted(values, key=lambda value: _hashed(f"{self.ticket.seed} {value}"))

    def values(self, fields: Collection[str]) -> list[str]:
        """What is stored for a form's cleaned answer."""
        if self.content.form.is_typed:
            return [BETWEEN.join(fields)] if fields else []
        return [offer.value for offer in self.offers if offer.field in fields]

    def fields(self, values: Collection[str]) -> list[str]:
        if self.content.form is Form.DIVISION:
            return [str(shares(it).get(offer.value, 0)) for it in values for offer in self.offers]
        if self.content.form.is_typed:
            return [part for value in values for part in value.split(BETWEEN)]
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
