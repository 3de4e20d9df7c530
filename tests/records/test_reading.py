import re
import typing
import unicodedata

import pytest

from records import limits
from records import statements as s
from records.errors import RecordError
from records.reading import decode, read
from records.writing import write
from rules.game.position import Zone


def meaning(text):
    return [
        (game.tags, game.result, [repr(line[3:7]) for line in game.lines])
        for game in read(text).games
    ]


def problems(text):
    with pytest.raises(RecordError) as raised:
        read(text)
    return raised.value.problems


def only_line(text):
    return read(text).games[0].lines[0]


def test_the_sample_game_has_every_form(every_form):
    used = {type(line.statement) for game in read(every_form).games for line in game.lines}
    assert used == set(typing.get_args(s.Statement))


def test_writing_restores_the_layout(every_form):
    flattened = re.sub(r"(?m)^(\S+) +", r"\1 ", every_form).replace("\n\n", "\n")
    assert write(read(flattened)) == every_form


def test_a_move_is_read_into_its_parts():
    line = only_line(
        '1:02.5 #1 "A // B" move library -> battlefield face "B" tapped pt -1/3 '
        "by cost:#2 replacement #3 $4 {Why; not?} ; aside"
    )
    assert line.time == "1:02.5"
    assert line.statement.subject == s.Obj("#1", "A // B")
    assert line.statement.destination.zone is Zone.BATTLEFIELD
    assert line.statement.enter == s.Enter(face="B", tapped=True, pt=(-1, 3))
    assert line.cause == s.Cause("cost", "#2", ("#3",))
    assert line.notes == s.Notes((4,), "Why; not?", "aside")


def test_a_nameless_source_may_have_quoted_text():
    ability = only_line(
        'new ability #2 triggered of #1 "Draw." controller "Ann" in stack'
    ).statement
    assert (ability.source, ability.text) == (s.Obj("#1"), "Draw.")


def curly(text):
    return re.sub(r'(?<=[ \[])"(?=\S)', "“", text).replace('"', "”").replace("'", "’")


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="crlf"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="cr"),
        pytest.param(lambda text: "\ufeff" + text, id="bom"),
        pytest.param(lambda text: text.replace("  ", "\t"), id="tabs"),
        pytest.param(lambda text: text.replace("  ", "\xa0 "), id="no-break spaces"),
        pytest.param(lambda text: text.replace("\n", "  \n\n"), id="trailing spaces, blank lines"),
        pytest.param(lambda text: re.sub(r"(?m)^(\d+:\S+|-) +", "", text), id="no times"),
        pytest.param(lambda text: text.replace("->", "→").replace(" turn ", " Turn "), id="typed"),
        pytest.param(lambda text: unicodedata.normalize("NFD", text), id="decomposed"),
        pytest.param(lambda text: f"```\n% mine\n{text}```", id="fenced"),
        pytest.param(curly, id="curly quotes"),
    ],
)
def test_a_file_as_people_save_it_means_the_same(every_form, saved):
    assert saved(every_form) != every_form
    assert meaning(saved(every_form)) == meaning(every_form)


def test_curly_quotes_inside_a_straight_pair_are_text():
    assert only_line('incomplete "a “short” break"').statement.reason == 'a "short" break'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_is_read(every_form, encoding):
    assert meaning(decode(curly(every_form).encode(encoding))) == meaning(every_form)


def test_a_binary_file_is_refused():
    with pytest.raises(RecordError):
        read(decode(bytes(range(256)) * 8))


def test_all_bad_lines_are_reported_together():
    found = problems('#1 "Shock" cats from hand\nuntap\n#1 move hand -> gravyard by ?\n#1 tap')
    assert [problem.line for problem in found] == [1, 3, 4]
    assert [problem.suggestion for problem in found] == [
        "Did you mean `cast`?",
        "Did you mean `graveyard`?",
        "Add `by ?` if the cause isn't known.",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('#1 "Shock cast from hand', "closing quotation mark"),
        ("#1 cast hand", "`#1 cast from hand`"),
        ("#1 cast from hand and then Ann wins", "end of the line"),
        ("#1 resolve by ?", "no cause"),
        ("#1 cast from hand by ?", "an id such as #3"),
        ("#1 choose hidden by #2", "player who chooses"),
        ("#1 tap by rule:untapp", "rule:untap"),
        ('"#3" pass', "look like an id"),
        ('[Player1 "#3"]', "look like an id"),
        ('[Player1 "Ann"]\n[Player2 "Ann"]', "differ"),
        ('[Game "1"]\n[Game "2"]', "only one"),
        ('[Mtgr "0.4.0"]', "0.3.0"),
        ("[Game 1]", "A tag looks like"),
        ('"Ann" counters "poison" 0 -> 1 by ?', "poison 0 -> 1"),
        ('"Ann" life 1 -> 12345678901 by ?', "9 digits"),
        ('incomplete "a\\b"', "backslash"),
        ("#h1 resolve", "only in a variation"),
        ("(\nuntap", "close this variation"),
        (")", "Expected a `(`"),
        ("untap\0", "U+0000"),
        ("Judge, a question!", "start it with `%`"),
        ("\n \n", "empty"),
        pytest.param("x" * (limits.LINE_LENGTH + 1), "characters on a line", id="long line"),
        pytest.param("\n" * (limits.LINES + 1), "more than 100,000 lines", id="many lines"),
        pytest.param(" " * (limits.CHARACTERS + 1), "8,000,000 characters", id="long text"),
        pytest.param("(\n" * 21 + ")\n" * 21, "variations inside", id="deep"),
    ],
)
def test_a_fault_is_named(text, words):
    assert words in str(problems(text)[0])


def test_reading_stops_when_nearly_everything_is_wrong():
    found = problems("nonsense\n" * 1000)
    assert len(found) == limits.PROBLEMS + 1
    assert "stopped at line 50" in str(found[-1])
