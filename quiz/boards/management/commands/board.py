import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.boards import files
from quiz.boards.summary import as_json, as_text
from quiz.common.commands import FizzleCommand
from quiz.reference.cards import card_source
from records.errors import RecordError
from records.reading import read
from records.replaying import Replay, replay
from records.statements import Game, Record
from rules.cards import CardSource
from rules.missing import advice

_NOTICES = 10  # of each sort


class Command(FizzleCommand):
    help = "Print the position after a line of a record."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help=files.HELP)
        add("--game", type=int, metavar="N", help="default: the one with that line, or the first")
        add("--line", type=int, metavar="N", help="a line of the file; default: the game's end")
        add("--json", action="store_true", dest="for_programs", help="print JSON")

    def handle(
        self, *args: Any, file: str, game: int | None, line: int | None, **options: Any
    ) -> str:
        cards = card_source()
        try:
            text = files.text_of(file)
            length = len(text.splitlines())
            if line is not None and not 1 <= line <= length:
                raise CommandError(f"There is no line {line}: the file has {length}.")
            replayed = _replay(_game(read(text), game, line), line, cards)
        except RecordError as error:
            raise CommandError(error) from error
        self._give_notices(replayed, cards)
        position = replayed.end if line is None else replayed.at(line)
        if options["for_programs"]:
            return json.dumps(as_json(position), indent=2, ensure_ascii=False)
        return "\n".join(as_text(position))

    def _give_notices(self, replayed: Replay, cards: CardSource) -> None:
        notices = [str(mismatch) for mismatch in replayed.mismatches[:_NOTICES]]
        said: set[str] = set()
        for name, line in replayed.missing[:_NOTICES]:
            hint = advice(name, cards)
            hint = "" if hint in said else hint
            said.add(hint)
            notices.append(f'Line {line}: "{name}" isn\'t in the card data. {hint}'.strip())
        if more := len(replayed.mismatches) + len(replayed.missing) - len(notices):
            notices.append(f"And {more} more like these.")
        for notice in notices:
            self.stderr.write(f"Note: {notice}", style_func=str)


def _game(record: Record, number: int | None, line: int | None) -> Game:
    games = record.games
    if number is not None and not 1 <= number <= len(games):
        raise CommandError(f"There is no game {number}: the file has {len(games)}.")
    if line is None:
        return games[(number or 1) - 1]
    holder = max((n for n, game in enumerate(games, 1) if game.first_line <= line), default=1)
    if number not in (None, holder):
        raise CommandError(f"Line {line} of the file is in game {holder}, not game {number}.")
    return games[holder - 1]


def _replay(game: Game, line: int | None, cards: CardSource) -> Replay:
    try:
        return replay(game, cards)
    except RecordError as error:
        faulty = error.problems[0].line
        if error.prefix and line and faulty and line < faulty:
            return error.prefix  # the fault comes after what was asked for
        raise
