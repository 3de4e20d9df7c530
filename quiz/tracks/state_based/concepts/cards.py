"""The kinds of card that this track's concepts use."""

from quiz.variations.cards.kinds import Printed, kind, like
from quiz.variations.cards.profiles import Profile
from quiz.variations.scenarios import Object, Scenario
from rules.abilities.continuous import ModifyPT
from rules.abilities.instructions import DealDamage


def _only_has(card: Printed, keyword: str) -> bool:
    return "creature" in card.traits and keyword in card.keywords and len(card.special) <= 1


@kind
def indestructible(card: Printed) -> bool:
    return _only_has(card, "indestructible")


@kind
def deathtouch(card: Printed) -> bool:
    return _only_has(card, "deathtouch") and not card.special and "lifelink" not in card.keywords


@kind
def infect(card: Printed) -> bool:
    return _only_has(card, "infect") and card.keywords.isdisjoint(("defender", "double strike"))


@kind
def undying(card: Printed) -> bool:
    return _only_has(card, "undying")


@kind
def legend(card: Printed) -> bool:
    return {"legendary", "creature"} <= card.traits and not card.special


BOLT = like("Shock")
SWEEPING_DAMAGE = like("Pyroclasm")
SWEEPING_SHRINK = like("Infest")
DAMAGE_TO_ALL = like("Steam Blast", "Inferno")
DAMAGE_TO_BOTH = like("Char", "Flame Rift")
SHRINK = like("Disfigure")
MINUS_COUNTERS = like("Scar")
FIGHT = like("Prey Upon", "Pounce")
REGENERATION = like("Wrap in Vigor")
LORD = like("Benalish Marshal")
LIFE = like("Angel's Mercy")
BOTH_DRAW = like("Vision Skeins")
TOKENS = like("Raise the Alarm", "Midnight Haunting")


def damage(s: Scenario, spell: Object | Profile) -> int:
    return s.printed(spell).number(DealDamage)


def shrinkage(s: Scenario, spell: Object | Profile) -> int:
    return -s.printed(spell).number(ModifyPT, "toughness")


def then(s: Scenario, question: str) -> str:
    return f"{s.story} Both players pass. {question}"
