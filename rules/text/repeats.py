"""Sentences that repeat the last: "the same is true for" more abilities, or for more objects."""

import re
from dataclasses import replace

from rules.text import keywords, nouns, signals, terms, vocabulary
from rules.text.abilities import Blur, Change, Effect, Gain, Keyword
from rules.text.cursor import Context, whole
from rules.text.terms import ANYTHING, Aspect, Trait, Unread

_OFF_THE_BATTLEFIELD = " that aren't on the battlefield"


def same_again(sentence: str, previous: Effect, shown: str) -> list[Effect]:
    """Nothing, if it isn't such a sentence."""
    rest = re.match(r"(?:The same is true|Repeat this process) for (.*?)\.?$", sentence)
    if not rest:
        return []
    again = replace(previous, words=shown)
    if found := _for_keywords(rest[1], again) or _for_objects(rest[1], again):
        return found
    doubtful = replace(again, condition=Unread(shown))
    if more := signals.possible_changes(f"has {rest[1]}"):
        return [replace(doubtful, changes=more)]
    return [replace(doubtful, subject=ANYTHING)]


def _for_keywords(words: str, effect: Effect) -> list[Effect]:
    """After "has flying as long as something has flying"."""
    names = re.split(", and |, | and ", words)
    match effect.changes:
        case (Gain((Keyword(name=first),)),) if vocabulary.KEYWORDS.issuperset(names):
            asked = Trait(Aspect.KEYWORD, first)
        case _:
            return []
    if asked not in terms.parts(effect.condition):
        return []

    def gained(name: str) -> Change:
        if name in ("protection", "hexproof"):  # it takes on each variant that it finds
            return Blur(Aspect.SHIELD, effect.words)
        return Gain((keywords.plain(name),))

    return [
        replace(
            effect,
            changes=(gained(name),),
            condition=terms.swapped(effect.condition, asked, Trait(Aspect.KEYWORD, name)),
        )
        for name in names
    ]


def _for_objects(words: str, effect: Effect) -> list[Effect]:
    spells, _, cards = words.partition(" and ")
    on_the_stack = whole(nouns.noun_phrase, spells, Context())
    elsewhere = whole(nouns.quality, cards.removesuffix(_OFF_THE_BATTLEFIELD), Context())
    if not on_the_stack or not elsewhere or not cards.endswith(_OFF_THE_BATTLEFIELD):
        return []
    subject = terms.some(on_the_stack, terms.every(elsewhere, terms.Not(terms.PERMANENT)))
    return [replace(effect, subject=subject)]
