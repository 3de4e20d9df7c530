from quiz.bank.models import Question
from quiz.mentoring import answering
from quiz.review.models import MockExam
from tests.access.rules_authoring import question as written_question
from tests.access.stating import CANDIDATE, EVERYONE, Rule
from tests.groups import assign, new_set


def mock(world):
    exam = MockExam.objects.create(user=world.candidate, size=1)
    exam.questions.create(number=1, key=Question.objects.for_study().first().key)
    return [exam.token]


def again(world):
    (slug,) = written_question(world)
    task = assign(new_set(world.group, slug), [world.member]).papers.get().tasks.get()
    sitting = answering.sitting_of(task)
    answering.record(answering.marked(task, sitting, [sitting.offers[0].field]))
    return [slug]


RULES = {
    "review:again": Rule(get={CANDIDATE}, post={CANDIDATE}, args=again),
    "review:home": Rule(get=EVERYONE),
    "review:study": Rule(get=EVERYONE, post=EVERYONE),
    "review:now": Rule(get=EVERYONE),
    "review:next": Rule(get=EVERYONE),
    "review:progress": Rule(get=EVERYONE),
    "review:mocks": Rule(get=EVERYONE, post=EVERYONE, data=lambda w: {"minutes": "none"}),
    "review:mock": Rule(get={CANDIDATE}, post={CANDIDATE}, args=mock),
    "review:mock-submit": Rule(get={CANDIDATE}, post={CANDIDATE}, args=mock),
    "review:mock-clock": Rule(get={CANDIDATE}, args=mock),
    "review:mock-question": Rule(get={CANDIDATE}, post={CANDIDATE}, args=lambda w: [*mock(w), 1]),
}
