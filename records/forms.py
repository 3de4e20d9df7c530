"""Every form of statement, found by its keyword. None depends on indentation to be told apart."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from records import statements as s
from records.errors import LineError
from records.tokens import ZONES, Tokens
from rules.cards import COLORS

ABILITY_KINDS = ("activated", "triggered", "loyalty", "mana")
ACTIONS = ("draw", "discard", "sacrifice", "destroy", "mill")
TEXT_CHOICES = ("mode", "cost", "option", "type", "name")
CHOICES = (*TEXT_CHOICES, "x", "number", "color", "object", "player", "hidden", "symbol")

_MANA = re.compile(r"(?:\{[WUBRGC]\})+")
_COST = re.compile(r"\{[0-9]+\}(?:\{[WUBRGCS]\})*|(?:\{[WUBRGCS]\})+")
_SYMBOL = re.compile(r"\{[WUBRGC2]/[WUBRGP](?:/P)?\}")
_PAYMENT = re.compile(r"life|\{[WUBRGC2]\}")
_DIE = re.compile(r"d[1-9][0-9]{0,5}")

T = TypeVar("T")
Subject = TypeVar("Subject")


class By(Enum):
    """Whether a statement takes a cause."""

    REQUIRED = auto()
    NEVER = auto()
    OPTIONAL = auto()
    AN_OBJECT = auto()  # optional, as is the next
    A_PLAYER = auto()


class _Form(NamedTuple, Generic[Subject]):
    read: Callable[[Tokens, Subject, str], s.Statement]  # given what precedes it, and its keyword
    by: By
    example: str  # of what follows the keyword


def _change(t: Tokens, value: Callable[[], T]) -> tuple[T, T]:
    old = value()
    t.expect("->")
    return old, value()


def _chosen(t: Tokens) -> s.Chosen:
    kind = t.one_of(CHOICES, "a kind of choice")
    match kind:
        case "x" | "number":
            return s.Chosen(kind, t.number())
        case "color":
            return s.Chosen(kind, t.one_of(COLORS.values(), "a color"))
        case "object":
            return s.Chosen(kind, t.obj())
        case "player":
            return s.Chosen(kind, t.player())
        case "hidden":
            return s.Chosen(kind, None)
        case "symbol":
            symbol = t.matching(_SYMBOL, "a hybrid or Phyrexian symbol")
            return s.Chosen(kind, f"{symbol} {t.matching(_PAYMENT, '`life` or a mana symbol')}")
    return s.Chosen(kind, t.string())


def _aim(t: Tokens) -> s.Aim:
    return s.Aim(t.who(), t.number() if t.has("amount") else None)


def _after(t: Tokens, word: str, value: Callable[[], T]) -> T:
    t.expect(word)
    return value()


def _origin(t: Tokens) -> s.Area:
    return _after(t, "from", t.area)


def _of(t: Tokens) -> tuple[s.Obj, str | None, str]:
    """`of OBJ TEXT controller P`."""
    return _after(t, "of", t.obj_before_text), t.text(), t.player_after("controller")


# New objects.


def _new_object(t: Tokens, id_: str, kind: str, original: s.Obj | None = None) -> s.NewObject:
    name = None if kind == "hidden" else t.text("a name")
    owner, area = t.player_after("owner"), _after(t, "in", t.area)
    return s.NewObject(id_, kind, name, owner, area, t.depth(), t.enter(), t.meta(), original)


def _new_copy(t: Tokens, id_: str, kind: str) -> s.Statement:
    original = _after(t, "of", t.obj_before_text)
    if not t.has("controller"):
        return _new_object(t, id_, kind, original)
    controller = t.player()
    t.expect("in")
    t.expect("stack")
    return s.NewAbilityCopy(id_, original, controller)


def _new_ability(t: Tokens, id_: str, _: str) -> s.NewAbility:
    kind = t.one_of(ABILITY_KINDS, "a kind of ability")
    source, text, controller = _of(t)
    if kind != "mana" and t.has("in"):
        t.expect("stack")
    return s.NewAbility(id_, kind, source, text, controller, t.id() if t.has("from") else None)


_NEW: dict[str, _Form[str]] = {
    "card": _Form(_new_object, By.NEVER, '"Shock" owner "Ann" in hand'),
    "hidden": _Form(_new_object, By.NEVER, 'owner "Ann" in hand'),
    "token": _Form(_new_object, By.REQUIRED, '"Food" owner "Ann" in battlefield'),
    "copy": _Form(_new_copy, By.REQUIRED, 'of #2 "Shock" "Shock" owner "Ann" in stack'),
    "ability": _Form(_new_ability, By.NEVER, 'activated of #2 "Food" ? controller "Ann" in stack'),
    "effect": _Form(
        lambda t, id_, _: s.NewEffect(id_, *_of(t)), By.REQUIRED, 'of #2 "Fog" ? controller "Ann"'
    ),
    "emblem": _Form(
        lambda t, id_, _: s.NewEmblem(id_, t.text(), t.player_after("owner")),
        By.REQUIRED,
        '"Its text." owner "Ann"',
    ),
}

# Lines that begin with an object.


def _move(t: Tokens, subject: s.Obj, _: str) -> s.Move:
    origin, destination = _change(t, t.area)
    action = t.one_of(ACTIONS, "an action") if t.has("as") else None
    depth, enter = t.depth(), t.enter()
    link = t.bare() if t.has("with") else None
    return s.Move(subject, origin, destination, action, depth, enter, link)


def _counters(t: Tokens, subject: s.Who, _: str) -> s.Counters:
    kind = t.counter()
    if kind == "poison" and isinstance(subject, str):
        raise LineError("Expected a kind of counter other than poison.", "Use `poison 0 -> 1`.")
    return s.Counters(subject, kind, *_change(t, t.number))


def _cost(t: Tokens, subject: s.Obj, _: str) -> s.CostChange:
    return s.CostChange(subject, *_change(t, lambda: t.matching(_COST, "a cost such as {1}{G}")))


def _special(t: Tokens, subject: s.Obj, _: str) -> s.Special:
    return s.Special(subject, t.one_of(("companion", "suspend", "plot"), "a special action"))


def _object_entry(t: Tokens, subject: s.Obj, zone: str) -> s.ObjectEntry:
    area = s.Area(ZONES[zone], t.string("a label") if zone == "outside" else None)
    player = t.player() if t.at_string() else None
    enter = t.enter()
    attached = t.bare() if t.has("attached") else None
    link = t.bare() if t.has("with") else None
    adventure = t.player() if t.has("adventure") else None
    companion = t.has("companion")
    goaded = []
    while t.has("goaded"):
        goaded.append(t.player())
    marks = (attached, link, adventure, companion, tuple(goaded), t.counts(), t.depth())
    emblem = t.has("emblem")
    return s.ObjectEntry(subject, area, player, enter, *marks, emblem, t.text() if emblem else None)


def _items(t: Tokens) -> tuple[s.Chosen | s.Aim, ...]:
    items: list[s.Chosen | s.Aim] = []
    while t.next == "target" or t.next in CHOICES:
        items.append(_aim(t) if t.has("target") else _chosen(t))
    return tuple(items)


def _spell_entry(t: Tokens, subject: s.Obj, word: str) -> s.StackEntry:
    face = t.string("a face's name") if word == "face" else None
    controller = t.player() if word == "controller" else t.player_after("controller")
    return s.StackEntry(subject, controller, _items(t), face, word == "fused")


def _ability_entry(t: Tokens, subject: s.Obj, kind: str) -> s.StackEntry:
    source, text, controller = _of(t)
    return s.StackEntry(subject, controller, _items(t), kind=kind, source=source, text=text)


def _act(by: By, other: Callable[[Tokens], s.Who] | None = None, example: str = "") -> _Form[s.Obj]:
    return _Form(lambda t, o, verb: s.Act(o, verb, other(t) if other else None), by, example)


_OBJECT: dict[str, _Form[s.Obj]] = {
    "play": _Form(lambda t, o, _: s.Play(o, _origin(t), t.enter()), By.NEVER, "from hand tapped"),
    "cast": _Form(
        lambda t, o, _: s.Cast(o, _origin(t), t.face(), t.has("fused")), By.AN_OBJECT, "from hand"
    ),
    "move": _Form(_move, By.REQUIRED, "battlefield -> graveyard as destroy"),
    "choose": _Form(lambda t, o, _: s.Choose(o, _chosen(t)), By.A_PLAYER, 'cost "kicker"'),
    "target": _Form(lambda t, o, _: s.Targeting(o, _aim(t)), By.NEVER, '#2 "Food"'),
    "fizzle": _act(By.OPTIONAL),
    **dict.fromkeys(("resolve", "untracked"), _act(By.NEVER)),
    **dict.fromkeys(
        ("countered", "cease", "tap", "untap", "unattach", "transform", "goad", "reveal"),
        _act(By.REQUIRED),
    ),
    **dict.fromkeys(("attach", "become-copy"), _act(By.REQUIRED, Tokens.obj, '#2 "Food"')),
    **dict.fromkeys(("control", "end-goad", "look"), _act(By.REQUIRED, Tokens.player, '"Ann"')),
    "attack": _act(By.NEVER, Tokens.who, '"Ann"'),
    "block": _act(By.NEVER, Tokens.obj, '#2 "Grizzly Bears"'),
    "counters": _Form(_counters, By.REQUIRED, '"+1/+1" 0 -> 1'),
    "pt": _Form(lambda t, o, _: s.PtChange(o, *_change(t, t.pt)), By.REQUIRED, "2/2 -> 3/3"),
    "types": _Form(
        lambda t, o, _: s.TypesChange(o, *_change(t, t.types)), By.REQUIRED, "land -> creature land"
    ),
    "cost": _Form(_cost, By.REQUIRED, "{2}{G} -> {1}{G}"),
    "identify": _Form(
        lambda t, o, _: s.Identify(o, t.text("a name"), t.meta()), By.NEVER, '"Shock"'
    ),
    "damage": _Form(
        lambda t, o, _: s.Damage(o, t.who(), t.number(), t.has("prevented")), By.REQUIRED, '"Ann" 2'
    ),
    "special": _Form(_special, By.NEVER, "suspend"),
    **dict.fromkeys(
        (zone for zone in ZONES if zone != "stack"), _Form(_object_entry, By.NEVER, '"Ann"')
    ),
    "effect": _Form(
        lambda t, o, _: s.EffectEntry(o, *_of(t)), By.NEVER, 'of #2 "Fog" ? controller "Ann"'
    ),
    "controller": _Form(_spell_entry, By.NEVER, '"Ann" target "Ned"'),
    "face": _Form(_spell_entry, By.NEVER, '"Ice" controller "Ann"'),
    "fused": _Form(_spell_entry, By.NEVER, 'controller "Ann"'),
    **dict.fromkeys(
        ABILITY_KINDS[:3], _Form(_ability_entry, By.NEVER, 'of #2 "Food" ? controller "Ann"')
    ),
}

# Lines that begin with a player.


def _total(t: Tokens, player: str, which: str) -> s.Total:
    return s.Total(player, which, *_change(t, lambda: t.number(signed=which == "life")))


def _mana(t: Tokens, player: str, verb: str) -> s.Mana:
    symbols = t.matching(_MANA, "mana such as {B}{G}, with {C} for colorless")
    restricted = verb == "add" and t.has("restriction")
    return s.Mana(player, verb, symbols, restricted, t.text() if restricted else None)


def _search(t: Tokens, player: str, _: str) -> s.Search:
    return s.Search(player, t.area(), t.player() if t.at_string() else None)


def _priority(t: Tokens, player: str, _: str) -> s.Priority:
    clocks = []
    if t.has("clock"):
        clocks.append((t.player(), t.time()))
        while t.at_string():
            clocks.append((t.player(), t.time()))
    return s.Priority(player, tuple(clocks))


def _roll(t: Tokens, player: str, _: str) -> s.Roll:
    return s.Roll(player, int(t.take()[1:]) if _DIE.fullmatch(t.next) else None, t.number())


def _player_act(_: Tokens, player: str, verb: str) -> s.PlayerAct:
    return s.PlayerAct(player, verb)


_PLAYER: dict[str, _Form[str]] = {
    **dict.fromkeys(("life", "poison"), _Form(_total, By.REQUIRED, "3 -> 5")),
    "counters": _Form(_counters, By.REQUIRED, '"energy" 0 -> 2'),
    **dict.fromkeys(("add", "pay", "lose-mana"), _Form(_mana, By.REQUIRED, "{B}{G}")),
    "search": _Form(_search, By.REQUIRED, "library"),
    "choose": _Form(lambda t, p, _: s.Choose(p, _chosen(t)), By.REQUIRED, "color red"),
    "choose first": _Form(lambda t, p, verb: s.PlayerAct(p, verb, t.player()), By.NEVER, '"Ned"'),
    "priority": _Form(_priority, By.NEVER, ""),
    "roll": _Form(_roll, By.NEVER, "d20 7"),
    **dict.fromkeys(("shuffle", "lose", "win"), _Form(_player_act, By.REQUIRED, "")),
    **dict.fromkeys(("pass", "mulligan", "keep", "concede"), _Form(_player_act, By.NEVER, "")),
}

# Lines that begin with a keyword.


def _deck(t: Tokens, *_: object) -> s.Deck:
    return s.Deck(t.player(), t.string("a name") if t.has("name") else None, t.has("unknown"))


def _deck_entry(t: Tokens, _: None, part: str) -> s.DeckEntry:
    copies, name = t.number(), t.text("a name")
    return s.DeckEntry(part, copies, name, _after(t, "src", t.source) if name is None else None)


def _player_entry(t: Tokens, *_: object) -> s.PlayerEntry:
    player = t.player()
    life = _after(t, "life", lambda: t.number(signed=True))
    poison, library = _after(t, "poison", t.number), _after(t, "library", t.number)
    counts = t.counts()
    return s.PlayerEntry(
        player, life, poison, library, counts, t.time() if t.has("clock") else None
    )


def _marker(by: By) -> _Form[None]:
    return _Form(lambda _, __, word: s.Marker(word), by, "")


_KEYWORD: dict[str, _Form[None]] = {
    **dict.fromkeys(("pregame", "keyframe", "stack", "(", ")", s.CUT), _marker(By.NEVER)),
    **dict.fromkeys(("day", "night"), _marker(By.OPTIONAL)),  # with no cause, a keyframe's entry
    "game-draw": _marker(By.REQUIRED),
    **dict.fromkeys(s.STEPS, _Form(lambda _, __, step: s.StepStart(step), By.NEVER, "")),
    "turn": _Form(lambda t, *_: s.TurnStart(t.number(), t.player()), By.NEVER, '3 "Ann"'),
    "incomplete": _Form(lambda t, *_: s.Incomplete(t.string("a reason")), By.NEVER, '"why"'),
    "deck": _Form(_deck, By.NEVER, '"Ann" unknown'),
    **dict.fromkeys(("main", "side"), _Form(_deck_entry, By.NEVER, '4 "Shock"')),
    "player": _Form(_player_entry, By.NEVER, '"Ann" life 20 poison 0 library 53'),
    "round-clock": _Form(lambda t, *_: s.RoundClock(t.time()), By.NEVER, "50:00"),
}


class Found(NamedTuple):
    """A line's form, once enough of the line has been taken to tell."""

    finish: Callable[[], s.Statement]
    by: By
    start: str
    rest: str

    @property
    def example(self) -> str:
        cause = "by #3" if self.by is By.REQUIRED else ""
        return " ".join(filter(None, (self.start, self.rest, cause)))


def _found(t: Tokens, form: _Form[Subject], subject: Subject, word: str, start: str) -> Found:
    return Found(lambda: form.read(t, subject, word), form.by, start, form.example)


def find(t: Tokens) -> Found:
    if t.next[:1] == "#":
        obj, word = t.obj(), t.one_of(_OBJECT, "what the object does, such as `cast` or `move`")
        return _found(t, _OBJECT[word], obj, word, f"#1 {word}")
    if t.at_string():
        player, word = t.player(), t.one_of(_PLAYER, "what the player does, such as `pass`")
        if word == "choose" and t.has("first"):
            word = "choose first"
        return _found(t, _PLAYER[word], player, word, f'"Ann" {word}')
    t.next = t.next.lower()  # word processors capitalize the first word
    if t.has("new"):
        word = t.one_of(_NEW, "a kind of object")
        return _found(t, _NEW[word], t.id(), word, f"new {word} #1")
    if t.next not in _KEYWORD:
        raise t.fail("an id, a player's name or a keyword such as `new`", ("new", *_KEYWORD))
    word = t.take()
    return _found(t, _KEYWORD[word], None, word, word)
