"""What a sentence does when it resolves, for the few sentences that a scenario can play out.

The grammar reads only what bears on targets. A scenario must also show the rest: that the
creature went back to its owner's hand, and that a card was drawn.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from rules.roles.quiet import COLOR, COMBAT_KEYWORD


class Verb(StrEnum):
    DESTROY = "destroy"
    EXILE = "exile"
    BOUNCE = "bounce"
    FLICKER = "flicker"
    DAMAGE = "damage"
    TAP = "tap"
    UNTAP = "untap"
    RESIZE = "resize"
    GRANT = "grant"  # to its target
    GRANT_PERMANENTS = "grant-permanents"
    GRANT_PLAYER = "grant-player"
    PUT_COUNTER = "put-counter"
    COUNTER = "counter"
    CHANGE_TARGET = "change-target"
    NEW_TARGETS = "new-targets"
    SWEEP = "sweep"  # it reaches creatures without targeting them
    DRAW = "draw"
    DRAW_IF_CAST = "draw-if-cast"  # if an opponent has cast a spell of a colour in `words`
    GAIN_LIFE = "gain-life"
    LOSE_LIFE = "lose-life"
    UNSEEN = "unseen"  # a record has no line for it
    OTHER = "other"  # not understood; the sentence is in `words`


@dataclass(frozen=True, slots=True)
class Deed:
    verb: Verb
    amount: int = 0  # or the change in power
    toughness: int = 0
    words: str = ""


_IT = "(?:@|it|that creature)"
_GIFT = (
    rf"(?:{COMBAT_KEYWORD}|indestructible|shroud|hexproof(?: from {COLOR} and from {COLOR})?"
    rf"|protection from (?:{COLOR}|the color of your choice))"
)
_GIFTS = rf"(?P<words>{_GIFT}(?:(?:,| and|, and) {_GIFT})*)"
_SIZE = r"gets? (?P<amount>[+-]\d+)/(?P<toughness>[+-]\d+)"
_YOURS = "(?:creatures|permanents) you control"
_HAS_CAST = f"an opponent has cast an? (?P<words>{COLOR} or {COLOR}) spell this turn"
_HOME = "to (?:its owner's hand|their owners' hands|their owner's hand)"

_THIS_TURN = re.compile("^until end of turn, (.*)|^(.*) until end of turn$")
_PATTERNS = [
    (re.compile(pattern), verbs)
    for pattern, *verbs in (
        ("destroy @", Verb.DESTROY),
        ("exile @", Verb.EXILE),
        (f"return @ {_HOME}", Verb.BOUNCE),
        (
            "exile @, then return (?:it|that card) to the battlefield"
            "(?: under (?:its owner's|your) control)?",
            Verb.FLICKER,
        ),
        (r"(?:~|it) deals (?P<amount>\d+) damage to (?:each of )?@", Verb.DAMAGE),
        (r"~ deals (?P<amount>\d+) damage divided as you choose among @", Verb.DAMAGE),
        ("tap @", Verb.TAP),
        (f"untap {_IT}", Verb.UNTAP),
        (f"{_IT} (?:each )?{_SIZE} for now", Verb.RESIZE),
        (f"{_IT} (?:each )?{_SIZE} and gains? {_GIFTS} for now", Verb.RESIZE, Verb.GRANT),
        (f"{_IT} (?:each )?gains? {_GIFTS} for now", Verb.GRANT),
        (f"{_YOURS} gain {_GIFTS} for now", Verb.GRANT_PERMANENTS),
        (f"you gain {_GIFTS} for now", Verb.GRANT_PLAYER),
        (f"you and {_YOURS} gain {_GIFTS} for now", Verb.GRANT_PLAYER, Verb.GRANT_PERMANENTS),
        (rf"put a \+1/\+1 counter on {_IT}", Verb.PUT_COUNTER),
        (r"counter @(?: unless its controller pays \{\d\})?", Verb.COUNTER),
        ("change the target of @", Verb.CHANGE_TARGET),
        ("you may choose new targets for @", Verb.NEW_TARGETS),
        (r"(?:destroy|exile) all creatures|all creatures get -\d+/-[1-9]\d* for now", Verb.SWEEP),
        (r"~ deals \d+ damage to each creature(?: and each (?:player|planeswalker))?", Verb.SWEEP),
        (f"return all creatures {_HOME}", Verb.SWEEP),
        ("each (?:opponent|player) sacrifices a creature(?: of their choice)?", Verb.SWEEP),
        (".*each player votes for a nonland permanent you don't control.*", Verb.SWEEP),
        ("draw a card", Verb.DRAW),
        (f"draw a card if {_HAS_CAST}", Verb.DRAW_IF_CAST),
        (f"if {_HAS_CAST}, draw a card", Verb.DRAW_IF_CAST),
        (r"you gain (?P<amount>\d+) life", Verb.GAIN_LIFE),
        (r"you lose (?P<amount>\d+) life", Verb.LOSE_LIFE),
        (r"(?:scry|surveil) \d", Verb.UNSEEN),
        ("prevent all damage that [^@]* this turn", Verb.UNSEEN),
        ("(?:it|they) can't be regenerated", Verb.UNSEEN),
        ("spells you control can't be countered this turn", Verb.UNSEEN),
    )
]


def deeds(text: str, aims: Iterable[str]) -> tuple[Deed, ...]:
    """Of simplified text, in which `aims` are the target phrases that the grammar read."""
    text = text.lower()
    for aim in aims:
        text = text.replace(aim.lower(), "@", 1)
    sentences = filter(None, map(str.strip, re.split(r"\.(?:\s|$)", text)))
    return tuple(deed for sentence in sentences for deed in _of_sentence(sentence))


def _of_sentence(sentence: str) -> Iterator[Deed]:
    sentence = _THIS_TURN.sub(r"\1\2 for now", sentence)
    for pattern, verbs in _PATTERNS:
        if match := pattern.fullmatch(sentence):
            found = match.groupdict()
            amount, toughness = (int(found.get(name, 0)) for name in ("amount", "toughness"))
            yield from (Deed(verb, amount, toughness, found.get("words", "")) for verb in verbs)
            return
    yield Deed(Verb.OTHER, words=sentence)
