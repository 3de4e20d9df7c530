"""Instructions that move objects between zones, or look through them."""

from rules.abilities.actions import Action
from rules.abilities.events import Moves
from rules.abilities.instructions import Arrival, Do, Move, Search, Selection, Spot, Steps
from rules.abilities.terms import InZone, Referent, Related, Relation, Test, every, some
from rules.game.position import Zone
from rules.text import counters, references, selections
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import ORDINAL, ordinal

# A card goes only to its owner's zones (CR 400.3), so these words add nothing.
_OWNERS = r"(?:(?:its|his|her|their) owner(?:'s|s')|your|their|that player's|a)"
_LIBRARY = rf"(?:{_OWNERS}|that) librar(?:y|ies)"


def _under(_: Match, cursor: Cursor) -> dict[str, object] | None:
    if cursor.take("(?:its|their|his|her) owner(?:'s|s') control"):
        return {"controller": Related(Relation.OWNS, Referent.EACH)}
    who = references.possessor(cursor)
    return {"controller": who} if who and cursor.take("control") else None


_MANNERS: Table[dict[str, object]] = (
    ("(?:and )?tapped", lambda m, c: {"tapped": True}),
    ("(?:and )?attacking(?! that| you)", lambda m, c: {"attacking": True}),
    ("(?:and )?(?:transformed|converted)", lambda m, c: {"transformed": True}),
    ("face down", lambda m, c: {"face_down": True}),
    ("under", _under),
    ("attached to", lambda m, c: (to := selections.object_(c)) and {"attached_to": to}),
    (
        "(?:and )?with",
        lambda m, c: {"counters": lots} if (lots := counters.entering_with(c)) else None,
    ),
)


PLAINLY = Arrival()


def arrival(cursor: Cursor, found: Arrival = PLAINLY) -> Arrival:
    while manner := cursor.first(_MANNERS):
        found = found.but(**manner)
    return found


def _to(zone: Zone, spot: Spot | int | None = None) -> Move:
    return Move(Referent.SELF, zone, spot=spot)


_DESTINATIONS: Table[Move] = (
    (
        "(?:back )?(?:on)?to the battlefield",
        lambda m, c: _to(Zone.BATTLEFIELD).but(arrival=arrival(c)),
    ),
    (rf"(?:in)?to {_OWNERS} (hand|graveyard)s?", lambda m, c: _to(Zone(m[1]))),
    (
        rf"on (?:(?:their|your) choice of )?the top or (?:the )?bottom of {_LIBRARY}",
        lambda m, c: _to(Zone.LIBRARY, Spot.TOP_OR_BOTTOM),
    ),
    (rf"(?:back )?on top(?: of {_LIBRARY})?|back", lambda m, c: _to(Zone.LIBRARY, Spot.TOP)),
    (rf"on the bottom(?: of {_LIBRARY})?", lambda m, c: _to(Zone.LIBRARY, Spot.BOTTOM)),
    (rf"into {_LIBRARY} ({ORDINAL}) from the top", lambda m, c: _to(Zone.LIBRARY, ordinal(m[1]))),
    ("(?:in)?to the command zone", lambda m, c: _to(Zone.COMMAND)),
)


def _destination(cursor: Cursor) -> Move | None:
    found = cursor.first(_DESTINATIONS)
    if found and found.to is Zone.LIBRARY and (order := cursor.take("in (any|a random) order")):
        return found.but(random_order=order[1] != "any")
    return found


def _move(cursor: Cursor, who: Selection) -> Move | None:
    where = _destination(cursor)
    what = selections.objects(cursor)
    where = where or _destination(cursor)
    return where.but(what=what, who=who) if what and where else None


def put(cursor: Cursor, who: Selection) -> Steps | None:
    """ "One of them into your hand and the rest on the bottom"."""
    found: list[Move] = []
    while move := cursor.attempt(lambda c: _move(c, who), after=",? ?and|," if found else ""):
        found.append(move)
    return tuple(found) or None


def exile(cursor: Cursor, who: Selection) -> Steps | None:
    what = selections.objects(cursor)
    if not what:
        return None
    found = Move(what, Zone.EXILE, who, arrival(cursor))
    if cursor.take("until ~ leaves the battlefield"):
        found = found.but(until=Moves(Referent.SELF, Zone.BATTLEFIELD))
    return (found,)


def shuffle(cursor: Cursor, who: Selection) -> Steps | None:
    if cursor.take(_LIBRARY) or cursor.peek("$|[.,]|and"):
        return (Do(Action.SHUFFLE, who),)
    what = selections.objects(cursor)
    if not what or not cursor.take(f"into {_LIBRARY}"):
        return None
    return (Move(what, Zone.LIBRARY, who, spot=Spot.SHUFFLED),)


def _searched(cursor: Cursor) -> Test | None:
    whose = references.possessor(cursor)
    zone = "(?:library|graveyard|hand)"
    listed = cursor.take(rf"{zone}(?:(?:,? and/or|,? and|,) {zone})*")
    if not whose or not listed:
        return None
    zones = (InZone(each) for each in Zone if each.value in listed[0])
    return every(some(*zones), Related(Relation.OWNER, whose))


def search(cursor: Cursor, who: Selection) -> Steps | None:
    zones = _searched(cursor)
    what = zones and cursor.attempt(lambda c: selections.objects(c, zones), after="for")
    return (Search(zones, what, who),) if zones and what else None
