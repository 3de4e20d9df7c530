"""The game's closed word lists. Creature types are left open, so a new one needs no release."""

import re


def _listed(words: str) -> frozenset[str]:
    return frozenset(word.strip() for word in words.split(","))


def either(words: frozenset[str] | dict[str, int]) -> str:
    """A pattern for any of the words, the longest first."""
    return "|".join(sorted(map(re.escape, words), key=lambda word: (-len(word), word)))


COLORS = _listed("white, blue, black, red, green")
PERMANENT_TYPES = _listed("artifact, battle, creature, enchantment, land, planeswalker")
CARD_TYPES = PERMANENT_TYPES | _listed("instant, kindred, sorcery")
SUPERTYPES = _listed("basic, legendary, snow, world")
BASIC_LAND_TYPES = _listed("Plains, Island, Swamp, Mountain, Forest")
OUTLAWS = _listed("Assassin, Mercenary, Pirate, Rogue, Warlock")  # CR 700.12

# CR 205.3g-k, q. Planeswalker types are names, which a text only uses before "planeswalker".
SUBTYPES = {
    "artifact": _listed(
        "Equipment, Fortification, Vehicle, Spacecraft, Treasure, Clue, Food, Blood, Gold, Map,"
        "Junk, Lander, Mutagen, Powerstone, Incubator, Vibranium, Attraction, Contraption, Book,"
        "Bobblehead, Infinity, Stone"
    ),
    "enchantment": _listed(
        "Aura, Saga, Class, Case, Room, Role, Curse, Shrine, Rune, Shard, Cartouche,"
        " Background, Plan"
    ),
    "land": BASIC_LAND_TYPES
    | _listed(
        "Desert, Gate, Cave, Town, Planet, Sphere, Lair, Locus, Urza's, Mine, Power-Plant, Tower"
    ),
    "instant": _listed("Arcane, Trap, Lesson, Adventure, Omen"),
    "battle": _listed("Siege"),
}
_TYPE_OF_SUBTYPE = {word: kind for kind, words in SUBTYPES.items() for word in words}
EVERY_CREATURE_TYPE = "Every creature type"  # stands for all of them in a set of subtypes


def type_of(subtype: str) -> str:
    return _TYPE_OF_SUBTYPE.get(subtype, "creature")


_IRREGULAR = {
    "Mice": "Mouse",
    "Oxen": "Ox",
    "Fungi": "Fungus",
    "Homunculi": "Homunculus",
    "Pegasi": "Pegasus",
    "Cyclopes": "Cyclops",
    "Heroes": "Hero",
    "Children": "Child",
    "Cybermen": "Cyberman",
    "Zombies": "Zombie",
    "Faeries": "Faerie",
}
_ENDS_IN_S = _listed(
    "Plains, Aurochs, Cyclops, Astartes, Custodes, Thalakos, Bolas, Vronos, Urza's"
)


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word in _ENDS_IN_S or word.endswith(("us", "ss")):
        return word
    for ending, base in (("ies", "y"), ("lves", "lf"), ("rves", "rf")):
        if word.endswith(ending):
            return word.removesuffix(ending) + base
    return re.sub(r"(x|ch|sh|ss|us)es$|s$", lambda match: match[1] or "", word)


NUMBERS = {
    word: value
    for value, word in enumerate(
        re.split(
            ", ",
            "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, "
            "thirteen, fourteen, fifteen",
        )
    )
} | {"twenty": 20}
NUMBER = rf"\d{{1,6}}|{either(NUMBERS)}"


def number(word: str) -> int:
    word = word.lower()
    return 1 if word in ("a", "an") else NUMBERS[word] if word in NUMBERS else int(word)


# CR 122.1b.
KEYWORD_COUNTERS = _listed(
    "deathtouch, decayed, double strike, exalted, first strike, flying, haste, hexproof,"
    "indestructible, lifelink, menace, reach, shadow, trample, vigilance"
)
SHIELDS = _listed("hexproof, shroud, protection")
ACTIVATED_KEYWORDS = _listed(
    "aura swap, craft, crew, cycling, embalm, encore, equip, eternalize, fortify, level up,"
    "ninjutsu, outlast, reconfigure, reinforce, saddle, scavenge, station, transfigure, transmute,"
    "unearth"
)
TRIGGERED_KEYWORDS = _listed(
    "afflict, afterlife, annihilator, backup, battle cry, blitz, bushido, cascade, casualty,"
    "champion, cipher, conspire, cumulative upkeep, dash, decayed, demonstrate, dethrone, echo,"
    "enlist, epic, evoke, evolve, exalted, exploit, extort, fabricate, fading, firebending,"
    "flanking, for mirrodin!, frenzy, gift, graft, gravestorm, haunt, hideaway, impending,"
    "increment, ingest, job select, living weapon, madness, melee, mentor, miracle, mobilize,"
    "modular, myriad, offspring, paradigm, partner with, persist, poisonous, provoke, prowess,"
    "rampage, ravenous, rebound, recover, renown, replicate, ripple, soulbond, soulshift, squad,"
    "storm, suspend, training, undying, vanishing, ward, warp"
)
KEYWORDS = (
    KEYWORD_COUNTERS
    | SHIELDS
    | ACTIVATED_KEYWORDS
    | TRIGGERED_KEYWORDS
    | _listed(
        "absorb, affinity, aftermath, amplify, ascend, assist, awaken, banding, bargain, bestow,"
        "bloodthirst, buyback, changeling, cleave, compleated, convoke, daybound, defender, delve,"
        "devoid, devour, disguise, disturb, dredge, emerge, enchant, entwine, escalate, escape,"
        "fear, flash, flashback, foretell, freerunning, fuse, harmonize, horsemanship, improvise,"
        "infect, intimidate, jump-start, kicker, landwalk, living metal, mayhem, megamorph, morph,"
        "more than meets the eye, multikicker, mutate, nightbound, overload, partner, phasing,"
        "plot, prototype, prowl, read ahead, retrace, riot, skulk, sneak, spectacle, splice,"
        "split second, spree, start your engines!, sunburst, surge, teamwork, tiered, toxic,"
        "tribute, umbra armor, undaunted, unleash, web-slinging, wither"
    )
)
KEYWORD = rf"{either(KEYWORDS)}|[a-z]+(?:walk|cycling)"

MEASURE = "power|toughness|mana value"
EXTREME = rf"the (greatest|highest|least|lowest) ({MEASURE})"
NAMED = r"named ([A-Z][\w'-]*(?:,?(?: (?:of|the))* [A-Z][\w'-]*)*)"

# Nouns by which a card speaks of itself after "this".
SELF_NOUNS = (
    "creature|artifact|enchantment|land|planeswalker|battle|permanent|spell|card|token|emblem"
    "|Aura|Equipment|Vehicle|Spacecraft|Saga|Class|Case|Room|Siege|Fortification|Mount|Planet"
    "|Attraction|Contraption"
)
