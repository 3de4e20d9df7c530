"""Declaring blockers."""

from quiz.tracks.combat.concepts.parts import FLIER, VANILLA, attack, each_blocking
from quiz.variations.cards.kinds import like
from quiz.variations.drafts import Draft, concept, tap
from quiz.variations.scenarios import Scenario
from rules.reasons import Reason
from rules.ruling import Verdict

REACH = like("Giant Spider")
FEAR = like("Severed Legion")
MENACE = like("Boggart Brute")
MUST_BLOCK = like("Razorgrass Screen")
LURE = like("Lure")
FLIGHT = like("Flight")

_CAN = "Tap every creature that can block it."
_MUST = "Tap every creature that no legal block can leave out."


@concept("a-drake-attacks", "Who can block", Reason.FLYING, Reason.CAN_BLOCK)
def who_can_block(s: Scenario, flies: bool) -> Draft:
    a, n = s.players
    walker, spider, flier = s.put(n, VANILLA), s.put(n, REACH), s.put(n, FLIER)
    tired = s.put(n, FLIER, tapped=True)
    it = s.put(a, FLIER if flies else VANILLA)
    attack(s, it)
    asked = each_blocking(s, it)
    beliefs = {tired: "tapped-can-fight"}
    if flies:
        beliefs |= {walker: "evasion-is-overlooked", spider: "only-fliers-block-fliers"}
    else:
        beliefs |= {flier: "fliers-block-only-fliers"}
    return tap(f"{s.story} {_CAN}", asked, asked(Verdict.LEGAL), beliefs, deciding=(it, walker))


@concept("a-legion-takes-flight", "Two kinds of evasion", Reason.FLYING, Reason.FEAR)
def evasion_adds_up(s: Scenario, on_it: bool) -> Draft:
    a, n = s.players
    it, other, aura = s.put(a, FEAR), s.put(a, VANILLA), s.put(a, FLIGHT)
    fits_both = s.put(n, FLIER, where=lambda card: "black" in card.colors)
    flier = s.put(n, FLIER, where=lambda card: "black" not in card.colors)
    black = s.put(n, VANILLA, where=lambda card: "black" in card.colors)
    s.attach(aura, it if on_it else other)
    attack(s, it)
    asked = each_blocking(s, it)
    beliefs = dict.fromkeys((flier, black, fits_both), "one-evasion-is-enough")
    return tap(
        f"{s.story} {_CAN}",
        asked,
        asked(Verdict.LEGAL),
        beliefs,
        deciding=(it, flier, black, fits_both),
    )


@concept(
    "a-lure-in-the-air",
    "All that are able",
    Reason.FLYING,
    Reason.BLOCK_REQUIREMENT,
    Reason.CAN_BLOCK,
)
def lure(s: Scenario, on_the_flier: bool) -> Draft:
    a, n = s.players
    flier, other, aura = s.put(a, FLIER), s.put(a, VANILLA), s.put(a, LURE)
    walker, spider, tired = s.put(n, VANILLA), s.put(n, REACH), s.put(n, FLIER, tapped=True)
    host = flier if on_the_flier else other
    s.attach(aura, host)
    attack(s, flier, other)
    beliefs = {walker: "must-beats-cant" if on_the_flier else "one-blocker-is-enough"}
    beliefs |= {spider: "one-blocker-is-enough", tired: "must-beats-cant"}
    return tap(f"{s.story} {aura} is on {host}. {_MUST}", s.ask("block"), "required", beliefs)


@concept(
    "a-brute-and-a-screen", "Must block, against menace", Reason.BLOCK_REQUIREMENT, Reason.MENACE
)
def menace(s: Scenario, has_menace: bool) -> Draft:
    a, n = s.players
    screen, helper, tired = s.put(n, MUST_BLOCK), s.put(n, VANILLA), s.put(n, VANILLA, tapped=True)
    it = s.put(a, MENACE if has_menace else VANILLA)
    attack(s, it)
    beliefs = {screen: "able-means-alone" if has_menace else "must-is-optional"}
    beliefs |= {helper: "able-means-alone" if has_menace else "must-is-for-all"}
    beliefs |= {tired: "tapped-can-fight"}
    return tap(
        f"{s.story} {_MUST}", s.ask("block"), "required", beliefs, deciding=(it, screen, helper)
    )
