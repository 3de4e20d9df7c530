"""Which objects or players an instruction acts on, and how many."""

from rules.abilities.instructions import Selection, Several, Some, Top
from rules.abilities.terms import (
    ANYTHING,
    PERMANENT,
    Amount,
    CameFrom,
    InZone,
    IsTarget,
    Measure,
    Not,
    Referent,
    Related,
    Relation,
    Sort,
    Test,
    Unread,
    conjuncts,
    every,
    places,
    some,
)
from rules.abilities.value import parts, swapped
from rules.game.position import Zone
from rules.text import amounts, nouns, qualifiers, references
from rules.text.cursor import LONGEST_LIST, Cursor, Match, Table
from rules.text.vocabulary import FINITE_VERB, MEASURE

# Stands in for "a number of" until "equal to" has said what number.
PENDING = Unread("how many")


def quantity(cursor: Cursor) -> Amount | None:
    """What comes before a noun that is counted: "a", "three", "that many", "a number of"."""
    if cursor.take("a number of|an amount of"):
        return PENDING
    found = 1 if cursor.take("an?|another") else cursor.attempt(amounts.amount)
    if found is not None:
        cursor.take("additional|more(?= card)")
    return found


def zone_of(zone: Zone, whose: Selection) -> Test:
    owner = whose if whose is Referent.YOU else Referent.ACTOR
    return every(InZone(zone), Related(Relation.OWNER, owner))


def described(cursor: Cursor, zone: Test | None, group: bool = False) -> Test | None:
    """A noun phrase. `zone` is where its cards are if it doesn't say."""
    other = cursor.take("other")
    test = nouns.noun_phrase(cursor, group=group)
    if test and nouns.NO_ZONE in parts(test):
        if zone is None:
            return None
        test = every(*conjuncts(swapped(test, nouns.NO_ZONE, zone)))
    return every(test, Not(cursor.context.other)) if test and other else test


def _bounds(cursor: Cursor) -> tuple[Amount, Amount | None] | None:
    if cursor.take("any number of"):
        return 0, None
    if cursor.take("one or two"):
        return 1, 2
    up_to = cursor.take("up to")
    count = 1 if cursor.peek("another") else quantity(cursor)
    if count is None:
        return None
    return 0 if up_to else count, None if cursor.take("or more") else count


def _some(cursor: Cursor, zone: Test | None) -> Some | None:
    bounds = _bounds(cursor)
    if not bounds:
        return None
    another = cursor.take("another")
    test = cursor.attempt(references.plural, after="of")
    if not test and cursor.take("cards? at random from"):
        where = qualifiers.zone(cursor)
        return where and Some(every(Sort.CARD, where), *bounds, random=True)
    if test and (pile := cursor.context.pile) and places(test) != {Zone.BATTLEFIELD}:
        test = pile
    test = test or cursor.attempt(lambda c: described(c, zone), after="(?:of (?:the|your))?")
    if not test:
        return None
    found = Some(every(test, Not(cursor.context.other)) if another else test, *bounds)
    if total := cursor.take(rf"with total ({MEASURE}) (\d+) or (?:greater|more)"):
        found = found.but(total=(Measure(total[1]), int(total[2])))
    if cursor.take("at random"):
        where = cursor.attempt(qualifiers.origin)
        test = found.test
        if where and zone:
            test = every(*(t for t in conjuncts(found.test) if t not in conjuncts(zone)), where)
        found = found.but(random=True, test=test)
    return found


def _top(match: Match, cursor: Cursor) -> Selection | None:
    count = cursor.attempt(amounts.amount)
    if not cursor.take("cards? of"):
        return None
    whose = references.possessor(cursor)
    if not whose or not cursor.take("librar(?:y|ies)"):
        return None
    return Top(1 if count is None else count, whose, bottom=match[1] == "bottom")


def _from_top(cursor: Cursor) -> Selection | None:
    count = PENDING if cursor.peek("cards") else quantity(cursor)
    if count is None or not cursor.take("cards? from the top of"):
        return None
    whose = references.possessor(cursor)
    if not whose or not cursor.take("library"):
        return None
    if count is PENDING and cursor.take("until (?:you|they) (?:reveal|exile)"):
        last = _some(cursor, ANYTHING)
        return last and Top(last.least, whose, until=last.test)
    return Top(count, whose)


def _whole_zone(cursor: Cursor) -> Selection | None:
    cursor.take("(?:all )?the cards (?:in|from)")
    if cursor.take("all opponents' graveyards"):
        return every(InZone(Zone.GRAVEYARD), Related(Relation.OWNER, Referent.OPPONENT))
    if cursor.take("all graveyards"):
        return InZone(Zone.GRAVEYARD)
    whose = references.possessor(cursor)
    match = whose and cursor.take("(hand|graveyard|library)s?(?: and (graveyard))?")
    if not whose or not match:
        return None
    zones = some(*(InZone(Zone(each)) for each in match.groups() if each))
    return every(zones, Related(Relation.OWNER, whose))


def _particular(cursor: Cursor) -> Selection | None:
    cursor.take("(?:each|both|all) of")
    found = references.plural(cursor) or references.particular(cursor)
    if not found or cursor.peek("'s"):
        return None
    return every(found, cursor.attempt(qualifiers.origin) or ANYTHING)


_SELECTIONS: Table[Selection] = (
    ("the (top|bottom)", _top),
    (
        "the rest(?: of the(?: revealed| exiled)? cards)?|the other(?= into| on | onto|[.,])",
        lambda m, c: Referent.THE_REST,
    ),
    (
        "all other cards revealed this way|all other revealed cards",
        lambda m, c: Referent.THE_REST,
    ),
    ("itself|himself|herself", lambda m, c: c.context.subject),
    ("one(?= into| onto| on top| on the)", lambda m, c: c.context.pile and Some(c.context.pile)),
)


def _one(cursor: Cursor, zone: Test | None) -> Selection | None:
    return (
        cursor.first(_SELECTIONS)
        or cursor.attempt(_particular)
        or cursor.attempt(_whole_zone)
        or cursor.attempt(_from_top)
        or cursor.attempt(lambda c: described(c, zone, group=True), after="all|each")
        or cursor.attempt(lambda c: _some(c, zone))
        or cursor.attempt(lambda c: _bare_plural(c, zone))
    )


def _bare_plural(cursor: Cursor, zone: Test | None) -> Selection | None:
    if cursor.peek(r"[A-Z]\w+(?<!s)(?=$|[.,:])"):  # a name, and no kind of thing
        return None
    test = described(cursor, zone, group=True)
    return Some(test, PENDING, PENDING) if test and cursor.peek("equal to") else test


def players(cursor: Cursor) -> Selection | None:
    """ "An opponent" is one that is chosen, and "each opponent" all of them."""
    start = cursor.at
    if one := cursor.take("an opponent|a player|another player"):
        cursor.at = start
        who = references.player(cursor)
        return Some(who, random=bool(cursor.take("at random"))) if who and one else None
    if cursor.peek("each (?:other )?(?:player|opponent) who"):
        return cursor.attempt(lambda c: described(c, None), after="each")
    who = references.player(cursor)
    if isinstance(who, IsTarget) and who.index not in cursor.context.player_targets:
        cursor.at = start
        return None
    return who


def _listed(cursor: Cursor, zone: Test | None, anyone: bool) -> Selection | None:
    def member(cursor: Cursor) -> Selection | None:
        found = cursor.attempt(_just_players) if anyone else None
        return found or _one(cursor, zone)

    def later_member(cursor: Cursor) -> Selection | None:
        context, outer = (
            cursor.context,
            (cursor.context.it, cursor.context.that, cursor.context.other),
        )
        if isinstance(first, IsTarget):  # "and each other creature that shares a color with it"
            context.speak_of(first)
            context.player = context.players.get(first.index, context.player)
        found = member(cursor)
        context.it, context.that, context.other = outer
        begins_more = cursor.peek(rf"{FINITE_VERB}|may|damage|life|counters?")
        return None if begins_more else found

    first = cursor.attempt(member)
    if not first:
        return None
    found, closed, end, joiner = [first], 1, cursor.at, "and"
    while len(found) < LONGEST_LIST and (link := cursor.take(",? ?(and/or|and|or)|,")):
        if not (following := later_member(cursor)):
            break
        found.append(following)
        if link[1]:
            closed, end, joiner = len(found), cursor.at, link[1]
    cursor.at = end
    return joined(found[:closed], joiner)


def _just_players(cursor: Cursor) -> Selection | None:
    who = players(cursor)
    return None if cursor.peek("'s?") else who


def joined(found: list[Selection], joiner: str) -> Selection | None:
    if len(found) == 1:
        return found[0]
    tests = [each for each in found if not isinstance(each, Some | Top | Several)]
    if joiner == "and":
        return some(*tests) if tests == found else Several(tuple(found))
    if joiner == "and/or":
        optional = [each.but(least=0) for each in found if isinstance(each, Some)]
        return Several(tuple(optional)) if len(optional) == len(found) else None
    tests += (e.test for e in found if isinstance(e, Some) and e == Some(e.test))
    return Some(some(*tests)) if len(tests) == len(found) else None


def objects(cursor: Cursor, zone: Test | None = None) -> Selection | None:
    return _listed(cursor, zone, anyone=False)


def object_(cursor: Cursor, zone: Test | None = None) -> Selection | None:
    """Never a list."""
    return cursor.attempt(lambda c: _one(c, zone))


def recipients(cursor: Cursor) -> Selection | None:
    """Objects or players."""
    return _listed(cursor, None, anyone=True)


def as_test(selection: Selection | None) -> Test | None:
    """For an event or a rule, where "a creature" is any that fits."""
    if isinstance(selection, Several):
        tests = [test for each in selection.selections if (test := as_test(each))]
        return some(*tests) if len(tests) == len(selection.selections) else None
    if isinstance(selection, Some):
        return selection.test if selection.least in (0, 1) and not selection.random else None
    return None if isinstance(selection, Top) else selection


def cast_from(what: Selection, origin: Test | None) -> Selection:
    """Spells that are yet to be cast are cards, wherever the words say that they are."""
    test = what.test if isinstance(what, Some) else what
    assert not isinstance(test, Top | Several)
    kept = (InZone(e.zone) if isinstance(e, CameFrom) else e for e in conjuncts(test))
    spell = (InZone(Zone.STACK), Sort.SPELL, PERMANENT)
    test = every(*(each for each in kept if each not in spell), origin or ANYTHING)
    return what.but(test=test) if isinstance(what, Some) else test


def abilities_of(source: Test) -> Test:
    return every(Sort.ACTIVATED, Related(Relation.SOURCE, source))


def is_player(selection: Selection) -> bool:
    test = selection.test if isinstance(selection, Some) else selection
    return not isinstance(test, Top | Several) and places(test) == {Sort.PLAYER}
