"""What a track's files hold. docs/questions.md describes each field for authors."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.asks.registry import ASKS
from rules.reasons import Reason
from rules.ruling import Verdict

MOST_RECORD = 100_000  # characters
MOST_OPTIONS = 20
EACH = "each"  # as a request's object: all that its ask is about, one at a time
_FIRST_ASKS = ("options", "targeted", "choice", "ward", "change", "resolution", "attachment")

Slug = Annotated[str, Meta(pattern=r"\A[a-z0-9]+(-[a-z0-9]+)*\Z", max_length=80)]
Name = Annotated[str, Meta(pattern=r"\A[^\x00\n]*[^\x00\s][^\x00\n]*\Z", max_length=200)]
Prose = Annotated[str, Meta(pattern=r"\A[^\x00]+\Z", max_length=2_000)]
Lines = Annotated[str, Meta(pattern=r"\A[^\x00]+\Z", max_length=MOST_RECORD)]
RuleNumber = Annotated[str, Meta(pattern=r"\A[1-9][0-9]{2}\.[1-9][0-9]{0,2}[a-z]{0,2}\Z")]
_POLICY = r"(?:IPG|MTR|JAR)(?: (?:[0-9]{1,2}(?:\.[0-9]{1,2}){0,2}|Appendix [A-Z]))?"
Policy = Annotated[str, Meta(pattern=rf"\A{_POLICY}\Z")]
Claimed: TypeAlias = int | Name | tuple[Name, ...]
Given: TypeAlias = bool | int | Name | list[bool | int | Prose | list[Name] | dict[Name, int]]

LEVELS = {1: "Basic", 2: "Intermediate", 3: "Advanced"}


class Form(StrEnum):
    PICK = "pick"  # tap things on the board
    VERDICT = "verdict"  # one verdict, with its reason
    SELECT = "select"  # all that apply
    NUMBER = "number"
    SIZE = "size"
    COST = "cost"
    ORDER = "order"
    DIVISION = "division"

    @property
    def has_choices(self) -> bool:
        """Whether candidates are shown its options."""
        return self in (Form.VERDICT, Form.SELECT)

    @property
    def is_typed(self) -> bool:
        """Whether candidates make up a value. A ruling's kind of value then has the same name."""
        return not self.has_choices and self is not Form.PICK

    @property
    def has_one_answer(self) -> bool:
        return self not in (Form.PICK, Form.SELECT)

    @property
    def needs_board(self) -> bool:
        return self in (Form.PICK, Form.ORDER, Form.DIVISION)

    def option_fields(self, *, checked: bool) -> tuple[str, ...]:
        if self.has_choices:
            return ("text", "claims") if checked else ("text",)
        return ("value",) if self.is_typed else ("target",)


# Defaults are left out when stored, so a new optional field makes no new versions.
class Table(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Request(Table, frozen=True):
    label: Name
    ask: Name
    object: Name = ""
    then: Lines | None = None  # what might happen next; it isn't on the board
    face: Name | None = None
    how: Name | None = None
    to: tuple[Name, ...] | None = None
    amounts: tuple[Annotated[int, Meta(ge=0, lt=10**9)], ...] | None = None
    value: Name | None = None  # of its ruling: the one that is typed or tapped
    given: dict[Name, Given] | None = None  # its ask's other fields, which a file has beside these

    @classmethod
    def gathered(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        """A request as a file or the engine has it, with its ask's other fields under `given`."""
        ask = ASKS.get(str(table.get("ask")))
        names = {each.name for each in ask.fields} - {*cls.__struct_fields__} if ask else set()
        given = {name: value for name, value in table.items() if name in names}
        rest = {name: value for name, value in table.items() if name not in names}
        return rest | {"given": given} if given else rest

    @property
    def is_hypothetical(self) -> bool:
        return self.then is not None or self.to is not None

    def record_after(self, record: str) -> str:
        return f"{record.rstrip()}\n{self.then}" if self.then else record

    def about(self, record: str) -> dict[str, Any]:
        """The request as the engine takes it."""
        words = {"object": self.object, "face": self.face, "how": self.how}
        lists = {"to": self.to, "amounts": self.amounts}
        return (
            {"record": self.record_after(record), "ask": self.ask}
            | {name: value for name, value in words.items() if value}
            | {name: list(value) for name, value in lists.items() if value is not None}
            | (self.given or {})
        )


class Claim(Table, frozen=True):
    request: Slug
    verdict: Verdict | None = None
    reason: Reason | None = None
    denies: Reason | None = None
    illegal: tuple[Name, ...] | None = None
    equals: dict[Name, Claimed] | None = None
    has: dict[Name, Claimed] | None = None
    lacks: dict[Name, Claimed] | None = None

    @property
    def comparisons(self) -> list[tuple[str, str, Claimed]]:
        """Each as how it compares, the name of the ruling's value, and with what."""
        tables = {"equals": self.equals, "has": self.has, "lacks": self.lacks}
        return [(how, *each) for how, table in tables.items() for each in (table or {}).items()]


class Option(Table, frozen=True):
    right: bool  # the author's view: a cross-check, unless the question has an `override`
    why: Annotated[str, Meta(pattern=r"\A[^\x00]*\Z", max_length=2_000)] = ""
    text: Prose | None = None
    claims: Annotated[tuple[Claim, ...], Meta(max_length=8)] = ()
    target: Name | None = None
    misconception: Slug | None = None  # behind choosing it if wrong, or passing it over if right
    value: Name | None = None  # what might be typed


class QuestionContent(Table, frozen=True, kw_only=True):
    format: Literal[1, 2]
    title: Name
    topic: Name
    level: Literal[1, 2, 3]
    form: Form
    rules: Annotated[tuple[RuleNumber, ...], Meta(max_length=20)] = ()
    prompt: Prose
    lesson: Prose
    record: Annotated[str, Meta(pattern=r"\A[^\x00]*\Z", max_length=MOST_RECORD)] = ""
    requests: Annotated[dict[Slug, Request], Meta(max_length=12)] = {}
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=MOST_OPTIONS)]
    viewpoint: Name | None = None
    override: Prose | None = None  # why the author's key stands where the engine's doesn't agree
    tap: Claim | None = None  # what is true of each object that is to be tapped
    checked: bool = True  # if not, the engine is asked nothing, and `right` is the key
    policy: Annotated[tuple[Policy, ...], Meta(max_length=20)] = ()

    def versioned(self) -> Self:
        """With the lowest format that can say it, which the most releases can read."""
        claims = (claim for option in self.options for claim in option.claims)
        is_new = any(each.value or each.ask not in _FIRST_ASKS for each in self.requests.values())
        is_new |= any(each.comparisons or not each.verdict for each in claims)
        is_new |= bool(self.policy) or not self.checked
        return replace(self, format=2 if is_new or self.tap or self.form.is_typed else 1)

    def request(self, name: str) -> Request:
        """That of a ruling. One about each object has a ruling "NAME #ID" for each."""
        name, _, id_ = name.partition(" ")
        request = self.requests[name]
        if not id_:
            return request
        then = request.then and request.then.replace(f"#{EACH}", id_)
        return replace(request, object=id_, then=then)

    @property
    def picks_targets(self) -> bool:
        named = self.tap or any(each.value for each in self.requests.values())
        return self.form is Form.PICK and self.checked and not named

    @property
    def citations(self) -> tuple[str, ...]:
        return (*self.rules, *self.policy)

    @property
    def expected(self) -> list[str]:
        """The answer according to the author."""
        return [value for value, option in self.by_value.items() if option.right]

    @property
    def by_value(self) -> dict[str, Option]:
        """Each option under what an answer stores for it: its target, value or place."""
        return {
            option.target or option.value or str(index): option
            for index, option in enumerate(self.options)
        }

    def misconceptions_behind(self, values: Collection[str]) -> set[str]:
        """Those that misjudging these options would show."""
        options = (option for value, option in self.by_value.items() if value in values)
        return {option.misconception for option in options if option.misconception}

    def takes_answers_to(self, earlier: "QuestionContent") -> bool:
        """Whether an answer to that version can fairly be marked by this one's key.

        The game has to be the same, and each option either worded the same or claiming the same.
        """
        if (self.form, self.record, self.tap) != (earlier.form, earlier.record, earlier.tap):
            return False
        if self._asked() != earlier._asked():
            return False
        if not self.checked and self.prompt != earlier.prompt:  # nothing else says what is asked
            return False
        if not self.form.has_choices:
            return True
        if len(self.options) != len(earlier.options):
            return False
        texts = {option.text for option in earlier.options}
        return all(
            new.text == old.text
            or (self.checked and new.claims == old.claims and new.text not in texts)
            for new, old in zip(self.options, earlier.options, strict=True)
        )

    def _asked(self) -> dict[str, tuple[dict[str, Any], str | None]]:
        return {name: (each.about(""), each.value) for name, each in self.requests.items()}


class Varied(Table, frozen=True):
    """In a set: that question's concept, with other cards for each candidate."""

    vary: Slug


class TrackContent(Table, frozen=True):
    format: Literal[1]
    title: Name
    summary: Prose
    questions: tuple[Slug | Varied, ...]
    misconceptions: dict[Slug, Name]
    number: int | None = None  # a track's place among the tracks; a set has none
