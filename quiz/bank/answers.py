"""The forms of an answer: how each is asked for, read, compared and put into words.

Whatever its form, an answer is stored as a list of values, and is right if they are the key's.
A typed answer is one value, in the one spelling that `read` gives it.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import NamedTuple

from quiz.bank.content import Form, QuestionContent
from rules.ruling import Fact

LONGEST = 200  # characters of a typed answer
BETWEEN = ", "  # the objects of an order, and the shares of a division

_NUMBER = r"[+-]?[0-9]{1,9}"
_SYMBOL = r"[WUBRGC2](?:/[WUBRGP]){1,2}|[0-9]{1,9}+|[WUBRGCSX]"
_SHARE = r"(\S.*?)\s*:\s*([0-9]{1,9})\s*(?:,\s*|\Z)"
_MANA_ORDER = "XSC2WUBRG"
_HYBRIDS = ("W/U", "U/B", "B/R", "R/G", "G/W", "W/B", "U/R", "B/G", "R/W", "G/U")
_LOOKALIKES = str.maketrans("\u2212\u2013\u2014\u2044\\\u00d7", "---//x")


class UnreadableError(ValueError):
    """The message says how to write it."""


class Wording(NamedTuple):
    offered: str  # to an author
    on_screen: str
    on_paper: str
    missing: str


_CHOOSE = "Choose an answer first."
_TYPE = "Type an answer first."
_TAP = "Tap at least one card or player first."
_WORDINGS = {
    Form.PICK: Wording(
        "Tap every right choice on the board",
        "Tap every one on the board.",
        "Circle every one on the board.",
        _TAP,
    ),
    Form.VERDICT: Wording(
        "Choose one ruling, with its reason",
        "Choose the right ruling, with the right reason.",
        "Circle the right ruling, with the right reason.",
        _CHOOSE,
    ),
    Form.SELECT: Wording(
        "Select all that apply",
        "Select all that apply.",
        "Circle all that apply.",
        "Select at least one answer first.",
    ),
    Form.NUMBER: Wording("Type a number", "Type the number.", "Write the number:", _TYPE),
    Form.SIZE: Wording(
        "Type its size", "Type it as power/toughness.", "Write it as power/toughness:", _TYPE
    ),
    Form.COST: Wording(
        "Type a cost",
        "Type the cost in digits and letters: W, U, B, R, G, C.",
        "Write the cost:",
        _TYPE,
    ),
    Form.ORDER: Wording(
        "Put them in order",
        "Put them in order, the earliest first.",
        "Write their letters in order, the earliest first:",
        "Put them in order first.",
    ),
    Form.DIVISION: Wording(
        "Divide an amount",
        "Type how much each one gets.",
        "Write how much each letter gets:",
        "Give at least one of them a share first.",
    ),
}
_TARGETS = Wording(
    "Tap every legal target on the board",
    "Tap every legal choice on the board, whether it is a card or a player.",
    "Circle every legal choice on the board, whether it is a card or a player.",
    _TAP,
)
_ANY_CHOICE = Wording("Choose one answer", "Choose one answer.", "Circle one answer.", _CHOOSE)


def wording(form: Form, *, of_targets: bool = False, checked: bool = True) -> Wording:
    if not checked:
        return _ANY_CHOICE if form is Form.VERDICT else _WORDINGS[form]
    return _TARGETS if form is Form.PICK and of_targets else _WORDINGS[form]


def read(form: Form, typed: str) -> str:
    """The value that is stored for it. Raises `UnreadableError`."""
    if len(typed) > LONGEST:
        raise UnreadableError(f"An answer has at most {LONGEST} characters.")
    reader, how = _READERS[form]
    if form is not Form.DIVISION:  # which has players' names in it
        typed = unicodedata.normalize("NFKC", typed).translate(_LOOKALIKES).upper()
    value = reader(typed.strip())
    if value is None:
        raise UnreadableError(how)
    return value


def of_fact(form: Form, fact: Fact) -> str:
    """The value that is stored for what the engine found."""
    if not isinstance(fact, tuple):
        return read(form, str(fact) or "0")
    joined = BETWEEN.join(fact)
    return divided(shares(joined)) if form is Form.DIVISION else joined


def shares(division: str) -> dict[str, int]:
    return {whose: int(share) for whose, share in re.findall(_SHARE, division)}


def named_in(form: Form, value: str) -> list[str]:
    """The objects and players of a stored value."""
    if form is Form.DIVISION:
        return list(shares(value))
    return value.split(BETWEEN) if form is Form.ORDER else [value] * form.needs_board


def divided(amounts: Mapping[str, int]) -> str:
    return BETWEEN.join(f"{whose}: {share}" for whose, share in sorted(amounts.items()) if share)


def in_words(content: QuestionContent, value: str, names: Mapping[str, str]) -> str:
    """A stored value as a candidate reads it, given the names of what is on the board."""
    if content.form is Form.ORDER:
        return ", then ".join(told_apart(each, names) for each in value.split(BETWEEN))
    if content.form is Form.DIVISION:
        return ", ".join(f"{n} to {told_apart(each, names)}" for each, n in shares(value).items())
    if content.form.has_choices:
        return content.by_value[value].text or ""
    return names.get(value, value) if content.form is Form.PICK else value


def in_full(content: QuestionContent, value: str, names: Mapping[str, str]) -> str:
    """For a reader with no board, on which to see which card was tapped."""
    words = in_words(content, value, names)
    return f"{words} ({value})" if content.form is Form.PICK and words != value else words


def told_apart(id_: str, names: Mapping[str, str]) -> str:
    name = names.get(id_, id_)
    return f"{name} ({id_})" if list(names.values()).count(name) > 1 else name


def _number(text: str) -> str | None:
    return str(int(text)) if re.fullmatch(_NUMBER, text) else None


def _size(text: str) -> str | None:
    found = re.fullmatch(rf"({_NUMBER})(?:\s*[/X,]\s*|\s+)({_NUMBER})", text)
    return f"{int(found[1])}/{int(found[2])}" if found else None


def _cost(text: str) -> str | None:
    text = re.sub(r"[{}()\s,+]+", " ", re.sub(r"\s*/\s*", "/", text))
    symbols = re.findall(_SYMBOL, text)
    if not symbols or "".join(symbols) != text.replace(" ", ""):
        return None
    generic = sum(int(each) for each in symbols if each.isdigit())
    rest = sorted(
        (_as_printed(each) for each in symbols if not each.isdigit()),
        key=lambda each: (_MANA_ORDER.index(each[0]), each),
    )
    if generic or not rest:
        rest.insert(rest.count("X"), str(generic))
    return "".join(f"{{{each}}}" for each in rest)


def _as_printed(symbol: str) -> str:
    turned = symbol[2::-1]
    return turned + symbol[3:] if turned in _HYBRIDS else symbol


def _order(text: str) -> str | None:
    ids = text.replace(",", " ").split()
    sound = len(set(ids)) == len(ids) > 1 and all(re.fullmatch("#[0-9]+", each) for each in ids)
    return BETWEEN.join(ids) if sound else None


def _division(text: str) -> str | None:
    is_whole = not re.sub(_SHARE, "", text) and len(shares(text)) == len(re.findall(_SHARE, text))
    return (divided(shares(text)) or None) if is_whole else None


_READERS: Mapping[Form, tuple[Callable[[str], str | None], str]] = {
    Form.NUMBER: (_number, "Write a whole number in digits, such as 12."),
    Form.SIZE: (_size, "Write two numbers with a slash between them, such as 10/12."),
    Form.COST: (_cost, "Write a mana cost, such as 9WU or {9}{W}{U}."),
    Form.ORDER: (_order, "Write two or more ids, each once, such as #3, #2."),
    Form.DIVISION: (_division, "Write each id or player with its share, such as #5: 2, Nico: 3."),
}
