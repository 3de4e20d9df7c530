"""Checking a question against the engine, storing it, and deleting it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import ProtectedError
from msgspec.structs import replace

from quiz.authoring import beliefs
from quiz.authoring.nouns import described, noun
from quiz.authoring.phrases import name_of
from quiz.bank.content import EACH, QuestionContent
from quiz.bank.examining import Examination, examine
from quiz.bank.models import AnswerKey, Question, Version, stored
from quiz.bank.storing import revise, set_key
from quiz.mentoring.sharing import pass_on
from quiz.study.scenes import Scene
from records.requests import ASKS
from rules.cards import CardSource
from rules.ruling import Ruling
from rules.state.game import Game

_NO_REASON_YET = "(Your reason goes here.)"


class Check(NamedTuple):
    answer: str
    checked_as: str
    holds: bool


@dataclass(frozen=True)
class Proof:
    """A question as it would be published, if its author stood by their answer."""

    content: QuestionContent
    found: Examination

    @classmethod
    def of(cls, content: QuestionContent, cards: CardSource) -> "Proof":
        insisting = replace(content, override=content.override or _NO_REASON_YET)
        found = examine(insisting, cards)
        # An override that isn't needed mustn't lie in wait for a change of rules.
        return cls(insisting if found.objections else replace(content, override=None), found)

    @cached_property
    def key(self) -> AnswerKey | None:
        """Not stored. None if it has a flaw that no override excuses."""
        if self.found.flaws or not self.found.marking:
            return None
        version = Version(data=stored(self.content)[0])
        return AnswerKey(version=version, data=stored(self.found.marking)[0])

    @property
    def is_contested(self) -> bool:
        return bool(self.found.objections)

    @property
    def findings(self) -> list[tuple[str, Ruling]]:
        kept = self.found.marking.rulings if self.found.marking else {}
        return [(self.content.request(name).label, each.restored()) for name, each in kept.items()]

    @property
    def checks(self) -> list[Check]:
        """All that the engine's agreement comes to."""
        content, named = self.content, self._named
        if not content.form.has_choices:
            (request,) = content.requests.values()
            what = f"The {noun(request.value, named)}" if request.value else "Every legal target"
            if content.tap:
                what = f"All for which the ruling is: {described([content.tap], {}, named)}"
            return [Check(" · ".join(map(self._scene.words, content.expected)), what, True)]
        return [
            Check(each.text or "", described(each.claims, content.requests, named), each.right)
            for each in content.options
        ]

    @property
    def asked(self) -> list[str]:
        """What was put to the engine, whatever the prompt says."""
        questions = (
            ASKS[it.ask].question.format("each" if it.object == EACH else self._named(it.object))
            + (f" (Supposing: {it.label}.)" if it.is_hypothetical else "")
            for it in self.content.requests.values()
        )
        return list(dict.fromkeys(questions))

    @cached_property
    def _scene(self) -> Scene:
        assert self.key
        return Scene(self.key)

    @cached_property
    def _named(self) -> Callable[[str], str]:
        return partial(name_of, Game(self._scene.replay.end, self._scene.cards))

    @property
    def stamp(self) -> str:
        """Changes whenever the question or the engine's view of it does, whatever the reason."""
        parts = [replace(self.content, override=None), *filter(None, [self.found.marking])]
        return "".join(stored(part)[1][:20] for part in parts)

    def because(self, reason: str) -> "Proof":
        return Proof(replace(self.content, override=reason), self.found)


def publish(question: Question, proof: Proof, own_beliefs: Mapping[str, str]) -> None:
    """Call it in a transaction."""
    beliefs.store(own_beliefs)
    revise(question, proof.content)
    set_key(question, proof.found.marking)
    pass_on(Question.objects.filter(pk=question.pk))


@transaction.atomic
def delete(question: Question) -> bool:
    """Take it out of every set and list. True if it is gone; it stays if it has been assigned."""
    question.set_items.all().delete()
    if not (gone := destroy(question)):
        Question.objects.filter(pk=question.pk).update(retired=True)
    return gone


def destroy(question: Question) -> bool:
    """Whatever has been answered or assigned protects its key, and so the question."""
    try:
        with transaction.atomic():
            Question.objects.filter(pk=question.pk).update(version=None, key=None)
            AnswerKey.objects.filter(version__question=question).delete()
            question.versions.all().delete()
            Question.objects.filter(pk=question.pk).delete()
    except ProtectedError:
        return False
    return True
