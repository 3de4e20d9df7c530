"""An exam of either kind that Ann has started: two pick questions, and thirty minutes."""

from datetime import timedelta

from django.db.models import F

from quiz.bank.models import Question
from quiz.mentoring.models import Answer
from quiz.review.models import MockExam
from tests.forms import load_forms
from tests.groups import Person, assign, new_set
from tests.questions import PICK, load_track


class Sat:
    def __init__(self, folder, **questions):
        if questions:
            load_forms(folder, **questions)
        else:
            load_track(folder, one=PICK, two=PICK.replace('title = "', 'title = "Another: ', 1))
        self.ann = Person("ann")
        self.exam = self.begin()
        self.address, self.address_of = self.exam.get_absolute_url(), self.exam.address_of

    def let_pass(self, **span):
        type(self.exam).objects.update(started_at=F("started_at") - timedelta(**span))

    def save(self, number, answer, **more):
        return self.ann.post(self.address_of(number), {"answer": answer, "go": "stay"} | more)


class Mock(Sat):
    def begin(self):
        exam = MockExam.objects.create(user=self.ann.user, size=2, minutes=30)
        for number, question in enumerate(Question.objects.for_study(), 1):
            exam.questions.create(number=number, key=question.key)
        return exam

    def saved(self):
        return {
            each.number: sorted(each.answer) for each in self.exam.questions.all() if each.answer
        }


class Assigned(Sat):
    def begin(self):
        group = Person("mia").founds()
        self.ann.joins(group)
        exam = assign(new_set(group, "one", "two"), mode="exam", minutes=30)
        self.ann.start(exam)
        return exam.papers.get()

    def saved(self):
        return {each.task.item.number: sorted(each.chosen) for each in Answer.objects.all()}
