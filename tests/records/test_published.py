"""Other people's records, read where they lie."""

from records.log import log
from records.reading import read
from records.replaying import replay
from records.writing import write


def texts(shared, folder):
    found = {path.name: path.read_text("utf-8") for path in shared.glob(f"mtgr/{folder}/*.mtgr")}
    assert found
    return found


def test_every_sample_and_excerpt_replays_without_a_mismatch(shared):
    for name, text in (texts(shared, "samples") | texts(shared, "excerpts")).items():
        for game in read(text).games:
            replayed = replay(game)
            assert replayed.mismatches == (), name
            assert list(log(replayed)), name


def test_a_sample_with_a_draw_left_out_no_longer_matches(shared):
    lines = texts(shared, "samples")["arena-explorer-game-1.mtgr"].splitlines()
    del lines[next(n for n, line in enumerate(lines) if line.endswith("by rule:draw"))]
    assert replay(read("\n".join(lines)).games[0]).mismatches


def test_every_sample_is_written_back_as_it_was(shared):
    for name, text in texts(shared, "samples").items():
        kept = [line for line in text.splitlines() if not line.startswith("%")]
        assert write(read(text)).splitlines() == kept, name


def test_the_flattened_game_is_the_intact_one(shared):
    flat = replay(read(texts(shared, "excerpts")["full-game-flattened.mtgr"]).games[0]).end
    intact = replay(read(texts(shared, "samples")["targeting.mtgr"]).games[0]).end
    assert flat.players == intact.players
    assert [each[:6] for each in flat.in_order()] == [each[:6] for each in intact.in_order()]
