import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from quiz.study.models import Attempt
from tests.answers import fields_for, sitting_on
from tests.questions import load_targeting


class Candidate(Client):
    def answer(self, path, right=True, **more):
        """Answer whichever question the address leads to. Gives the result's page."""
        page = self.get(path, follow=True)
        ticket = re.search(r'name="ticket" value="(.*?)"', page.text)[1]
        path = page.request["PATH_INFO"]
        form = {"ticket": ticket, "answer": fields_for(sitting_on(path, ticket), right)}
        return self.post(path, form | more, follow=True)

    def study(self, right=True, **more):
        self.answer("/study/now/", right, **more)
        return Attempt.objects.latest("pk")

    def words(self, path):
        return " ".join(re.sub(r"<[^>]*>", "", self.get(path, follow=True).text).split())

    def wait(self, **span):
        Attempt.objects.update(answered_at=F("answered_at") - timedelta(**span))


@pytest.fixture
def new_candidate(db):
    load_targeting()
    return Candidate


@pytest.fixture
def candidate(new_candidate):
    return new_candidate()
