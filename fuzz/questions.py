"""A question file or a zipped set is refused, or it reads back as exported and is examined."""

import unicodedata
from collections.abc import Iterator

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["quiz", "records", "tomllib", "zipfile"]):
    from quiz.authoring.archives import SetFiles, SetFilesError, read_set, zipped
    from quiz.bank.content import TrackContent, Varied
    from quiz.bank.examining import examine
    from quiz.bank.files import BUILT_IN, read_question, read_track
    from quiz.bank.writing import write_index, write_question
    from rules.sources import starter_pool

BANK = read_track(BUILT_IN / "targeting")
BELIEFS = BANK.track.misconceptions


def target(data: bytes) -> None:
    name = "track.toml" if b"[misconceptions]" in data else "one.toml"
    try:
        files = read_set([(name, data)], BELIEFS)
    except SetFilesError:
        return
    for question in files.questions.values():
        exported = write_question(question).encode()
        again = read_question(exported, "", files.track.misconceptions, in_track=False)
        assert write_question(again) == unicodedata.normalize("NFC", exported.decode())
        examine(question, starter_pool())


def seeds() -> Iterator[bytes]:
    yield from (write_question(each).encode() for each in BANK.questions.values())
    slug, question = next(iter(BANK.questions.items()))
    named = {each: BELIEFS[each] for each in question.misconceptions_behind(question.by_value)}
    yield write_index(TrackContent(1, "A set", "Of one.", (Varied(slug),), named)).encode()
    track = TrackContent(1, "A set", "Of one.", (slug,), named)
    yield zipped(SetFiles(track, {slug: question}), "set")


fuzz(target, seeds())
