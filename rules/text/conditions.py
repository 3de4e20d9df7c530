"""Conditions: what follows "if", "unless" and "as long as"."""

from rules.position import Zone
from rules.text import amounts, nouns, qualifiers, references
from rules.text.cursor import Context, Cursor, Match, Table, whole
from rules.text.terms import (
    PERMANENT,
    YOURS,
    Amount,
    Compare,
    Count,
    InZone,
    Measure,
    Not,
    Paid,
    Related,
    Relation,
    Role,
    Stat,
    Status,
    Test,
    Unread,
    Unrecorded,
    every,
    exists,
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


def _there_are(cursor: Cursor, whose: Test) -> Test | None:
    how_many = (">=", 1) if cursor.peek("another") else _how_many(cursor)
    other = cursor.take("another")
    counted = amounts.counted(cursor)
    if not how_many or counted is None:
        return None
    if isinstance(counted, Count):
        test = every(counted.test, whose, *([Not(Role.SELF)] if other else []))
        counted = Count(test, counted.distinct)
    return Compare(counted, *how_many)


def _you_control(_: Match, cursor: Cursor) -> Test | None:
    if cursor.take("~"):
        return exists(every(Role.SELF, PERMANENT, YOURS))
    return _there_are(cursor, YOURS)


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
    ("hasn't dealt damage yet", lambda m, c: Not(Status.HAS_DEALT_DAMAGE)),
)


def _about_object(cursor: Cursor) -> Test | None:
    subject = references.particular(cursor)
    test = subject and cursor.first(_PREDICATES)
    if not subject or not test:
        return None
    cursor.context.it = subject
    return exists(every(subject, test))


def _about_amount(cursor: Cursor) -> Test | None:
    left = amounts.amount(cursor)
    return amounts.compared(cursor, left) if left is not None and cursor.take("is") else None


_CONDITIONS: Table[Test] = (
    *PAID,
    ("it's your turn", lambda m, c: YOUR_TURN),
    ("it's not your turn", lambda m, c: Not(YOUR_TURN)),
    ("you control", _you_control),
    ("an opponent controls", _opponent_controls),
    ("there(?: are| is|'s)", lambda m, c: _there_are(c, every())),
    (rf"(you have|an opponent has) ({NUMBER}) or (more|less) (life|poison counters)", _life),
    (
        "you're the monarch|you have the city's blessing|you have max speed"
        "|~ is paired with another creature|you control (?:your|a) commander",
        lambda m, c: Unrecorded(f"whether {m[0].strip()}"),
    ),
)


def _single(cursor: Cursor) -> Test | None:
    return (
        cursor.first(_CONDITIONS) or cursor.attempt(_about_object) or cursor.attempt(_about_amount)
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


def event_subject(cursor: Cursor) -> Test | None:
    """Whatever a trigger condition is about. Of a kind of object, a record doesn't say which."""
    if cursor.peek(r"(?:~|\S+ \S+) (?:or|and) (?:another|one or more|at least|an?)"):
        cursor.take(r".*? (?:or|and)")
    elif test := references.particular(cursor):
        return test
    article = cursor.take(r"an?|another|(?:one|two|three) or more(?: other)?|at least \w+ other")
    test = nouns.noun_phrase(cursor) if article else None
    return test and every(test, Unrecorded("which object set it off"))
