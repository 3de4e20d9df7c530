import html
import re

import pytest
from django.test import Client

from tests.questions import PICK, VERDICT, load_track

OFFER = re.compile(r'name="answer" value="(\d+)"[^>]*> <span>(.*?)</span></label>')


def words(markup):
    return html.unescape(re.sub(r'<span class="pip.*?>(.*?)</span>', r"{\1}", markup))


class Visitor(Client):
    """Reads a question's form from its page, as a browser would."""

    def form(self, slug, *choices):
        """The fields that answer with these options, each given by its words or its target."""
        page = self.get(f"/questions/{slug}/").text
        offers = {words(text): field for field, text in OFFER.findall(page)}
        ticket = re.search(r'name="ticket" value="(.*?)"', page)[1]
        return {"ticket": ticket, "answer": [offers.get(each, each) for each in choices]}

    def send(self, slug, form, **options):
        return self.post(f"/questions/{slug}/", form, follow=True, **options)

    def answer(self, slug, *choices):
        return self.send(slug, self.form(slug, *choices))

    def offers(self, slug):
        page = self.get(f"/questions/{slug}/").text
        return [(field, words(text)) for field, text in OFFER.findall(page)]


@pytest.fixture
def new_visitor(db):
    return Visitor


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def samples(db, tmp_path):
    load_track(tmp_path, one=VERDICT, two=PICK)
