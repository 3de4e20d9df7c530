import re

import pytest

from records import statements as s
from records.cutting import cut
from records.errors import RecordError
from records.reading import read
from records.replaying import replay
from records.requests import ask, rule_on
from rules.sources import starter_pool
from rules.state.game import Game

GAME = """\
[Player1 "xX_Sam_Xx"]
[Player2 "Robin Oak"]
[Event "Robin Oak's birthday"]

0:01 new card #1 "Grizzly Bears" owner "Robin Oak" in battlefield src mtgo:7
0:01 new card #2 "Forest" owner "Robin Oak" in battlefield
0:01 new card #3 "Murder" owner "xX_Sam_Xx" in hand
0:01 new hidden #4 owner "Robin Oak" in hand
0:01 new card #5 "Cancel" owner "xX_Sam_Xx" in hand
0:02 turn 4 "Robin Oak"
0:02 precombat-main
0:03 new token #6 "Robin Oak's Pet" owner "Robin Oak" in battlefield types artifact by ?
0:04 turn 5 "xX_Sam_Xx"
0:04 upkeep
0:05 #4 identify "Veil of Summer"
0:05 #4 "Veil of Summer" cast from hand {What is Robin Oak up to?} ; too early
- (
- #4 "Veil of Summer" move hand -> graveyard by ?
- )
0:06 #4 "Veil of Summer" resolve
0:06 #4 "Veil of Summer" choose option "robin oak shows xX_Sam_Xx" by "Robin Oak"
0:06 #4 "Veil of Summer" move stack -> graveyard by rule:resolve
0:06 MTGO_chat "Robin Oak" "oops"
0:07 precombat-main
0:08 #3 "Murder" cast from hand $2
0:08 #3 "Murder" target #1 "Grizzly Bears"
0:09 #3 "Murder" fizzle
"""
CHOICE = {"ask": "choice", "object": "#3"}


def cut_of(text, line, request=None):
    return cut(read(text).games[0], line, starter_pool(), request)


def test_it_reaches_back_for_an_effect_that_still_matters():
    record = cut_of(GAME, 26, CHOICE).record
    ruling = rule_on(CHOICE | {"record": record}, starter_pool())
    assert (ruling.verdict, ruling.deciding[0].rule) == ("illegal", "702.11d")
    assert record.endswith('#3 "Murder" target #1 "Grizzly Bears"\n')


def test_it_names_nobody_and_keeps_only_the_play():
    record, players = cut_of(GAME, 26)
    assert players == {"xX_Sam_Xx": "Anya", "Robin Oak": "Nico"}
    assert not re.search(r"(?i)sam|robin|\d:\d\d|[\[{;$(]|mtgo|Forest|Cancel|hidden", record)
    assert '"Nico shows Anya"' in record
    assert "Nico's Pet" in record


def test_a_player_named_for_a_card_does_not_spoil_its_text():
    text = """\
turn 1 "Rod"
new card #1 "Rod of Ruin" owner "Rod" in battlefield
new ability #2 activated of #1 "Rod of Ruin" "Rod of Ruin deals 1 damage to any target." \
controller "Rod" in stack
#2 target "Anya"
"""
    record, players = cut_of(text, 4)
    assert players == {"Rod": "Amir", "Anya": "Nico"}
    assert '"Rod of Ruin deals 1 damage to any target." controller "Amir"' in record


def test_a_line_before_the_game_is_refused():
    with pytest.raises(RecordError, match="Nothing has happened yet"):
        cut_of(GAME, 2)


def test_every_line_of_every_form_can_be_cut(every_form):
    game = read(every_form).games[0]
    whole = replay(game, starter_pool())
    for line in game.lines[4::3]:
        record = cut(game, line.number, starter_pool()).record
        assert not re.search("Ann|Noé", record)
        assert replay(read(record).games[0]).end.stack == whole.at(line.number).stack


def test_published_moments_keep_their_rulings_and_get_short(shared, oracle):
    checked = 0
    for path in sorted((shared / "mtgr/samples").glob("*.mtgr")):
        for game in read(path.read_text("utf-8")).games:
            for line, position in replay(game, oracle).frames:
                if isinstance(line.statement, s.Targeting):
                    record, players = cut(game, line.number, oracle)
                    assert record.count("\n") < 40
                    for name in ("choice", "resolution", "options"):
                        request = {"ask": name, "object": line.statement.subject.id}
                        whole = ask(Game(position, oracle), request)
                        record = cut(game, line.number, oracle, request).record
                        short = rule_on(request | {"record": record}, oracle)
                        assert short.verdict is whole.verdict
                        assert [set(each) for each in short.options or ()] == [
                            {players.get(id_, id_) for id_ in each} for each in whole.options or ()
                        ]
                    checked += 1
    assert checked >= 8
