"""A draft whose position changes, or that is open in two tabs."""

import pytest
from msgspec.structs import replace

from quiz.authoring.drafts import copy_of
from quiz.authoring.following import flags
from quiz.authoring.models import Draft
from quiz.bank.models import Question
from tests.authors import IN_RESPONSE
from tests.questions import load_targeting

IN_HAND = """\
turn 3 "Anya"
new card #1 "Grizzly Bears" owner "Nico" in battlefield
new card #2 "Walking Corpse" owner "Nico" in battlefield
new card #3 "Gladecover Scout" owner "Nico" in battlefield
new card #4 "Murder" owner "Anya" in hand
"""
AUTOSAVE = {"HX-Request": "true"}


def swap(author, old="Murder", new="Doom Blade", changes=None):
    """From the wording, and back to it."""
    author.send(changes, go="back")
    return author.send(source=author.fields["source"].replace(old, new), go="on")


def in_any_order(content):
    options = {
        (replace(each, claims=()), *((content.requests[c.request], c.verdict) for c in each.claims))
        for each in content.options
    }
    labels = {each.label for each in content.requests.values()}
    return content.title, content.prompt, content.lesson, content.rules, labels, options


@pytest.mark.parametrize(
    ("source", "form"),
    [(IN_HAND, "pick"), (IN_HAND, "select"), (IN_RESPONSE, "verdict"), (IN_RESPONSE, "select")],
    ids=["pick", "aims", "verdict", "statements"],
)
def test_untouched_words_become_what_is_proposed_for_the_new_cards(author, source, form):
    author.word(source, form=form)
    author.edit(author.publish())
    swap(author)
    draft = Draft.objects.get()
    assert not flags(draft.data, draft.outdated), draft.outdated
    edited = author.publish().current.content
    author.word(source.replace("Murder", "Doom Blade"), form=form)
    assert in_any_order(edited) == in_any_order(author.publish().current.content)
    assert "Murder" not in str(edited)


def test_untouched_words_follow_when_something_else_is_asked_of_a_published_question(author):
    author.edit(author.write())
    author.send(go="back")
    author.send(source=IN_RESPONSE.replace("Murder", "Doom Blade"), topic="choice #2", go="on")
    assert "Murder" not in str(author.publish().current.data)


def test_an_untouched_key_follows_the_ruling(author):
    author.word()
    swap(author, '#1 "Grizzly Bears" move battlefield -> hand by ?', "")
    content = author.publish().current.content
    assert [each.claims[0].verdict for each in content.options if each.right] == ["resolves"]


def test_edited_words_are_kept_and_flagged_and_a_lost_card_needs_a_tick(author):
    author.word()
    page = swap(author, changes={"title": "Murder most foul", "option-0-why": "They left."})
    assert (author.fields["title"], author.fields["option-0-why"]) == (
        "Murder most foul",
        "They left.",
    )
    assert "Doom Blade" in author.fields["option-0-text"]
    assert page.text.count("This names Murder") == page.text.count("before the position") == 1
    assert "The engine agrees" not in author.send(title="Murder most fair", go="on").text
    assert "say that you mean them" in author.send().text
    author.send({"as-meant": "on"})
    assert Question.objects.get().title == "Murder most fair"


def test_a_flag_goes_when_its_words_are_mended(author):
    author.word()
    swap(author, changes={"title": "Murder most foul"})
    assert "The engine agrees" in author.send(title="Doomed", go="on").text


def test_an_option_that_was_removed_stays_removed(author):
    author.word()
    author.send(remove="1")
    count = len(Draft.objects.get().data["options"])
    swap(author)
    assert len(Draft.objects.get().data["options"]) == count


def test_a_question_from_a_file_keeps_its_options_and_its_labels_follow(author):
    load_targeting()
    content = Question.objects.get(slug="murder-and-momentary-blink").current.content
    author.open(copy_of(content, author.user.pk).get_absolute_url())
    assert "This names Murder" in swap(author).text
    data = Draft.objects.get().data
    assert [each["text"] for each in data["options"]] == [each.text for each in content.options]
    assert "Murder" not in str(data["requests"])


@pytest.mark.parametrize("field", ["source", "title"])
def test_a_stale_tab_saves_over_a_newer_one_only_when_told_again(author, field):
    def saved():
        draft = Draft.objects.get()
        return draft.source.strip() if field == "source" else draft.data["title"]

    def autosave(fields, text):
        return author.client.post(author.path, fields | {field: text}, headers=AUTOSAVE)

    author.paste(IN_RESPONSE) if field == "source" else author.word()
    newer = author.fields
    autosave(newer, "; first")
    author.open(author.path)
    autosave(newer, "; second")
    assert autosave(author.fields, "; stale").status_code == 409
    assert "changed in another tab" in author.send({field: "; stale"}).text
    assert (saved(), author.fields[field].strip()) == ("; second", "; stale")
    author.send()
    assert saved() == "; stale"


def test_a_late_autosave_doesnt_put_back_a_removed_option(author):
    author.word()
    path, fields = author.path, author.fields
    author.send(remove="1")
    assert author.client.post(path, fields, headers=AUTOSAVE).status_code == 409


def test_an_autosave_that_is_refused_says_why(author):
    author.word()
    reply = author.client.post(author.path, author.fields | {"title": "x" * 201}, headers=AUTOSAVE)
    assert reply.status_code == 400 and reply.text.startswith("Title: Ensure")
