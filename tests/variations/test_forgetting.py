from datetime import timedelta

from django.db.models import F

from quiz.accounts.models import User
from quiz.bank.models import AnswerKey, Question, Version
from quiz.review.models import MockExam
from quiz.site.expiry import expire
from quiz.study.learners import Learner
from quiz.study.sittings import Sitting, Ticket
from quiz.variations.drawing import vary
from quiz.variations.models import Variation
from tests.questions import load_targeting


def test_a_variation_is_kept_only_while_it_is_new_or_in_use(db):
    load_targeting()
    user = User.objects.create(username="ann")
    answered, dealt, _ = (vary("who-gets-the-axe", seed) for seed in (10, 20, 30))
    learner = Learner(user.pk)
    Sitting(answered, Ticket.issue(answered, learner, 0)).record(learner, ["1"])
    MockExam.objects.create(user=user, size=1).questions.create(number=1, key=dealt)
    Version.objects.update(created_at=F("created_at") - timedelta(days=2))
    vary("who-gets-the-axe", 40)
    expire()
    assert set(Variation.objects.values_list("seed", flat=True)) == {10, 20, 40}
    user.delete()
    expire()
    assert Variation.objects.get().seed == 40
    assert [model.objects.count() for model in (Question, Version, AnswerKey)] == [26] * 3
