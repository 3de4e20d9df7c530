"""From layer to layer, and by timestamp within one."""

from quiz.tracks.layers.concepts.parts import (
    ANTHEM,
    GROWTH,
    LACE,
    MARSHAL,
    SETTER,
    SILENCER,
    SWITCH,
    controls,
    enchant,
    gives,
    size_of,
    total,
)
from quiz.variations.cards.kinds import like, named
from quiz.variations.drafts import TWIN, Draft, Wrong, concept, order, tap
from quiz.variations.scenarios import Scenario
from rules.reasons import Reason

LEVITATION, JUMP, FROG = like("Levitation"), like("Jump"), like("Turn to Frog")
GOBLIN_LORD, GOBLIN = named("Goblin King"), named("Goblin Piker", "Raging Goblin")
ELF_LORD, ELF = named("Elvish Champion"), named("Elvish Warrior", "Llanowar Elves")
MERFOLK_LORD, MERFOLK = named("Lord of Atlantis"), named("Coral Merfolk")


@concept("four-spells-one-courser", "Putting effects in order", Reason.SIZE_SWITCHED)
def in_order(s: Scenario, boosts: bool) -> Draft:
    it = s.put(s.active, where=lambda card: card.power > 0)
    lace = s.hold(s.nonactive, LACE, where=lambda card: card.colors != it.card.colors)
    setter, switch = (s.hold(s.nonactive, kind) for kind in (SETTER, SWITCH))
    other = s.hold(s.active, GROWTH if boosts else SETTER)
    spells = [other, setter]
    for spell in (lace, switch):
        spells.insert(s.random.randint(0, len(spells)), spell)
    for spell in spells:
        s.play(spell, it)
    belief = "setting-is-final" if boosts else "first-wins"
    sizes = [each for each in spells if each is not lace]
    switched = None if sizes[-1] is switch or boosts else [lace, *sizes]
    wrong: Wrong = {"latest-wins": spells, belief: TWIN, "switch-in-order": switched}
    prompt = f"{s.story} In what order are their effects applied?"
    return order(prompt, s.ask("characteristics", it), "order", wrong)


@concept("levitation-under-fire", "Gaining and losing an ability", Reason.TIMESTAMP)
def gaining_and_losing(s: Scenario, gains_last: bool) -> Draft:
    both, silenced, _ = (s.put(s.active) for _ in range(3))
    theirs, levitation = s.put(s.nonactive), s.put(s.active, LEVITATION)
    jump = s.hold(s.active, JUMP)
    first, second = s.hold(s.nonactive, SILENCER), s.hold(s.nonactive, SILENCER)
    controls(s, s.active, levitation)
    s.play(first, silenced)
    for spell in (second, jump) if gains_last else (jump, second):
        s.play(spell, both)
    beliefs = {silenced: "granted-is-safe", both: "losing-wins" if gains_last else "first-wins"}
    if "flying" not in s.printed(theirs).keywords:
        beliefs[theirs] = "anthem-for-everyone"
    asked = s.ask("characteristics", "each", "Each permanent")
    prompt = f"{s.story} Tap every creature that has flying."
    return tap(prompt, asked, asked(has={"keywords": ["flying"]}), beliefs)


@concept("humbling-the-marshal", "A spell on the source of a boost", Reason.ABILITY_LOST)
def losing_a_boost(s: Scenario, silences: bool) -> Draft:
    marshal, it = s.put(s.active, MARSHAL), s.put(s.active)
    second = s.hold(s.nonactive, SILENCER)
    first = s.hold(s.nonactive, SILENCER if silences else SETTER)
    enchant(s, it)
    s.play(first, marshal)
    s.play(second, it)
    belief = "static-is-locked-in" if silences else "setting-silences"
    return size_of(s, it, {belief: TWIN, "boost-is-an-ability": total(gives(s, second))})


@concept("a-frog-at-court", "A lord and a changed creature", Reason.TYPE_CHANGED)
def creature_types(s: Scenario, retypes: bool) -> Draft:
    kinds = s.one_of((GOBLIN_LORD, GOBLIN), (ELF_LORD, ELF), (MERFOLK_LORD, MERFOLK))
    lord, it, anthem = (s.put(s.active, each) for each in (*kinds, ANTHEM))
    spell = s.hold(s.nonactive, FROG if retypes else SILENCER)
    controls(s, s.active, lord, anthem)
    s.play(spell, it)
    base, boost = gives(s, spell), gives(s, anthem)
    wrong = {
        "change-adds": total(base, boost, gives(s, lord)),
        "changes-everything": total(base, boost),
        "setting-is-final": total(base),
    }
    return size_of(s, it, wrong)
