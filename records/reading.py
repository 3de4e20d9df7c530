"""Text to a `Record`, forgiving what editors and word processors do to a file."""

import re
import unicodedata

from records import limits
from records.errors import LineError, Problem, RecordError, too_many
from records.parsing import Parsed, parse
from records.statements import Game, Line, Marker, Record
from records.tokens import STRING, TIME, check_player, unquote

VERSION = "0.3.0"
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
PLAYER_TAG = re.compile(r"Player[0-9]+")

_TIMED = re.compile(rf"({TIME}|[-–—])\s+")
_TAG = re.compile(rf"\[\s*([A-Z][A-Za-z0-9_]*)\s*({STRING})\s*\]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CURLY = re.compile("[“”„]")
_TYPOGRAPHY = str.maketrans(
    {"‘": "'", "’": "'", "…": "...", "→": "->", "\xa0": " ", "\u202f": " "}
    | dict.fromkeys("\ufeff\u200b", "")
)


def decode(data: bytes) -> str:
    """A saved file's text, in whichever encoding an editor gave it."""
    from charset_normalizer import from_bytes  # slow to import, and needed only for files

    if len(data) > limits.BYTES:
        raise _too_long("bytes", limits.BYTES)
    encodings = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
    match = from_bytes(data, cp_isolation=encodings, threshold=0.5).best()
    if match is None:
        raise RecordError([Problem(None, "Expected a text file.", "Save the record as UTF-8.")])
    return str(match)


def read(text: str) -> Record:
    """Read whole games or an excerpt. Raises one `RecordError` for all the lines at fault."""
    if len(text) > limits.CHARACTERS:
        raise _too_long("characters", limits.CHARACTERS)
    rows = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    if len(rows) > limits.LINES:
        raise _too_long("lines", limits.LINES)
    reader = _Reader()
    for number, row in enumerate(rows, start=1):
        try:
            reader.add(number, row)
        except LineError as error:
            reader.problems.append(error.at(number))
            if len(reader.problems) >= limits.PROBLEMS:
                stop = Problem(None, f"Reading stopped at line {number}.", "Fix these first.")
                raise RecordError([*reader.problems, stop]) from None
    reader.end_game(None)
    if reader.problems:
        raise RecordError(sorted(reader.problems, key=lambda problem: problem.line or 0))
    if not reader.games:
        example = 'Start with a line like `new card #1 "Shock" owner "Ann" in hand`.'
        raise RecordError([Problem(None, "The record is empty.", example)])
    return Record(tuple(reader.games))


def _too_long(things: str, limit: int) -> RecordError:
    message = f"The record has more than {limit:,} {things}."
    return RecordError([Problem(None, message, "Use one game, or an excerpt.")])


def _parse(text: str) -> Parsed:
    if text.isascii() or not _CURLY.search(text):
        return parse(text)
    try:
        return parse(_CURLY.sub('"', text))
    except LineError:
        if '"' not in text:
            raise
        return parse(_CURLY.sub(r'\\"', text))  # they are inside a straight pair


class _Reader:
    def __init__(self) -> None:
        self.games: list[Game] = []
        self.problems: list[Problem] = []
        self.tags: dict[str, str] = {}
        self.lines: list[Line] = []
        self.first_line = 1
        self.brackets: list[int] = []  # the lines of those still open

    def add(self, number: int, row: str) -> None:
        if len(row) > limits.LINE_LENGTH:
            raise too_many("characters on a line", limits.LINE_LENGTH)
        text = row if row.isascii() else unicodedata.normalize("NFC", row).translate(_TYPOGRAPHY)
        text = text.strip()
        if not text or text.startswith(("%", "```")):
            return
        if not text.isprintable():
            text = text.replace("\t", " ")
            if odd := _UNPRINTABLE.search(text):
                raise LineError(
                    f"Expected text, but found the character U+{ord(odd[0]):04X}.",
                    "Save the record as plain text in UTF-8.",
                )
        if text[0] == "[":
            self.add_tag(number, text)
        elif text in RESULTS:
            self.end_game(text)
        else:
            time = None
            if timed := _TIMED.match(text):
                time, text = timed[1] if len(timed[1]) > 1 else None, text[timed.end() :]
            if text[0] != ";":
                self.add_line(number, row.rstrip(), time, _parse(text))

    def add_tag(self, number: int, text: str) -> None:
        if self.lines:
            self.end_game(None)
        if not self.tags:
            self.first_line = number
        tag = _TAG.fullmatch(_CURLY.sub('"', text)) or _TAG.fullmatch(_CURLY.sub(r'\\"', text))
        if not tag:
            raise LineError("Expected a tag's name and value.", 'A tag looks like `[Game "1"]`.')
        name, value = tag[1], unquote(tag[2])
        if name in self.tags:
            raise LineError(f"Expected only one `{name}` tag in a game.", "Remove one of them.")
        if name == "Mtgr" and value != VERSION:
            raise LineError(
                f'Expected format version {VERSION}, but found "{value}".',
                f"Export the game as {VERSION}.",
            )
        if PLAYER_TAG.fullmatch(name):
            others = [other for key, other in self.tags.items() if PLAYER_TAG.fullmatch(key)]
            if check_player(value) in others:
                raise LineError("Expected the players' names to differ.", "Rename one of them.")
            if len(others) >= limits.PLAYERS:
                raise too_many("players", limits.PLAYERS)
        self.tags[name] = value

    def add_line(self, number: int, row: str, time: str | None, parsed: Parsed) -> None:
        if not self.lines and not self.tags:
            self.first_line = number
        word = parsed.statement.word if type(parsed.statement) is Marker else None
        if word == "(":
            self.brackets.append(number)
            if len(self.brackets) > limits.VARIATION_DEPTH:
                raise too_many("variations inside one another", limits.VARIATION_DEPTH)
        depth = len(self.brackets)
        if word == ")":
            if not self.brackets:
                raise LineError("Expected a `(` before this `)`.", "Remove it, or add the `(`.")
            self.brackets.pop()
        if not depth and "#h" in row and re.search(r"#h\d", _unquoted(row)):
            raise LineError("Expected ids like #h1 only in a variation.", "Use an id such as #1.")
        self.lines.append(Line(number, row, None if depth else time, depth, *parsed))

    def end_game(self, result: str | None) -> None:
        if self.brackets:
            message = "Expected a `)` to close this variation."
            self.problems.append(Problem(self.brackets[0], message, "Add it on a line of its own."))
        if self.tags or self.lines:
            self.games.append(Game(self.tags, tuple(self.lines), result, self.first_line))
        self.tags, self.lines, self.brackets = {}, [], []


def _unquoted(row: str) -> str:
    return re.sub(rf"{STRING}|\{{[^}}]*\}}|;.*", "", _CURLY.sub('"', row))
