"""Intervening "if", state triggers and delayed triggers."""

from quiz.tracks.triggers.concepts.parts import controls, is_at
from quiz.variations.cards.kinds import named
from quiz.variations.drafts import Draft, concept, number, says, size, verdict
from quiz.variations.scenarios import Scenario
from rules.abilities.instructions import Create, DealDamage
from rules.abilities.terms import Compare
from rules.reasons import Reason as R

CONVALESCENCE = named("Convalescence")
HURTING = named("Serendib Efreet", "Juzám Djinn", "Copper Tablet")
WINNER = named("Felidar Sovereign", "Test of Endurance")
BURN = named("Shock", "Lightning Bolt", "Lightning Strike", "Searing Spear")
WHITE_TOKENS = named("Raise the Alarm", "Captain's Call")
HONOR = named("Honor of the Pure")
RAPTOR = named("Cloudfin Raptor")
CROCODILE = named("Emperor Crocodile")
FLICKER = named("Cloudshift", "Momentary Blink", "Flicker of Fate")
MIST = named("Turn to Mist")


@concept("convalescing-at-eleven", "True as it triggers", R.INTERVENING_IF, R.STEP_TRIGGER)
def first_check(s: Scenario, low: bool) -> Draft:
    a, _ = s.players
    s.step = "untap"
    cure, harm, other = s.put(a, CONVALESCENCE), s.put(a, HURTING), s.put(a)
    life = is_at(s, a, 10 if low else 11)
    controls(s, a, cure, harm, other)
    s.write("upkeep")
    prompt = f"{s.story} {a.their.capitalize()} upkeep begins. How many abilities trigger?"
    wrong = {"if-waits-for-resolution": 2, "threshold-is-misread": 1}
    return number(prompt, s.ask("triggers"), "count", wrong, expect=1 + (life == 10))


@concept("a-bolt-for-the-sovereign", "True as it resolves", R.CONDITION_RECHECKED, R.EFFECT_WINS)
def second_check(s: Scenario, enough: bool) -> Draft:
    a, n = s.players
    s.step = "untap"
    winner, burn = s.put(a, WINNER), s.hold(n, BURN)
    s.bystanders()
    needed = max(e.right for e in s.printed(winner).each(Compare) if isinstance(e.right, int))
    damage = s.printed(burn).number(DealDamage)
    life = is_at(s, a, needed + damage - (not enough))
    s.write("upkeep")
    s.advance("priority")
    s.tell(f"{a.their.capitalize()} upkeep begins, and {winner} triggers.")
    s.cast(burn, a)
    asked = s.ask("outcome")
    hurt, lost = {f"life {a}": life - damage}, {"losers": [n]}
    return verdict(
        f"{s.story} What happens once the stack is empty?",
        asked,
        says(f"{a} wins the game.", asked(equals=hurt, has=lost), belief="if-is-checked-once"),
        says("The game goes on.", asked(lacks=lost), belief="any-change-stops-it"),
        why=f"{a} is at {life - damage} life as the ability resolves, and needs {needed}.",
    )


@concept("a-raptor-evolves", "Checked again for each", R.CONDITION_RECHECKED, R.COUNTERS_CHANGED)
def evolving(s: Scenario, boosted: bool) -> Draft:
    """The enchantment lifts the tokens and not the Raptor, or is on the other side."""
    a, n = s.players
    raptor, spell = s.put(a, RAPTOR), s.hold(a, WHITE_TOKENS)
    other, honor = s.put(n), s.put(a if boosted else n, HONOR)
    controls(s, a, raptor, *[honor] * boosted)
    controls(s, n, other, *[honor] * (not boosted))
    s.cast(spell)
    tokens = s.printed(spell).number(Create)
    prompt = f"{s.story} What are the power and toughness of {raptor} once the stack is empty?"
    wrong = {
        "if-is-checked-once": f"{tokens}/{tokens + 1}",
        "once-for-an-event": "1/2",
        "evolve-needs-both": "1/2" if boosted else "0/1",
    }
    why = (
        f"Evolve triggers for each token, but adds a counter only while the token, a"
        f" {1 + boosted}/{1 + boosted}, is bigger than {raptor} in power or in toughness."
    )
    expected = "2/3" if boosted else "1/2"
    return size(prompt, s.ask("outcome"), f"size {raptor.id}", wrong, expect=expected, why=why)


@concept("a-lonely-crocodile", "True for a moment", R.STATE_TRIGGER, R.SACRIFICED)
def for_a_moment(s: Scenario, alone: bool) -> Draft:
    a, n = s.players
    crocodile, friend, spell = s.put(a, CROCODILE), s.put(a), s.hold(a, FLICKER)
    third = s.put(n if alone else a)
    controls(s, a, crocodile, friend, *[third] * (not alone))
    s.tell(f"{n} controls {third if alone else 'no creature'}.")
    s.cast(spell, friend)
    asked, zone = s.ask("outcome"), f"zone {crocodile.id}"
    return verdict(
        f"{s.story} What becomes of {crocodile}?",
        asked,
        says("It is sacrificed.", asked(equals={zone: "graveyard"}), belief="state-is-an-event"),
        says("It stays.", asked(equals={zone: "battlefield"}), belief="state-trigger-waits"),
        why="" if alone else f"{third} is there throughout, so the condition is never true.",
    )


@concept("mist-in-the-end-step", "The next end step", R.LATER_TRIGGER)
def next_end_step(s: Scenario, late: bool) -> Draft:
    a, n = s.players
    s.step = "end" if late else "postcombat-main"
    victim, spell = s.put(n), s.hold(a, MIST)
    s.bystanders()
    s.tell(f"It is {a}’s {'end step' if late else 'second main phase'}.")
    s.cast(spell, victim)
    asked, zone = s.ask("outcome", until="upkeep"), f"zone {victim.id}"
    return verdict(
        f"{s.story} Where is {victim} in {n}’s next upkeep?",
        asked,
        says(
            "On the battlefield.", asked(equals={zone: "battlefield"}), belief="delayed-looks-back"
        ),
        says("Still in exile.", asked(equals={zone: "exile"}), belief="delayed-skips-a-turn"),
        why=f"The next end step to begin is {n if late else a}’s.",
    )
