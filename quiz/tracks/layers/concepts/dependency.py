"""Effects that change each other."""

from quiz.tracks.layers.concepts.parts import SILENCER, controls, size_of
from quiz.variations.cards.kinds import like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import TWIN, Beliefs, Draft, concept, says, select, tap
from quiz.variations.scenarios import Object, Scenario
from rules.reasons import Reason
from rules.text.vocabulary import BASIC_LAND_TYPES

PRINTED = "printed-values-count"
MOON, MAGUS = like("Blood Moon", "Magus of the Moon"), like("Magus of the Moon")
URBORG, YAVIMAYA = named("Urborg, Tomb of Yawgmoth"), named("Yavimaya, Cradle of Growth")
DUAL = named("Badlands", "Bayou", "Savannah", "Taiga", "Tropical Island", "Underground Sea")
PLAINS, SWAMP, MOUNTAIN, FOREST = map(named, ("Plains", "Swamp", "Mountain", "Forest"))
SEAS_CLAIM, HUMILITY, OPALESCENCE = map(named, ("Sea's Claim", "Humility", "Opalescence"))
ENCHANTMENT = like(
    *("Glorious Anthem", "Honor of the Pure", "Bad Moon", "Levitation", "Fervor", "Knighthood"),
    *("Primal Rage", "Serra's Blessing", "True Conviction", "Night of Souls' Betrayal"),
)


def _tap_each(s: Scenario, land_type: str, beliefs: Beliefs, *deciding: Object) -> Draft:
    asked = s.ask("characteristics", "each", "Each permanent")
    prompt = f"{s.story} Tap every land that is now a {land_type}."
    return tap(prompt, asked, asked(has={"subtypes": [land_type]}), beliefs, deciding=deciding)


@concept("blood-moon-over-the-citadel", "A land’s new type", Reason.LAND_TYPE_SET)
def land_types(s: Scenario, sets: bool) -> Draft:
    adder, added = s.one_of((URBORG, "Swamp"), (YAVIMAYA, "Forest"))
    land = s.put(s.nonactive, DUAL, where=lambda card: added not in s.printed(card).traits)
    source = s.put(s.active, MOON if sets else adder, last=True)
    s.bystanders()
    asked, printed = s.ask("characteristics", land), s.printed(land).traits
    old = "change-adds" if sets else "adding-replaces"
    types = (
        says(
            f"It has the land type {word}.",
            asked(has={"subtypes": [word]}),
            belief=old if word in printed else PRINTED,
        )
        for word in sorted(BASIC_LAND_TYPES & {*printed, "Mountain", "Swamp", "Forest"})
    )
    basic = says(
        "It is a basic land.",
        asked(has={"supertypes": ["basic"]}),
        belief="land-type-changes-all",
        why="A basic land type doesn’t bring the supertype.",
    )
    prompt = f"{s.active} controls {source}. Which of these are true of {land.whose}?"
    return select(prompt, asked, *types, basic)


@concept("ovinizing-the-magus", "An answer to the Magus", Reason.LAND_TYPE_SET)
def losing_it_later(s: Scenario, silences: bool) -> Draft:
    magus = s.put(s.nonactive, MAGUS)
    duals = [s.put(player, DUAL) for player in (s.active, *s.players)]
    basic, _ = s.put(s.active, PLAINS), s.put(s.nonactive, MOUNTAIN)
    spell = s.spell_for(s.active, SILENCER if silences else Use.REMOVAL, on=magus)
    s.play(spell, magus)
    changed = [each for each in duals if "Mountain" not in s.printed(each).traits]
    s.require(len(changed) > 1)
    beliefs = dict.fromkeys(changed, "removal-undoes-effect" if silences else "static-is-locked-in")
    return _tap_each(s, "Mountain", beliefs | {basic: "basic-by-type"}, magus, spell, *changed)


@concept("a-nightmare-in-urborg", "Two effects on land types", Reason.DEPENDENCY)
def depending(s: Scenario, depends: bool) -> Draft:
    word, kind, basic = s.one_of(("Swamp", URBORG, SWAMP), ("Forest", YAVIMAYA, FOREST))
    adder, dual, plains, _ = (s.put(s.nonactive, each) for each in (kind, DUAL, PLAINS, basic))
    mountain, spell = s.put(s.active, MOUNTAIN), s.hold(s.active, MOON if depends else SEAS_CLAIM)
    controls(s, s.nonactive, adder)
    s.play(spell, dual)
    beliefs = dict.fromkeys((plains, mountain), "timestamps-always" if depends else PRINTED)
    beliefs |= {adder: "land-keeps-abilities" if depends else PRINTED, dual: "change-adds"}
    return _tap_each(s, word, beliefs, adder, spell, dual)


@concept("humility-and-opalescence", "Enchantments as creatures", Reason.EFFECT_CONTINUES)
def continuing(s: Scenario, humility_first: bool) -> Draft:
    it = s.put(s.active, ENCHANTMENT, where=lambda card: card.mana_value > 1)
    cards = s.choose(s.active, HUMILITY), s.choose(s.active, OPALESCENCE)
    older, newer = cards if humility_first else cards[::-1]
    controls(s, s.active, it)
    controls(s, s.nonactive, s.put(s.nonactive, older))
    s.play(s.hold(s.active, newer))
    return size_of(s, it, {"first-wins" if humility_first else "removal-undoes-effect": TWIN})
