"""Effects that stop abilities from triggering, or have them trigger again (CR 603.2d)."""

import re

from rules.abilities.game_rules import CantTrigger, RuleEffect, TriggersAgain
from rules.abilities.instructions import Steps
from rules.abilities.terms import ANYTHING
from rules.text import events, subjects, vocabulary
from rules.text.cursor import Context, Cursor, Match, Table, whole

_FINITE = {
    "entering": "enters",
    "leaving": "leaves",
    "dying": "dies",
    "attacking": "attacks",
    "dealing": "deals",
    "being": "is",
    "drawing": "draws",
    "casting": "casts",
    "copying": "copies",
}
_DOING = "|".join(_FINITE)
_AGAIN = "(?:it|that ability) triggers (?:an additional time|again)"
# Which of two nouns an adjective or "you control" belongs to can't be told from the words.
_SHARED_OR_NOT = re.compile(r"\ban? \w+ \w+ or an? |\ban? \w+ or another ")


def _causes(words: str, context: Context) -> events.Events | None:
    """ "A creature dying" is said as "a creature dies"."""
    finite = re.sub(rf"\b(?:{_DOING})\b", lambda match: _FINITE[match[0]], words)
    return whole(events.event, finite, context)


def _again(match: Match, cursor: Cursor) -> Steps | None:
    if _SHARED_OR_NOT.search(cursor.text):
        return None
    causes = _causes(match[1], cursor.context) if match.groups() else ()
    source = events.party(cursor)
    ends = cursor.take(f"(?:to trigger|triggers), {_AGAIN}")
    if causes is None or not source or not ends:
        return None
    return (RuleEffect(TriggersAgain(source.test, causes)),)


def _stopped(match: Match, cursor: Cursor) -> Steps | None:
    kinds = " or ".join(vocabulary.singular(each.lower()) for each in match[1].split(" and "))
    causes = _causes(f"a {kinds} {match[2]}", cursor.context)
    source = subjects.single(cursor) if cursor.take("of") else ANYTHING
    if not causes or not source or not cursor.take("to trigger"):
        return None
    return (RuleEffect(CantTrigger(source, causes)),)


SENTENCES: Table[Steps] = (
    ("if a triggered ability of", _again),
    ("if ([^,]+?) causes (?:a triggered|an) ability of", _again),
    (
        r"((?:\w+ and )?\w+s) (entering(?: or dying)?|dying) don't cause abilities",
        _stopped,
    ),
)
