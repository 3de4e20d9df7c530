"""The game's closed word lists. Creature types are left open, so a new one needs no release."""

import re

from rules.abilities.actions import Action, TurnStep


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
} | {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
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
        "tribute, umbra armor, undaunted, unleash, web-slinging, wither, choose a background,"
        "doctor's companion, commander ninjutsu"
    )
)
KEYWORD = rf"{either(KEYWORDS)}|[a-z]+(?:walk|cycling)"


def keyword_at(text: str) -> str | None:
    """The keyword that the text begins with. Quicker than compiling `KEYWORD`."""
    words = re.findall(r"[\w'!-]+|.", text[:40].lower())
    names = ("".join(words[:length]) for length in (9, 5, 3, 1))
    found = next((name for name in names if name in KEYWORDS), None)
    return found or (words[0] if words and re.fullmatch("[a-z]+(walk|cycling)", words[0]) else None)


MEASURE = "power|toughness|mana value"
EXTREME = rf"the (greatest|highest|least|lowest) ({MEASURE})"
NAME = r"[A-Z][\w'-]*(?:,?(?: (?:of|the))* [A-Z][\w'-]*)*"
NAMED = f"named ({NAME})"
MANA = r"(?:\{(?:\d\d?|[WUBRGCSX]|[WUBRGC2](?:/[WUBRGP]){1,2})\})+"
COUNTER_KIND = r"[+-]\d/[+-]\d|(?:first|double) strike|(?!(?:of|the|on|and|those|more)\b)[a-z]+"
# Verbs that show that the words before them were a subject, and no part of a list.
FINITE_VERB = (
    "gets?|gains?|loses?|has|have|deals?|fights?|becomes?|is|are|'s|'re|can't|can|doesn't|don't"
    "|draws?|discards?|mills?|sacrifices?|reveals?|exiles?|creates?|shuffles?|puts?|returns?"
    "|scry|scries|attacks?|blocks?|explores?|connives?|phases?|searches|chooses|must|each"
)

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
ORDINAL = "|".join(_ORDINALS)
_STEPS = {step.value: step for step in TurnStep} | {
    "first main phase": TurnStep.FIRST_MAIN,
    "upkeep step": TurnStep.UPKEEP,
    "combat phase": TurnStep.COMBAT,
}
STEP = either(frozenset(_STEPS))


def ordinal(word: str) -> int:
    return _ORDINALS.index(word) + 1


def turn_step(words: str) -> TurnStep:
    return _STEPS[words]


# Nouns by which a card speaks of itself after "this".
SELF_NOUNS = (
    "creature|artifact|enchantment|land|planeswalker|battle|permanent|spell|card|token|emblem"
    "|Aura|Equipment|Vehicle|Spacecraft|Saga|Class|Case|Room|Siege|Fortification|Mount|Planet"
    "|Attraction|Contraption"
)

IF = "(?:if|as long as|unless)"
# Words that may follow a verb's own.
MODIFIER = (
    rf"until|this (?:turn|combat)|for|during|{IF}|except|equal to|instead|at (?:the|end)|twice"
    rf"|\w+ times|rather than"
)
# Verbs of which an object can be the subject.
VERB = (
    r"(?:each |all |both |also )?"
    r"(?:gets?|gains?|has|have|loses?|becomes?|is|are|isn't|aren't|'s|'re|can't|can|phases?"
    r"|deals?|fights?|enters?|do(?:es)?n't|attacks?|blocks?|must|able|costs?|assigns?|explores?"
    r"|connives?|endures?|escapes|crews|saddles)"
)
PARTICIPLES = {
    "sacrificed": Action.SACRIFICE,
    "discarded": Action.DISCARD,
    "exiled": Action.EXILE,
    "revealed": Action.REVEAL,
    "tapped": Action.TAP,
    "untapped": Action.UNTAP,
    "milled": Action.MILL,
    "destroyed": Action.DESTROY,
    "countered": Action.COUNTER,
    "returned": Action.MOVE,
    "drawn": Action.DRAW,
    "created": Action.CREATE,
    "dealt damage": Action.DEAL_DAMAGE,
    "removed": Action.REMOVE_COUNTERS,
}
PARTICIPLE = "|".join(PARTICIPLES)
DAMAGE = "(combat |noncombat )?damage"
COLOR = either(COLORS)
