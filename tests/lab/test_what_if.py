"""A change to the past keeps what the players did, and plays the rest out again."""

import pytest

from quiz.bank.content import EACH
from quiz.bank.files import read_track
from quiz.common.tracks import folders
from quiz.lab import asking, comparing, facts, flagging
from quiz.lab.state import Asking, State
from records import statements as s
from records.requests import judge
from rules.sources import starter_pool

QUESTIONS = {
    slug: question
    for folder in folders().values()
    for slug, question in read_track(folder).questions.items()
}


@pytest.fixture
def opened(new_table):
    def open_(slug):
        question = QUESTIONS[slug]
        request = next(iter(question.requests.values()))
        request = (
            question.request(f"{next(iter(question.requests))} {question.expected[0]}")
            if request.object == EACH
            else request
        )
        asked = request.about(question.record)
        table = new_table(starter_pool(), asked["record"])
        pinned = asking.pinned(table.bench, Asking.of(asked))
        table.bench = table.bench.then(State(asked["record"], pinned, before=asked["record"]))
        return table

    return open_


def swapped(table, old, new):
    return table.on(old, "Swap it…").add(new, label="Swap it in")


def verdicts(table):
    both = comparing.comparison(table.bench, asking.current(table.bench))
    return [side.ruling.verdict for side in both]


@pytest.mark.parametrize(
    ("slug", "old"),
    [("murder-and-momentary-blink", "Momentary Blink"), ("heated-debate-and-unsummon", "Unsummon")],
)
def test_the_old_cards_effects_go_with_it(opened, slug, old):
    table = swapped(opened(slug), old, "Giant Growth")
    assert verdicts(table) == ["fizzles", "resolves"]
    assert not [line for line in table.lines if "battlefield ->" in line]
    assert table.find("Giant Growth").zone == "graveyard"


def test_what_an_anthem_killed_lives_without_it(opened):
    table = opened("gravedigger-meets-elesh-norn")
    swapped(table, "Elesh Norn, Grand Cenobite", "Serra Angel")
    assert table.find("Gravedigger").zone == "battlefield"
    assert table.headline == "Walking Corpse"


def test_a_change_of_targets_has_the_new_cards_wording(opened):
    table = swapped(opened("swerving-a-doom-blade"), "Swerve", "Redirect")
    assert asking.current(table.bench).asking.how == "choose-new-targets"
    table = swapped(opened("redirecting-consume-strength"), "Redirect", "Swerve")
    assert asking.current(table.bench).asking.how == "change-the-targets"
    assert "Swerve targets Consume Strength" in flagging.faults(table.bench, None)[0]


def test_a_new_card_is_aimed_and_decided_for_before_play_goes_on(opened):
    table = swapped(
        opened("thoughtseize-and-veil-of-summer"), "Veil of Summer", "Feat of Resistance"
    )
    table.tap("Target Llanowar Elves", "Black")
    assert verdicts(table) == ["fizzles", "resolves"]
    assert not [line for line in table.lines if "as draw" in line]


def test_a_decision_is_kept_when_a_card_is_added_from_the_start(table):
    table.add("Grizzly Bears", "Nico").cast("Shock", "Anya", "Grizzly Bears")
    table.cast("Feat of Resistance", "Nico", "Grizzly Bears").tap("Play it out", "Blue")
    assert table.find("Grizzly Bears").zone == "battlefield"
    table.add("Elesh Norn, Grand Cenobite", "Nico")
    assert not table.menus.verb
    assert '#3 "Feat of Resistance" choose color blue' in table.lines
    table.on("Elesh Norn, Grand Cenobite", "Move or change…", "It was Anya’s")
    assert table.find("Grizzly Bears").zone == "graveyard"


def test_combat_damage_is_dealt_again(table):
    table.add("Hill Giant", "Anya", "Attack").add("Grizzly Bears", "Nico", "Block").tap(
        "Play it out"
    )
    swapped(table, "Grizzly Bears", "Craw Wurm")
    assert (table.find("Hill Giant").zone, table.find("Craw Wurm").damage) == ("graveyard", 3)


def _most_involved(table):
    """The card that the most lines are caused by, or else name."""
    lines = table.bench.excerpt.lines
    cards = [obj for obj in table.bench.end.in_order() if obj.kind == "card" and obj.name]
    return max(
        cards,
        key=lambda obj: (
            sum(line.cause is not None and line.cause.value == obj.id for line in lines),
            sum(obj.id == each.id for line in lines for each in line.objects),
        ),
    )


def _press_on(table):
    for _ in range(30):
        menus = table.menus
        if not (menus.bench.state.plan or menus.verb):
            return
        offer = [
            *(o for group in menus.choices for o in group.offers if not menus.aiming),
            *menus.dock,
        ][0]
        table.bench = table.bench.then(offer.take(table.bench))
    raise AssertionError(table.bench.state)


@pytest.mark.parametrize("slug", QUESTIONS)
def test_a_swap_and_a_removal_leave_no_trace_of_the_card(opened, slug):
    table = opened(slug)
    start, obj = table.bench, _most_involved(table)
    own = judge(start.state.asking.request | {"record": start.state.record})
    if start.state.asking.ask != "change":  # whose wording is left open
        assert asking.current(start).ruling.verdict == own["verdict"]
    first = start.excerpt.replay.at(start.excerpt.opening).objects.get(obj.id, obj)
    is_land = "land" in start.game.entities[obj.id].traits and first.zone != "battlefield"
    inert = "Island" if is_land else "Goblin Piker"
    casts = {
        line.statement.subject.id for line in start.excerpt.lines if type(line.statement) is s.Cast
    }
    for state in (facts.swap(start, obj.id, inert), facts.remove(start, obj.id)):
        table.bench = start.then(state)
        _press_on(table)
        excerpt = table.bench.excerpt
        later = [line for line in excerpt.lines if line.number > excerpt.opening]
        assert not excerpt.replay.mismatches
        assert not [it.text for it in later if it.cause and it.cause[:2] == ("object", obj.id)]
        kept = {line.statement.subject.id for line in later if type(line.statement) is s.Cast}
        assert kept >= casts - {obj.id} or "left out" in table.bench.state.note
        comparing.comparison(table.bench, asking.current(table.bench))
