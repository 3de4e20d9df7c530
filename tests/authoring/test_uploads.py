import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from quiz.authoring.models import Draft
from quiz.games.models import Upload
from tests.authors import IN_RESPONSE

TAGS = '[Event "Friday at the Dragon"]\n[Player1 "Sam Quill"]\n[Player2 "Robin Vale"]\n'
NAMED = IN_RESPONSE.replace("Anya", "Sam Quill").replace("Nico", "Robin Vale")
WHOLE = f"""{TAGS}{NAMED}; Robin always does this
#2 "Murder" fizzle
#2 "Murder" move stack -> graveyard by rule:fizzle
new card #3 "Craw Wurm" owner "Sam Quill" in battlefield
1-0
"""


def upload(author, data):
    return author.post("/writing/upload/", file=SimpleUploadedFile("game.mtgr", data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_excerpt_opens_in_the_editor_without_its_names(author, encoding):
    upload(author, (TAGS + NAMED).replace("\n", "\r\n").encode(encoding))
    assert Draft.objects.get().source == IN_RESPONSE
    assert author.fields["topic"] == "resolution #2"


def test_a_whole_game_is_cut_at_the_moment_picked(author):
    page = upload(author, WHOLE.encode())
    assert author.path == Upload.objects.get().get_absolute_url()
    assert "Pick the moment" in page.text
    author.post(re.findall(r'action="(/games/[^"]+/\d+/[^"]*)"', page.text)[-1])
    author.send(go="on")
    question = author.publish()
    shared = f"{question.current.data} {question.key.data}"
    assert not re.search("Quill|Vale|Robin|Dragon|Craw Wurm", shared)
    assert question.key.marking.rulings["main"].verdict == "fizzles"


def test_a_whole_game_that_is_pasted_goes_the_same_way(author):
    assert "Pick a moment" in author.paste(WHOLE).text
    author.post("/writing/upload/", **author.fields)
    assert author.path == Upload.objects.get().get_absolute_url()


def test_a_faulty_record_opens_with_its_mistakes(author):
    page = upload(author, IN_RESPONSE.replace("cast", "csat").encode())
    assert [each.line for each in page.context["staged"].problems] == [4]


@pytest.mark.parametrize(("data", "message"), [(b"", "empty"), (bytes(range(256)), "text file")])
def test_what_isnt_a_record_is_refused(author, data, message):
    assert message in upload(author, data).text
    assert not Draft.objects.exists()
