"""What limits an activated ability, and what forbids a spell."""

from quiz.tracks.casting.concepts.parts import (
    GROWTH,
    INSTANT,
    LAND,
    MANA_CREATURE,
    MANA_ROCK,
    PINGER,
    PUMPS_ITSELF,
    REDUCER,
    SLOW_CREATURE,
    SORCERY,
    tap_legal,
)
from quiz.variations.cards.kinds import like, named
from quiz.variations.drafts import Draft, concept, says, select
from quiz.variations.scenarios import Scenario
from rules.reasons import Reason
from rules.ruling import Verdict

HASTY_PINGER = like("Vulshok Sorcerer")
SPLIT_SECOND = like("Sudden Shock", "Sudden Death")
ORDINARY = like("Shock", "Last Gasp")
ONE_SPELL = like("Rule of Law", "Eidolon of Rhetoric")
JACE, TEEG = named("Jace Beleren"), named("Gaddock Teeg")


@concept("fresh-from-the-hand", "New permanents", Reason.SICK_ABILITY)
def sickness(s: Scenario, hasty: bool) -> Draft:
    a = s.active
    s.put(s.nonactive)
    beliefs = {
        s.hold(a, MANA_CREATURE): "mana-abilities-are-exempt",
        s.hold(a, MANA_ROCK): "everything-is-sick",
        s.hold(a, PUMPS_ITSELF): "sickness-stops-every-ability",
    }
    pinger = s.hold(a, HASTY_PINGER if hasty else PINGER)
    beliefs[pinger] = "haste-is-only-for-attacking" if hasty else "sickness-is-only-for-attacking"
    for each in beliefs:
        s.play(each)
    prompt = (
        f"{s.story} {a} has mana to spare. Tap every permanent whose ability {a.they} may"
        " activate now."
    )
    return tap_legal(s, "activate", prompt, beliefs)


@concept(
    "jace-has-just-arrived",
    "Loyalty abilities",
    *(Reason.LOYALTY_TIMING, Reason.LOYALTY_ONCE, Reason.LOYALTY_COST),
)
def loyalty(s: Scenario, resolved: bool) -> Draft:
    a = s.active
    jace, spell = s.put(a, JACE), s.hold(a, SLOW_CREATURE)
    count = s.one_of(2, 5, 9, 10, 11)
    s.counters(jace, "loyalty", count)
    s.bystanders()
    s.cast(spell)
    if resolved:
        s.resolve()
    plus, last = (s.ask("activate", jace, ability=each) for each in (1, 3))
    prompt = (
        f"{a}’s {jace} has {count} loyalty, and hasn’t been used this turn. It is {a.their} main"
        f" phase. {s.story} {a} has priority. Which of these are true?"
    )
    now = "main-phase-is-enough"
    return select(
        prompt,
        plus,
        says(f"{a} may activate the +2 ability now.", plus(Verdict.LEGAL), belief=now),
        says(
            f"{a} may activate the −10 ability now.",
            last(Verdict.LEGAL),
            belief="loyalty-can-go-negative" if count < 10 else now,
        ),
        says(f"{a} may activate no loyalty ability now.", plus(Verdict.ILLEGAL), belief=now),
    )


@concept("a-sudden-shock", "Abilities in response", Reason.SPLIT_SECOND, Reason.CANT_ACTIVATE)
def split_second(s: Scenario, sudden: bool) -> Draft:
    a, n = s.players
    shade = s.put(n, PUMPS_ITSELF)
    beliefs = dict.fromkeys((shade, s.put(n, PINGER)), "split-second-stops-only-spells")
    for kind in (MANA_CREATURE, MANA_ROCK):
        beliefs[s.put(n, kind)] = "split-second-stops-everything"
    spell = s.hold(a, SPLIT_SECOND if sudden else ORDINARY)
    s.cast(spell, shade)
    s.write(a, "pass")
    prompt = (
        f"{s.story} {n} gets priority and has mana to spare. {n.they.title()} has controlled all"
        f" {n.their} permanents since before {n.their} last turn began. Tap every"
        f" permanent whose ability {n.they} may activate now."
    )
    return tap_legal(s, "activate", prompt, beliefs, spell)


@concept("the-law-comes-down", "One spell a turn", Reason.CANT_CAST)
def one_spell(s: Scenario, cast_now: bool) -> Draft:
    a, n = s.players
    law = s.hold(a, ONE_SPELL) if cast_now else s.put(a, ONE_SPELL)
    own, theirs, land = s.hold(a, INSTANT), s.hold(n, INSTANT), s.hold(a, LAND)
    pinger, creature = s.put(a, PINGER), s.put(n)
    if not cast_now:
        s.tell(f"{a} has controlled {law} since last turn.")
    late, their_belief = "limit-starts-on-arrival", "one-spell-for-the-table"
    if s.one_of(True, False):
        s.play(s.hold(n, GROWTH), creature)
        their_belief = late if cast_now else "prohibition-is-misread"
    if cast_now:
        s.play(law)
    prompt = (
        f"It is {a}’s main phase. {s.story} Nothing else has happened this turn, and both have mana"
        f" to spare. {a} has priority. Which of these are true?"
    )
    asked, reply = s.ask("cast", own), s.ask("cast", theirs, then=f"{a.ref} pass\n")
    # Both are always allowed, so one is denied, lest ticking everything be right.
    may, cant = ("may", Verdict.LEGAL), ("can’t", Verdict.ILLEGAL)
    (plays, played), (activates, activated) = s.one_of((may, cant), (cant, may))
    return select(
        prompt,
        asked,
        says(f"{a} may cast {own} now.", asked(Verdict.LEGAL), belief=late),
        says(
            f"{a} {plays} play {land} now.", s.ask("cast", land)(played), belief="lands-are-spells"
        ),
        says(
            f"{a} {activates} activate {pinger} now.",
            s.ask("activate", pinger)(activated),
            belief="abilities-are-spells",
        ),
        says(
            f"If {a} passes priority, {n} may cast {theirs}.",
            reply(Verdict.LEGAL),
            belief=their_belief,
        ),
        deciding=[law, own],
    )


@concept("gaddock-teeg-presides", "Mana value and what is paid", Reason.CANT_CAST)
def mana_value(s: Scenario, small: bool) -> Draft:
    a, n = s.players
    teeg, reducer = s.put(n, TEEG), s.put(a, REDUCER)
    value = 3 if small else 4
    beliefs = {
        s.hold(a, SLOW_CREATURE, where=lambda card: card.mana_value > 3): "prohibition-is-misread",
        s.hold(a, INSTANT, where=lambda card: card.mana_value < 3): "prohibition-is-misread",
        s.hold(a, SORCERY, where=lambda c: c.mana_value == value): "mana-value-is-what-you-pay",
    }
    prompt = (
        f"{n} controls {teeg}, and {a} controls {reducer}. It is {a}’s main phase,"
        f" and {a.they} has plenty of mana. Tap every card in {a.their} hand that {a.they} may"
        " cast."
    )
    return tap_legal(s, "cast", prompt, beliefs)
