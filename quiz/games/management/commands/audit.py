import json
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.boards import files
from quiz.boards.explanation import VERDICTS, grounds
from quiz.common.commands import FizzleCommand, wrapped
from quiz.reference.cards import card_source
from records.auditing import FAULTS, Finding, audit, describe
from records.auditing_play import Check, audit_play
from records.errors import RecordError
from records.reading import read
from records.replaying import replay
from rules.ruling import Ruling

_STANDINGS = {True: "ok", False: "FAULT", None: "unsure"}
_INDENT = 20

Audits = tuple[Iterator[Finding], Iterator[Check]]  # of one game


class Command(FizzleCommand):
    help = "Check a record against the rules."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=files.HELP)
        parser.add_argument("--json", action="store_true", dest="for_programs", help="print JSON")

    def handle(self, *args: Any, file: str, for_programs: bool, **options: Any) -> str:
        cards = card_source()
        try:
            games = [(each, replay(each, cards)) for each in read(files.text_of(file)).games]
        except RecordError as error:
            raise CommandError(error) from error
        audits = [(audit(*each, cards), audit_play(*each, cards)) for each in games]
        return _for_programs(audits) if for_programs else "\n".join(_for_people(audits))


def _for_programs(audits: list[Audits]) -> str:
    rulings, tally = [], Counter[bool | None]()
    for number, (findings, checks) in enumerate(audits, 1):
        found = [
            *(each.as_json() for each in findings),
            *(c.as_json() for c in _faults(checks, tally)),
        ]
        rulings += [each | {"game": number} for each in sorted(found, key=itemgetter("line"))]
    counts = {"sound": tally[True], "faults": tally[False], "unsure": tally[None]}
    return json.dumps({"rulings": rulings, "other_checks": counts}, indent=2)


def _faults(checks: Iterator[Check], tally: Counter[bool | None]) -> Iterator[Check]:
    for each in checks:
        tally[each.agrees] += 1
        if each.fault:
            yield each


def _for_people(audits: list[Audits]) -> Iterator[str]:
    targeting, others = Counter[bool | None](), Counter[bool | None]()
    for number, (findings, checks) in enumerate(audits, 1):
        entries = []
        for each in filter(attrgetter("is_about_targets"), findings):
            targeting[each.agrees] += 1
            verdict = FAULTS[each.fault] if each.fault else VERDICTS[each.ruling.verdict]
            why = [] if each.agrees else _why(f"{verdict}. {each.caution}".strip(), each.ruling)
            entries.append((each.moment.line, each.agrees, describe(each.moment), why))
        for check in _faults(checks, others):
            assert check.fault and check.ruling
            why = _why(f"{FAULTS[check.fault]}.", check.ruling)
            entries.append((check.line, False, check.text, why))
        if entries and len(audits) > 1:
            yield f"Game {number}"
        for line, agrees, text, why in sorted(entries, key=itemgetter(0)):
            yield wrapped(f"  line {line:<6}{_STANDINGS[agrees]:<7}{text}", hang=_INDENT)
            yield from (wrapped(" " * _INDENT + each, hang=_INDENT) for each in why)
    for name, tally in (("Other checks", others), ("Targeting moments", targeting)):
        yield f"{name}: {tally.total()}. Faults: {tally[False]}. Unsure: {tally[None]}."


def _why(verdict: str, ruling: Ruling) -> list[str]:
    return [verdict, *(f"{each.rule}: {' '.join(each.sentences)}" for each in grounds(ruling))]
