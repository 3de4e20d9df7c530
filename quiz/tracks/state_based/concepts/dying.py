"""Creatures that die, and when the game checks."""

from quiz.tracks.state_based.concepts import cards
from quiz.tracks.state_based.concepts.cards import damage, shrinkage, then
from quiz.variations.cards.kinds import Kind, like, named
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import Draft, concept, tap
from quiz.variations.scenarios import Scenario
from rules.game.position import Zone
from rules.reasons import Reason as R

DIES = "Tap every creature that dies."
REMAINS = "Tap every creature that is on the battlefield afterwards."
GOYF, MARO = named("Tarmogoyf"), named("Maro", "Masumaro, First to Live")
NEW_HAND, SORCERY, LAND = (
    like("Dangerous Wager"),
    like("Lava Axe", "Divination"),
    named("Forest", "Swamp"),
)


@concept("pyroclasm-and-nausea", "Damage, and then less toughness", R.LETHAL_DAMAGE)
def marked_damage(s: Scenario, lethal: bool) -> Draft:
    a, n = s.players
    burn, shrink = s.hold(a, cards.SWEEPING_DAMAGE), s.hold(a, cards.SWEEPING_SHRINK)
    dealt, less = damage(s, burn), shrinkage(s, shrink)
    doomed = s.put(n, where=lambda card: dealt < card.toughness <= dealt + less)
    other = s.put(s.one_of(a, n), where=lambda card: card.toughness > dealt)
    it = s.put(n, where=lambda card: card.toughness == dealt + less + (not lethal))
    s.cast(burn)
    s.advance()
    s.cast(shrink)
    beliefs = {
        each: "damage-checked-once"
        if each.card.toughness <= dealt + less
        else "damage-counted-twice"
        for each in (doomed, other, it)
    }
    return tap(then(s, DIES), s.ask("outcome"), "died", beliefs, deciding=[burn, shrink, it])


@concept("infest-and-darksteel", "Indestructible", R.NO_TOUGHNESS, R.INDESTRUCTIBLE)
def indestructible(s: Scenario, shrinks: bool) -> Draft:
    a, n = s.players
    it, other = s.put(n, cards.indestructible), s.put(a, where=lambda card: card.toughness <= 2)
    s.put(s.one_of(a, n))
    kind, harm = (cards.SWEEPING_SHRINK, shrinkage) if shrinks else (cards.DAMAGE_TO_ALL, damage)
    s.cast(spell := s.hold(a, kind, where=lambda card: harm(s, card) >= it.card.toughness))
    beliefs = {it: "indestructible-never-dies" if shrinks else "damage-lowers-toughness"}
    return tap(then(s, DIES), s.ask("outcome"), "died", beliefs, deciding=[spell, it, other])


@concept("a-rat-picks-a-fight", "Deathtouch", R.DEATHTOUCHED, R.INDESTRUCTIBLE)
def deathtouch(s: Scenario, destructible: bool) -> Draft:
    a, n = s.players
    own = s.put(a, cards.deathtouch, where=lambda card: card.power)
    s.bystanders()
    it = s.put(
        n,
        Use.PLAIN_CREATURE if destructible else cards.indestructible,
        where=lambda card: card.toughness > own.card.power and card.power >= own.card.toughness,
    )
    s.cast(s.hold(a, cards.FIGHT), own, it)
    belief = "deathtouch-only-in-combat" if destructible else "deathtouch-beats-indestructible"
    return tap(
        then(s, DIES), s.ask("outcome"), "died", {it: belief, own: "deathtouch-strikes-first"}
    )


@concept("a-shield-against-languish", "Regeneration", R.NO_TOUGHNESS, R.REGENERATED)
def regeneration(s: Scenario, shrinks: bool) -> Draft:
    a, n = s.players
    own, it = (s.put(each, where=lambda card: card.toughness <= 2) for each in s.players)
    s.put(n)
    s.cast(spell := s.hold(a, cards.SWEEPING_SHRINK if shrinks else cards.SWEEPING_DAMAGE))
    s.cast(s.hold(n, cards.REGENERATION))
    s.advance()
    beliefs = {it: "regeneration-always-saves" if shrinks else "damage-lowers-toughness"}
    return tap(then(s, DIES), s.ask("outcome"), "died", beliefs, deciding=[spell, it, own])


@concept("the-marshal-in-the-flames", "One check after another", R.LETHAL_DAMAGE)
def repeated_checks(s: Scenario, lord_dies: bool) -> Draft:
    a, n = s.players
    lord, burn = s.put(n, cards.LORD), s.hold(a, cards.SWEEPING_DAMAGE)
    dealt, spare = damage(s, burn), lord.card.toughness - damage(s, burn)
    it = s.put(n, where=lambda card: dealt - lord.card.boost[1] < card.toughness <= dealt)
    own = s.put(a, where=lambda card: card.toughness <= dealt)
    shock = s.hold(a, cards.BOLT, where=lambda c: 0 < spare <= damage(s, c) < lord.card.toughness)
    s.put(n, where=lambda card: card.toughness > dealt)
    s.cast(shock, lord if lord_dies else n)
    s.advance()
    s.cast(burn)
    belief = "only-one-check" if lord_dies else "boost-goes-with-the-damage"
    beliefs = {it: belief, lord: "damage-checked-once" if lord_dies else "damage-counted-twice"}
    why = f"{lord} goes in the first check, and its boost with it. Then the game checks again."
    deciding = [lord, burn, it, own]
    return tap(
        then(s, DIES), s.ask("outcome"), "died", beliefs, deciding=deciding, why=why * lord_dies
    )


@concept("a-bolt-for-the-goyf", "A spell’s last step", R.LETHAL_DAMAGE)
def graveyard_first(s: Scenario, new_type: bool) -> Draft:
    a, n = s.players
    it, _, spell = s.put(n, GOYF), s.put(a), s.hold(a, (cards.BOLT, Use.INSTANT))
    others: list[Use | Kind] = s.random.sample((LAND, Use.PLAIN_CREATURE, SORCERY), 3)
    s.require(2 <= (dealt := damage(s, spell)) <= 4)
    kinds = (*others[1 : dealt - 1], others[0] if new_type else Use.PUMP)
    dead = [
        s.put(s.one_of(a, n), each, Zone.GRAVEYARD, where=lambda c: len(c.types) == 1)
        for each in kinds
    ]
    s.tell(f"{it.whose} is a {dealt - 1}/{dealt}.")
    s.cast(spell, it)
    beliefs = {it: "checked-during-resolution" if new_type else "goyf-always-grows"}
    why = f"{spell} is in the graveyard by the time of the check, and "
    why += "is the first instant there." if new_type else "an instant was there already."
    return tap(
        then(s, REMAINS), s.ask("outcome"), "remaining", beliefs, deciding=[spell, *dead], why=why
    )


@concept("maro-makes-a-wager", "In the middle of a resolution", R.LETHAL_DAMAGE)
def during_a_resolution(s: Scenario, undamaged: bool) -> Draft:
    a, n = s.players
    it, other, shock = s.put(a, MARO), s.put(n), s.hold(n, (cards.BOLT, Use.INSTANT))
    s.hand(a, s.random.randint(4, 5))
    s.library(a, 30)
    s.cast(spell := s.hold(a, NEW_HAND))
    s.cast(shock, a if undamaged else it)
    s.advance()
    beliefs = {it: "checked-during-resolution" if undamaged else "damage-checked-once"}
    why = f"Nothing is checked while {a}’s hand is empty: only when {spell} has finished."
    return tap(
        then(s, REMAINS),
        s.ask("outcome"),
        "remaining",
        beliefs,
        deciding=[it, shock, other],
        why=why,
    )
