"""Layer 7 and its sublayers."""

from quiz.tracks.layers.concepts.parts import (
    ANTHEM,
    GROWTH,
    SETTER,
    STRENGTH,
    SWITCH,
    add_counters,
    controls,
    gives,
    printed,
    size_of,
    total,
)
from quiz.variations.cards.kinds import like
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import TWIN, Draft, Without, concept
from quiz.variations.scenarios import Scenario
from rules.reasons import Reason

SETTING_SPELL = like("Diminish", "Humble", "Turn to Frog")
SETTING_AURA = like("Kasmina's Transmutation", "Frogify", "Lignify")
COUNTS_CREATURES = like("Crusader of Odric")


@concept("giant-growth-and-diminish", "Two spells on one size", Reason.SIZE_SET)
def setting_and_adding(s: Scenario, boosts: bool) -> Draft:
    it = s.put(s.active)
    late = s.hold(s.nonactive, SETTING_SPELL)
    early = s.hold(s.active, GROWTH if boosts else SETTER)
    s.bystanders()
    s.play(early, it)
    s.play(late, it)
    return size_of(s, it, {"latest-wins": total(gives(s, late)), "first-wins": Without(late)})


@concept("a-transmuted-elemental", "Counters under an Aura", Reason.SIZE_SET)
def counters(s: Scenario, sets: bool) -> Draft:
    it = s.put(s.nonactive if sets else s.active)
    aura = s.hold(s.active, SETTING_AURA if sets else STRENGTH)
    add_counters(s, it)
    s.bystanders()
    s.play(aura, it)
    uncounted = total(gives(s, aura), (0, 0) if sets else printed(it))
    belief = "counters-are-base" if sets else "latest-wins"
    return size_of(s, it, {belief: uncounted, "first-wins": Without(aura)})


@concept("about-face-and-sure-strike", "Switching power and toughness", Reason.SIZE_SWITCHED)
def switching(s: Scenario, once: bool) -> Draft:
    it = s.put(s.active, where=lambda card: 0 < card.power != card.toughness)
    pump = s.spell_for(s.active, Use.PUMP, on=it, where=lambda card: len({*card.boost}) > 1)
    switch, again = s.hold(s.active, SWITCH), s.hold(s.nonactive, SWITCH)
    s.bystanders()
    for spell in (switch, pump) if once else (switch, pump, again):
        s.play(spell, it)
    size, boost = printed(it), pump.card.boost
    in_order = total(size[::-1], boost) if once else total(size, boost[::-1])
    return size_of(s, it, {"switch-in-order": in_order, "latest-wins": TWIN})


@concept("crusader-meets-godhead", "A size that an ability defines", Reason.SIZE_DEFINED)
def defined(s: Scenario, on_it: bool) -> Draft:
    it, anthem = s.put(s.active, COUNTS_CREATURES), s.put(s.active, ANTHEM)
    count, words = s.one_of((2, "two"), (3, "three"), (4, "four"))
    others = [s.put(s.active) for _ in range(count)]
    spell = s.hold(s.nonactive, SETTER)
    controls(s, s.active, it, anthem, f"{words} other creatures")
    s.play(spell, it if on_it else others[0])
    wrong = {"defining-wins": Without(spell), "setting-is-final": Without(anthem)}
    return size_of(s, it, wrong, deciding=(it, anthem, spell))
