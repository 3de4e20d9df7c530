"""A record is refused with a RecordError, or it reads back as written, replays and is audited."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["records"]):
    from records.auditing import audit
    from records.errors import RecordError
    from records.reading import decode, read
    from records.replaying import replay
    from records.writing import write
    from rules.sources import starter_pool


def target(data: bytes) -> None:
    try:
        record = read(decode(data))
    except RecordError:
        return
    written = write(record)
    assert write(read(written)) == written
    for game in record.games:
        try:
            played = replay(game, starter_pool())
        except RecordError:
            continue
        list(audit(game, played, starter_pool()))


def seeds() -> Iterator[bytes]:
    every_form = Path("tests/records/every-form.mtgr").read_bytes()
    yield from (every_form, *every_form.splitlines())
    for path in Path("quiz/tracks").glob("*/questions/*.toml"):
        yield tomllib.loads(path.read_text("utf-8"))["record"].encode()


fuzz(target, seeds())
