"""Conditions: what follows "if", "unless" and "as long as"."""

import re

from rules.position import Zone
from rules.text import amounts, nouns, qualifiers, references
from rules.text.cursor import Context, Cursor, Match, Table, whole
from rules.text.terms import (
    EVERYWHERE,
    PERMANENT,
    YOURS,
    Amount,
    Aspect,
    Casts,
    Compare,
    Count,
    InZone,
    Measure,
    Not,
    Paid,
    Related,
    Relation,
    Role,
    SetOff,
    Sort,
    Stat,
    Status,
    Test,
    Trait,
    Unread,
    Unrecorded,
    conjuncts,
    controller_of,
    every,
    exists,
    parts,
    places,
    some,
)
from rules.text.vocabulary import NUMBER, number

YOUR_TURN = exists(every(Role.YOU, Role.ACTIVE))

PAID: Table[Test] = (
    (r"(?:~|it) was kicked(?! with| twice)", lambda m, c: Paid("kicker")),
    (
        r"(?:~|it) was kicked (?:with its \S+ kicker|twice)",
        lambda m, c: every(Paid("kicker"), Unrecorded("which kicker costs were paid")),
    ),
    ("(?:~|it) was bargained", lambda m, c: Paid("bargain")),
    ("the gift was promised", lambda m, c: Paid("gift")),
    ("the gift wasn't promised", lambda m, c: Not(Paid("gift"))),
    ("(?:~|it) was cast using teamwork", lambda m, c: Paid("teamwork")),
    ("(?:~'s|its) (?!additional)([a-z]+) cost was paid", lambda m, c: Paid(m[1])),
)


def _how_many(cursor: Cursor) -> tuple[str, Amount] | None:
    if cursor.take("an?|(?=another)"):
        return ">=", 1
    if cursor.take("no"):
        return "=", 0
    bounds = amounts.bound(cursor)
    if not bounds or len(bounds) > 1:
        return None
    return bounds[0]


def _there_are(cursor: Cursor, whose: Test, than: Test = Role.SELF) -> Test | None:
    how_many = (">=", 1) if cursor.peek("another") else _how_many(cursor)
    other = cursor.take("another")
    counted = amounts.counted(cursor)
    if not how_many or counted is None:
        return None
    if isinstance(counted, Count):
        test = every(counted.test, whose, *([Not(than)] if other else []))
        counted = Count(test, counted.distinct)
    return Compare(counted, *how_many)


def _you_control(_: Match, cursor: Cursor) -> Test | None:
    if cursor.take("~"):
        return exists(every(Role.SELF, PERMANENT, YOURS))
    return _there_are(cursor, YOURS)


def _its_controller_controls(_: Match, cursor: Cursor) -> Test | None:
    it = cursor.context.it
    return _there_are(cursor, Related(Relation.CONTROLLER, controller_of(it)), than=it)


def _have_cast(match: Match, cursor: Cursor) -> Test | None:
    how_many = None if cursor.peek("another") else _how_many(cursor)
    kind = nouns.noun_phrase(cursor)
    if (
        not how_many
        or not kind
        or Sort.SPELL not in conjuncts(kind)
        or not cursor.take("this turn")
    ):
        return None
    test = Compare(Casts(every(kind, YOURS)), *how_many)
    return Not(test) if match[1] else test


def _blessed(_: Match, cursor: Cursor) -> Test:
    """CR 702.131b. With fewer permanents, it may have been got earlier."""
    yours = every(PERMANENT, YOURS)
    ascends = exists(every(yours, Trait(Aspect.KEYWORD, "ascend")))
    now = every(ascends, Compare(Count(yours), ">=", 10))
    return some(now, Unrecorded("whether you have the city's blessing"))


def _opponent_controls(_: Match, cursor: Cursor) -> Test | None:
    controlled = references.one(cursor)
    return controlled and exists(every(controlled, Related(Relation.CONTROLLER, Role.OPPONENT)))


def _life(match: Match, _: Cursor) -> Test:
    who = Role.YOU if match[1] == "you have" else Role.OPPONENT
    measure = Measure.LIFE if match[4] == "life" else Measure.POISON
    operator = ">=" if match[3] == "more" else "<="
    return exists(every(who, Compare(Stat(measure), operator, number(match[2]))))


_PREDICATES: Table[Test] = (
    ("(?:is|remains) in your graveyard", lambda m, c: InZone(Zone.GRAVEYARD)),
    ("'s|is|remains", lambda m, c: qualifiers.state(c)),
    ("isn't|'s not|is not", lambda m, c: (test := qualifiers.state(c)) and Not(test)),
    ("has", lambda m, c: qualifiers.features(c)),
    ("doesn't have", lambda m, c: (test := qualifiers.features(c)) and Not(test)),
    *qualifiers.HISTORY,
    ("was cast", lambda m, c: Status.CAST),
    ("hasn't dealt damage yet", lambda m, c: Not(Status.HAS_DEALT_DAMAGE)),
)


def _about_object(cursor: Cursor) -> Test | None:
    subject = references.particular(cursor)
    test = subject and cursor.first(_PREDICATES)
    if not subject or not test:
        return None
    cursor.context.it = subject
    return exists(every(subject, test))


def _about_a_kind(cursor: Cursor) -> Test | None:
    """ "A creature you control has flying", "a card with flying is in a graveyard"."""
    kind = nouns.quality(cursor) if cursor.peek("an?") else None
    if not kind:
        return None
    if cursor.take("is(?= in )"):
        test = qualifiers.qualifier(cursor, "card")
    else:
        test = cursor.attempt(qualifiers.features, after="has")
    found = test and every(kind, test)
    if found and places(found) == EVERYWHERE and Sort.CARD not in parts(found):
        found = every(PERMANENT, found)
    return exists(found) if found and places(found) != EVERYWHERE else None


def _about_amount(cursor: Cursor) -> Test | None:
    left = amounts.amount(cursor)
    return amounts.compared(cursor, left) if left is not None and cursor.take("is") else None


def _ability_of(_: Match, cursor: Cursor) -> Test | None:
    kind = nouns.quality(cursor)
    if not kind or not cursor.take("is countered this way"):
        return None
    return exists(every(Related(Relation.ABILITIES, cursor.context.that), kind))


_CONDITIONS: Table[Test] = (
    *PAID,
    ("an ability of", _ability_of),
    ("it's your turn", lambda m, c: YOUR_TURN),
    ("it's not your turn", lambda m, c: Not(YOUR_TURN)),
    ("you control", _you_control),
    ("an opponent controls", _opponent_controls),
    ("its controller controls", _its_controller_controls),
    ("you(?:'ve| have(n't)?) cast", _have_cast),
    ("you have the city's blessing", _blessed),
    ("there(?: are| is|'s)", lambda m, c: _there_are(c, every())),
    (rf"(you have|an opponent has) ({NUMBER}) or (more|less) (life|poison counters)", _life),
    (
        "you're the monarch|you have max speed"
        "|~ is paired with another creature|you control (?:your|a) commander",
        lambda m, c: Unrecorded(f"whether {m[0].strip()}"),
    ),
)


def _single(cursor: Cursor) -> Test | None:
    return (
        cursor.first(_CONDITIONS)
        or cursor.attempt(_about_object)
        or cursor.attempt(_about_a_kind)
        or cursor.attempt(_about_amount)
    )


def _joined(cursor: Cursor) -> Test | None:
    first = _single(cursor)
    link = cursor.take("and|or") if first else None
    if not first or not link:
        return first
    second = _single(cursor)
    return second and (every if link[0].strip() == "and" else some)(first, second)


def condition(words: str, context: Context) -> Test:
    return whole(_joined, words, context) or Unread(words)


_ENTERS = re.compile(r"\benters?\b")
_LEAVES = re.compile(r"\b(?:dies?|leaves? the battlefield|from the battlefield|sacrifice)\b")
_OTHER_EVENT = re.compile(r"\b(?:attacks?|blocks?|deals?|becomes?|cast|turned|transforms?|or is)\b")


def event_subject(cursor: Cursor) -> Test | None:
    """Whatever a trigger condition is about."""
    event, also = cursor.rest, None
    if cursor.peek(r"(?:~|\S+ \S+)(?: dies)? (?:or|and) (?:another|one or more|at least|an?)"):
        also = cursor.attempt(references.particular)
        cursor.take(r"(?:.*? )??(?:or|and)")
    elif test := references.particular(cursor):
        return test
    cursor.take("you sacrifice")
    article = cursor.take(r"an?|another|(?:one|two|three) or more(?: other)?|at least \w+ other")
    kind = nouns.noun_phrase(cursor) if article else None
    if not article or not kind:
        return None
    if "other" in article[0]:
        kind = every(kind, Not(also or Role.SELF))
    enters, leaves = bool(_ENTERS.search(event)), bool(_LEAVES.search(event))
    simple = enters != leaves and " " not in article[0].strip() and not _OTHER_EVENT.search(event)
    shown = simple and places(kind) == {Zone.BATTLEFIELD}
    about = SetOff(some(also, kind) if also else kind, enters if shown else None)
    return every(Sort.PLAYER, about) if places(kind) == {Sort.PLAYER} else about
