import re

import pytest

from quiz.bank.models import Question
from quiz.reports.models import Report
from tests.questions import load_targeting
from tests.review.conftest import Candidate

pytestmark = pytest.mark.django_db
SLUG = "unsummon-in-response"


def report(path, message="<b>No</b>"):
    candidate = Candidate()
    address = re.search(r'href="(/reports/question/.*?)"', candidate.answer(path).text)[1]
    return candidate.post(address, {"message": message}, follow=True)


@pytest.mark.parametrize("path", [f"/questions/{SLUG}/", f"/variations/{SLUG}/"])
def test_a_report_has_its_position_and_the_operator_can_withhold_the_question(path, admin_client):
    load_targeting()
    assert "Thank you" in report(path).text
    made = Report.objects.get()
    page = admin_client.get(f"/admin/reports/report/{made.pk}/change/").text
    assert "&lt;b&gt;No&lt;/b&gt;" in page
    assert "cast from hand" in page

    def act(table, action, row):
        admin_client.post(f"/admin/{table}/", {"action": action, "_selected_action": row.pk})
        load_targeting()  # as a restart would
        return Question.objects.is_withheld(SLUG)

    assert act("reports/report", "withhold", made)
    assert "operator has withheld" in admin_client.get("/selfcheck/").text
    assert not act("bank/question", "let_back", made.question)


def test_a_blank_report_and_a_guessed_key_are_refused(client):
    load_targeting()
    assert "required" in report(f"/questions/{SLUG}/", " ").text
    assert client.post("/reports/question/1:guess/", {"message": "x"}).status_code == 404
    assert not Report.objects.exists()
