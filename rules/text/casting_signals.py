"""What an ability that was not read whole might do to casting, to activating and to turns."""

import re
from enum import Enum

from rules.abilities.actions import Action
from rules.text import passages


class Might(Enum):
    FORBID = r"(?:can't|\bonly\b|may not)[^.]*\b(?:VERB)|\b(?:VERB)[^.]*\b(?:only|but not)\b"
    PERMIT = r"\b(?:may|can)\b(?! spend| look)[^.]*\b(?:VERB)|\bha(?:ve|s) [^.]*\bcosts? is equal"
    HASTEN = r"as though[^.]*\b(?:flash|haste)|any time (?:you|they) could|twice each turn"
    REPRICE = r"\bcosts? [^.]*\b(?:more|less)\b|additional cost|costs? an additional|affinity"
    REPLACE_COST = r"rather than pay|without paying"


_VERBS = {Action.CAST: r"cast\b|play(?:ed)?\b", Action.PLAY: r"play(?:ed)?\b"}
_OF_CASTING_IT = re.compile(r"(?i)\b(?:cast|play) ~|~ costs? |~'s (?:mana cost|[\w-]+ cost)")


def might(do: Might, action: Action, words: str, own: bool) -> bool:
    """`own`: the words are on the very card that would be cast or played."""
    if own:
        words = words if _OF_CASTING_IT.search(words) else ""
    else:
        words = " ".join(e for e in passages.split(words) if not _OF_CASTING_IT.search(e))
    if do is Might.REPRICE and not own and (action is Action.ACTIVATE) != ("abilit" in words):
        return action is Action.CAST and "spell" in words and bool(re.search(do.value, words))
    return bool(re.search(do.value.replace("VERB", _VERBS.get(action, "activat")), words, re.I))


def limits_x(words: str) -> bool:
    """Whether the text may leave the player no free choice of the X in its cost (CR 107.3a)."""
    return bool(re.search(r"(?:^|[.\n] ?)X (?:can't be|is)\b", words))


class InTurn(Enum):
    """A part of the turn that unread words might change."""

    ORDER = (
        r"\bskips? [^.]*\b(?:steps?|phases?|turns?)\b|\bextra turn|\b[Ee]nd the (?:turn|combat)"
        r"|\badditional (?:\w+ ){1,2}(?:step|phase)|turn order|\bcontrols? [^.]* next turn"
    )
    UNTAP = r"\buntap steps?|\bexert|phase in"
    CLEANUP = r"hand size|cleanup step|isn't removed"

    def may_be_changed_by(self, words: str) -> bool:
        return bool(re.search(self.value, words, re.IGNORECASE))
