"""Variations on replacement and prevention effects."""

from typing import Unpack

from quiz.variations.cards.kinds import like, named
from quiz.variations.choosing import Player
from quiz.variations.drafts import TWIN, Draft, More, Without, Wrong, concept, number, size, tap
from quiz.variations.scenarios import Object, Scenario
from rules.abilities.instructions import Create, DealDamage, Do
from rules.game.position import Zone
from rules.reasons import Reason
from rules.state.wording import listed

BURN = like("Lightning Bolt", "Volcanic Hammer")
SHIELD = named("Mending Hands")
ARMOR = named("Urza's Armor")
DOUBLER = named("Furnace of Rath", "Dictate of the Twin Gods")
GROWN_BY_X = named("Endless One", "Ivy Elemental", "Shifting Wall")
ANTHEM = named("Glorious Anthem", "Gaea's Anthem", "Benalish Marshal")
TOKENS = named(
    *("Raise the Alarm", "Dragon Fodder", "Hordeling Outburst", "Captain's Call"),
    *("Midnight Haunting", "Krenko's Command"),
)
HEALING = named(
    *("Angel's Mercy", "Whitesun's Passage", "Sacred Nectar", "Chaplain's Blessing", "Nourish"),
    *("Dosan's Oldest Chant", "Revitalize", "Ritual of Rejuvenation"),
)


def _controlled(s: Scenario, *permanents: Object) -> None:
    for player in s.players:
        if own := [str(it) for it in permanents if it.owner is player]:
            twice = len(own) == 2 and own[0] == own[1]
            s.tell(f"{player} controls {f'two copies of {own[0]}' if twice else listed(own)}.")


def _burn(s: Scenario, besides: Object | None = None) -> tuple[Object, int]:
    spell = s.hold(s.active, BURN, where=lambda card: not besides or card != besides.card)
    return spell, s.printed(spell).number(DealDamage)


def _shield(s: Scenario) -> int:
    """The nonactive player's life total, under a shield of 4."""
    life = s.life(s.nonactive, s.one_of(14, 15, 17, 18))
    s.tell(f"{s.nonactive} began the turn at {life} life.")
    s.cast(s.hold(s.nonactive, SHIELD), s.nonactive)
    s.resolve()
    return life


def _life(s: Scenario, player: Player, wrong: Wrong, **more: Unpack[More]) -> Draft:
    oneself = "herself" if player.they == "she" else "himself"
    story = s.story.replace(f"{SHIELD} on {player}", f"{SHIELD} on {oneself}")
    prompt = f"{story} What is {player}’s life total once the stack is empty?"
    return number(prompt, s.ask("outcome"), f"life {player}", wrong, **more)


def _cast_for(s: Scenario, it: Object, x: int) -> None:
    s.cast(it)
    s.write(it, f"choose x {x}")
    s.tell(f"X is {x}.")


@concept("a-shield-and-two-bolts", "A shield that is used up", Reason.PREVENTION_SHIELD)
def used_up(s: Scenario, both_at_player: bool) -> Draft:
    first, early = _burn(s)
    second, late = _burn(s, first)
    creature, life = s.put(s.nonactive), _shield(s)
    s.require(early + late > 4 and early < 4 and late <= 4)
    s.cast(first, s.nonactive if both_at_player else creature)
    s.advance()
    s.cast(second, s.nonactive)
    wrong: Wrong = {
        "shield-refills": life,
        "shield-works-once": life - late,
        "shield-covers-all": TWIN,
    }
    return _life(s, s.nonactive, wrong, deciding=[first, second])


@concept("death-ward-and-the-wrath", "Regenerating", Reason.REGENERATED, Reason.CANT_REGENERATE)
def regenerating(s: Scenario, allowed: bool) -> Draft:
    a, n = s.players
    saved, other, own = s.put(n), s.put(n), s.put(a)
    ward = s.hold(n, named("Death Ward"))
    sweeper = s.hold(a, named("Day of Judgment" if allowed else "Wrath of God"))
    s.cast(sweeper)
    s.cast(ward, saved)
    wrong = {
        saved: "regeneration-needs-damage" if allowed else "shield-beats-cant",
        other: "shield-covers-all",
        own: "shield-covers-all",
    }
    prompt = f"{s.story} Tap each creature that dies as the stack empties."
    return tap(prompt, s.ask("outcome"), "died", wrong, deciding=[sweeper, saved])


@concept("endless-one-comes-back", "Entering with X counters", Reason.ENTERS_WITH)
def entering_with(s: Scenario, cast: bool) -> Draft:
    a, x = s.active, s.one_of(2, 3, 4)
    anthem = s.put(a, ANTHEM)
    _controlled(s, anthem)
    it = s.put(a, GROWN_BY_X, Zone.HAND if cast else Zone.GRAVEYARD)
    if cast:
        _cast_for(s, it, x)
    else:
        s.tell(f"{a} once cast {it} with X as {x}, and it has since died.")
        s.cast(s.hold(a, named("Zombify")), it)
    prompt = f"{s.story} What are the power and toughness of {it} once the stack is empty?"
    wrong: Wrong = (
        {"counters-come-later": TWIN} if cast else {"x-is-remembered": f"{x + 1}/{x + 1}"}
    )
    why = "" if cast else f"{it} isn’t being cast this time, so X is 0."
    return size(prompt, s.ask("outcome"), f"size {it.id}", wrong, deciding=[it, anthem], why=why)


@concept("two-furnaces", "Each effect applies once", Reason.REPLACED)
def once_each(s: Scenario, two: bool) -> Draft:
    a, n = s.players
    spell, amount = _burn(s)
    s.life(n, 19)
    first = s.put(a, DOUBLER)
    _controlled(s, first, *[s.put(n, first.card)] if two else [])
    s.cast(spell, n)
    wrong: Wrong = {
        "only-one-applies": 2 * amount,
        "doublings-add": 3 * amount if two else None,
        "replacement-repeats": (8 if two else 4) * amount,
    }
    prompt = f"{s.story} How much damage is {n} dealt?"
    return number(prompt, s.ask("outcome"), f"dealt {n}", wrong, deciding=[first, spell])


@concept("twice-the-soldiers", "Doubling tokens", Reason.REPLACED)
def tokens(s: Scenario, both_own: bool) -> Draft:
    a, n = s.players
    spell = s.hold(a, TOKENS)
    first, count = (
        s.put(a, named("Anointed Procession", "Parallel Lives")),
        s.printed(spell).number(Create),
    )
    _controlled(s, first, s.put(a if both_own else n, first.card))
    s.cast(spell)
    wrong: Wrong = {
        "only-one-applies" if both_own else "replacement-is-for-all": TWIN,
        "doublings-add": 3 * count if both_own else None,
    }
    prompt = f"{s.story} How many tokens does {a} create?"
    return number(prompt, s.ask("outcome"), f"tokens {a}", wrong, deciding=[first, spell])


@concept("a-game-in-the-void", "What is replaced never happens", Reason.REPLACED)
def never_dies(s: Scenario, opposed: bool) -> Draft:
    a, n = s.players
    it = s.put(n, named("Highland Game", "Anodet Lurker"))
    spell, amount = _burn(s)
    s.require(amount >= it.card.toughness)
    s.tell(f"{n} is at {s.life(n)} life.")
    leyline = s.put(a if opposed else n, named("Leyline of the Void"))
    _controlled(s, leyline)
    s.cast(spell, it)
    wrong: Wrong = {"replaced-still-triggers" if opposed else "replacement-is-for-all": TWIN}
    why = (
        f"{it} never dies, so nothing triggers."
        if opposed
        else f"{leyline} watches only an opponent’s graveyard."
    )
    return _life(s, n, wrong, deciding=[it, spell], why=why)


@concept(
    "lifelink-against-armor",
    "Prevented damage and lifelink",
    Reason.PARTLY_PREVENTED,
    Reason.LIFELINK,
)
def lifelink(s: Scenario, armored: bool) -> Draft:
    a, n = s.players
    linker = s.put(a, named("Child of Night", "Ajani's Sunstriker"))
    other = s.put(a, where=lambda card: card.power > 0 and not s.printed(card).keywords)
    s.life(n, 19)
    armor = s.put(n if armored else a, ARMOR)
    _controlled(s, armor)
    s.attack(linker, other)
    prompt = (
        f"{s.story} {a} attacks with {linker} and {other}, and neither is blocked. How much life"
        f" does {a} gain?"
    )
    wrong: Wrong = {"prevented-still-counts" if armored else "replacement-is-for-all": TWIN}
    why = (
        "Lifelink counts only the damage that is dealt."
        if armored
        else f"{armor} protects only its controller."
    )
    asked = s.ask("outcome", until="end-of-combat")
    return number(prompt, asked, f"gained {a}", wrong, deciding=[linker, other], why=why)


@concept(
    "skullcrack-and-a-shield",
    "Damage that can’t be prevented",
    Reason.UNPREVENTABLE,
    Reason.PREVENTION_SHIELD,
)
def unpreventable(s: Scenario, crack_first: bool) -> Draft:
    n, (spell, amount) = s.nonactive, _burn(s)
    crack, life = s.hold(s.active, named("Skullcrack")), _shield(s)
    s.require(amount <= 4)
    first, second = (crack, spell) if crack_first else (spell, crack)
    s.cast(first, n)
    s.advance()
    s.cast(second, n)
    wrong: Wrong = {
        "only-its-own-damage" if crack_first else "effects-reach-back": TWIN,
        "prevention-beats-cant": life - max(amount - 1, 0),
    }
    why = "" if crack_first else f"The shield stopped {spell}’s damage before {crack} resolved."
    return _life(s, n, wrong, deciding=[crack, spell], why=why)


@concept(
    "armor-and-the-furnace", "Who chooses the order", Reason.REPLACEMENT_ORDER, Reason.REPLACED
)
def who_chooses(s: Scenario, own_armor: bool) -> Draft:
    a, n = s.players
    spell, amount = _burn(s)
    s.require(amount > 1)
    doubler, armor = s.put(a, DOUBLER), s.put(n if own_armor else a, ARMOR)
    _controlled(s, doubler, armor)
    s.cast(spell, n)
    prompt = (
        f"{s.story} Each player makes any choice in their own favor. How much damage is {n} dealt?"
    )
    wrong: Wrong = {"source-chooses" if own_armor else "replacement-is-for-all": 2 * amount - 1}
    return number(
        prompt,
        s.ask("outcome", decisions=[[armor]]),
        f"dealt {n}",
        wrong,
        deciding=[doubler, spell],
    )


@concept("scales-and-the-menace", "Adding and doubling", Reason.REPLACEMENT_ORDER, Reason.REPLACED)
def adding_first(s: Scenario, own_scales: bool) -> Draft:
    a, n = s.players
    it = s.put(a)
    doubler = s.put(a, named("Corpsejack Menace", "Branching Evolution"))
    scales = s.put(a if own_scales else n, named("Hardened Scales"))
    _controlled(s, doubler, scales)
    s.cast(s.hold(a, named("Battlegrowth")), it)
    prompt = f"{s.story} What is the greatest number of +1/+1 counters that {it} can get?"
    wrong: Wrong = {
        "fixed-order": 3 if own_scales else None,
        "only-one-applies": Without(doubler) if own_scales else None,
        "replacement-is-for-all": None if own_scales else TWIN,
    }
    asked = s.ask("outcome", decisions=[[scales]])
    return number(prompt, asked, f"counters {it.id}", wrong, deciding=[doubler, it])


@concept("a-remedy-with-nothing-to-taint", "“Can’t” comes first", Reason.CANT, Reason.REPLACED)
def cant_first(s: Scenario, forbidden: bool) -> Draft:
    a, n = s.players
    spell, life = s.hold(a, HEALING), s.life(a, s.one_of(11, 12, 14, 16))
    amount = s.printed(spell).number(Do)
    s.tell(f"{a} is at {life} life.")
    _controlled(s, s.put(n, named("Tainted Remedy")))
    beast = s.put(n, named("Giant Cindermaw"), Zone.BATTLEFIELD if forbidden else Zone.GRAVEYARD)
    s.tell(f"{beast.whose} is {'on the battlefield' if forbidden else 'in the graveyard'}.")
    s.cast(spell)
    wrong: Wrong = {"cant-is-a-replacement": life - amount, "replaced-still-happens": life}
    return _life(s, a, wrong, deciding=[beast, spell])


@concept(
    "endless-humility",
    "As it would be on the battlefield",
    Reason.AS_IT_WOULD_BE,
    Reason.ENTERS_WITH,
)
def as_it_would_be(s: Scenario, humbled_first: bool) -> Draft:
    a, x = s.active, s.one_of(2, 3, 4)
    it, humility = s.hold(a, GROWN_BY_X), s.hold(a, named("Humility"))
    anthem = s.put(a, ANTHEM)
    _controlled(s, anthem)
    if humbled_first:
        s.play(humility)
    _cast_for(s, it, x)
    if not humbled_first:
        s.advance()
        s.cast(humility)
    prompt = f"{s.story} What are the power and toughness of {it} once the stack is empty?"
    why = (
        ""
        if humbled_first
        else f"{it} entered with its counters before {humility} was there, and it keeps them."
    )
    wrong: Wrong = {"printed-text-enters" if humbled_first else "effects-reach-back": TWIN}
    return size(prompt, s.ask("outcome"), f"size {it.id}", wrong, deciding=[it, anthem], why=why)
