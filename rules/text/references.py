"""Phrases that point at particular players and objects: "that player", "enchanted creature"."""

from rules.text import nouns
from rules.text.cursor import Cursor, Match, Table
from rules.text.terms import (
    PERMANENT,
    IsTarget,
    Not,
    Related,
    Relation,
    Role,
    Sort,
    Test,
    Unrecorded,
    controller_of,
    every,
    some,
)

THING = (
    "creature|permanent|artifact|enchantment|land|planeswalker|spell|card|token|copy|[A-Z][a-z]+"
)


def _controller_of(match: Match, cursor: Cursor) -> Test | None:
    cursor.at = match.start()
    if cursor.take("its controller"):
        controlled: Test | None = cursor.context.it
    else:
        controlled = cursor.first(_PARTICULAR)
        if not cursor.take("'s controller"):
            return None
    return controlled and controller_of(controlled)


_PLAYERS: Table[Test] = (
    ("[Yy]our team", lambda m, c: Role.YOU),
    (
        (
            "(?:[Aa]n|[Ee]ach|one) opponent|(?:one|any) of your opponents|[Yy]our opponents?"
            "|[Oo]pponents"
        ),
        lambda m, c: Role.OPPONENT,
    ),
    ("[Yy]ou", lambda m, c: Role.YOU),
    (
        "[Aa]nother player|[Ee]ach other player|[Oo]ther players",
        lambda m, c: every(Sort.PLAYER, Not(Role.YOU)),
    ),
    ("(?:[Aa]|[Aa]ny|[Ee]ach) player|[Pp]layers", lambda m, c: Sort.PLAYER),
    ("(?:[Tt]he )?[Dd]efending player", lambda m, c: Role.DEFENDING),
    ("[Tt]he (?:active|attacking) player", lambda m, c: Role.ACTIVE),
    ("[Tt]he chosen (?:player|opponent)", lambda m, c: every(Sort.PLAYER, Role.CHOSEN)),
    ("[Ee]nchanted (?:player|opponent)", lambda m, c: every(Sort.PLAYER, Role.HOST)),
    ("the monarch", lambda m, c: every(Sort.PLAYER, Unrecorded("who the monarch is"))),
    (
        "that (?:player|opponent) or that planeswalker's controller",
        lambda m, c: some(c.context.player, Related(Relation.CONTROLS, c.context.player)),
    ),
    ("[Tt]hat (?:player|opponent)|they", lambda m, c: c.context.player),
    ("target (?:player|opponent)", lambda m, c: IsTarget(c.context.next_target)),
    (r"its controller|(?:\S+ )?\S+'s controller", _controller_of),
    (r"@(\d+)", lambda m, c: IsTarget(int(m[1]))),
)


def player(cursor: Cursor) -> Test | None:
    return cursor.first(_PLAYERS)


def possessor(cursor: Cursor) -> Test | None:
    """Whose: "your", "an opponent's"."""
    if cursor.take("your(?! opponent)"):
        return Role.YOU
    if cursor.take("their"):
        return cursor.context.player
    who = player(cursor)
    return who if cursor.take("'s?") else None


def _that(match: Match, cursor: Cursor) -> Test:
    """After "target activated ability", "that permanent" is the ability's source."""
    that = cursor.context.that
    of_ability = isinstance(that, IsTarget) and that.index in cursor.context.ability_targets
    if of_ability and match[1] not in ("spell", "card", "copy"):
        return every(PERMANENT, Related(Relation.ABILITIES, that))
    return that


_PARTICULAR: Table[Test] = (
    ("~", lambda m, c: Role.SELF),
    (r"@(\d+)", lambda m, c: IsTarget(int(m[1]))),
    (
        rf"(?:[Ee]nchanted|[Ee]quipped|[Ff]ortified) (?![A-Z]\w+s\b)(?:{THING})(?! you control)",
        lambda m, c: Role.HOST,
    ),
    ("[Ii]t|[Hh]e|[Ss]he|him|her", lambda m, c: c.context.it),
    (rf"[Tt]hat ({THING})(?: card)?", _that),
    (rf"[Tt]he chosen (?:{THING})", lambda m, c: Role.CHOSEN),
    (
        rf"[Tt]he (?:sacrificed|discarded|exiled|revealed|tapped) (?:{THING})",
        lambda m, c: Unrecorded(f"which is {m[0].strip()}"),
    ),
)


def particular(cursor: Cursor) -> Test | None:
    return cursor.first(_PARTICULAR)


def one(cursor: Cursor) -> Test | None:
    """A particular object or player, or any of a kind: "you", "~", "a creature you control"."""
    if test := particular(cursor):
        return test
    if who := cursor.take("you(?! control)|((?:one of )?your opponents)(?! control)"):
        return Role.OPPONENT if who[1] else Role.YOU
    article = cursor.take("a single|an?|(another)|one or more|at least one")
    test = nouns.noun_phrase(cursor) if article else None
    return every(test, Not(Role.SELF)) if test and article and article[1] else test


def one_of(cursor: Cursor) -> Test | None:
    """A list of those: "you or a permanent you control"."""
    options: list[Test] = []
    while test := cursor.attempt(one, after="or" if options else ""):
        options.append(test)
    return some(*options) if options else None
