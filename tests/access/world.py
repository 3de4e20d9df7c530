from types import SimpleNamespace

from django.conf import settings

from quiz.bank.models import Question
from quiz.mentoring import answering
from quiz.mentoring.models import Dispute
from tests.access import stating
from tests.groups import Person, assign, new_set
from tests.questions import load_targeting


def make_world():
    """Two groups. In the first, only `candidate` has been assigned anything."""
    load_targeting()
    names = ("mia", "olga", "ann", "ned")
    mentor, outsider, candidate, other = map(Person, names)
    group, other_group = mentor.founds(), outsider.founds("Another class")
    candidate.joins(group, "Annabel Private"), other.joins(group)
    question = Question.objects.for_study().first()
    questions = new_set(group, question.slug, title="A private title")
    assignment = assign(questions, [candidate.member])
    task = assignment.papers.get().tasks.get()
    sitting = answering.sitting_of(task)
    answering.record(answering.marked(task, sitting, [sitting.offers[0].field]))
    dispute = Dispute.objects.create(task=task, note="A private note")
    people = {
        stating.CANDIDATE: candidate,
        stating.OTHER_CANDIDATE: other,
        stating.MENTOR: mentor,
        stating.OUTSIDER: outsider,
    }
    cookie = settings.SESSION_COOKIE_NAME
    return SimpleNamespace(
        candidate=candidate.user,
        other_candidate=other.user,
        mentor=mentor.user,
        outsider=outsider.user,
        group=group,
        other_group=other_group,
        member=candidate.member,
        question=question,
        set=questions,
        assignment=assignment,
        task=task,
        secrets=[candidate.member.name, questions.title, dispute.note],
        cookies={who: {cookie: each.cookies[cookie].value} for who, each in people.items()},
    )
