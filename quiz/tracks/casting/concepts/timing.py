"""Priority, timing and the turn."""

from quiz.tracks.casting.concepts.parts import (
    FLASH,
    GROWTH,
    INSTANT,
    LAND,
    MANA_ROCK,
    SLOW_CREATURE,
    SORCERY,
    tap_legal,
)
from quiz.variations.cards.kinds import like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import TWIN, Draft, concept, number, size, tap
from quiz.variations.scenarios import Scenario
from rules.reasons import Reason
from rules.state import timing
from rules.state.wording import counted

_TIMING = (Reason.SPELL_TIMING, Reason.FLASH, Reason.LAND_TIMING)
KEEPS_TAPPED = like("Dehydration")
AZUSA, EXPLORATION = named("Azusa, Lost but Seeking"), like("Exploration")
BOUNCE = like("Unsummon")


def _hand(s: Scenario, too_soon: str, no_instants: str) -> dict[object, str]:
    a = s.active
    s.put(s.nonactive)
    return {
        s.hold(a, INSTANT): no_instants,
        s.hold(a, FLASH): "flash-is-overlooked",
        s.hold(a, SORCERY): too_soon,
        s.hold(a, SLOW_CREATURE): too_soon,
        s.hold(a, LAND): "lands-at-any-time",
    }


@concept("a-hand-in-the-upkeep", "What a step allows", *_TIMING)
def by_step(s: Scenario, main: bool) -> Draft:
    a = s.active
    steps = s.one_of(*timing.MAIN_PHASES), s.one_of("upkeep", "draw", "end-of-combat", "end")
    s.step = steps[not main]
    prompt = (
        f"It is {a}’s {timing.named(s.step)}, and the stack is empty. {a} has priority and plenty"
        f" of mana, and has played no land this turn. Tap every card in {a.their} hand that"
        f" {a.they} may cast or play now."
    )
    return tap_legal(
        s, "cast", prompt, _hand(s, "own-turn-is-enough", "instants-need-a-main-phase")
    )


@concept("holding-priority", "After casting a spell", *_TIMING)
def by_stack(s: Scenario, waiting: bool) -> Draft:
    a = s.active
    beliefs = _hand(s, "main-phase-is-enough", "cant-respond-to-yourself")
    s.cast(s.hold(a, SLOW_CREATURE))
    if not waiting:
        s.resolve()
    prompt = (
        f"It is {a}’s main phase. {s.story} {a} has priority and plenty of mana, and has played no"
        f" land this turn. Tap every card in {a.their} hand that {a.they} may cast or play now."
    )
    return tap_legal(s, "cast", prompt, beliefs)


@concept("a-new-turn-for-noor", "From one turn to the next", Reason.UNTAP_STEP)
def untapping(s: Scenario, on_theirs: bool) -> Draft:
    a, n = s.players
    s.step = "end"
    own, theirs, other = (s.put(each, tapped=True) for each in (a, n, n))
    rock, aura = s.put(n, MANA_ROCK, tapped=True), s.put(a, KEEPS_TAPPED)
    host = theirs if on_theirs else other
    s.attach(aura, host)
    beliefs = dict.fromkeys((theirs, other, rock), "priority-before-untapping")
    prompt = (
        f"It is {a}’s end step, and {aura} is on {host.whose}. Nobody does anything more. Which"
        f" permanents are tapped when {n} first gets priority in the next turn?"
    )
    beliefs |= {own: "everyone-untaps", host: "untapping-is-certain"}
    asked = s.ask("outcome", until="upkeep")
    return tap(prompt, asked, "tapped", beliefs, deciding=[aura, theirs, other])


@concept(
    "bears-at-the-end-of-the-turn",
    "How long a boost lasts",
    Reason.STEP_BEGINS,
    Reason.DAMAGE_WEARS_OFF,
)
def cleanup(s: Scenario, end_step: bool) -> Draft:
    a, n = s.players
    s.step = "postcombat-main"
    it = s.put(a)
    s.play(s.hold(a, GROWTH), it)
    when = f"{a}’s end step" if end_step else f"{n}’s upkeep"
    prompt = f"{s.story} Nobody does anything more. How big is {it} in {when}?"
    asked = s.ask("outcome", until="end" if end_step else "upkeep")
    belief = "effects-end-in-the-end-step" if end_step else "boost-lasts-a-round"
    why = "A boost “until end of turn” outlasts the end step, and ends in the cleanup step."
    return size(prompt, asked, f"size {it.id}", {belief: TWIN}, why=why)


@concept("lands-with-azusa", "Counting land plays", Reason.LAND_PLAYS)
def land_plays(s: Scenario, stays: bool) -> Draft:
    a, n = s.players
    azusa, more, bystander = s.put(a, AZUSA), s.hold(a, EXPLORATION), s.put(a)
    bounce, played = s.hold(n, (BOUNCE, Use.REMOVAL)), s.one_of(1, 2)
    lands = [s.hold(a, LAND) for _ in range(played + 1)]
    for land in lands[1:]:
        s.write(land, "play from hand")
    s.tell(f"{a} controls {azusa}, and plays {counted(played, 'land')}.")
    s.play(bounce, bystander if stays else azusa)
    s.play(more)
    prompt = f"{s.story} How many land plays does {a} have left this turn?"
    wrong = {"land-plays-outlast-their-source": 4 - played, "new-source-new-land-plays": 1}
    if stays:
        wrong = {"extra-lands-dont-add-up": 3 - played}
    deciding = [azusa, more, bounce, bystander]
    return number(prompt, s.ask("cast", lands[0]), "land_plays", wrong, deciding=deciding)
