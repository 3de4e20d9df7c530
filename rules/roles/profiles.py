"""A card reduced to what choosing it for a scenario takes."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from rules.roles.deeds import Deed, Verb

_SHIELDS = re.compile(
    r"shroud|hexproof(?: from \w+ and from \w+)?|protection from (?:the color of your choice|\w+)"
)


class Role(StrEnum):
    # Permanents. Nothing else in their text acts while they sit on the battlefield.
    PLAIN_CREATURE = "plain-creature"  # nor as it is cast, enters or leaves
    HEXPROOF = "hexproof"
    SHROUD = "shroud"
    WARD = "ward"
    PROTECTION = "protection"  # from one colour
    ARTIFACT = "artifact"
    ENCHANTMENT = "enchantment"
    LAND = "land"
    PLANESWALKER = "planeswalker"
    BATTLE = "battle"
    SHOOTER = "shooter"  # it can be activated to harm one target creature
    RETRIEVER = "retriever"  # on entering, it targets a card in its controller's graveyard
    GREETER = "greeter"  # on entering, it targets any one creature
    SHRINKER = "shrinker"  # it makes opponents' creatures smaller
    AURA = "aura"  # with enchant creature
    EQUIPMENT = "equipment"
    ARRIVAL = "arrival"  # said of an Aura that does something as it enters

    # Instants and sorceries. They can be cast for mana alone whenever their type allows.
    INSTANT = "instant"
    UNCOUNTERABLE = "uncounterable"
    HARMFUL = "harmful"  # to its first target; also said of an Aura
    HELPFUL = "helpful"
    AT_CREATURE = "at-creature"  # it has one target, and some creature at rest may fit
    AT_PLAYER = "at-player"  # it has one target, and would harm a player
    ANY_TARGET = "any-target"
    CREATURES_ONLY = "creatures-only"  # each target is a creature, whichever
    TWO_AT_ONCE = "two-at-once"  # one instance of the word "target" can take two
    SEVERAL_INSTANCES = "several-instances"
    ANOTHER = "another"  # a later instance has to differ from an earlier
    UP_TO = "up-to"  # it allows zero targets, and still does something then
    DIVIDED = "divided"
    LIMITED = "limited"  # its target's description has a `limit`
    CONDITIONAL = "conditional"  # an "if" about its target waits for resolution
    SWEEPER = "sweeper"

    # Responses: instants whose every deed is understood, so they can be shown resolving.
    REMOVAL = "removal"  # it destroys, exiles or returns one creature
    FLICKER = "flicker"
    PUMP = "pump"  # it makes a creature bigger, and doesn't guard it
    GUARD = "guard"  # it gives a creature hexproof, shroud or protection
    PLAYER_GUARD = "player-guard"
    COUNTERSPELL = "counterspell"  # any instant fits its target
    DEFLECTOR = "deflector"  # "change the target"
    REDIRECTOR = "redirector"  # "choose new targets"


@dataclass(frozen=True, slots=True)
class Limit:
    measure: str  # power, toughness or mana value
    most: int


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    roles: frozenset[Role]
    colors: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    mana_value: int = 0
    power: int = 0
    toughness: int = 0  # or a planeswalker's loyalty, or a battle's defense
    shield: str = ""  # as printed: "hexproof", "ward {2}", "protection from red"
    ability: str = ""  # the words of the ability that it has its role for
    aims: tuple[str, ...] = ()  # a phrase for each instance of the word "target"
    deeds: tuple[Deed, ...] = ()
    limit: Limit | None = None

    def deed(self, *verbs: Verb) -> Deed | None:
        return next((deed for deed in self.deeds if deed.verb in verbs), None)

    def does(self, *verbs: Verb) -> bool:
        return self.deed(*verbs) is not None

    def gift(self, *verbs: Verb) -> str:
        """The hexproof, shroud or protection that it grants by those deeds, in its own words."""
        words = " and ".join(deed.words for deed in self.deeds if deed.verb in verbs)
        return " and ".join(_SHIELDS.findall(words))

    @property
    def boost(self) -> tuple[int, int]:
        """What it adds to a creature's power and toughness."""
        sizes = [deed for deed in self.deeds if deed.verb is Verb.RESIZE]
        counters = sum(deed.verb is Verb.PUT_COUNTER for deed in self.deeds)
        power, toughness = sum(d.amount for d in sizes), sum(d.toughness for d in sizes)
        return power + counters, toughness + counters

    def threatens(self, creature: Self) -> bool:
        """False if it deals damage or lowers toughness, but too little to kill the creature."""
        damage = self.deed(Verb.DAMAGE)
        harm = damage.amount if damage else -self.boost[1]
        return harm <= 0 or harm >= creature.toughness

    def measured(self, measure: str) -> int:
        sizes = {"power": self.power, "toughness": self.toughness, "mana value": self.mana_value}
        return sizes[measure]
