"""What an ability that was not read whole might do to casting, to activating and to turns."""

import re
from enum import Enum

from rules.abilities.actions import Action
from rules.text import passages, vocabulary


class Might(Enum):
    FORBID = r"(?:can't|\bonly\b|may not)[^.]*\b(?:VERB)|\b(?:VERB)[^.]*\b(?:only|but not)\b"
    PERMIT = r"\b(?:may|can)\b(?! spend| look)[^.]*\b(?:VERB)|\bcost is equal"
    HASTEN = r"as though[^.]*\b(?:flash|haste)|any time (?:you|they) could|twice each turn"
    REPRICE = r"\bcosts? [^.]*\b(?:more|less)\b|additional cost|costs? an additional|affinity"
    REPLACE_COST = r"rather than pay|without paying"


_VERBS = {
    Action.CAST: r"cast\b|play(?:ed)?\b",
    Action.PLAY: r"play(?:ed)?\b",
    Action.ACTIVATE: r"activat|cycle\b",
}
_PRICED = {Action.CAST: r"\bspell|to cast", Action.ACTIVATE: r"abilit|activat"}
_OF_CASTING_IT = re.compile(r"(?i)\b(?:cast|play) ~|~ costs? |~'s (?:mana cost|[\w-]+ cost)")
_OF_ITS_ABILITY = re.compile(r"Activate only|This ability costs|~'s \w+ ability")
_OF_ONE_KIND = re.compile(r"(?:All )?([\w-]+) (?:costs (?:you|cost)|abilities (?:you|of other))")


def might(do: Might, action: Action, words: str, own: bool, using: str = "") -> bool:
    """`own`: the words are on the card in question. `using`: its ability, or the costs chosen."""
    if own and action is not Action.ACTIVATE:
        if vocabulary.keyword_at(words):  # with terms that weren't read
            return do in (Might.PERMIT, Might.REPLACE_COST)
        words = words if _OF_CASTING_IT.search(words) else ""
    else:
        said = (each for each in passages.split(words) if own or not _OF_ITS_ABILITY.match(each))
        words = " ".join(each for each in said if not _OF_CASTING_IT.search(each))
        kind = _OF_ONE_KIND.match(words)
        if kind and kind[1] not in ("Activated", "Loyalty"):
            words = words if kind[1].lower() in using.lower() else ""
        elif do is Might.REPRICE and not re.search(_PRICED[action], words, re.IGNORECASE):
            return False
    return bool(re.search(do.value.replace("VERB", _VERBS[action]), words, re.IGNORECASE))


def limits_x(words: str) -> bool:
    """Whether the text may leave the player no free choice of the X in its cost (CR 107.3a)."""
    return bool(re.search(r"(?:^|[.\n] ?)X (?:can't be|is)\b", words))


def may_fix_life(words: str) -> bool:
    """Whether the text may keep a player from paying life (CR 119.8)."""
    return bool(re.search(r"life totals? can't change|can't (?:gain or )?(?:lose|pay) life", words))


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
