"""A made-up class in the middle of its week, for `fizzle demo`."""

from datetime import datetime, timedelta
from itertools import count
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from quiz.accounts import codes
from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.mentoring import answering, assigning, joining
from quiz.mentoring.models import Assignment, Dispute, Group, Mode, Paper, Release, Task
from quiz.study.sittings import Sitting

_MARK = "Sample"  # as the first name, which no page lets anyone set
# Each one's chance of a right answer. The first is the candidate whose login is printed.
_CLASS = {"Aiko": 0.35, "Bruno": 0.92, "Chiara": 0.8, "Dev": 0.5, "Elif": 0.7}
_DAY = timedelta(days=1)


class Login(NamedTuple):
    username: str
    password: str


def real_users() -> QuerySet[User]:
    return User.objects.exclude(first_name=_MARK)


@transaction.atomic
def make_sample() -> dict[str, Login]:
    """It only adds: an earlier sample stays as it is."""
    users = {role: _account(role) for role in ("mentor", "candidate", "outsider")}
    joining.found(users["outsider"], "Another sample class", "Other mentor")
    group = joining.found(users["mentor"], "Sample class", "Sample mentor").group
    for place, name in enumerate(_CLASS):
        joining.admit(group, _account(name.lower()) if place else users["candidate"], name)
    _run_week(group, Random(4))
    logins = {}
    for role, user in users.items():
        logins[role] = Login(user.username, codes.printed(codes.draw(16)).lower())
        user.set_password(logins[role].password)
        user.save()
    return logins


def _account(role: str) -> User:
    names = (f"demo-{role}{n if n > 1 else ''}" for n in count(1))
    free = next(name for name in names if not User.objects.filter(username__iexact=name).exists())
    return User.objects.create_user(free, first_name=_MARK)


def _run_week(group: Group, random: Random) -> None:
    bank, now = list(Question.objects.for_study()), timezone.now().replace(minute=0, second=0)

    def assign(questions: list[Question], varied: bool = False, **how: Any) -> list[Paper]:
        assignment = Assignment(group=group, **how)
        planned = group.sets.create(title=assignment.title)
        planned.append(questions, varied=varied)
        return list(assigning.assign(assignment, planned).papers.by_name())

    aiko, bruno, chiara, dev, _ = assign(bank[:8], title="Choosing targets", due_at=now - _DAY)
    _answer(aiko, random, now - 3 * _DAY, most=6)
    _answer(bruno, random, now - 4 * _DAY)
    _answer(chiara, random, now - 2 * _DAY)
    _answer(dev, random, now - _DAY - timedelta(minutes=9))
    tasks = Task.objects.filter(paper=chiara).order_by("answers__correct", "pk")
    Dispute.objects.create(task=tasks[0], note="I read the card differently. Can we go over it?")

    exam: dict[str, Any] = {"mode": Mode.EXAM, "minutes": 40, "due_at": now + 3 * _DAY}
    exam["release"] = Release.SUBMISSION  # so that whoever tries it sees their result
    for paper in assign(bank[::-2][:10], title="End-of-week exam", **exam)[1:]:
        paper.started_at = now - random.randint(3, 20) * timedelta(hours=1)
        paper.submitted_at = _answer(paper, random, paper.started_at)
        paper.save()
    assign(bank[-9:-4], True, title="Same lessons, other cards", due_at=now + 6 * _DAY)


def _answer(paper: Paper, random: Random, at: datetime, most: int | None = None) -> datetime:
    """When they finished."""
    for task in paper.tasks.select_related("key__version").order_by("item__number")[:most]:
        sitting = answering.sitting_of(task)
        knows = random.random() < _CLASS[paper.member.name]
        values = sitting.key.marking.right if knows else _slip(sitting, random)
        answer = answering.marked(task, sitting, sitting.fields(values))
        answer.answered_at = at = at + timedelta(minutes=2)
        answer.save()
    return at


def _slip(sitting: Sitting, random: Random) -> tuple[str, ...]:
    right = sitting.key.marking.right
    wrong = [value for value in sitting.content.by_value if value not in right]
    if not wrong:
        return right[1:]
    slip = random.choice(wrong)
    return (slip,) if sitting.content.form.has_one_answer else (*right, slip)
