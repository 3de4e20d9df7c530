"""A rules file is refused with a RulesFileError, or its text is Unicode and it compares."""

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["rules", "quiz"]):
    from quiz.reference.changes import Comparison
    from rules.comprehensive import RulesFileError, read_edition, sort_key
    from tests.samples import rules_text

SAMPLE = read_edition(rules_text().encode())


def target(data: bytes) -> None:
    try:
        edition = read_edition(data)
    except RulesFileError:
        return
    assert edition.fingerprints().keys() == edition.rules.keys()
    assert all(sort_key(number) < 2**31 for number in edition.rules)
    texts = [text for rule in edition.rules.values() for text in (rule.text, *rule.examples)]
    "".join([*texts, *edition.glossary, *edition.glossary.values()]).encode()
    assert not Comparison(edition, edition).changes
    assert all(change.diff for change in Comparison(SAMPLE, edition).changes)


fuzz(target, (rules_text().encode(encoding) for encoding in ("utf-8", "utf-16", "cp1252")))
