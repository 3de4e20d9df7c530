"""Casting as an instruction or a permission, and additional and alternative costs."""

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import (
    AdditionalCost,
    AlternativeCost,
    AsThough,
    Can,
    Cant,
    RuleEffect,
)
from rules.abilities.instructions import (
    FREE,
    Cast,
    Cost,
    Instruction,
    May,
    Selection,
    Several,
    Steps,
    Top,
)
from rules.abilities.terms import (
    ANYTHING,
    Not,
    Referent,
    Related,
    Relation,
    Test,
    TopOfLibrary,
    every,
)
from rules.text import conditions, costs, moving, qualifiers, selections, sentences
from rules.text.cursor import Cursor, Match, Table

CASTS_THIS = Does(Action.CAST, None, Referent.SELF)
_ITS_COST = r"(?:its|their|~'s|that \w+'s) mana costs?"
_GERUNDS = {"paying": "pay", "discarding": "discard", "sacrificing": "sacrifice"} | {
    "exiling": "exile",
    "returning": "return",
    "removing": "remove",
    "tapping": "tap",
}


def _by_paying(cursor: Cursor) -> Cost | None:
    """ "Paying 2 life and discarding a card", as far as "rather than" or "in addition"."""
    match = cursor.take(r".+?(?= rather than| in addition to)")
    words = " ".join(_GERUNDS.get(word, word) for word in match[0].split()) if match else ""
    steps = sentences.command(words, cursor.context) if words else None
    return costs.of(steps) if steps else None


def _what(cursor: Cursor) -> Selection | None:
    lands_too = cursor.take("lands and cast")
    what = selections.objects(cursor, ANYTHING)
    if what and lands_too:
        what = selections.joined([qualifiers.LAND, what], "and")
    if not what or isinstance(what, Top | Several):
        return what
    origin: Test | None = None
    if cursor.take("from the top of your library"):
        origin = every(TopOfLibrary(), Related(Relation.OWNER, Referent.YOU))
    origin = origin or cursor.attempt(qualifiers.origin)
    return selections.cast_from(what, origin)


def cast(cursor: Cursor, who: Selection, action: Action) -> Steps | None:
    action = Action.PLAY if cursor.peek("lands and cast") else action
    what = _what(cursor)
    if not what:
        return None
    event = Does(action, selections.as_test(who), selections.as_test(what))
    if flash := cursor.take("(this turn )?as though (?:it|they) had flash"):
        return event.what and sentences.for_now((AsThough(event, "flash", True),), flash[1])
    manner = moving.arrival(cursor)
    found = Cast(what, who, action)
    if cursor.take(f"without paying {_ITS_COST}"):
        found = found.but(instead=FREE)
    elif cost := cursor.attempt(_by_paying, after="by"):
        if cursor.take("in addition to (?:paying )?(?:its|their) other costs"):
            return event.what and (RuleEffect(Can(event, additional=cost, manner=manner)),)
        if not cursor.take(f"rather than (?:paying )?{_ITS_COST}"):
            return None
        found = found.but(instead=cost)
    if manner != moving.PLAINLY:
        return event.what and (RuleEffect(Can(event, found.instead, manner=manner)),)
    return (found,)


def permission(step: Instruction) -> Instruction:
    """ "You may cast it" that lasts is a permission, and casts nothing now."""
    match step:
        case May(who, (Cast(what, _, action, instead),)):
            test = (
                every(TopOfLibrary(), Related(Relation.OWNER, what.whose))
                if isinstance(what, Top) and what.amount == 1
                else selections.as_test(what)
            )
            event = Does(action, selections.as_test(who), test)
            if not test:
                return step
            if test is Referent.SELF and instead is not None:
                return RuleEffect(AlternativeCost(CASTS_THIS, instead))
            return RuleEffect(Can(event, instead))
    return step


def _additional(_: Match, cursor: Cursor) -> Steps | None:
    words = cursor.rest.replace(" any number of times", "")
    steps, repeats = sentences.command(words, cursor.context), words != cursor.rest
    cursor.at = len(cursor.text)
    match steps:
        case (May(_, inner),):
            return (RuleEffect(AdditionalCost(CASTS_THIS, costs.of(inner), True, repeats)),)
    return None if repeats else steps and (RuleEffect(AdditionalCost(CASTS_THIS, costs.of(steps))),)


def _alternative(match: Match, cursor: Cursor) -> Steps | None:
    steps = sentences.command(match[1], cursor.context)
    return steps and (RuleEffect(AlternativeCost(CASTS_THIS, costs.of(steps))),)


def _only(_: Match, cursor: Cursor) -> Steps | None:
    allowed = conditions.only(cursor)
    event = allowed and CASTS_THIS.but(what=every(Referent.SELF, Not(allowed)))
    return (RuleEffect(Cant(event)),) if event else None


def _once(_: Match, cursor: Cursor) -> Steps | None:
    match sentences.command(cursor.rest, cursor.context):
        case (step,) if isinstance(found := permission(step), RuleEffect):
            if isinstance(found.rule, Can):
                cursor.at = len(cursor.text)
                return (conditions.on_your_turn(RuleEffect(found.rule.but(times_each_turn=1))),)
    return None


SENTENCES: Table[Steps] = (
    ("as an additional cost to cast ~,", _additional),
    ("you may (.+?) rather than pay ~'s mana cost", _alternative),
    ("rather than pay ~'s mana cost, you may ([^.]+)", _alternative),
    ("cast ~(?= only)", _only),
    ("once during each of your turns,", _once),
)
