"""Adding questions, versions and keys. Nothing here edits what a learner may have seen."""

from uuid import UUID, uuid4

from django.db import transaction

from quiz.bank.content import QuestionContent
from quiz.bank.examining import Examination
from quiz.bank.marking import Keyed, Marking
from quiz.bank.models import AnswerKey, Misconception, Origin, Question, Version, stored
from quiz.reference.models import Rule

_WRITTEN = "own_"


def revise(question: Question, content: QuestionContent) -> None:
    """Make this its current version, which has no key yet, unless it is that already."""
    data, digest = stored(content)
    if question.version and question.version.digest == digest:
        return
    version = Version.objects.create(
        question=question,
        number=question.versions.count() + 1 if question.version else 1,
        data=data,
        digest=digest,
        title=content.title,
        topic=content.topic,
        level=content.level,
        form=content.form,
    )
    version.rules.add(*Rule.objects.numbered(content.rules))
    named = content.misconceptions_behind(content.by_value)
    version.misconceptions.add(*Misconception.objects.filter(slug__in=named))
    question.version, question.key = version, None
    question.save(update_fields=["version", "key"])


def set_key(question: Question, marking: Marking | None) -> None:
    """Key its current version with this marking, or withhold it."""
    key = None
    if marking:
        data, digest = stored(marking)
        key, _ = AnswerKey.objects.defer("data").get_or_create(
            version=question.version, digest=digest, defaults={"data": data}
        )
    if question.key_id != (key.pk if key else None):
        question.key = key
        question.save(update_fields=["key"])


def faults_of(question: Question, found: Examination) -> list[str]:
    """What keeps a stored question from being served."""
    if question.origin != Origin.WRITTEN:
        return [*found.cautions, *found.faults]
    # An author who filled in for the engine hasn't thereby agreed to contradict it.
    if found.marking and found.marking.keyed is Keyed.OVERRIDDEN:
        keys = question.current.keys.all()
        if all(key.marking.keyed is not Keyed.OVERRIDDEN for key in keys):
            return [*found.flaws, *found.objections]
    return found.faults


def new_written(author_id: int, token: UUID | None = None) -> Question:
    """Its slug says nothing about it and can't be guessed. Give it a version before committing."""
    slug = slug_for(token or uuid4())
    return Question.objects.create(slug=slug, origin=Origin.WRITTEN, author_id=author_id)


def slug_for(token: UUID) -> str:
    return f"{_WRITTEN}{token.hex}"


def token_of(written: Question) -> UUID:
    return UUID(written.slug.removeprefix(_WRITTEN))


@transaction.atomic
def store_generated(content: QuestionContent, marking: Marking) -> AnswerKey:
    """The same content is stored once, however many learners are shown it."""
    question, _ = Question.objects.select_for_update().get_or_create(
        slug=f"gen_{stored(content)[1]}", defaults={"origin": Origin.GENERATED}
    )
    revise(question, content)
    set_key(question, marking)
    assert question.key
    return question.key
