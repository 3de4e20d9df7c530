import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.boards import files
from quiz.boards.explanation import VERDICTS, grounds
from quiz.common.commands import FizzleCommand, wrapped
from quiz.reference.cards import card_source
from records.auditing import FAULTS, Finding, audit, describe
from records.errors import RecordError
from records.reading import read
from records.replaying import replay

_STANDINGS = {True: "ok", False: "FAULT", None: "unsure"}
_INDENT = 20


class Command(FizzleCommand):
    help = "Rule on every target choice and resolution in a record."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=files.HELP)
        parser.add_argument("--json", action="store_true", dest="for_programs", help="print JSON")

    def handle(self, *args: Any, file: str, for_programs: bool, **options: Any) -> str:
        cards = card_source()
        try:
            games = read(files.text_of(file)).games
            findings = (
                (number, finding)
                for number, game in enumerate(games, 1)
                for finding in audit(game, replay(game, cards), cards)
            )
            if for_programs:
                rulings = [finding.as_json() | {"game": number} for number, finding in findings]
                return json.dumps({"rulings": rulings}, indent=2)
            return "\n".join(_for_people(findings, several=len(games) > 1))
        except RecordError as error:
            raise CommandError(error) from error


def _for_people(findings: Iterator[tuple[int, Finding]], several: bool) -> Iterator[str]:
    tally: Counter[bool | None] = Counter()
    game = 0
    for number, finding in findings:
        if not finding.is_about_targets:
            continue
        if several and number != game:
            yield f"Game {(game := number)}"
        tally[finding.agrees] += 1
        label = f"  line {finding.moment.line:<6}{_STANDINGS[finding.agrees]:<7}"
        yield wrapped(label + describe(finding.moment), hang=_INDENT)
        if not finding.agrees:
            yield from (wrapped(" " * _INDENT + each, hang=_INDENT) for each in _why(finding))
    yield (f"Targeting moments: {tally.total()}. Faults: {tally[False]}. Unsure: {tally[None]}.")


def _why(finding: Finding) -> Iterator[str]:
    verdict = FAULTS[finding.fault] if finding.fault else VERDICTS[finding.ruling.verdict]
    yield f"{verdict}. {finding.caution}".strip()
    yield from (f"{each.rule}: {' '.join(each.sentences)}" for each in grounds(finding.ruling))
