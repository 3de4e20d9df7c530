"""Putting, removing and moving counters (CR 122)."""

from rules.abilities.instructions import PutCounters, RemoveCounters, Selection, Several, Steps, Top
from rules.abilities.terms import Amount, Counters, Referent
from rules.text import references, selections
from rules.text.cursor import Cursor
from rules.text.vocabulary import COUNTER_KIND

_COUNTERS = rf"(?:({COUNTER_KIND}) )?counters?"


def _lot(cursor: Cursor) -> PutCounters | None:
    if cursor.take("your choice of an?"):
        kinds = [cursor.take(rf"({COUNTER_KIND})(?: counter)?")]
        while kinds[-1] and cursor.take("(?:,? ?or|,)(?: an?)?"):
            kinds.append(cursor.take(rf"({COUNTER_KIND})(?: counter)?"))
        names = tuple(each[1] for each in kinds if each)
        return PutCounters(names, 1, Referent.SELF) if all(kinds) else None
    count = selections.quantity(cursor)
    kind = cursor.take(rf"({COUNTER_KIND}) counters?")
    if count is None or not kind:
        return None
    return PutCounters((kind[1],), count, Referent.SELF)


def lots(cursor: Cursor) -> tuple[PutCounters, ...] | None:
    """ "Two +1/+1 counters and a flying counter", not yet on anything."""
    found: list[PutCounters] = []
    while lot := cursor.attempt(_lot, after=",? ?and|," if found else ""):
        found.append(lot)
    return tuple(found) or None


def put(cursor: Cursor, who: Selection) -> Steps | None:
    if cursor.take("its counters|those counters"):
        onto = cursor.attempt(selections.objects, after="on")
        like = cursor.context.it
        return onto and (PutCounters((), Counters(None, like), onto, who, like=like),)
    steps: list[PutCounters] = []
    while more := cursor.attempt(lambda c: _put(c, who), after=",? ?and|," if steps else ""):
        steps += more
    return tuple(steps) or None


def _put(cursor: Cursor, who: Selection) -> list[PutCounters] | None:
    found = lots(cursor)
    equal = cursor.attempt(_amount, after="equal to")
    on = cursor.attempt(selections.objects, after="on")
    if not found or not on:
        return None
    amounts = (
        e.amount if equal is None or e.amount != selections.PENDING else equal for e in found
    )
    return [each.but(on=on, who=who, amount=n) for each, n in zip(found, amounts, strict=True)]


def _amount(cursor: Cursor) -> Amount | None:
    return selections.quantity(cursor)


def distribute(cursor: Cursor, who: Selection) -> Steps | None:
    found = _lot(cursor)
    among = cursor.attempt(selections.objects, after="among")
    return (found.but(on=among, who=who, divided=True),) if found and among else None


def _taken(cursor: Cursor, who: Selection) -> RemoveCounters | None:
    everything = cursor.take("all")
    any_number = cursor.take("any number of")
    up_to = cursor.take("up to")
    count = None if everything or any_number else selections.quantity(cursor)
    kind = cursor.take(_COUNTERS)
    source = cursor.attempt(selections.object_, after="from(?: among)?")
    if not kind or not source or (count is None and not (everything or any_number)):
        return None
    return RemoveCounters(kind[1], count, source, who, up_to=bool(up_to or any_number))


def remove(cursor: Cursor, who: Selection) -> Steps | None:
    found = _taken(cursor, who)
    return (found,) if found else None


def move(cursor: Cursor, who: Selection) -> Steps | None:
    found = _taken(cursor, who)
    onto = cursor.attempt(selections.objects, after="onto")
    return (found.but(onto=onto),) if found and onto else None


def double(cursor: Cursor, who: Selection) -> Steps | None:
    """CR 701.10e."""
    kind = cursor.take(rf"the number of (?:({COUNTER_KIND}) counters|each kind of counter) on")
    on = kind and selections.object_(cursor)
    if not kind or not on or isinstance(on, Top | Several):
        return None
    amount = Counters(kind[1], Referent.EACH)
    if kind[1]:
        return (PutCounters((kind[1],), amount, on, who),)
    return (PutCounters((), amount, on, who, like=Referent.EACH),)


def get(cursor: Cursor, who: Selection) -> Steps | None:
    """A player's counters. {E} is an energy counter (CR 107.14)."""
    start = cursor.at
    if energy := cursor.take(r"(?:\{E\})+"):
        return (PutCounters(("energy",), energy[0].count("E"), who, who),)
    count = selections.quantity(cursor)
    if count is not None and cursor.take(r"\{E\}"):
        return (PutCounters(("energy",), count, who, who),)
    cursor.at = start
    found = _lot(cursor)
    return (found.but(on=who, who=who),) if found else None


def entering_with(cursor: Cursor) -> tuple[PutCounters, ...] | None:
    found = lots(cursor)
    return found if cursor.attempt(references.itself, after="on") else None
