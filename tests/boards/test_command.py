import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.boards.pages import RECORD

TWO_GAMES = (
    '"Ann" life 20 -> 18 by ?\n1-0\n\n[Game "2"]\n\n"Ann" life 20 -> 5 by ?\n#1 "A" tap by ?'
)


@pytest.fixture
def board(db, tmp_path):
    def run(text, *args):
        path, out, notes = tmp_path / "game.mtgr", StringIO(), StringIO()
        path.write_text(text, "utf-8")
        call_command("board", str(path), *args, stdout=out, stderr=notes)
        return json.loads(out.getvalue()) if "--json" in args else out.getvalue(), notes.getvalue()

    return run


def test_json_has_the_position_after_a_line(board):
    position, notes = board(RECORD.replace("Murder", "murder"), "--line", "8", "--json")
    assert (position["stack"], notes) == (["#3"], "")
    assert position["objects"]["#3"] == {
        **{"name": "Murder", "zone": "stack", "kind": "card"},
        **{"owner": "Ann", "controller": "Ann", "targets": ["#1"]},
    }


def test_text_shows_the_stack_and_its_targets(board):
    assert "#3 Murder (Ann's; targets #1 Grizzly Bears)" in board(RECORD)[0]


@pytest.mark.parametrize(
    ("args", "life"), [("", 18), ("--game 2", 5), ("--line 6", 5), ("--game 2 --line 4", 20)]
)
def test_a_game_is_chosen_by_number_or_by_line(board, args, life):
    assert board(TWO_GAMES, "--json", *args.split())[0]["players"]["Ann"]["life"] == life


def test_a_misspelt_card_gets_advice(board):
    _, notes = board('#1 "Grizly Bears" tap by ?')
    assert 'Did you mean "Grizzly Bears"?' in notes and "fizzle data sync" in notes


def test_a_disagreement_is_noted(board):
    assert "Line 2" in board('"Ann" life 20 -> 18 by ?\n"Ann" life 17 -> 1 by ?')[1]


def test_a_fault_after_the_line_asked_for_is_no_obstacle(board):
    assert "Murder" in board(RECORD + '#1 "Shock" tap by ?', "--line", "8")[0]


@pytest.mark.parametrize(
    ("text", "args", "words"),
    [
        (TWO_GAMES, "--game 3", "the file has 2"),
        (TWO_GAMES, "--game 0", "no game 0"),
        (TWO_GAMES, "--line 0", "no line 0"),
        (TWO_GAMES, "--line 8", "the file has 7"),
        (TWO_GAMES, "--game 1 --line 6", "is in game 2"),
        ("#1 tapp by ?", "", "Line 1"),
    ],
)
def test_bad_input_gets_one_message(board, text, args, words):
    with pytest.raises(CommandError, match=words):
        board(text, *args.split())


def test_a_missing_file_is_no_traceback(fizzle, tmp_path):
    result = fizzle("board", tmp_path / "none.mtgr")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "can't be read" in result.stderr
