"""One line as tokens, and the terms that statements are made of."""

import re
from collections.abc import Collection

from records import limits
from records.errors import LineError, did_you_mean
from records.statements import PT, Area, Counts, Depth, Enter, Meta, Obj, Types, Who
from rules.game.position import Zone

STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
TIME = r"[0-9]+:[0-5][0-9](?:\.[0-9]{1,3})?"
SYMBOLS = re.compile(r"(?:\{[WUBRGCSP0-9/]+\})+")
ID = re.compile(rf"#h?[1-9][0-9]{{0,{limits.DIGITS - 1}}}")
SOURCE = re.compile(r"[a-z]+:[A-Za-z0-9._-]+")
ZONES = {zone.value: zone for zone in Zone}
CARD_TYPES = ("artifact", "battle", "creature", "enchantment", "kindred", "land", "planeswalker")

_TOKEN = re.compile(rf'{STRING}|;.*|{SYMBOLS.pattern}(?![^\s;])|\{{[^}}]*\}}|[^\s";]+|"')
_DIGITS = rf"[0-9]{{1,{limits.DIGITS}}}"
_NUMBER = re.compile(_DIGITS)
_SIGNED = re.compile(rf"-?{_DIGITS}")
_PT = re.compile(rf"-?{_DIGITS}/-?{_DIGITS}")
_TIME = re.compile(TIME)
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {'"': '"', "\\": "\\", "n": "\n"}
_PLAIN = Enter()


def unquote(token: str) -> str:
    text = token[1:-1]
    return _ESCAPE.sub(_unescape, text) if "\\" in text else text


def _unescape(match: re.Match[str]) -> str:
    if match[1] not in _ESCAPED:
        raise LineError(
            f'Expected `\\"`, `\\\\` or `\\n`, but found `{match[0]}`.',
            "Write a backslash twice.",
        )
    return _ESCAPED[match[1]]


def check_player(name: str) -> str:
    """Targets are written as ids or names, so the two must not be confused."""
    if not name.strip() or (name[0] == "#" and re.fullmatch(r"#h?\d+", name)):
        raise LineError(
            f'Expected a player\'s name, but found "{name}".',
            "A name can't be empty or look like an id.",
        )
    return name


class Tokens:
    """A cursor that notes the objects and players it passes. At the end, `next` is empty."""

    __slots__ = ("_rest", "next", "objects", "players")

    def __init__(self, text: str) -> None:
        tokens: list[str] = _TOKEN.findall(text)
        if '"' in tokens:
            raise LineError("Expected a closing quotation mark.", 'Put each name between two `"`.')
        self._rest = ["", *reversed(tokens)]
        self.next = self._rest.pop()
        self.objects: list[Obj] = []
        self.players: list[str] = []

    def take(self) -> str:
        token = self.next
        if token:
            self.next = self._rest.pop()
        return token

    def fail(self, expected: str, words: Collection[str] = ()) -> LineError:
        shown = self.next if len(self.next) <= 40 else f"{self.next[:40]}…"
        found = f"found `{shown}`" if shown else "the line ends"
        hint = did_you_mean(shown, words) if shown and words else ""
        return LineError(f"Expected {expected}, but {found}.", hint)

    def has(self, word: str) -> bool:
        """Take the word if it is next."""
        if self.next != word:
            return False
        self.next = self._rest.pop()
        return True

    def expect(self, word: str) -> None:
        if not self.has(word):
            raise self.fail(f"`{word}`", (word,))

    def one_of(self, words: Collection[str], what: str) -> str:
        if self.next not in words:
            listed = f" ({', '.join(words)})" if len(words) < 13 else ""
            raise self.fail(what + listed, words)
        return self.take()

    def matching(self, pattern: re.Pattern[str], what: str) -> str:
        if not pattern.fullmatch(self.next):
            raise self.fail(what)
        return self.take()

    def number(self, signed: bool = False) -> int:
        pattern = _SIGNED if signed else _NUMBER
        return int(self.matching(pattern, f"a whole number of up to {limits.DIGITS} digits"))

    def time(self) -> str:
        return self.matching(_TIME, "a time such as 12:05")

    def at_string(self) -> bool:
        return self.next[:1] == '"'

    def string(self, what: str = "text") -> str:
        if self.next[:1] != '"':
            raise self.fail(f"{what} in quotation marks")
        return unquote(self.take())

    def text(self, what: str = "text") -> str | None:
        return None if self.has("?") else self.string(f"`?` or {what}")

    def id(self) -> str:
        return self.matching(ID, "an id such as #1")

    def bare(self) -> str:
        """An id that is used with no name beside it."""
        self.objects.append(Obj(self.id()))
        return self.objects[-1].id

    def obj(self) -> Obj:
        obj = Obj(self.id(), unquote(self.take()) if self.next[:1] == '"' else None)
        self.objects.append(obj)
        return obj

    def obj_before_text(self) -> Obj:
        """In `OBJ TEXT`, a lone string is the text of a nameless object."""
        id_ = self.id()
        named = self.at_string() and self._rest[-1][:1] in ('"', "?")
        self.objects.append(Obj(id_, self.string() if named else None))
        return self.objects[-1]

    def player(self) -> str:
        name = check_player(self.string("a player's name"))
        self.players.append(name)
        return name

    def player_after(self, word: str) -> str:
        self.expect(word)
        return self.player()

    def who(self) -> Who:
        if self.at_string():
            return self.player()
        if not ID.fullmatch(self.next):
            raise self.fail("an id such as #1, or a player's name in quotation marks")
        return self.obj()

    def area(self) -> Area:
        zone = ZONES[self.one_of(ZONES, "a zone")]
        return Area(zone, self.string("a label") if zone is Zone.OUTSIDE else None)

    def depth(self) -> Depth | None:
        if self.next not in ("top", "bottom"):
            return None
        end = self.take()
        if end == "bottom" and self.has("?"):
            return Depth(end, None)
        return Depth(end, self.number() if self.next[:1].isdigit() else 1)

    def types(self) -> Types:
        if self.has("?"):
            return ()
        found = {self.one_of(CARD_TYPES, "`?` or a card type")}
        while self.next in CARD_TYPES:
            found.add(self.take())
        return tuple(sorted(found))

    def pt(self) -> PT:
        if self.has("none"):
            return "none"
        if self.has("?"):
            return "?"
        power, toughness = self.matching(_PT, "power and toughness such as 2/2").split("/")
        return int(power), int(toughness)

    def face(self) -> str | None:
        return self.string("a face's name") if self.has("face") else None

    def enter(self) -> Enter:
        if self.next not in Enter._fields:
            return _PLAIN
        face = self.face()
        tapped = self.has("tapped")
        attacking = self.who() if self.has("attacking") else None
        types = self.types() if self.has("types") else None
        pt = self.pt() if self.has("pt") else None
        # Keyframes put `tapped` last, and people mix the two orders up.
        return Enter(face, tapped or self.has("tapped"), attacking, types, pt)

    def source(self) -> str:
        return self.matching(SOURCE, "a source id such as arena:1234")

    def meta(self) -> Meta:
        printing = (self.string("a set"), self.string("a number")) if self.has("print") else None
        sources = []
        while self.has("src"):
            sources.append(self.source())
        return Meta(printing, tuple(sources))

    def counter(self) -> str:
        return self.string("a kind of counter").lower()

    def counts(self) -> Counts:
        counts = []
        while self.has("counters"):
            counts.append((self.counter(), self.number()))
        return tuple(counts)
