"""Text that can't matter in a main phase in which nobody attacks or uses it.

Everything here reads text that `plain.simplify` has prepared, and must match a line whole.
"""

import re

COLOR = "(?:white|blue|black|red|green)"
MANA = r"(?:\{[WUBRGC0-9/]+\})+"
COMBAT_KEYWORD = (
    "(?:flying|reach|first strike|double strike|vigilance|trample|haste|deathtouch|lifelink|menace"
    "|defender|fear|intimidate|shadow|horsemanship|skulk|flanking|exalted|bushido [0-9]"
    "|(?:plains|island|swamp|mountain|forest)walk)"
)
SHIELD = rf"(?:hexproof|shroud|ward {MANA}|protection from {COLOR})"
UNCOUNTERABLE = "~ can't be countered."

_KEYWORD = re.compile(rf"{COMBAT_KEYWORD}|flash|devoid|changeling", re.IGNORECASE)
_SHIELD = re.compile(SHIELD, re.IGNORECASE)
_PLAIN = re.compile(
    rf"\{{T\}}: Add (?:{MANA}(?: or {MANA})?|one mana of any color)\."
    r"|~ can't (?:block|be blocked)\."
)
# Other ways to pay for a card or to use it, none of which has to be taken.
_OPTIONAL = re.compile(
    rf"(?:(?:\w+ land|\w*)[Cc]ycling|Flashback|Madness|Foretell|Plot|Miracle|Transmute) {MANA}"
    r"|Devoid|Convoke|Delve|Retrace|Jump-start|Improvise|Affinity for \w+"
    r"|[^.]*[Yy]ou may [^.]* (?:rather than pay ~'s|without paying its) mana cost\."
    r"|~ costs \{\d\} less to cast (?:if you control|for each) [^.]*\."
)
_WAITS = re.compile(
    r"[^.:]*(?:\{|Sacrifice|Discard)[^.:]*: .*|(?:[+−]\d+|0): .*"
    r"|Whenever ~ (?:attacks|blocks|becomes blocked|deals combat damage)[^.]*, .*"
)
_ARRIVAL = re.compile(r"When ~ enters, .*|~ enters tapped\.")
# An arrival that leaves something on the board, which the scenario would have to show.
_LEAVES_A_MARK = re.compile(
    r"(?i)\b(?:until|exile|sacrifice|attach|counters?|token|control of|return|as long as|becomes?"
    r"|lose the game|emblem|monarch|initiative|manifest|cloak|amass|incubate|investigate)\b|\{E\}"
)
_DISTRACTS = re.compile(r'(?i)hexproof|shroud|protection|\bward\b|any player may|Level|phases|"')


def lines(text: str) -> list[str]:
    """A line for each paragraph, and for each keyword in a list of them."""
    found: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        words = re.split(r"[,;] ", line)
        listed = all(_KEYWORD.fullmatch(each) or _SHIELD.fullmatch(each) for each in words)
        found += words if listed else [line]
    return found


def is_shield(line: str) -> bool:
    return bool(_SHIELD.fullmatch(line))


def is_plain(line: str) -> bool:
    """It does nothing as its card is cast, enters, leaves or is targeted."""
    return bool(_KEYWORD.fullmatch(line) or _PLAIN.fullmatch(line))


def is_optional(line: str) -> bool:
    return bool(_OPTIONAL.fullmatch(line)) and "target" not in line


def is_arrival(line: str) -> bool:
    return bool(_ARRIVAL.fullmatch(line))


def is_at_rest(line: str) -> bool:
    """It does nothing on a permanent that has been there since an earlier turn."""
    if is_plain(line) or is_optional(line) or line == UNCOUNTERABLE:
        return True
    if is_arrival(line):
        return not (_LEAVES_A_MARK.search(line) or _DISTRACTS.search(line))
    return bool(_WAITS.fullmatch(line)) and not _DISTRACTS.search(line)
