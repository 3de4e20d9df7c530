"""What an effect applies to."""

from quiz.tracks.layers.concepts.parts import (
    ANTHEM,
    LACE,
    MARSHAL,
    controls,
    enchant,
    gives,
    printed,
    size_of,
    total,
)
from quiz.variations.cards.kinds import like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import TWIN, Draft, Without, concept, tap
from quiz.variations.scenarios import Object, Scenario
from rules.reasons import Reason

CHARGE = like("Charge", "Bar the Door")
STEALING_AURA = like("Control Magic")
FOR_WHITE, FOR_BLACK = named("Honor of the Pure"), named("Bad Moon")
REWORDING = like("Sleight of Mind")


@concept("a-charge-and-an-anthem", "A creature that arrives", Reason.AFFECTED_SET_FIXED)
def arriving(s: Scenario, late: bool) -> Draft:
    anthem, spell = s.put(s.active, ANTHEM), s.hold(s.active, CHARGE)
    it = s.hold(s.active, Use.PLAIN_CREATURE, where=lambda card: card.mana_value <= 4)
    s.put(s.active)
    s.bystanders()
    controls(s, s.active, anthem)
    for each in (spell, it) if late else (it, spell):
        s.play(each)
    wrong = {"spell-keeps-looking": TWIN if late else None, "static-is-locked-in": Without(anthem)}
    return size_of(s, it, wrong)


@concept("a-giant-changes-sides", "Boosts and a change of control", Reason.CONTROL_CHANGED)
def control(s: Scenario, stolen: bool) -> Draft:
    it, other = s.put(s.nonactive), s.put(s.nonactive)
    ours, theirs = (s.put(s.active, ANTHEM), s.put(s.active, MARSHAL)), s.put(s.nonactive, ANTHEM)
    theft = s.hold(s.active, STEALING_AURA)
    controls(s, s.active, *ours)
    controls(s, s.nonactive, theirs)
    aura = enchant(s, it)
    s.play(theft, it if stolen else other)
    wrong = {
        "control-is-ownership": TWIN if stolen else None,
        "anthem-for-everyone": total(printed(it), *(gives(s, e) for e in (aura, theirs, *ours))),
        "aura-follows-control": Without(aura) if stolen else None,
    }
    return size_of(s, it, wrong, deciding=(it, theft, theirs, *ours))


@concept("lions-under-a-bad-moon", "Boosts and a change of color", Reason.COLOR_CHANGED)
def color(s: Scenario, boosted: bool) -> Draft:
    old, new = s.one_of(("white", "black"), ("black", "white"))
    it = s.put(s.active, where=lambda card: card.colors == (old,))
    honor, moon = s.put(s.active, FOR_WHITE), s.put(s.nonactive, FOR_BLACK)
    # Each of these spells is of the color that it gives.
    lace = s.hold(s.active, LACE, where=lambda c: c.colors == (new if boosted else "blue",))
    controls(s, s.active, honor)
    controls(s, s.nonactive, moon)
    aura = enchant(s, it)
    s.play(lace, it)
    both = total(printed(it), *(gives(s, each) for each in (aura, honor, moon)))
    wrong = {"printed-values-count": Without(lace), "change-adds": both if boosted else None}
    return size_of(s, it, wrong)


@concept("sleight-of-mind-and-honor", "A color word that is replaced", Reason.TEXT_CHANGED)
def text(s: Scenario, first: bool) -> Draft:
    def creature(color: str, own: bool = True) -> Object:
        return s.put(s.active if own else s.nonactive, where=lambda card: card.colors == (color,))

    kind, old = s.one_of((FOR_WHITE, "white"), (FOR_BLACK, "black"))
    colors = s.random.sample(("blue", "red", "green"), 2)
    anthem, spell = s.put(s.active, kind), s.hold(s.active, REWORDING)
    former, new = creature(old), colors[first]
    ours, theirs = [*map(creature, colors)], [creature(each, own=False) for each in colors]
    s.cast(spell, anthem)
    s.resolve(words=(old, new))
    beliefs = {former: "static-is-locked-in", ours[first]: "printed-words-count"}
    beliefs[theirs[first]] = "anthem-for-everyone" if kind is FOR_WHITE else "printed-words-count"
    asked = s.ask("characteristics", "each", "Each permanent")
    prompt = f"{s.story} It replaces “{old}” with “{new}”. Tap every creature that {anthem} boosts."
    return tap(
        prompt, asked, asked(has={"sources": [anthem]}), beliefs, deciding=(anthem, *beliefs)
    )
