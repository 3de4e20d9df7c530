"""A card reduced to what choosing it for a scenario takes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from quiz.variations.cards.effects import Effect, Verb
from quiz.variations.cards.inert import SHIELDS


class Use(StrEnum):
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
    ACTIVATED = "activated"  # it can be activated to harm one target creature
    ETB_AT_GRAVEYARD = "etb-at-graveyard"  # on entering, it targets a card in "your graveyard"
    ETB_AT_CREATURE = "etb-at-creature"  # on entering, it targets any one creature
    LOWERS_TOUGHNESS = "lowers-toughness"  # it makes opponents' creatures smaller
    AURA = "aura"  # with enchant creature
    EQUIPMENT = "equipment"
    ETB = "etb"  # said of an Aura that does something as it enters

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

    # Responses: instants whose every effect is simple, so they can be shown resolving.
    REMOVAL = "removal"  # it destroys, exiles or returns one creature
    FLICKER = "flicker"
    PUMP = "pump"  # it makes a creature bigger, and doesn't shield it
    SHIELDS_CREATURE = "shields-creature"  # it gives a creature hexproof, shroud or protection
    SHIELDS_PLAYER = "shields-player"
    COUNTERSPELL = "counterspell"  # any instant fits its target
    COUNTERS_SORCERIES = "counters-sorceries"  # and so does any sorcery
    CHANGES_TARGET = "changes-target"  # "change the target"
    CHOOSES_NEW_TARGETS = "chooses-new-targets"  # "choose new targets"


@dataclass(frozen=True, slots=True)
class Limit:
    measure: str  # power, toughness or mana value
    most: int


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    uses: frozenset[Use]
    colors: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    mana_value: int = 0
    power: int = 0
    toughness: int = 0  # or a planeswalker's loyalty, or a battle's defense
    shield: str = ""  # as printed: "hexproof", "ward {2}", "protection from red"
    ability: str = ""  # the words of the ability that it has its use for
    targets: tuple[str, ...] = ()  # a phrase for each instance of the word "target"
    effects: tuple[Effect, ...] = ()
    limit: Limit | None = None
    taps: bool = False  # itself, as a cost of that ability
    sacrifices: bool = False
    rank: int | None = None  # Scryfall's `edhrec_rank`: the most played card has 1

    def effect(self, *verbs: Verb) -> Effect | None:
        return next((effect for effect in self.effects if effect.verb in verbs), None)

    def does(self, *verbs: Verb) -> bool:
        return self.effect(*verbs) is not None

    def granted(self, *verbs: Verb) -> str:
        """The hexproof, shroud or protection that it grants by those effects, in its own words."""
        words = (word for each in self.effects if each.verb in verbs for word in each.words)
        return " and ".join(word for word in words if word.startswith(SHIELDS))

    @property
    def boost(self) -> tuple[int, int]:
        """What it adds to a creature's power and toughness."""
        sizes = [effect for effect in self.effects if effect.verb is Verb.RESIZE]
        counters = sum(effect.verb is Verb.PUT_COUNTER for effect in self.effects)
        power, toughness = sum(d.amount for d in sizes), sum(d.toughness for d in sizes)
        return power + counters, toughness + counters

    def threatens(self, creature: Self) -> bool:
        """False if it deals damage or lowers toughness, but too little to kill the creature."""
        damage = self.effect(Verb.DAMAGE)
        harm = damage.amount if damage else -self.boost[1]
        return harm <= 0 or harm >= creature.toughness

    def over(self, limit: Limit | None) -> int:
        """By how much it is too big for that limit."""
        sizes = {"power": self.power, "toughness": self.toughness, "mana value": self.mana_value}
        return sizes[limit.measure] - limit.most if limit else 0
