"""Continuous effects that are worded as commands: "switch", "double", "turn face down"."""

from rules.abilities.continuous import LeaveCombat, ModifyPT, ReplaceWord, SwitchPT, TurnFace, Until
from rules.abilities.instructions import Steps
from rules.abilities.terms import Measure, Referent, Stat, Test
from rules.text import references, subjects
from rules.text.cursor import Cursor

_WORD_KIND = "color word|basic land type|creature type"


def _of_size(cursor: Cursor, which: str) -> tuple[Test, str] | None:
    """ "Its power", "target creature's power" or "the power of each creature you control"."""
    if match := cursor.take(f"the ({which}) of"):
        affected = subjects.single(cursor)
    else:
        affected = cursor.context.it if cursor.take("its") else references.particular(cursor)
        match = cursor.take(f"(?:'s )?({which})")
    return (affected, match[1]) if affected and match else None


def switch(cursor: Cursor) -> Steps | None:
    found = _of_size(cursor, "power and toughness")
    return (cursor.effect(found[0], (SwitchPT(),)),) if found else None


def double(cursor: Cursor) -> Steps | None:
    """CR 701.10b: it gets +X/+0, where X is its power as the effect begins."""
    found = _of_size(cursor, "power and toughness|power|toughness")
    if not found:
        return None
    sizes = (Measure.POWER, Measure.TOUGHNESS)
    bonus = ModifyPT(*(Stat(e, Referent.EACH) if e.value in found[1] else 0 for e in sizes))
    return (cursor.effect(found[0], (bonus,)),)


def out_of_combat(cursor: Cursor) -> Steps | None:
    affected = subjects.single(cursor)
    if not affected or not cursor.take("from combat"):
        return None
    return (cursor.effect(affected, (LeaveCombat(),)).but(duration=Until.END_OF_COMBAT),)


def turn_face(cursor: Cursor) -> Steps | None:
    affected = subjects.single(cursor)
    side = cursor.take("face (up|down)")
    return (cursor.effect(affected, (TurnFace(side[1] == "up"),)),) if affected and side else None


def reword(cursor: Cursor) -> Steps | None:
    """CR 612.2."""
    affected = cursor.attempt(subjects.single, after="the text of")
    kinds = cursor.take(
        rf"by replacing (?:all instances|each use) of one ({_WORD_KIND}) with another"
        rf"(?: or one ({_WORD_KIND}) with another)?"
    )
    if not affected or not kinds:
        return None
    return (cursor.effect(affected, (ReplaceWord(tuple(filter(None, kinds.groups()))),)),)
