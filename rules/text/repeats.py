"""Sentences that repeat the last: "the same is true for" more abilities, or for more objects."""

import re

from rules.abilities import terms
from rules.abilities.ability import Keyword
from rules.abilities.continuous import Blur, Change, Effect, Gain
from rules.abilities.instructions import Steps
from rules.abilities.outline import effects_in
from rules.abilities.terms import ANYTHING, Aspect, Trait, Unread
from rules.abilities.value import parts, swapped
from rules.text import keywords, nouns, signals, vocabulary
from rules.text.cursor import Context, whole

_OFF_THE_BATTLEFIELD = " that aren't on the battlefield"


def same_again(sentence: str, previous: Steps, shown: str) -> Steps | None:
    rest = re.match(r"(?:The same is true|Repeat this process) for (.*?)\.?$", sentence)
    effects = list(effects_in(previous)) if rest else []
    if not rest or not effects:
        return None
    again = effects[-1].but(words=shown)
    if found := _for_keywords(rest[1], again) or _for_objects(rest[1], again):
        return tuple(found)
    doubtful = again.but(condition=Unread(shown))
    if more := signals.possible_changes(f"has {rest[1]}"):
        return (doubtful.but(changes=more),)
    return (doubtful.but(subject=ANYTHING),)


def _for_keywords(words: str, effect: Effect) -> list[Effect]:
    """After "has flying as long as something has flying"."""
    names = re.split(", and |, | and ", words)
    match effect.changes:
        case (Gain((Keyword(name=first),)),) if vocabulary.KEYWORDS.issuperset(names):
            asked = Trait(Aspect.KEYWORD, first)
        case _:
            return []
    if asked not in parts(effect.condition):
        return []

    def gained(name: str) -> Change:
        if name in ("protection", "hexproof"):  # it takes on each variant that it finds
            return Blur(Aspect.SHIELD, effect.words)
        return Gain((keywords.plain(name),))

    return [
        effect.but(
            changes=(gained(name),),
            condition=swapped(effect.condition, asked, Trait(Aspect.KEYWORD, name)),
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
    return [effect.but(subject=subject)]
