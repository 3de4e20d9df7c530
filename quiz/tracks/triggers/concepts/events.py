"""What triggers on an event, and how many times."""

from quiz.tracks.triggers.concepts.parts import (
    ARTIST,
    CUTTHROAT,
    HEALER,
    MARTYR,
    MURDER,
    ORATOR,
    SOLDIERS,
    WARDEN,
    WRATH,
    controls,
    crowd,
    gains,
    how_many,
    is_at,
    life_of,
)
from quiz.variations.cards.kinds import like, named
from quiz.variations.drafts import TWIN, Draft, Wrong, concept, number, tap
from quiz.variations.scenarios import Scenario
from rules.abilities.instructions import Create
from rules.game.position import Zone
from rules.reasons import Reason as R

CHAMPION = named("Woodland Champion")
EXILE = like("Final Reward")
STOPPER = named("Torpor Orb", "Hushwing Gryff", "Tocatli Honor Guard")
DOUBLER = named("Panharmonicon")
TREMORS = named("Impact Tremors", "Ajani's Welcome")
HUMILITY = named("Humility")
BYSTANDING = named("Glorious Anthem", "Honor of the Pure")
CLEANSING = named("Planar Cleansing")


@concept("a-warden-arrives", "Who sees it enter", R.ENTERS_TRIGGER, R.NOT_ITS_EVENT)
def who_sees_it(s: Scenario, own: bool) -> Draft:
    a, n = s.players
    warden, orator = s.put(n, WARDEN), s.put(a if own else n, ORATOR)
    healer, newcomer = s.put(a, HEALER), s.hold(a, s.one_of(WARDEN, ORATOR, HEALER))
    s.require(len({each.card.name for each in (warden, orator, healer, newcomer)}) == 4)
    s.play(newcomer)
    beliefs = {
        warden: "watches-own-side",
        orator: "entering-is-private" if own else "you-control-is-ignored",
        healer: "own-name-means-any",
        newcomer: "another-includes-itself",
    }
    prompt = f"{s.story} Tap every permanent whose ability triggers."
    deciding = [warden, orator, healer, newcomer]
    return tap(prompt, s.ask("triggers"), "sources", beliefs, deciding=deciding)


@concept("three-soldiers-at-once", "Several at once", R.ONCE_PER_EVENT)
def several_at_once(s: Scenario, grouped: bool) -> Draft:
    a, _ = s.players
    spell, warden = s.hold(a, SOLDIERS), s.put(a, s.one_of(WARDEN, TREMORS))
    s.bystanders()
    controls(s, a, warden, s.put(a, CHAMPION if grouped else ORATOR))
    s.play(spell)
    tokens = s.printed(spell).number(Create)
    wrong = {"once-for-an-event": 2, "one-or-more-is-each": 2 * tokens}
    return how_many(s, wrong, expect=tokens + (1 if grouped else tokens))


@concept("a-final-reward", "Dying and leaving", R.DIES, R.LEAVES_TRIGGER)
def dying(s: Scenario, destroyed: bool) -> Draft:
    a, n = s.players
    martyr, life = s.put(n, MARTYR), is_at(s, n)
    s.bystanders()
    s.cast(s.hold(a, MURDER if destroyed else EXILE), martyr)
    after = life + gains(s, martyr)
    wrong = {"gone-means-no-trigger": life, "leaving-is-dying": after}
    return life_of(s, n, wrong, expect=after if destroyed else life)


@concept("the-artist-and-the-wrath", "Dying together", R.LOOKS_BACK, R.ONCE_PER_EVENT)
def dying_together(s: Scenario, everyone: bool) -> Draft:
    a, n = s.players
    own, theirs, spell = crowd(s, a, 1, 2, 3), crowd(s, n, 1, 2), s.hold(a, WRATH)
    watcher = s.put(a, ARTIST if everyone else CUTTHROAT)
    controls(s, a, watcher, *own)
    controls(s, n, *theirs)
    s.play(spell)
    count = 1 + len(own) + len(theirs) * everyone
    wrong: Wrong = {
        "dead-see-nothing": 1,
        "gone-means-no-trigger": 0,
        "watches-own-side" if everyone else "you-control-is-ignored": TWIN,
        "own-death-doesnt-count": count - 1,
    }
    prompt = f"{s.story} How many times does the ability of {watcher} trigger?"
    return number(prompt, s.ask("triggers"), f"count {watcher.id}", wrong, expect=count)


@concept("a-healer-under-the-orb", "Stopping triggers", R.TRIGGER_STOPPED, R.ENTERS_TRIGGER)
def stopped(s: Scenario, in_play: bool) -> Draft:
    a, n = s.players
    warden, watcher, healer = s.put(n, WARDEN), s.put(a, TREMORS), s.hold(a, HEALER)
    stopper = s.put(n, STOPPER) if in_play else s.put(n, STOPPER, Zone.GRAVEYARD)
    if in_play:
        controls(s, n, warden, stopper)
    else:
        s.tell(f"{n} controls {warden}, and has {stopper} in {n.their} graveyard.")
    controls(s, a, watcher)
    s.play(healer)
    wrong = {"stopper-stops-only-its-own": 2, "stopper-spares-some": 1}
    others = {"entering-is-private": 1, "watches-own-side": 2}
    return how_many(s, wrong if in_play else others, expect=0 if in_play else 3)


@concept("two-panharmonicons", "Triggering again", R.TRIGGERS_AGAIN)
def again(s: Scenario, both: bool) -> Draft:
    a, n = s.players
    first, watcher, warden = (
        s.put(a, DOUBLER),
        s.put(a, s.one_of(ORATOR, TREMORS)),
        s.put(n, WARDEN),
    )
    healer, second = s.hold(a, HEALER), s.put(a if both else n, first.card)
    s.tell(f"{a} controls {watcher} and {'two copies of ' * both}{first}.")
    controls(s, n, warden, *[second] * (not both))
    s.play(healer)
    wrong = {
        "doublers-multiply": 9 if both else 12,
        "doubler-only-for-the-newcomer": 5 if both else 4,
    }
    return how_many(s, wrong, expect=7 if both else 6)


@concept("humility-goes-too", "What the game looks back on", R.LOOKS_BACK, R.LEAVES_TRIGGER)
def looking_back(s: Scenario, humbled: bool) -> Draft:
    a, n = s.players
    martyr, artist, own = s.put(n, MARTYR), s.put(n, ARTIST), crowd(s, a, 1, 2)
    spell = s.hold(a, CLEANSING)
    controls(s, a, s.put(a, HUMILITY if humbled else BYSTANDING), *own)
    controls(s, n, martyr, artist)
    s.play(spell)
    wrong = {"graveyard-card-triggers": TWIN} if humbled else {"gone-means-no-trigger": TWIN}
    return how_many(s, {**wrong, "once-for-an-event": 2}, expect=0 if humbled else 3 + len(own))
