from quiz.bank.models import Question
from quiz.study.learners import Learner
from quiz.study.sittings import Sitting, Ticket
from tests.access.stating import CANDIDATE, EVERYONE, Rule


def attempt(world):
    question, learner = Question.objects.for_study().first(), Learner(world.candidate.pk)
    made, _ = Sitting(question.key, Ticket.issue(question.key, learner, 0)).record(learner, ["1"])
    return [question.slug, made.token]


RULES = {
    "study:questions": Rule(get=EVERYONE),
    "study:question": Rule(get=EVERYONE, post=EVERYONE, args=lambda w: attempt(w)[:1]),
    "study:attempt": Rule(get={CANDIDATE}, args=attempt),
    "study:guessed": Rule(post={CANDIDATE}, args=attempt, data=lambda w: {"guessed": "yes"}),
}
