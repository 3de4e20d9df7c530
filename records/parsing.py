"""One line's text, after its time, as a statement with its cause and notes."""

import re
from typing import NamedTuple

from records.errors import LineError, did_you_mean
from records.forms import By, find
from records.statements import Cause, Extension, Notes, Obj, Statement
from records.tokens import ID, STRING, SYMBOLS, Tokens
from rules.caching import bounded

RULES = (
    *("opening-hand", "mulligan", "untap", "draw", "declare-attackers", "combat-damage"),
    *("cleanup", "sba", "empty-pool", "resolve", "fizzle", "no-choice", "intervening-if"),
    *("lore", "replacement-order", "duration", "delayed-trigger", "day-night"),
)
_NAMED_CAUSES = {
    "?": Cause("unknown"),
    **{f"rule:{name}": Cause("rule", name) for name in RULES},
    **{f"source:{name}": Cause("source", name) for name in ("clock", "disconnect")},
}
_EXTENSION = re.compile(r"[A-Z]+_[A-Za-z0-9_]+")
_EXTENSION_WORD = re.compile(rf"{STRING}|[0-9]+|[a-z-]+")
_CODE = re.compile(r"\$(?:25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])")
_NO_NOTES = Notes()
_EXAMPLE = "Such a line looks like `{}`."


class Parsed(NamedTuple):
    """The fields of a `Line` that depend only on its text."""

    statement: Statement
    cause: Cause | None
    notes: Notes
    objects: tuple[Obj, ...]
    players: tuple[str, ...]


@bounded(4096, size=1_000_000)  # requests about one board repeat nearly every line
def parse(text: str) -> Parsed:
    t = Tokens(text)
    if _EXTENSION.fullmatch(t.next):
        return _extension(t)
    try:
        form = find(t)
    except LineError as error:
        error.suggestion = error.suggestion or (
            'A line looks like `#1 "Shock" cast from hand`; start it with `%` to have it ignored.'
        )
        raise
    try:
        statement = form.finish()
        cause = _cause(t) if t.has("by") else None
        notes = _notes(t)
        _check_cause(cause, form.by)
    except LineError as error:
        error.suggestion = error.suggestion or _EXAMPLE.format(form.example)
        raise
    return Parsed(statement, cause, notes, tuple(t.objects), tuple(t.players))


def _extension(t: Tokens) -> Parsed:
    name, words = t.take(), []
    while _EXTENSION_WORD.fullmatch(t.next):
        words.append(t.take())
    try:
        return Parsed(Extension(name, tuple(words)), None, _notes(t), (), ())
    except LineError as error:
        error.suggestion = "An extension takes only quoted text, numbers and lower-case words."
        raise


def _cause(t: Tokens) -> Cause:
    if t.next in _NAMED_CAUSES:
        cause = _NAMED_CAUSES[t.take()]
    elif t.at_string():
        cause = Cause("player", t.player())
    elif ID.fullmatch(id_ := t.next.removeprefix("cost:")):
        cause = Cause("object" if t.take() == id_ else "cost", id_)
    else:
        raise t.fail("a cause such as #3, cost:#3, rule:resolve or `?`", _NAMED_CAUSES)
    replacements = []
    while t.has("replacement"):
        replacements.append(t.id())
    return cause._replace(replacements=tuple(replacements)) if replacements else cause


def _check_cause(cause: Cause | None, by: By) -> None:
    if cause is None:
        if by is By.REQUIRED:
            raise LineError("Expected `by` and a cause.", "Add `by ?` if the cause isn't known.")
    elif by is By.NEVER:
        raise LineError("Expected no cause on this kind of line.", "Leave out `by` and the cause.")
    elif by is By.AN_OBJECT and cause.kind != "object":
        raise LineError("Expected an id such as #3 after `by`.", "Or leave the cause out.")
    elif by is By.A_PLAYER and cause.kind != "player":
        raise LineError("Expected the player who chooses after `by`.", "Or leave the cause out.")


def _notes(t: Tokens) -> Notes:
    if not t.next:
        return _NO_NOTES
    codes = []
    while t.next[:1] == "$":
        codes.append(int(t.matching(_CODE, "a code from $0 to $255")[1:]))
    braced = t.next[:1] == "{" and t.next[-1] == "}" and not SYMBOLS.fullmatch(t.next)
    comment = t.take()[1:-1] if braced else None
    remark = t.take()[1:].strip() if t.next[:1] == ";" else None
    if t.next:
        error = t.fail("the end of the line")
        optional = ("by", "tapped", "attacking", "types", "face", "fused", "amount", "prevented")
        error.suggestion = did_you_mean(t.next, (word for word in optional if word != t.next))
        raise error
    return Notes(tuple(codes), comment, remark)
