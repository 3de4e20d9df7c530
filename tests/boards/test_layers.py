import re

from django.core.management import call_command
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from quiz.boards.board import present
from records.reading import read
from records.replaying import replay
from rules.sources import starter_pool
from tests.boards.pages import LAYERED


def board(rf, record=LAYERED, **options):
    cards = starter_pool()
    return present(rf.get("/"), replay(read(record).games[0], cards), cards, **options)


def html(board):
    return render_to_string("boards/board.html", {"board": board})


def test_each_permanent_of_an_answered_board_has_its_table(rf, db):
    tables = re.findall(r'<table class="layers">.*?</table>', html(board(rf, badges=True)), re.S)
    assert len(tables) == 5
    [angel] = (" ".join(strip_tags(each).split()) for each in tables if "<b>Serra Angel" in each)
    # Opalescence makes the Anthem a creature, so Humility takes its ability away.
    assert re.search(
        "Layer 2 .*Ann controls it.*Layer 6 .*Layer 7b .*1/1.*Layer 7c .*Doesn’t", angel
    )


def test_an_unanswered_board_has_no_table(rf, db):
    assert 'class="layers"' not in html(board(rf))


def test_a_board_as_printed_shows_nothing_that_effects_did(rf, db):
    shown = board(rf, as_printed=True, viewpoint="Ned")
    drawn = {each.name: (each.type_line, each.size) for each in shown.table.you.permanents}
    assert drawn["Serra Angel"] == ("Creature — Angel", "4/4")
    assert drawn["Humility"] == ("Enchantment", "")
    assert not re.search(">1/1<|Enchantment Creature|Now white|owns it", html(shown))


def test_a_size_that_an_ability_defines_is_shown_as_printed(rf):
    record = 'new card #1 "Nightmare" owner "Ann" in battlefield'
    assert board(rf, record, as_printed=True).table.you.permanents[0].size == "*/*"


def test_a_crowded_board_says_that_it_has_no_tables(rf, db):
    lines = (f'new card #{n} "Swamp" owner "Ann" in battlefield' for n in range(1, 32))
    page = html(board(rf, "\n".join(lines), badges=True))
    assert "With this many permanents" in page
    assert 'class="layers"' not in page


def test_the_command_goes_by_layer(db, tmp_path, capsys):
    (tmp_path / "game.mtgr").write_text(LAYERED)
    call_command("judge", str(tmp_path / "game.mtgr"), "characteristics", "1")
    table = capsys.readouterr().out.partition("Layer by layer")[2]
    assert re.findall(r"(?m)^  (\d\w?) ", table) == ["2", "4", "6", "7b", "7c"]
    assert re.search("Glorious Anthem: .* -> doesn't apply", table)
