"""Questions about a ruling's values, made and edited in each form."""

import pytest

from quiz.bank.files import read_question
from quiz.bank.writing import write_question
from tests.authors import Author

HUMBLED = """\
turn 3 "Anya"
new card #1 "Serra Angel" owner "Anya" in battlefield
new card #2 "Glorious Anthem" owner "Anya" in battlefield
new card #3 "Humility" owner "Nico" in battlefield
new card #4 "Grizzly Bears" owner "Nico" in battlefield
"""
TOPIC = "characteristics #1"


@pytest.fixture
def author(db):
    return Author("mia")


@pytest.mark.parametrize(
    ("form", "value", "right"),
    [
        ("size", "size", ("2/2",)),
        ("number", "power", ("2",)),
        ("order", "order", ("#3, #2",)),
        ("pick", "sources", ("#2", "#3")),
        ("pick", "types", ("#1", "#4")),
        ("verdict", "keywords", ("0",)),
    ],
)
def test_each_form_is_proposed_published_and_edited(author, form, value, right):
    author.word(HUMBLED, topic=TOPIC, form=form, value=value)
    question = author.publish()
    content = question.current.content
    assert (content.format, content.form, question.key.marking.right) == (2, form, right)
    author.edit(question)
    if not author.path.endswith("/wording/"):
        author.send(go="on")
    edited = author.publish({"title": "Humbled"}).current.content
    assert (edited.title, edited.options, edited.tap) == ("Humbled", content.options, content.tap)


SWEPT = """\
turn 3 "Anya"
precombat-main
new card #1 "Grizzly Bears" owner "Nico" in battlefield
new card #2 "Craw Wurm" owner "Nico" in battlefield
new card #3 "Pyrotechnics" owner "Anya" in hand
new card #4 "Serra Angel" owner "Anya" in hand
new card #5 "Shock" owner "Anya" in hand
#3 cast from hand
#3 target #1 amount 3
#3 target "Nico" amount 1
"""


@pytest.mark.parametrize(
    ("asking", "right"),
    [
        ({"topic": "outcome", "form": "pick", "value": "died"}, ("#1",)),
        (
            {"topic": "outcome", "until": "priority", "form": "number", "value": "life Nico"},
            ("20",),
        ),
        ({"topic": "outcome", "form": "division"}, ("#1: 3, Nico: 1",)),
        ({"topic": "outcome", "form": "verdict", "value": "zone #1"}, ("0",)),
        ({"topic": "cast #4"}, ("1",)),
        ({"topic": "cast #5"}, ("{R}",)),
        ({"topic": "triggers"}, ("0",)),
    ],
)
def test_every_ask_is_offered_with_its_fields(author, asking, right):
    author.word(SWEPT, **asking)
    question = author.publish()
    content = question.current.content
    assert question.key.marking.right == right
    assert read_question(write_question(content).encode(), "", (), in_track=False) == content
    author.edit(question)
    if not author.path.endswith("/wording/"):
        author.send(go="on")
    assert author.publish({"title": "Again"}).current.content.requests == content.requests


def test_an_unreadable_option_is_kept_and_pointed_out(author):
    author.word(HUMBLED, topic=TOPIC)
    page = author.send({"option-1-value": "small"}, go="on")
    assert "Write two numbers" in page.text
    assert author.fields["option-1-value"] == "small"
    question = author.publish({"option-1-value": "5 / 5", "option-1-belief": "Humility is idle"})
    assert question.current.content.by_value["5/5"].misconception


def test_the_key_follows_the_position(author):
    author.word(HUMBLED, topic=TOPIC)
    author.send(go="back")
    author.send(source=HUMBLED.replace("Humility", "Forest"), go="on")
    assert author.publish().key.marking.right == ("5/5",)


def test_it_is_asked_at_the_end_of_an_excerpt_that_has_an_outcome(author):
    grown = """\
new card #5 "Giant Growth" owner "Anya" in hand
#5 cast from hand
#5 target #1
#5 resolve
#5 move stack -> graveyard by rule:resolve
"""
    author.word(HUMBLED + grown, topic=TOPIC)
    assert author.publish().key.marking.right == ("5/5",)


def test_a_question_that_needs_nothing_new_keeps_format_1(author):
    assert author.write().current.content.format == 1
