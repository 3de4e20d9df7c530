import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils.html import escape

from quiz.authoring import drafts
from quiz.authoring.models import Draft
from quiz.bank.marking import Keyed
from quiz.bank.models import Misconception, Question
from quiz.mentoring import rechecking
from quiz.mentoring.assigning import assign
from quiz.mentoring.models import Assignment, Recheck
from quiz.reference.models import Edition
from rules.cards import Card, Face
from rules.sources import CardList, starter_pool
from tests.authors import IN_RESPONSE, UNHEARD_OF, Author
from tests.sites import PASSWORD

PRIVATE = """\
[Event "Friday at the Dragon"]
[Player1 "Sam Quill"]
[Player2 "Robin Vale"]
turn 3 "Sam Quill"
; Robin always misplays this
new card #1 "Grizzly Bears" owner "Robin Vale" in battlefield
new card #2 "Murder" owner "Sam Quill" in hand
#2 "Murder" cast from hand {Sam slow-rolls}
#2 "Murder" target #1 "Grizzly Bears"
#1 "Grizzly Bears" move battlefield -> hand by ?
"""
SECRETS = ("Quill", "Vale", "Dragon", "misplays", "slow-rolls")
SHOCKED = """\
turn 3 "Sam"
new card #1 "Grizzly Bears" owner "Robin" in battlefield
new card #2 "Shock" owner "Sam" in hand
#2 "Shock" cast from hand
#2 "Shock" target #1
"""


def right_answers(question):
    options = question.current.content.by_value
    return [options[value].text or value for value in question.key.marking.right]


@pytest.mark.parametrize("form", ["pick", "verdict", "select"])
def test_the_proposal_can_be_published_untouched(author, form):
    author.word(drafts.EXAMPLE, form=form)
    question = author.publish()
    assert question.current.form == form
    assert question.key.marking.keyed is Keyed.ENGINE
    assert question.current.content.override is None
    assert question.author == author.user
    assert not Draft.objects.exists()


def test_the_engine_proposes_the_key_the_rules_and_wrong_options(author):
    question = author.write()
    content = question.current.content
    assert right_answers(question) == [
        "Murder doesn’t resolve, because Grizzly Bears has changed zones."
    ]
    assert {"400.7", "608.2b"} <= set(content.rules)
    assert "checked-only-once" in content.misconceptions_behind(content.by_value)


def test_typing_brings_the_board_and_the_ruling_and_is_saved(author):
    author.post("/writing/new/")
    sent = author.fields | {"source": IN_RESPONSE}
    live = author.client.post(author.path, sent, headers={"HX-Request": "true"}).text
    assert escape("It doesn't resolve") in live
    assert 'id="board"' in live
    assert "<textarea" not in live
    assert Draft.objects.get().source == IN_RESPONSE


def test_mistakes_are_told_by_the_authors_own_lines(author):
    broken = PRIVATE.replace("cast from", "csat from").replace("-> hand", "-> hnad")
    author.paste(broken)
    page = author.send(go="on")
    assert [each.line for each in page.context["staged"].problems] == [8, 10]
    assert "The board before the first mistake" in page.text
    assert author.fields["source"].replace("\r", "") == broken
    assert not Draft.objects.get().data


def test_a_record_that_contradicts_itself_goes_no_further(author):
    author.paste(IN_RESPONSE.replace("battlefield -> hand", "graveyard -> hand"))
    page = author.send(go="on")
    assert [each.line for each in page.context["staged"].problems] == [6]


def test_what_was_asked_outlasts_a_slip_in_typing(author):
    author.paste(IN_RESPONSE, topic="choice #2", form="select")
    author.send(source=IN_RESPONSE + "nonsense")
    author.send(source=IN_RESPONSE)
    assert (author.fields["topic"], author.fields["form"]) == ("choice #2", "select")


def test_a_topic_that_was_only_guessed_doesnt_outlast_its_excerpt(author):
    author.paste(IN_RESPONSE + 'new card #4 "Forest" owner "Nico" in battlefield')
    assert author.fields["topic"] == "resolution #2"


def test_a_topic_and_its_form_can_be_chosen_at_once(author):
    author.paste(IN_RESPONSE)
    author.send(topic="choice #2", form="select", go="on")
    assert author.publish().current.form == "select"


def test_a_request_that_makes_no_sense_is_told(author):
    author.paste(SHOCKED.replace("target #1", "target #1 amount 2"), topic="change #2")
    assert "Shock divides nothing" in author.send(go="on").text


@pytest.mark.parametrize("topic", ["", "x", "ward #2 \x00", "change #1", "options #2 " + "x" * 300])
def test_a_topic_that_isnt_offered_gives_way_to_one_that_is(author, topic):
    author.word(topic=topic, line="9" * 99)
    assert author.publish().current.content.requests["main"].ask == "resolution"


def test_a_position_with_nothing_to_ask_says_so(author):
    author.paste('new card #1 "Forest" owner "Anya" in battlefield')
    assert "nothing to ask about" in author.send(go="on").text


def test_a_form_that_doesnt_suit_says_why(author):
    source = IN_RESPONSE.split('#2 "Murder" cast')[0].replace("Grizzly Bears", "Forest")
    page = author.word(source, form="pick")
    assert "That form needs from 1 to 20 legal targets, and Murder has none." in page.text


def test_no_tag_comment_or_name_is_previewed_or_shared(author):
    assert "Sam Quill is shown as Anya" in author.paste(PRIVATE).text
    author.send(go="on")
    preview = author.send(go="on").text
    assert escape('new card #2 "Murder" owner "Anya" in hand') in preview
    author.send()
    stored = Question.objects.get()
    everything = f"{preview} {stored.current.data} {stored.key.data}"
    assert [each for each in SECRETS if each in everything] == []


def test_an_excerpt_is_cut_at_the_moment_chosen(author):
    moments = author.paste(PRIVATE).context["staged"].moments
    (line,) = (line for line, text in moments.items() if "targets" in text)
    author.send(line=line)
    author.send(go="on")
    question = author.publish()
    assert question.current.content.record.endswith('target #1 "Grizzly Bears"\n')
    assert right_answers(question)[0].startswith("Murder resolves in full")


def test_an_excerpt_that_runs_on_to_the_outcome_is_cut_before_it(author):
    aimed = '#2 "Murder" cast from hand\n#2 "Murder" target #1 "Grizzly Bears"\n'
    page = author.paste(f"{aimed}#2 resolve\n#2 move stack -> graveyard by rule:resolve")
    assert (page.context["staged"].record, author.fields["topic"]) == (aimed, "resolution #2")
    assert "is shown as" not in page.text


def test_a_change_from_the_lab_follows_a_renamed_player(rf, author):
    request = rf.post("/")
    request.user = author.user
    asked = {"ask": "change", "object": "#2", "how": "change-a-target", "to": ["Sam"]}
    begun = drafts.start(request, SHOCKED, asked)
    author.open(begun.url)
    assert (author.fields["how"], author.fields["to-1"]) == ("change-a-target", "Anya")
    author.send(go="on")
    (asked,) = author.publish().current.content.requests.values()
    assert (asked.how, asked.to) == ("change-a-target", ("Anya",))


@pytest.mark.parametrize("record", ["", "\x00", "nonsense", SHOCKED])
def test_a_start_from_anything_opens_the_editor(rf, beliefs, record):
    request, guest = rf.post("/"), Author()
    request.user = AnonymousUser()
    begun = drafts.start(request, record, {"ask": "attachment", "object": "#99"})
    guest.client.cookies = begun.cookies
    assert guest.open(begun.url).status_code == 200


def test_a_position_goes_back_to_the_lab(author):
    author.paste(IN_RESPONSE)
    assert author.send(go="lab").context["experiment"].state.record == IN_RESPONSE


def test_a_guest_signs_up_to_publish_and_keeps_the_draft(beliefs):
    guest = Author()
    guest.word()
    assert "Sign up to publish" in guest.send(go="on", title="Mine").text
    preview = guest.path
    guest.send()
    assert not Question.objects.exists()
    guest.post("/accounts/signup/", username="sam", password1=PASSWORD, password2=PASSWORD)
    guest.open(preview)
    guest.send()
    assert (Question.objects.get().title, Question.objects.get().author.username) == ("Mine", "sam")


def test_publishing_stops_where_the_author_and_the_engine_differ(author):
    author.word()
    page = author.send(right=["1"], go="on")
    assert "You and the engine differ" in page.text
    assert 'class="check is-fail"' in page.text
    author.post(author.path, stamp=author.fields["stamp"])
    assert "Give your reason" in author.send(reason=" ").text
    assert not Question.objects.exists()


def test_an_override_says_so_and_shows_both_views(author):
    author.word()
    theirs, engines = (author.fields[f"option-{index}-text"] for index in (1, 0))
    question = author.publish({"right": ["1"]}, reason="The head judge ruled so.")
    assert question.key.marking.keyed is Keyed.OVERRIDDEN
    assert right_answers(question) == [theirs]
    disputed = question.current.content.options[:2]
    assert [(each.why, each.misconception) for each in disputed] == [("", None)] * 2
    assert "its author’s, not the engine’s" in author.page.text
    assert "head judge" not in author.page.text
    answered = author.open(f"{question.get_absolute_url()}?answered").text
    assert f"The author’s answer:</b> {theirs}" in answered
    assert f"The engine’s answer:</b> {engines}" in answered
    assert "The head judge ruled so." in answered


def test_an_unknown_has_to_be_keyed_by_the_author(author):
    author.word(UNHEARD_OF)
    assert author.fields["right"] == []
    assert "Mark the answer that you expect" in author.send(go="on").text
    question = author.publish({"right": ["1"], "lesson": "Read it."}, reason="It has hexproof.")
    assert question.key.marking.keyed is Keyed.MENTOR
    assert right_answers(question) == ["Murder doesn’t resolve."]
    answered = author.open(f"{question.get_absolute_url()}?answered").text
    assert "The engine can’t tell, so the author keyed this question." in answered


def test_a_pick_that_leaves_out_a_legal_target_is_contested(author):
    author.word(drafts.EXAMPLE, form="pick")
    author.send(remove="0")
    assert "You and the engine differ" in author.send(go="on").text


def test_only_what_was_previewed_is_published(author):
    author.word()
    wording, fields = author.path, author.fields
    author.send(go="on")
    author.client.post(wording, fields | {"title": "From another tab"})
    assert "It has changed since that preview" in author.send().text
    assert not Question.objects.exists()


def test_a_double_click_publishes_once(author):
    author.word()
    author.send(go="on")
    preview, fields = author.path, author.fields
    first, second = (author.client.post(preview, fields) for _ in range(2))
    assert first.url == second.url == Question.objects.get().get_absolute_url()


def test_an_option_of_ones_own_with_a_misconception_of_ones_own(author):
    author.word()
    count = len(author.page.context["form"].options)
    author.send(go="add")
    assert "Fill this in, or remove the option" in author.send(go="on").text
    added = {
        f"option-{count}-text": "It finds another creature.",
        f"option-{count}-claims": '[{"request":"main","verdict":"resolves"}]',
        f"option-{count}-belief": "Spells  are heat-seeking",
    }
    question = author.publish(added)
    slug = question.current.content.options[-1].misconception
    assert Misconception.objects.get(pk=slug).belief == "Spells are heat-seeking"
    assert "heat-seeking" in author.word().text
    assert "heat-seeking" not in Author("stranger").word().text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"title": " "}, "Fill this in."),
        ({"title": "x" * 201}, "at most 200 characters"),
        ({"prompt": "a\x00b"}, "Null characters"),
        ({"rules": "608.2b, the big one"}, "“the” isn’t a rule number"),
        ({"option-1-text": "Yes.", "option-2-text": "Yes."}, "Another option is the same."),
        ({"option-1-claims": "{"}, "Choose one from the list."),
        ({"option-1-claims": '[{"request":"x","verdict":"legal"}]'}, "Choose one from the list."),
        ({"right": ["0", "1"]}, "Mark the answer that you expect"),
    ],
)
def test_bad_wording_is_told_and_loses_nothing(author, changes, message):
    author.word()
    page = author.send(changes, lesson="My own lesson.", go="on")
    assert message in page.text
    assert author.fields["lesson"] == "My own lesson."


def test_rules_are_read_as_judges_write_them(author):
    assert author.write(rules="CR 608.2B; rule 400.7.").current.content.rules == ("608.2b", "400.7")


def test_a_rule_that_the_loaded_text_lacks_is_refused(author):
    author.word()
    Edition.objects.create(effective="2026-06-19")
    assert "There is no rule 999.9." in author.send(rules="999.9", go="on").text


def test_an_unfinished_draft_has_no_preview(author):
    author.word()
    author.send(title="", go="back")
    assert "The wording isn’t finished" in author.open(f"{author.path}preview/").text


def test_wording_outlasts_a_change_to_the_board(author):
    author.word()
    author.send({"option-0-text": "Gone."}, go="back")
    author.send(source=IN_RESPONSE + 'new card #9 "Forest" owner "Nico" in battlefield', go="on")
    assert author.fields["option-0-text"] == "Gone."
    assert "Forest" in author.publish().current.content.record


def test_asking_something_else_keeps_only_the_words_that_were_changed(author):
    author.word()
    author.send(title="Mine", go="back")
    author.send(topic="choice #2", go="on")
    assert author.fields["title"] == "Mine"
    assert "Was the choice of targets" in author.fields["prompt"]


def test_a_board_that_changes_the_ruling_contests_the_authors_key_until_proposed_afresh(author):
    author.word()
    author.send({"option-0-text": "Gone."}, go="back")
    position = author.path
    author.send(source=IN_RESPONSE.rsplit("#1", 1)[0], go="on")
    assert "You and the engine differ" in author.send(go="on").text
    author.open(position)
    author.send(go="afresh")
    assert "The engine agrees" in author.send(go="on").text


def test_an_authors_text_stays_text(author):
    markup = '"><script>alert(1)</script>{{ 7 }}'
    author.word()
    changes = dict.fromkeys(["title", "prompt", "lesson", "topic", "option-1-belief"], markup)
    question = author.publish(changes | {"option-1-text": markup, "right": ["1"]}, reason=markup)
    path = question.get_absolute_url()
    pages = [author.open(each) for each in (path, f"{path}?answered", "/writing/")]
    for page in (*pages, author.edit(question), author.send(go="on")):
        assert escape(markup) in page.text
        assert "<script>alert" not in page.text


def test_an_assignment_is_flagged_when_the_engine_comes_to_contradict_its_author(
    author, monkeypatch
):
    author.word(UNHEARD_OF)
    question = author.publish({"right": ["1"], "lesson": "Read it."}, reason="It has hexproof.")
    group = author.mentor()
    planned = group.sets.create(title="Week 1")
    planned.append([question])
    assignment = assign(Assignment(group=group, title="Week 1"), planned)
    page = assignment.get_absolute_url()
    assert not author.open(page).context["review"].flags
    vanilla = Face("Slippery Bogle of Lore", "{G}", "Creature — Beast", power="1", toughness="1")
    cards = CardList([Card(vanilla.name, (vanilla,)), starter_pool().get("Murder")])
    monkeypatch.setattr(rechecking, "card_source", lambda: cards)
    Recheck.objects.all().delete()
    assert "now disagrees with its author" in author.open(page).text
