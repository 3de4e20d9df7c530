"""What words that the grammar can't read might still change.

This errs towards blurring: a needless unknown is a gap, but a missed one is a wrong ruling.
"""

import re
from collections.abc import Iterable

from rules.abilities.actions import Action
from rules.abilities.continuous import (
    BecomeCopy,
    Blur,
    Change,
    GainControl,
    LeaveCombat,
    Lose,
    PhaseOut,
    TurnFace,
    Until,
)
from rules.abilities.game_rules import Sway
from rules.abilities.terms import Aspect, Bearing, Unread
from rules.caching import bounded
from rules.text import vocabulary

_TYPES = vocabulary.either(vocabulary.CARD_TYPES)
_COLORS = vocabulary.either(vocabulary.COLORS)
_GRANTABLE = vocabulary.either(vocabulary.KEYWORDS - vocabulary.SHIELDS - {"ward"})
_BECOMES = (
    r"(?:\b(?:becomes?|is|are|isn't|aren't|[Ii]t's|[Tt]hey're|[Hh]e's|[Ss]he's|enters? as)"
    r" (?:also |not |no longer |still )?)"
    r"(?!the targets?|(?:un)?tapped|(?:un)?blocked|attached|put|dealt|equal|exiled|chosen|paid"
    r"|revealed|destroyed|spent|cast|attacking|blocking|in\b|on\b|prevented|returned|created"
    r"|the number|the total|half|reduced|day|night|monstrous|plotted|prepared|saddled"
    r"|goaded|produced|able)"
    r"(?:\S+ ){0,5}?"
)

# The words of a condition: up to a stop, a comma outside a list, or the next predicate.
CONDITION = (
    r"(?:(?! and (?:gets|has|gains|(?:\w+ ){1,2}(?:if|as long as)) )[^,.]"
    r"|, (?=(?:\w+, )*(?:and/)?or ))+"
)
# Words that only look at the game, or that describe a token, change nothing.
_INERT = re.compile(
    rf"\b(?:[Ii]f|[Uu]nless|[Aa]s long as|where X is|[Ww]henever|[Ww]hen) {CONDITION}"
    # The exceptions of a copy effect are read with the copy (CR 707.9).
    r"|, except (?:that )?(?:it|its|it's|the cop(?:y|ies)|the tokens?|they|they're|he|she"
    r"|his|her)\b.*"
    r"|\bstarting deck.*|\b(?:equal to|than) (?:\S+ ){1,3}base (?:power|toughness)"
    r"|\b[Cc]reates? (?:(?!, then |\. ).)*?\btokens?\b"
    r"(?: (?:named|with|that's|that are|that is|that has)(?:(?!, then |\. ).)*)?"
    r"|\b(?:with|without|that (?:has|have)|that (?:doesn't|don't) have) (?:a |an )?"
    rf"(?:(?:{vocabulary.KEYWORD})(?:,? or |, and/or |, )?)+"
    r"|\b(?:that's|that (?:is|are|isn't|aren't)) (?!still)"
    r"|\b[a-z]+(?: strike)? counters?\b|\bemblem with §\d+"
    r"|\bas though (?:it|they|those \w+|its source) (?:had|were|didn't have (?!hexproof"
    r"|shroud|pro))"
    r"[^,.]*"
)
_SIGNALS = {
    Aspect.SHIELD: r"(?i)\b(?:hexproof|shroud|protection|be the targets?|be targeted|can't target"
    r"|(?:has|have|gains?) (?:all|the|that|those|each of those|each) (?:chosen )?abilit)",
    Aspect.WARD: r"(?i)\bward\b|(?:has|have|gains?) (?:all|the|that|those) (?:chosen )?abilit"
    r"|(?:entering|dying|abilities of) [^.]*don't trigger",
    Aspect.KEYWORD: rf"\b(?:gains?|has|have|true for|so on for)\b.*(?:\b(?:{_GRANTABLE})\b|walk\b|§"
    r"|abilit)|\b[Ss]uspect\b",
    Aspect.TYPE: rf"{_BECOMES}(?:{_TYPES})s?\b|\b(?:gains?|loses?) all [\w ,]*card types",
    Aspect.SUBTYPE: rf"{_BECOMES}(?:[A-Z][a-z]+|types?\b)|\b(?:gains?|loses?) all [\w ,]*types",
    Aspect.SUPERTYPE: rf"{_BECOMES}(?:legendary|basic|snow)\b|Ring tempts you",
    Aspect.COLOR: rf"{_BECOMES}(?:{_COLORS}|colorless|colors?)\b",
    Aspect.PT: r"\bgets? (?:an additional |twice )?[+-]|base (?:power|toughness)"
    rf"|(?:power|toughness) (?:is|are|becomes?|each)\b|{_BECOMES}[\dX*]+/[\dX*]+"
    r"|\b(?:[Dd]ouble|[Tt]riple|[Ss]witch|[Ee]xchange)\b[^.]*\b(?:power|toughness)",
    Aspect.NAME: (
        r"\b(?:its|his|her) name (?:is|and)\b|\bnamed [A-Z].*(?:loses|in addition)"
        r"|has all names|\b(?:[Ll]ock|[Uu]nlock) an? (?:\w+ )?door"
    ),
    Aspect.CONTROL: r"(?i)(?<!can't )\b(?:gains?|exchanges?) control of|^you control enchanted",
    Aspect.COUNTERING: r"can't be countered",
    Aspect.ATTACHING: r"can't be (?:enchanted|equipped)|can be attached only|doesn't remove",
}
_REWRITES = re.compile(
    r"\b(?:becomes?|are|is|enters?(?: the battlefield)?(?: tapped)? as) (?:a copy|copies) of"
    r"|\b[Tt]urn [^.]*face down|[Cc]hange the text|text box|full text|\bchanged to the chosen"
)
_LOSES = re.compile(
    r"\bloses? (?:all (?:other )?(?:\S+ )?abilities|this ability|§"
    rf"|(?:\w+ )?(?:{vocabulary.KEYWORD})\b"
    r"|it\b|all landwalk|your choice)|as though (?:it|they) didn't have (?:hexproof|shroud|prot)"
)


# Words that a static ability or an instruction can't bear on a part of the game without.
_BEARINGS = {
    Bearing.TARGETS: r"(?i)target|@|hexproof|shroud|protection|ward|§",
    Bearing.COMBAT: r"(?i)attack|block|combat|goad|§",
    Bearing.CASTING: r"(?i)\b(?:cast|play|activat|cost|spell|pay|mana)|§",
}


# As an instruction, rather than in a trigger condition.
_BLOCKED = r"^(?!.*\b[Ww]hen).*\bbecomes? (?:un)?blocked"


def unread(words: str) -> Unread:
    """Any clause may bear on what happens."""
    found = {each for each, pattern in _BEARINGS.items() if re.search(pattern, words)}
    if possible_changes(words):
        found |= set(Bearing)
    return Unread(words, frozenset((*found, Bearing.EVENTS)))


def how_long(words: str) -> Until | None:
    """The longest that an effect of an unread instruction may last, if it may leave one."""
    if re.search(r"(?i)\buntil your next turn\b", words):
        return Until.YOUR_NEXT_TURN
    longer = (
        r"(?i)\b(?:for as long as|rest of the game"
        r"|until (?!end of|(?:\w+ ){1,2}(?:reveal|exile)s? )|next (?!end )(?:\w+ )?(?:turn|step))"
    )
    if re.search(longer, words):
        return Until.FOREVER
    brief = r"(?i)\b(?:this (?:turn|combat)|until|next|can't|would|if able|prevent|regenerat|goad)"
    brief += f"|{_BLOCKED}"
    return Until.END_OF_TURN if re.search(brief, words) else None


def goes_on(words: str) -> bool:
    """They are no clause, but the rest of the one before: "or -1/+1", "in your graveyard"."""
    return bool(
        re.match(r"or (?!until)|in |[+-]|[A-Z]\w+(?:,|$| and| lands?)|its toughness", words)
    )


def sways(words: str, action: Action) -> frozenset[Sway]:
    """What unread words may do about attacking, or about blocking."""
    if re.search(r"§|\b(?:has|have|gains?) all (?!activated)[^.]*abilities", words):
        return frozenset(Sway)
    verb = "attack" if action is Action.ATTACK else "block"
    patterns = {
        Sway.FORBIDS: rf"\b(?:can't|only|no more than)\b.*\b{verb}"
        rf"|\bcan (?:be )?{verb}(?!.*(?:as though|additional))|\b{verb} only|detain|suspect",
        Sway.REQUIRES: rf"\b{verb}.*\b(?:if able|do(?:es)? so)\b|\bmust\b.*\b{verb}"
        + ("|goad" if action is Action.ATTACK else ""),
        Sway.PERMITS: rf"\bcan (?:be )?{verb}|\b{verb}.* as though (?!it weren't|they weren't)"
        "|ignore this effect|no longer goaded",
    }
    return frozenset(sway for sway, each in patterns.items() if re.search(f"(?i){each}", words))


def may_assign_damage(words: str) -> bool:
    return bool(re.search(r"(?i)\bassign|\btrample over\b|§|" + _BLOCKED, words))


def may_copy(words: str) -> bool:
    return bool(
        re.search(r"(?i)\bcop(?:y|ies) of|\b(?:populate|embalm|eternalize|offspring)", words)
    )


def may_alter_a_copy(words: str) -> bool:
    return bool(
        re.search(
            r"\bcop(?:y|ies)\b.*\b(?:except|until)|\buntil\b.*\bcop(?:y|ies)\b|^except", words
        )
    )


def may_put_face_down(words: str) -> bool:
    return bool(re.search(r"(?i)\b(?:cloaks?|manifests?|battlefield face down)\b", words))


def changes_in(words: str, quotes: tuple[str, ...]) -> tuple[Change, ...]:
    """With those of the abilities that they quote, if they may grant them."""

    def quoted(match: re.Match[str]) -> str:
        index = int(match[1])
        return f"{match[0]} {quotes[index] if index < len(quotes) else ''}"

    return possible_changes(words) and possible_changes(re.sub(r"§(\d+)", quoted, words))


@bounded(4096, size=2_000_000)
def possible_changes(words: str) -> tuple[Change, ...]:
    """The changes that unread words may make, to be applied as doubtful."""
    active = _INERT.sub(" ", words)
    found: list[Change] = [
        Blur(aspect, words) for aspect, pattern in _SIGNALS.items() if re.search(pattern, active)
    ]
    if re.search(rf"{_BECOMES}\d+/\d+ .*\bcreature with ", words):  # which `_INERT` takes out
        found += (Blur(aspect, words) for aspect in (Aspect.KEYWORD, Aspect.SUBTYPE))
    if _REWRITES.search(active):
        found.append(BecomeCopy())
    if loses := _LOSES.search(active):
        named = frozenset(re.findall(rf"\b(?:{vocabulary.KEYWORD})\b", active[loses.start() :]))
        found.append(Lose(named if named and "all" not in loses[0] else None))
    if re.search(r"(?<!of )(?<!this )(?<!your )\b[Tt]urn [^.,]*face up", active):
        found.append(TurnFace(up=True))
    if re.search(r"(?i)\b(?:gains?|exchanges?) control of|^you control enchanted", active):
        found.append(GainControl(Unread(words)))
    if re.search(r"\bphases? out\b", active):
        found.append(PhaseOut())
    if re.search(r"\b[Rr]emove [^.]* from combat", active):
        found.append(LeaveCombat())
    return tuple(found)


# An effect that replaces, prevents or forbids an event has one of these words (CR 614.1, 615.1a).
_INTERFERES = re.compile(
    r"(?i)\b(?:would|instead|can't|cannot|prevent|skip|enters?|escapes|do(?:es)?n't|is dealt"
    r"|as though|regenerat|(?:lose|win)s? the game)"
)
_LEAVING = r"\bdie|graveyard|exile|leave|\bhand|library|\bput into|\bmove|return|command zone"
_TOPICS = {
    action: re.compile(f"(?i){pattern}")
    for actions, pattern in (
        ((Action.DEAL_DAMAGE, Action.DEAL_COMBAT_DAMAGE, Action.DEAL_NONCOMBAT_DAMAGE), "damage"),
        ((Action.GAIN_LIFE, Action.LOSE_LIFE, Action.PAY_LIFE), r"\blife\b"),
        ((Action.PUT_COUNTERS, Action.REMOVE_COUNTERS), r"counters?\b|\{E\}"),
        ((Action.CREATE,), "token|creat(?!ure)"),
        ((Action.MOVE,), rf"(?:would|can't|instead)\b.*(?:{_LEAVING})|instead of"),
        ((Action.PLAY,), r"\benter|escapes|onto the battlefield"),
        ((Action.DESTROY, Action.REGENERATE), "destroy|regenerat|lethal"),
        ((Action.LOSE, Action.WIN), r"\bthe game"),
        ((Action.SKIP_TURN,), r"\bskip"),
        ((Action.TAP, Action.UNTAP), r"(?:would|can't)\b.*tap(?!ped [a-z])"),
    )
    for action in actions
}


_OF_ITSELF = re.compile(r"(?:(?:If|As) )?~ (?:would|can't|enters|escapes|was kicked|doesn't)")
_OF_ITS_ENTERING = re.compile(r"(?:As )?~ (?:enters|escapes)|If ~ was|You may have ~ enter")


def may_interfere(words: str, actions: Iterable[Action], party: bool, entering: bool) -> bool:
    """Whether unread words may replace, prevent or forbid an event of any of these kinds.
    PLAY stands for any entering of the battlefield, and SKIP_TURN for the beginning of a step.
    `party`: the event happens to their source, or is its doing."""
    if _OF_ITS_ENTERING.match(words):
        return party and entering
    if not _INTERFERES.search(words) or (_OF_ITSELF.match(words) and not party):
        return False
    return any(
        _TOPICS[each].search(words) if each in _TOPICS else each.name.lower()[:4] in words.lower()
        for each in actions
    )


def may_lift_the_legend_rule(words: str) -> bool:
    return "legend rule" in words


def may_redirect_itself(words: str) -> bool:
    """Whether unread words may change where their own card goes, from any zone."""
    return bool(re.search(r"(?:discard ~|~ would be put|~ is put).*\binstead\b", words))
