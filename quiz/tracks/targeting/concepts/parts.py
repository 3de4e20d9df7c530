"""Cards, plays and options that several concepts share."""

from collections.abc import Iterable
from typing import Unpack

from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.choosing import Player
from quiz.variations.drafts import Beliefs, Draft, More, says, targets, verdict
from quiz.variations.scenarios import Object, Scenario
from rules.reasons import Reason as R
from rules.ruling import Verdict as V

LEGALITY = (V.LEGAL, V.ILLEGAL)
FATE = (V.RESOLVES, V.FIZZLES)
LOSSES = (R.NEW_OBJECT, R.HEXPROOF, R.SHROUD)
REMOVAL = (Use.HARMFUL, Use.AT_CREATURE)
AT_ANY_CREATURE = (Use.CREATURES_ONLY, Use.AT_CREATURE)


def granted(card: Profile) -> str:
    return card.granted(Verb.GRANT, Verb.GRANT_PERMANENTS)


def hides(card: Profile) -> bool:
    return granted(card) in ("hexproof", "shroud")


def bounces(card: Profile) -> bool:
    return card.does(Verb.BOUNCE)


def can_be_countered(card: Profile) -> bool:
    return Use.UNCOUNTERABLE not in card.uses


def protected_from(card: Profile) -> str:
    return card.shield.split()[-1]


def rescue(s: Scenario, creature: Object, threat: Object) -> Object:
    """A response that puts the creature out of reach, and only that one."""
    ways = [(Use.FLICKER, None), (Use.SHIELDS_CREATURE, hides)]
    use, where = s.one_of(*ways, *[(Use.REMOVAL, bounces)] * (not bounces(threat.card)))
    return s.spell_for(creature.owner, use, Use.AT_CREATURE, on=creature, where=where)


def misjudging(spell: Object, creatures: Iterable[Object]) -> dict[Object | Player, str]:
    """For each, the misconception behind being wrong about whether the spell can target it."""

    def belief(it: Object) -> str:
        own, uses = it.owner is spell.owner, it.card.uses
        if Use.WARD in uses:
            return "ward-stops-targeting"
        if Use.PROTECTION in uses and protected_from(it.card) not in spell.card.colors:
            return "protection-from-too-much"
        if Use.PLAIN_CREATURE in uses:
            return "only-the-other-side"
        if own and Use.HEXPROOF in uses:
            return "hexproof-stops-everyone"
        if own:
            return "shroud-spares-you" if Use.SHROUD in uses else "protection-spares-you"
        if Use.AURA in spell.card.uses or Use.EQUIPMENT in spell.card.uses:
            return "no-word-no-target"
        if Use.PROTECTION in uses:
            return "protection-only-damage"
        return "hexproof-only-harm" if Use.HELPFUL in spell.card.uses else "cast-now-check-later"

    return {each: belief(each) for each in creatures}


def its_targets(
    s: Scenario, it: Object, prompt: str, beliefs: Beliefs, **more: Unpack[More]
) -> Draft:
    return targets(prompt, s.ask("options", it, f"What {it} can target"), beliefs, **more)


def its_fate(
    s: Scenario,
    spell: Object,
    it: Object | Player,
    *,
    still_legal: str,
    regardless: str = "checked-only-once",
    new_object: str = "change-makes-new-object",
    illegal: str = "shield-covers-too-much",
    spared_by: R | None = None,
    **more: Unpack[More],
) -> Draft:
    """Every concept offers these same rulings, so that each of them is sometimes right.

    `it` is what the response affected. The strings are the misconceptions behind each ruling.
    `spared_by` is the rule by which `it` may not matter.
    """
    fate = s.ask("resolution", spell)
    needless = fate(V.RESOLVES, spared_by) if spared_by else fate(V.RESOLVES, denies=R.RECHECK)
    options = [
        says(f"It resolves, since {it} is a legal target when it is checked again.",
             fate(V.RESOLVES, denies=spared_by), belief=still_legal),
        says(f"It resolves, since it doesn’t matter what has become of {it}.",
             needless, belief=regardless),
        says(f"It doesn’t resolve, since {it} never left but is no longer a legal target.",
             fate(V.FIZZLES, denies=R.NEW_OBJECT), belief=illegal),
    ]  # fmt: skip
    if isinstance(it, Object):
        text = f"It doesn’t resolve, since {it} has left its zone or is a new object."
        options.append(says(text, fate(V.FIZZLES, R.NEW_OBJECT), belief=new_object))
    question = s.one_of(
        "What happens to {}?", "Does {} resolve?", "You are asked about {}. What is your ruling?"
    )
    prompt = f"{s.story} Both players then pass. {question.format(spell)}"
    return verdict(prompt, fate, *options, **more)
