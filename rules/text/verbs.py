"""What a player is told to do: a reader for each verb."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from rules.abilities.actions import Action
from rules.abilities.continuous import (
    ChangeTraits,
    Effect,
    ExchangeControl,
    ExchangeText,
    Gain,
    GainControl,
    Until,
)
from rules.abilities.events import Begins, Does
from rules.abilities.game_rules import Allow, Allowance, Cant, Replace, RuleEffect
from rules.abilities.instructions import (
    Choose,
    Copy,
    Designate,
    Do,
    Either,
    GetEmblem,
    Selection,
    Several,
    Some,
    Steps,
    Top,
)
from rules.abilities.terms import (
    PERMANENT,
    Amount,
    Aspect,
    Count,
    Designation,
    Half,
    Referent,
    Test,
    ThisWay,
    Trait,
    every,
)
from rules.game.position import Zone
from rules.text import (
    amounts,
    casting,
    changes,
    commands,
    copying,
    counters,
    creating,
    damage,
    keywords,
    mana,
    moving,
    nouns,
    selections,
    words,
)
from rules.text.cursor import Cursor, Table
from rules.text.vocabulary import COLOR, STEP, turn_step

Reader: TypeAlias = Callable[[Cursor, Selection], Steps | None]


def _either(*readers: Reader) -> Reader:
    def read(cursor: Cursor, who: Selection) -> Steps | None:
        start = cursor.at
        for each in readers:
            if found := each(cursor, who):
                return found
            cursor.at = start
        return None

    return read


def _on_objects(action: Action, zone: Zone | None = None, after: str = "") -> Reader:
    def read(cursor: Cursor, who: Selection) -> Steps | None:
        where = selections.zone_of(zone, who) if zone else None
        what = cursor.attempt(lambda c: selections.objects(c, where), after=after)
        return (Do(action, who, what),) if what else None

    return read


def _with_number(action: Action, after: str = "") -> Reader:
    def read(cursor: Cursor, who: Selection) -> Steps | None:
        count = cursor.attempt(amounts.amount, after=after)
        return None if count is None else (Do(action, who, amount=count),)

    return read


def _just(action: Action, rest: str = "") -> Reader:
    return lambda cursor, who: (Do(action, who),) if not rest or cursor.take(rest) else None


def _cards(action: Action) -> Reader:
    def read(cursor: Cursor, who: Selection) -> Steps | None:
        count: Amount | None
        if half := cursor.take("half (?:their|your) library, rounded (up|down)"):
            count = Half(Count(selections.zone_of(Zone.LIBRARY, who)), half[1] == "up")
            return (Do(action, who, amount=count),)
        count = selections.PENDING if cursor.peek("cards") else selections.quantity(cursor)
        if count is None or not cursor.take("cards?"):
            return None
        return (Do(action, who, amount=amounts.adjusted(cursor, count)),)

    return read


def _life(action: Action) -> Reader:
    def read(cursor: Cursor, who: Selection) -> Steps | None:
        count = selections.PENDING if cursor.peek("life") else amounts.amount(cursor)
        count = amounts.life(cursor, count)
        return None if count is None else (Do(action, who, amount=count),)

    return read


def _gain_control(cursor: Cursor, who: Selection) -> Steps | None:
    what = cursor.attempt(selections.objects, after="control of")
    if not what or isinstance(what, Some | Top | Several) or isinstance(who, Top | Several):
        return None
    if isinstance(who, Some):
        return Do(Action.CHOOSE, what=who), _control(what, Referent.CHOSEN, cursor)
    return (_control(what, who, cursor),)


def _control(what: Test, who: Test, cursor: Cursor) -> Effect:
    return cursor.effect(what, (GainControl(who),))


def _exchange(cursor: Cursor, _: Selection) -> Steps | None:
    kind = cursor.take("(control) of|the text boxes of")
    both = kind and selections.objects(cursor)
    if not kind or not both or isinstance(both, Some | Top | Several):
        return None
    return (cursor.effect(both, (ExchangeControl() if kind[1] else ExchangeText(),)),)


def _tap_or_untap(cursor: Cursor, who: Selection) -> Steps | None:
    what = cursor.attempt(selections.objects, after="or untap")
    if not what:
        return None
    return (Either(who, ((Do(Action.TAP, who, what),), (Do(Action.UNTAP, who, what),))),)


def _copy(cursor: Cursor, who: Selection) -> Steps | None:
    what = selections.objects(cursor)
    return (Copy(what, who, copying.exceptions_after(cursor)),) if what else None


def _attach(cursor: Cursor, who: Selection) -> Steps | None:
    what = selections.objects(cursor)
    to = cursor.attempt(selections.recipients, after="to")
    return (Do(Action.ATTACH, who, what, to=to),) if what and to else None


def _retarget(action: Action, after: str) -> Reader:
    def read(cursor: Cursor, who: Selection) -> Steps | None:
        what = cursor.attempt(selections.objects, after=after)
        to = cursor.attempt(selections.recipients, after="to") if what else None
        return (Do(action, who, what, to=to),) if what else None

    return read


def _emblem(cursor: Cursor, who: Selection) -> Steps | None:
    abilities = cursor.attempt(changes.grants, after="an emblem with")
    return (GetEmblem(abilities, who),) if abilities else None


def _amass(cursor: Cursor, who: Selection) -> Steps | None:
    kind = words.word(cursor)
    count = amounts.amount(cursor)
    if not kind or count is None or not isinstance(kind.test, Trait):
        return None
    army = every(PERMANENT, words.subtype("Army"), ThisWay(Action.AMASS))  # CR 701.47a
    becomes = cursor.effect(army, (ChangeTraits(Aspect.SUBTYPE, frozenset({kind.test.word})),))
    return Do(Action.AMASS, who, kind.test, count), becomes.but(late=True)


def _suspect(cursor: Cursor, who: Selection) -> Steps | None:
    """CR 701.60c."""
    what = selections.objects(cursor)
    if not what or not (test := selections.as_test(what)):
        return None
    suspected = every(test, Designation.SUSPECTED)
    menace = cursor.effect(test, (Gain((keywords.plain("menace"),)),))
    no_blocks = RuleEffect(Cant(Does(Action.BLOCK, suspected)))
    return no_blocks, menace.but(condition=Designation.SUSPECTED), Do(Action.SUSPECT, who, what)


def _named(cursor: Cursor) -> Choose | None:
    kind = nouns.quality(cursor)
    return Choose("name", kind) if kind and cursor.take("name") else None


_CHOICES: Table[Choose] = (
    (
        rf"a color other than ({COLOR})",
        lambda m, c: Choose("color", tuple(sorted(set(COLOR.split("|")) - {m[1]}))),
    ),
    ("a (color|number)(?! between)", lambda m, c: Choose(m[1])),
    ("a (creature|card|basic land|land|permanent) type", lambda m, c: Choose("type", (m[1],))),
    ("(odd) or (even)", lambda m, c: Choose("option", m.groups())),
    (r"([A-Z]\w+) or ([A-Z]\w+)", lambda m, c: Choose("option", m.groups())),
    ("(?=an? )", lambda m, c: _named(c)),
)


def _choose(cursor: Cursor, who: Selection) -> Steps | None:
    if found := cursor.first(_CHOICES):
        return (found.but(who=who),)
    if retargeted := cursor.attempt(selections.object_, after="(?:a new target|new targets) for"):
        return (Do(Action.CHOOSE_NEW_TARGETS, who, retargeted),)
    what = selections.recipients(cursor)
    return (Do(Action.CHOOSE, who, what),) if what else None


def _become(designation: Designation, rest: str) -> Reader:
    return lambda cursor, who: (Designate(who, designation),) if cursor.take(rest) else None


def _roll(cursor: Cursor, who: Selection) -> Steps | None:
    die = cursor.take(r"a d(\d{1,3})|a six-sided die")
    return (Do(Action.ROLL, who, amount=int(die[1] or 6)),) if die else None


def _skip(cursor: Cursor, who: Selection) -> Steps | None:
    if cursor.take("(?:your|their) next turn"):
        return (Do(Action.SKIP_TURN, who),)
    step = cursor.take(rf"(?:your|their) (next )?({STEP})s?")
    whose = selections.as_test(who)
    if not step or not whose:
        return None
    return (RuleEffect(Replace(Begins(turn_step(step[2]), whose), (), once=bool(step[1]))),)


def _extra_land(cursor: Cursor, who: Selection) -> Steps | None:
    count = selections.quantity(cursor)
    whom = selections.as_test(who)
    extra = "additional" in cursor.text[: cursor.at]
    when = cursor.take("lands? (?:(this turn)|on each of (?:your|their) turns)")
    if count is None or not (whom and extra and when):
        return None
    until = Until.END_OF_TURN if when[1] else Until.FOREVER
    return (RuleEffect(Allow(whom, Allowance.LAND_PLAYS, count), until),)


@cache
def _verbs() -> dict[str, Reader]:
    """Made on first use, since the modules of the grammar import one another."""
    return {
        "adapt": _with_number(Action.ADAPT),
        "add": mana.add,
        "airbend": _on_objects(Action.AIRBEND),
        "amass": _amass,
        "attach": _attach,
        "become": _become(Designation.MONARCH, "the monarch"),
        "behold": _on_objects(Action.BEHOLD),
        "blight": _with_number(Action.BLIGHT),
        "bolster": _with_number(Action.BOLSTER),
        "cast": lambda c, who: casting.cast(c, who, Action.CAST),
        "change": _either(
            _retarget(Action.CHANGE_TARGET, "the targets? of"),
            _retarget(Action.CHANGE_A_TARGET, "a target of"),
            _retarget(Action.CHANGE_ANY_TARGETS, "any targets of"),
            lambda c, _: commands.reword(c),
        ),
        "choose": _choose,
        "clash": _just(Action.CLASH, "with an opponent"),
        "cloak": _on_objects(Action.CLOAK),
        "collect": _with_number(Action.COLLECT_EVIDENCE, "evidence"),
        "convert": _on_objects(Action.CONVERT),
        "copy": _copy,
        "counter": _on_objects(Action.COUNTER),
        "create": creating.create,
        "destroy": _on_objects(Action.DESTROY),
        "detain": _on_objects(Action.DETAIN),
        "discard": _on_objects(Action.DISCARD, Zone.HAND),
        "discover": _with_number(Action.DISCOVER),
        "distribute": counters.distribute,
        "double": _either(counters.double, lambda c, _: commands.double(c)),
        "draw": _cards(Action.DRAW),
        "end": _just(Action.END_TURN, "the turn"),
        "exchange": _exchange,
        "exert": _on_objects(Action.EXERT),
        "exile": moving.exile,
        "fateseal": _with_number(Action.FATESEAL),
        "flip": _either(_just(Action.FLIP_COIN, "a coin"), _on_objects(Action.FLIP)),
        "forage": _just(Action.FORAGE),
        "harness": lambda c, _: (
            (Designate(Referent.SELF, Designation.HARNESSED),) if c.take("~") else None
        ),
        "gain": _either(_gain_control, _life(Action.GAIN_LIFE)),
        "get": _either(_emblem, counters.get),
        "goad": _on_objects(Action.GOAD),
        "incubate": _with_number(Action.INCUBATE),
        "investigate": _just(Action.INVESTIGATE),
        "learn": _just(Action.LEARN),
        "look": _on_objects(Action.LOOK, after="at"),
        "lose": _either(_just(Action.LOSE, "the game"), _life(Action.LOSE_LIFE)),
        "manifest": _either(_just(Action.MANIFEST_DREAD, "dread"), _on_objects(Action.MANIFEST)),
        "mill": _cards(Action.MILL),
        "monstrosity": _with_number(Action.MONSTROSITY),
        "move": counters.move,
        "open": _just(Action.OPEN_ATTRACTION, "an Attraction"),
        "pay": mana.pay,
        "play": _either(_extra_land, lambda c, who: casting.cast(c, who, Action.PLAY)),
        "populate": _just(Action.POPULATE),
        "prevent": damage.prevent,
        "proliferate": _just(Action.PROLIFERATE),
        "put": _either(counters.put, moving.put),
        "regenerate": _on_objects(Action.REGENERATE),
        "remove": _either(
            counters.remove,
            _on_objects(Action.REMOVE_DAMAGE, after="all damage from"),
            lambda c, _: commands.out_of_combat(c),
        ),
        "return": moving.put,
        "reveal": _on_objects(Action.REVEAL),
        "roll": _roll,
        "sacrifice": _on_objects(Action.SACRIFICE),
        "scry": _with_number(Action.SCRY),
        "search": moving.search,
        "shuffle": moving.shuffle,
        "skip": _skip,
        "surveil": _with_number(Action.SURVEIL),
        "suspect": _suspect,
        "switch": lambda c, _: commands.switch(c),
        "take": _either(
            _just(Action.TAKE_EXTRA_TURN, "an extra turn after this one"),
            _become(Designation.INITIATIVE, "the initiative"),
        ),
        "tap": _either(_tap_or_untap, _on_objects(Action.TAP)),
        "time": _just(Action.TIME_TRAVEL, "travel"),
        "transform": _on_objects(Action.TRANSFORM),
        "turn": lambda c, _: commands.turn_face(c),
        "unattach": _on_objects(Action.UNATTACH),
        "untap": _on_objects(Action.UNTAP),
        "venture": _just(Action.VENTURE, "into the dungeon"),
        "waterbend": lambda c, who: (
            (Do(Action.WATERBEND, who, amount=int(n[1])),)
            if (n := c.take(r"\{(\d\d?)\}"))
            else None
        ),
        "win": _just(Action.WIN, "the game"),
    }


def _third_person(verb: str) -> str:
    if verb.endswith(("ch", "sh", "ss")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb in ("copy", "scry") else f"{verb}s"


@cache
def _finite() -> dict[str, Reader]:
    return {_third_person(verb): read for verb, read in _verbs().items()}


def is_verb(word: str) -> bool:
    return word in _verbs()


def is_next(cursor: Cursor, finite: bool) -> bool:
    word = cursor.peek("[a-z]+")
    return bool(word and word[0].strip() in (_finite() if finite else _verbs()))


def phrase(cursor: Cursor, who: Selection) -> Steps | None:
    """A verb and what it needs, in either person."""
    start = cursor.at
    word = cursor.take("[a-z]+")
    read = word and (_verbs().get(word[0].strip()) or _finite().get(word[0].strip()))
    found = read(cursor, who) if read else None
    if not found:
        cursor.at = start
    return found
