import re

import pytest
from django.template.loader import render_to_string
from django.test import RequestFactory

from quiz.boards.board import present
from quiz.boards.options import Mark, Pick
from records.reading import read
from records.replaying import replay
from rules.sources import starter_pool
from tests.boards.pages import RECORD

FLICKERED = RECORD + "#1 move battlefield -> exile by ?\n#1 move exile -> battlefield by ?"


def board(text=RECORD, query="", **options):
    cards = starter_pool()
    request = RequestFactory().get(f"/here/?{query}")
    return present(request, replay(read(text).games[0], cards), cards, **options)


def html(board):
    return render_to_string("boards/board.html", {"board": board})


def names(pieces):
    return [piece.name for piece in pieces]


def test_the_viewpoint_sits_at_the_bottom():
    table = board(viewpoint="Ned").table
    assert (table.you.name, names(table.you.permanents)) == ("Ned", ["Grizzly Bears"])
    assert names(table.opponents) == ["Ann"]


def test_opponents_follow_in_seat_order():
    table = board('"Ann" pass\n"Bo" pass\n"Cy" pass\n"Di" pass', viewpoint="Cy").table
    assert names(table.opponents) == ["Di", "Ann", "Bo"]


def test_a_target_carries_the_number_of_its_link():
    table = board().table
    (link,), (bears,) = table.stack[0].links, table.opponents[0].permanents
    assert (link.anchor, [link.number]) == (bears.anchor, bears.numbers)


def test_an_attachment_lies_under_its_host():
    table = board(RECORD + 'new card #9 "Aura" owner "Ann" in battlefield\n#9 attach #1 by ?').table
    assert names(table.opponents[0].permanents[0].attachments) == ["Aura"]
    assert names(table.you.permanents) == ["Craw Wurm"]


def test_things_attached_to_each_other_are_still_drawn():
    page = html(board('#1 "Left" attach #2 "Right" by ?\n#2 attach #1 by ?'))
    assert 'id="board-o1"' in page and 'id="board-o2"' in page


def test_what_an_excerpt_does_not_place_is_not_given_to_a_player():
    table = board('#2 "Murder" target #1 "Craw Wurm"\n#3 "Forest" tap by ?').table
    assert {pile.title: names(pile.pieces) for pile in table.unplaced} == {
        "Zone not stated": ["Craw Wurm"],
        "Battlefield, controller not stated": ["Forest"],
    }


def test_a_large_pile_is_open_only_if_it_matters():
    text = "".join(f'new card #{n} "Shock" owner "Ann" in graveyard\n' for n in range(1, 6))
    assert not board(text).table.you.piles[0].open
    assert board(text + "#9 target #2").table.you.piles[0].open


def test_granted_abilities_show_only_with_badges():
    assert "is-granted" not in html(board())
    ned = board(badges=True).table.opponents[0]
    assert "black" in str(ned.granted) and "Veil of Summer" in str(ned.permanents[0].granted)
    assert "is-granted" in html(board(badges=True))


def test_a_flickered_target_is_told_apart_only_with_badges():
    assert "changed zones" not in html(board(FLICKERED))
    assert "changed zones" in html(board(FLICKERED, badges=True))


def test_marks_are_words_and_belong_to_the_final_position():
    marks = {Mark.ILLEGAL: ["#1"], Mark.PICKED: ["Ned"]}
    assert re.findall(r'mark-\w+">([^<]+)', html(board(marks=marks))) == ["Your pick", "Illegal"]
    assert "mark-" not in html(board(query="board-at=1", marks=marks))


def test_every_player_and_seen_object_can_be_picked():
    page = html(board(RECORD + 'new hidden #5 owner "Ned" in hand', pick=Pick()))
    offered = re.findall(r'type="checkbox"[^>]* value="([^"]+)"', page)
    assert sorted(offered) == ["#1", "#2", "#3", "#4", "Ann", "Ned"]


def test_an_earlier_stop_keeps_the_picks_that_exist():
    earlier = board(query="board-at=0&pick=%231&pick=Ned&pick=junk&tab=2", pick=Pick())
    assert (earlier.kept, earlier.table.offered) == (["#1", "Ned"], frozenset())
    assert earlier.address == "/here/?tab=2&board-at="


def test_setting_up_the_board_is_one_stop():
    assert [stop.text for stop in board().stops[:2]] == [
        "The board at the start.",
        "Ann casts Murder.",
    ]


@pytest.mark.parametrize("asked", ["", "999", "-1", "x", "²", "9" * 5000], ids=range(6))
def test_a_stop_that_is_not_there_shows_the_end(asked):
    shown = board(query=f"board-at={asked}")
    assert shown.at == shown.last == 5


def test_raw_lines_can_be_withheld():
    text = RECORD + "#3 choose hidden {The key.}"
    assert "The key." in html(board(text))
    assert "The key." not in html(board(text, raw_lines=False))


def test_a_card_says_whose_words_it_shows():
    assert board().table.stack[0].wording == "Our summary, not Oracle text."
    assert "leaves something out" in board('#1 "Fatal Push" resolve').table.stack[0].wording


def test_users_text_stays_text(request):
    text = (request.config.rootpath / "tests/records/every-form.mtgr").read_text("utf-8")
    body = text[text.index("0:00 deck") : text.index("\n1-0")]
    text = re.sub(r'"(?:[^"\\]|\\.)*"', lambda string: string[0][:-1] + '<q>\\"{G}"', body)
    text = re.sub(r' face "(?:[^"\\]|\\.)*"', "", text)
    for at in range(board(text).last + 1):
        page = html(board(text, f"board-at={at}", pick=Pick(), badges=True))
        assert "&lt;q&gt;" in page
        assert not re.search(r'<q>|<script|\sstyle=|\son\w+=|"\{G\}', page)


def test_every_published_record_is_drawn_whole(shared, oracle):
    paths = [*shared.glob("mtgr/*/*.mtgr"), shared / "cases/options-board.mtgr"]
    assert len(paths) > 10
    for path in paths:
        for game in read(path.read_text("utf-8")).games:
            replayed = replay(game, oracle)
            for at in (0, 2, 5, 30, ""):
                request = RequestFactory().get(f"/?board-at={at}")
                shown = present(request, replayed, oracle, badges=True)
                drawn = re.findall(r'id="board-o(\d+)"', html(shown))
                assert sorted(drawn) == sorted(
                    obj.id[1:]
                    for obj in shown.stop.position.in_order()
                    if not (obj.hidden and obj.zone == "library")
                ), path.name


@pytest.mark.parametrize("address", ["https://example.org/", "//example.org/", "here", ""])
def test_a_step_goes_nowhere_but_this_site(client, db, address):
    assert client.post("/boards/step/", {"board-step": address}).status_code == 400


def test_a_split_card_shows_both_halves_until_one_is_cast(oracle):
    def drawn(text):
        replayed = replay(read(text).games[0], oracle)
        return present(RequestFactory().get("/"), replayed, oracle).table

    held = 'new card #1 "Fire" owner "Ann" in hand\n'
    assert names(drawn(held).you.piles[0].pieces) == ["Fire // Ice"]
    (ice,) = drawn(held + '#1 cast from hand face "Ice"').stack
    assert (ice.name, ice.frame) == ("Ice", "blue")


def test_attackers_face_their_blockers():
    record = "\n".join(
        (
            'turn 5 "Ann"',
            *(f'new card #{n} "Hill Giant" owner "Ann" in battlefield' for n in (1, 2, 3, 4)),
            *(f'new card #{n} "Grizzly Bears" owner "Ned" in battlefield' for n in (5, 6, 7)),
            *(f'#{n} attack "Ned"' for n in (1, 2, 3)),
            *("#5 block #1", "#5 block #3", "#6 block #3"),
        )
    )
    table = board(record, viewpoint="Ann").table
    fights = [[[each.id for each in side] for side in fight] for fight in table.fights]
    assert fights == [[["#5", "#6"], ["#1", "#3"]], [[], ["#2"]]]
    assert [each.id for each in table.you.permanents + table.opponents[0].permanents] == [
        "#4",
        "#7",
    ]
