"""The lab's pages as a browser without JavaScript uses them."""

import html
import re

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from quiz.accounts.models import User
from quiz.authoring.models import Draft
from quiz.bank.files import BUILT_IN, read_track
from quiz.lab import asking
from quiz.lab.bench import Bench
from quiz.lab.models import MOST_UNTOUCHED, Experiment
from quiz.lab.state import MOST_LINES, MOST_OBJECTS, State
from quiz.study.learners import Learner
from records.requests import judge
from rules.sources import starter_pool

pytestmark = pytest.mark.django_db

RECORD = """\
turn 3 "Ann"
new card #1 "Grizzly Bears" owner "Ned" in battlefield
new card #2 "Gladecover Scout" owner "Ned" in battlefield
new card #3 "Murder" owner "Ann" in hand
#3 "Murder" cast from hand
#3 "Murder" target #1 "Grizzly Bears"
"""
QUESTIONS = read_track(BUILT_IN / "targeting").questions


class Visitor(Client):
    def paste(self, text, url="/lab/"):
        return self.go(self.post(url, {"record": text}, follow=True))

    def go(self, response):
        self.url, self.page = response.request["PATH_INFO"], html.unescape(response.text)
        self.markup = response.text
        return self

    def send(self, **data):
        revision = re.search(r'name="revision" value="(\d+)"', self.markup)[1]
        return self.go(self.post(self.url, {"revision": revision} | data, follow=True))

    def press(self, label, **data):
        value = re.search(rf'name="do" value="([^"]*)"[^>]*>{label}<', self.markup)[1]
        return self.send(do=html.unescape(value), **data)

    def keep(self, **data):
        return self.go(self.post(f"{self.url}keep/", data, follow=True))


@pytest.fixture
def visitor():
    return Visitor().paste(RECORD)


def stored():
    return Experiment.objects.get().state


def test_looking_stores_nothing(client):
    assert client.get("/lab/", {"q": "shock"}).status_code == 200
    assert not Experiment.objects.exists()


def test_a_card_is_found_and_placed():
    visitor = Visitor()
    visitor.go(visitor.get("/lab/", {"q": "grizz"})).press("Battlefield", card="Grizzly Bears")
    assert 'new card #1 "Grizzly Bears" owner "Anya" in battlefield' in stored().record
    assert visitor.url == Experiment.objects.get().get_absolute_url()


def test_a_tap_can_be_undone(visitor):
    visitor.press("Resolve Murder")
    assert "as destroy by #3" in stored().record
    visitor.send(undo="1")
    assert stored().record == RECORD


def test_a_tap_on_a_stale_page_changes_nothing(visitor):
    stale = visitor.markup
    visitor.press("Resolve Murder").markup = stale
    assert "changed in the meantime" in visitor.press("Resolve Murder").page
    assert stored().record.count("as destroy") == 1


@pytest.mark.parametrize(
    "data",
    [{"do": '["move","#1","ante"]'}, {"do": "\0"}, {}, {"card": "\0"}, {"question": "ward #9"}],
)
def test_what_isnt_offered_is_refused(visitor, data):
    assert 'class="notice error" data-spoken' in visitor.send(**data).markup
    assert stored().record == RECORD


def test_a_change_of_targets_is_asked_about(visitor):
    visitor.send(question="change #3").send(question="", how="change-the-targets", to0="#2")
    assert "May the targets of Murder be changed to Gladecover Scout?" in visitor.page
    assert "That isn't legal" in visitor.page


def test_a_mistake_in_the_text_is_named_and_the_text_is_kept(visitor):
    visitor.paste(f"{RECORD}#3 reslove", visitor.url)
    assert "Line 7:" in visitor.page
    assert "#3 reslove</textarea>" in visitor.page
    assert stored().record == RECORD


@pytest.mark.parametrize(
    ("line", "most"), [('"Ann" pass', MOST_LINES), ("#{} tap by ?", MOST_OBJECTS)]
)
def test_too_long_an_excerpt_is_refused(line, most):
    text = "\n".join(line.format(number + 1) for number in range(most + 1))
    assert f"The lab takes at most {most:,}" in Visitor().paste(text).page
    assert not Experiment.objects.exists()


def test_a_download_opens_again_however_it_was_saved(visitor):
    download = visitor.get(f"{visitor.url}download/")
    assert download["Content-Disposition"].endswith('.mtgr"')
    saved = download.text.replace("\n", "\r\n").encode("utf-16")
    visitor.post("/lab/", {"file": SimpleUploadedFile("a.mtgr", saved)})
    assert [each.state.record for each in Experiment.objects.all()] == [RECORD, RECORD]


def test_a_players_name_stays_text():
    markup = Visitor().paste(RECORD.replace("Ned", "<b>{R}</b>") + "% \0").markup
    assert "<b>{R}" not in markup
    assert "&lt;b&gt;" in markup


def test_a_link_shows_the_position_until_it_is_revoked(visitor):
    link = re.search(r'id="link" value="(.*?)"', visitor.keep(share="").markup)[1]
    stranger = Client()
    page = stranger.get(link).text
    assert "If nobody responds, what happens?" in page
    assert visitor.url not in page
    assert stranger.get(f"{link}download/").text == RECORD
    assert stranger.post(link).url != visitor.url
    visitor.keep(revoke="")
    assert link not in visitor.keep(share="").markup
    assert [stranger.get(each).status_code for each in (link, f"{link}download/")] == [404, 404]


def test_a_guests_position_is_theirs_alone_and_follows_them_into_an_account(visitor):
    assert Client().get(visitor.url).status_code == 404
    user = User.objects.create_user("ann", password="a long enough phrase")
    visitor.post("/accounts/login/", {"username": "ann", "password": "a long enough phrase"})
    assert Experiment.objects.get().user == user


def test_a_stale_tabs_text_replaces_newer_work_only_when_it_is_sent_again(visitor):
    def send(page, record):
        form = page.text.partition('id="text"')[2]
        revision = re.search(r'name="revision" value="(\d+)"', form)[1]
        return visitor.post(visitor.url, {"record": record, "revision": revision}, follow=True)

    stale = visitor.get(visitor.url)
    send(stale, 'turn 4 "Anya"')
    refused = send(stale, 'turn 5 "Anya"')
    assert "this text wasn’t used" in refused.text and "turn 5 &quot;Anya" in refused.text
    assert "turn 4" in Experiment.objects.get().state.record
    send(refused, 'turn 5 "Anya"')
    assert "turn 5" in Experiment.objects.get().state.record


def test_only_old_positions_that_were_merely_opened_are_cleared_away(visitor):
    visitor.keep(title="Keep me")
    owner = Learner(guest=Experiment.objects.get().guest)
    Experiment.objects.begin(owner, State(), "").become(State('turn 4 "Anya"'), "Built by hand")
    for _ in range(MOST_UNTOUCHED + 2):
        Experiment.objects.begin(owner, State(), "")
    assert Experiment.objects.count() == MOST_UNTOUCHED + 2
    listed = visitor.get("/lab/positions/").text
    assert "Keep me" in listed and "Built by hand" in listed


def test_a_position_is_deleted(visitor):
    visitor.keep(delete="on")
    assert not Experiment.objects.exists()


def test_a_position_becomes_a_question_about_the_moment_that_was_ruled_on(visitor):
    visitor.press("Resolve Murder")
    assert visitor.post(f"{visitor.url}question/", follow=True).status_code == 200
    draft = Draft.objects.get()
    assert (draft.asking["ask"], draft.asking["until"]) == ("outcome", "resolved")
    assert "resolve" not in draft.source


@pytest.mark.parametrize("slug", QUESTIONS)
def test_what_if_begins_with_the_questions_own_ruling(client, slug):
    content = QUESTIONS[slug]
    for request in content.requests.values():
        data = {"record": content.record, "request": msgspec.json.encode(request).decode()}
        url = client.post("/lab/open/", data).url
        answer = asking.current(Bench(Experiment.objects.first().state, starter_pool()))
        assert answer.ruling.as_reply() == judge(request.about(content.record))
    assert "What if…? Tap a card" in client.get(url).text


@pytest.mark.parametrize("data", [{}, {"record": "nonsense"}, {"record": RECORD, "request": "[]"}])
def test_what_cant_be_opened_is_refused(client, data):
    assert client.post("/lab/open/", data).status_code == 400
