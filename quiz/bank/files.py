"""Reading a track's folder: track.toml, and a file for each question under questions/."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from quiz.bank import answers
from quiz.bank.content import (
    EACH,
    LEVELS,
    Claim,
    Form,
    Option,
    QuestionContent,
    Request,
    TrackContent,
)
from quiz.common.tracks import INDEX
from records.requests import ASKS
from rules.ruling import Form as Kind
from rules.ruling import Verdict

BUILT_IN = Path(__file__).parent.parent / "tracks"
FORMATS = (1, 2)
MOST_BYTES = 500_000  # of one file

# The TOML reader's time and memory grow with the square of a key's parts.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")

_CHOICES: dict[str, Iterable[object]] = {
    "form": Form,
    "level": LEVELS,
    "verdict": [each for each in Verdict if each is not Verdict.UNKNOWN],
}

_Content = TypeVar("_Content")


class BankFileError(ValueError):
    """The message names the file and, where there is one, the field."""

    def __init__(self, file: str, field: str, problem: str) -> None:
        super().__init__(": ".join(filter(None, (file, field, problem))))


class TrackFolder(NamedTuple):
    slug: str
    track: TrackContent
    questions: dict[str, QuestionContent]  # by slug, in the track's order


def read_track(folder: Path) -> TrackFolder:
    index = folder / INDEX
    track = read_index(_bytes(index), str(index))
    slugs = [each for each in track.questions if isinstance(each, str)]
    if len(slugs) < len(track.questions):
        raise BankFileError(str(index), "questions", "Only a set can `vary` a question.")
    if repeated := _repeated(slugs):
        raise BankFileError(str(index), "questions", f'"{repeated}" is listed twice.')
    paths = {slug: folder / "questions" / f"{slug}.toml" for slug in slugs}
    if stray := sorted(set(folder.glob("questions/*.toml")) - set(paths.values())):
        raise BankFileError(str(index), "questions", f'"{stray[0].stem}" isn\'t listed.')
    questions = {
        slug: read_question(_bytes(path), str(path), track.misconceptions)
        for slug, path in paths.items()
    }
    return TrackFolder(folder.name, track, questions)


def read_index(data: bytes, file: str) -> TrackContent:
    return _convert(_tables(data, file), TrackContent, file)


def read_question(
    data: bytes, file: str, misconceptions: Collection[str], *, in_track: bool = True
) -> QuestionContent:
    """More is asked of a track's question than of one that a mentor writes."""
    question = question_in(_tables(data, file), file, misconceptions)
    for field, problem in _track_problems(question) if in_track else ():
        raise BankFileError(file, field, problem)
    return question


def question_in(
    tables: dict[str, Any], file: str, misconceptions: Collection[str]
) -> QuestionContent:
    if isinstance(requests := tables.get("requests"), dict):
        tables = tables | {"requests": _requests(requests, file)}
    question = _respelled(_convert(tables, QuestionContent, file), file)
    for field, problem in _problems(question, misconceptions):
        raise BankFileError(file, field, problem)
    return question


def _respelled(question: QuestionContent, file: str) -> QuestionContent:
    """With its typed values as an answer stores them."""
    options = list(question.options)
    for index, option in enumerate(options):
        if option.value and question.form.is_typed:
            try:
                options[index] = replace(option, value=answers.read(question.form, option.value))
            except answers.UnreadableError as error:
                raise BankFileError(file, f"options[{index + 1}].value", str(error)) from error
    return replace(question, options=tuple(options))


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BankFileError(str(path), "", f"It can't be read ({error.strerror}).") from error


def _tables(data: bytes, file: str) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise BankFileError(file, "", f"It has more than {MOST_BYTES:,} bytes.")
    try:
        text = unicodedata.normalize("NFC", data.decode("utf-8-sig"))  # as a record is read
        if _LONG_KEY.search(text):
            raise ValueError("A key has too many dots")
        tables = tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise BankFileError(file, "", "It isn't UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        problem = f"It isn't TOML. {error}.{_odd_character(text, str(error))}"
        raise BankFileError(file, "", problem) from error
    if not tables:
        raise BankFileError(file, "", "It is empty.")
    if tables.get("format") not in FORMATS:
        found = ", without quotation marks" if tables.get("format") in ("1", "2") else ""
        problem = f"This Fizzle reads files with `format = 1` or `format = 2`{found}."
        raise BankFileError(file, "format", problem)
    return tables


def _odd_character(text: str, error: str) -> str:
    """A curly quotation mark or a no-break space looks like what TOML wants."""
    if not (place := re.search(r"\(at line (\d+), column (\d+)\)$", error)):
        return ""
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
    if found.isascii() and found.isprintable():
        return ""
    return f" The character there is {unicodedata.name(found, repr(found)).lower()}."


def _requests(tables: dict[str, Any], file: str) -> dict[str, Any]:
    """One at a time, since msgspec doesn't say under which key of a table it found a fault."""
    requests = {}
    for name, table in tables.items():
        requests[name] = Request.gathered(table) if isinstance(table, dict) else table
        ask = _convert(requests[name], Request, file, f"requests.{name}").ask
        if ask not in ASKS:
            problem = f"Invalid enum value {ask!r}. Expected one of {', '.join(ASKS)}."
            raise BankFileError(file, f"requests.{name}.ask", problem)
    return requests


def _convert(value: Any, kind: type[_Content], file: str, within: str = "") -> _Content:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at ")
        path = path.partition("$")[2].rstrip("`")
        field = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", within + path)
        raise BankFileError(file, field.lstrip("."), _plain(problem, field)) from error


def _plain(problem: str, field: str) -> str:
    if "enum value" in problem and (allowed := _CHOICES.get(field.rpartition(".")[2])):
        return f"{problem}. Expected one of {', '.join(map(str, allowed))}."
    if "matching regex" not in problem:
        return f"{problem}."
    if "IPG" in problem:
        return 'Expected a citation such as "IPG 2.5", "MTR 4.2" or "JAR".'
    if "[1-9]" in problem:
        return 'Expected a rule number such as "115.7a".'
    if "a-z0-9" in problem:
        return "Expected a name made of lower-case letters, digits and hyphens."
    return "Expected some text" + (" on one line." if r"\n" in problem else ".")


def _problems(
    question: QuestionContent, misconceptions: Collection[str]
) -> Iterator[tuple[str, str]]:
    """What the fields' types can't say. Whether it is true is for `selfcheck`."""
    yield from _checked_problems(question) if question.checked else _unchecked_problems(question)
    for number, option in enumerate(question.options, 1):
        for field, problem in _option_problems(option, question, misconceptions):
            yield f"options[{number}].{field}", problem
    if question.format < question.versioned().format:
        yield "format", "This question needs `format = 2`."
    said = [each.target or each.value or each.text or "" for each in question.options]
    if repeated := _repeated(said):
        yield "options", f'"{repeated}" is there twice.'
    right = sum(option.right for option in question.options)
    if question.form.has_one_answer and right != 1:
        yield "options", f"A {question.form} question has one right option, not {right}."
    if not right:
        yield "options", "At least one option has to be right."
    if len(question.options) < 2 and (question.checked or question.form.has_choices):
        yield "options", "A question needs at least two options."
    orders = {frozenset(each.split(answers.BETWEEN)) for each in question.by_value}
    if question.form is Form.ORDER and len(orders) > 1:
        yield "options", "Every order has to be of the same objects."
    if question.checked:
        yield from _request_problems(question)


def _checked_problems(question: QuestionContent) -> Iterator[tuple[str, str]]:
    for field in ("rules", "record", "requests"):
        if not getattr(question, field):
            yield field, "A question needs this, unless it has `checked = false`."


def _unchecked_problems(question: QuestionContent) -> Iterator[tuple[str, str]]:
    for field in ("requests", "tap", "override"):
        if getattr(question, field):
            yield field, "A question with `checked = false` can't have this."
    if question.form.needs_board and not question.record:
        yield "record", f"A {question.form} question needs a board."


def _request_problems(question: QuestionContent) -> Iterator[tuple[str, str]]:
    each_one = [each for each in question.requests.values() if each.object == EACH]
    if bool(each_one) != bool(question.tap) or (question.tap and question.form is not Form.PICK):
        yield "tap", f'It goes with form = "pick" and a request with object = "{EACH}".'
    if question.picks_targets:
        if [(each.ask, each.then) for each in question.requests.values()] != [("options", None)]:
            yield "requests", 'A pick question has one request, with ask = "options" and no `then`.'
        return
    if not question.form.has_choices:
        yield from _value_problems(question)
        return
    claimed = {claim.request for option in question.options for claim in option.claims}
    for name in sorted(question.requests.keys() - claimed):
        yield f"requests.{name}", "No option makes a claim about it."


def _option_problems(
    option: Option, question: QuestionContent, misconceptions: Collection[str]
) -> Iterator[tuple[str, str]]:
    wanted = question.form.option_fields(checked=question.checked)
    for field in ("target", "text", "claims", "value"):
        if bool(getattr(option, field)) != (field in wanted):
            verb = "needs" if field in wanted else "can't have"
            yield field, f"An option of a {question.form} question {verb} this."
    for number, claim in enumerate(option.claims, 1):
        for field, problem in _claim_problems(claim, question):
            yield f"claims[{number}].{field}", problem
    if option.misconception and option.misconception not in misconceptions:
        yield "misconception", f'"{option.misconception}" isn\'t among those in {INDEX}.'


def _claim_problems(claim: Claim, question: QuestionContent) -> Iterator[tuple[str, str]]:
    if not (request := question.requests.get(claim.request)):
        yield "request", f"There is no [requests.{claim.request}]."
        return
    if not claim.verdict and not claim.comparisons:
        yield "verdict", "A claim needs this, or `equals`, `has` or `lacks`."
    ask = ASKS[request.ask]
    for how, name, claimed in claim.comparisons:
        if not ask.kind_of(name):
            yield f"{how}.{name}", f"Its ruling has only: {', '.join(ask.values) or 'a verdict'}."
        elif name == "colors" and not (isinstance(claimed, tuple) and {*claimed} <= {*"WUBRG"}):
            yield f"{how}.{name}", 'Expected a list of letters, such as ["W", "U"].'


def _value_problems(question: QuestionContent) -> Iterator[tuple[str, str]]:
    """Of a question that is answered with a value of its one ruling."""
    (name, request), *others = question.requests.items()
    kind = Kind.OBJECTS if question.form is Form.PICK else Kind(question.form.value)
    fitting = [value for value, each in ASKS[request.ask].values.items() if each is kind]
    if others:
        yield "requests", f"A {question.form} question has one request."
    elif question.tap:
        yield from ((f"tap.{at}", text) for at, text in _claim_problems(question.tap, question))
    elif ASKS[request.ask].kind_of(request.value or "") is not kind:
        offered = f"Expected one of {', '.join(fitting)}."
        yield f"requests.{name}.value", offered if fitting else f"Its ruling has no {kind}."


def _track_problems(question: QuestionContent) -> Iterator[tuple[str, str]]:
    if question.override or not question.checked:
        field = "override" if question.override else "checked"
        yield field, "In a track the engine's answer is always the key."
    for number, option in enumerate(question.options, 1):
        if not option.why:
            yield f"options[{number}].why", "An option has to be explained."
        if not option.right and not option.misconception:
            yield f"options[{number}].misconception", "A wrong option has to name one."


def _repeated(values: Collection[str]) -> str | None:
    return next((value for value, count in Counter(values).items() if count > 1), None)
