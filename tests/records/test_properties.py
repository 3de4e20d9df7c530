import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from records.errors import RecordError
from records.log import log
from records.reading import read
from records.replaying import replay
from records.tokens import STRING
from records.writing import quote, write
from rules.game.position import Zone

ROWS = Path(__file__).with_name("every-form.mtgr").read_text("utf-8").splitlines()
BODY = [row.split(maxsplit=1)[1] for row in ROWS if re.match(r"\d+:", row)]
WORDS = sorted({word for row in BODY for word in row.split()})
NAMES = st.text(st.sampled_from('aZé ;#{}"\\\n/?%[-$'), max_size=8).map(lambda text: "a" + text)


@st.composite
def reworded(draw):
    """Any form of statement, with awkward strings."""
    return re.sub(STRING, lambda _: quote(draw(NAMES)), draw(st.sampled_from(BODY)))


@st.composite
def shuffled(draw):
    """Well-formed lines about a few objects, in an order that may make no sense."""
    rows = draw(st.lists(st.sampled_from([*BODY, *["..."] * 8]), min_size=1, max_size=25))
    rows = [re.sub(rf"(#\d+) {STRING}(?! (owner|controller))", r"\1", row) for row in rows]
    ids = st.sampled_from(["#1", "#2", "#3", "#4"])
    renumbered = (
        row if "new " in row else re.sub(r"#\d+", lambda _: draw(ids), row) for row in rows
    )
    return "\n".join(renumbered)


def statements(record):
    return repr([[line[2:] for line in game.lines] for game in record.games])


def replays(text):
    try:
        return [replay(game) for game in read(text).games]
    except RecordError as error:
        assert all(problem.message and problem.suggestion for problem in error.problems)
        return [error.prefix] if error.prefix else []


@given(st.lists(reworded(), min_size=1, max_size=10))
def test_writing_then_reading_gives_the_same_record(rows):
    record = read("\n".join(rows))
    assert statements(read(write(record))) == statements(record)


@given(st.text() | st.lists(st.sampled_from([*WORDS, "\n", "(", ")", "“"])).map(" ".join))
def test_odd_text_is_read_or_refused_with_advice(text):
    for replayed in replays(text):
        assert len(replayed.end.players) >= 2


@given(shuffled())
def test_any_order_of_lines_gives_coherent_positions(text):
    for replayed in replays(text):
        assert all(entry.text for entry in log(replayed))
        for _, position in replayed.frames:
            objects = list(position.in_order())
            assert sorted(position.stack) == sorted(o.id for o in objects if o.zone is Zone.STACK)
            for obj in objects:
                for count in range(obj.zone_changes):
                    ref = obj.ref._replace(zone_changes=count)
                    assert position.last_seen(ref).find(ref)
                assert all(
                    position.player(ref.id) or position.last_seen(ref) for ref, _ in obj.targets
                )
