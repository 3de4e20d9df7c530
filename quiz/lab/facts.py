"""Moves that put cards on the table and change what is true of them."""

from quiz.lab.bench import Bench
from quiz.lab.state import Doing, State
from records.editing import written
from records.transcribing import transcribe
from records.writing import quote
from rules.game.applying import apply
from rules.game.events import Cause
from rules.game.position import GameObject, Kind, Zone
from rules.play import entering, state_based, zones

PLACES = {
    Zone.BATTLEFIELD: "the battlefield",
    Zone.HAND: "its owner’s hand",
    Zone.GRAVEYARD: "the graveyard",
    Zone.EXILE: "exile",
}
TOKENS = {
    "Soldier": "types creature pt 1/1",
    "Treasure": "types artifact",
    "Food": "types artifact",
}


def add(bench: Bench, name: str, player: str, zone: str) -> State:
    """As if it had been there all along."""
    id_, card = bench.excerpt.unused_id, bench.cards.get(name)
    assert card
    face, doing = card.faces[0], None
    rows = [f"new card {id_} {quote(card.name)} owner {quote(player)} in {zone}"]
    if zone == Zone.BATTLEFIELD:
        rows += starting_counters(bench, f"{id_} {quote(card.name)}", card.name, "?")
        if "Aura" in face.type_line and hosts(bench, id_, early=True):
            doing = Doing("attach", id_, early=True)
    where = {Zone.BATTLEFIELD: "on {}’s battlefield", Zone.EXILE: "in exile"}
    place = where.get(Zone(zone), f"in {{}}’s {zone}").format(player)
    return bench.did(bench.excerpt.from_the_start(*rows), f"{face.name} is {place}.", id_, doing)


def starting_counters(bench: Bench, who: str, name: str, cause: str) -> list[str]:
    card = bench.cards.get(name)
    counters = entering.starting_counters(card.faces[0] if card else None)
    return [f'{who} counters "{kind}" 0 -> {n} by {cause}' for kind, n in counters.items()]


def add_token(bench: Bench, name: str, player: str) -> State:
    id_ = bench.excerpt.unused_id
    row = f"new token {id_} {quote(name)} owner {quote(player)} in battlefield {TOKENS[name]}"
    excerpt = bench.excerpt
    record = (excerpt.then if bench.resolving else excerpt.from_the_start)(
        f"{row} by {bench.cause}"
    )
    return bench.did(record, f"{player} has a {name} token.", id_)


def swap(bench: Bench, id_: str, name: str) -> State:
    record = bench.excerpt.swapped(id_, name)
    return bench.did(record, f"{bench.name(id_)} is swapped for {name}.", id_)


def remove(bench: Bench, id_: str) -> State:
    return bench.did(bench.excerpt.without(id_), f"{bench.name(id_)} was never there.")


def give(bench: Bench, id_: str, player: str) -> State:
    record = bench.excerpt.owned_by(id_, player)
    return bench.did(record, f"{bench.name(id_)} was {player}’s all along.", id_)


def leaving(
    bench: Bench, id_: str, zone: Zone, cause: Cause, action: str | None = None
) -> list[str]:
    """The lines by which it goes there and, unless it is a card, ceases to exist."""
    event = zones.departure(bench.end.objects[id_], zone, cause, action)
    return transcribe(bench.end, (event, *state_based.ceasing(apply(bench.end, event))))


def move(bench: Bench, id_: str, zone: str) -> State:
    obj = bench.end.objects[id_]
    rows = leaving(bench, id_, Zone(zone), bench.why)
    if zone == Zone.BATTLEFIELD and obj.name:
        rows += starting_counters(bench, written(obj), obj.name, bench.cause)
    note = f"{bench.name(id_)} goes to {PLACES[Zone(zone)]}."
    return bench.did(bench.excerpt.then(*rows), note, id_)


def flicker(bench: Bench, id_: str) -> State:
    exiled = move(bench, id_, Zone.EXILE)
    if bench.end.objects[id_].kind is Kind.TOKEN:  # CR 111.8
        return exiled
    record = move(bench.then(exiled), id_, Zone.BATTLEFIELD).record
    return bench.did(record, f"{bench.name(id_)} is exiled and returns.", id_)


def was_there(bench: Bench, id_: str) -> GameObject | None:
    """The permanent as it was on the opening board, if it has stayed since."""
    return bench.excerpt.replay.at(bench.excerpt.opening).find(bench.end.objects[id_].ref)


def subject(bench: Bench, id_: str) -> GameObject:
    """As it is at the time that the change under way is to be made."""
    doing = bench.state.doing
    return (doing and doing.early and was_there(bench, id_)) or bench.end.objects[id_]


def hosts(bench: Bench, id_: str, early: bool) -> list[str]:
    permanents = (obj.id for obj in bench.end.in_order() if obj.zone is Zone.BATTLEFIELD)
    return [each for each in permanents if each != id_ and (not early or was_there(bench, each))]


def _state(bench: Bench, id_: str, fact: str, note: str, *, more: bool = False) -> State:
    """more: it is the sort of change that is made several times over."""
    doing, row = bench.state.doing, f"{written(bench.end.objects[id_])} {fact}"
    if doing and doing.early:
        record = bench.excerpt.from_the_start(f"{row} by ?")
        note += " from the start" if bench.excerpt.has_events else ""
    else:
        record = bench.excerpt.then(f"{row} by {bench.cause}")
    return bench.did(record, f"{bench.name(id_)} {note}.", id_, doing if more else None)


def tap(bench: Bench, id_: str, verb: str) -> State:
    return _state(bench, id_, verb, f"is {verb}ped")


def control(bench: Bench, id_: str, player: str) -> State:
    return _state(bench, id_, f"control {quote(player)}", f"is under {player}’s control")


def count(bench: Bench, id_: str, kind: str, more: int) -> State:
    old = subject(bench, id_).count(kind)
    new = old + more
    note = f"has {new or 'no'} {kind} counter{'' if new == 1 else 's'}"
    return _state(bench, id_, f"counters {quote(kind)} {old} -> {new}", note, more=True)


def attach(bench: Bench, id_: str, host: str) -> State:
    fact = f"attach {written(bench.end.objects[host])}"
    return _state(bench, id_, fact, f"is attached to {bench.name(host)}")


def unattach(bench: Bench, id_: str) -> State:
    return _state(bench, id_, "unattach", "is unattached")


def transform(bench: Bench, id_: str) -> State:
    return _state(bench, id_, "transform", "is transformed")


def choose_color(bench: Bench, id_: str, color: str) -> State:
    row = f"{written(bench.end.objects[id_])} choose color {color}"
    doing = bench.state.doing
    record = (bench.excerpt.from_the_start if doing and doing.early else bench.excerpt.then)(row)
    return bench.did(record, f"{color} is chosen for {bench.name(id_)}.", id_)


def attack(bench: Bench, id_: str, player: str) -> State:
    obj = bench.end.objects[id_]
    rows = [] if bench.end.step == "declare-attackers" else ["declare-attackers"]
    rows.append(f"{written(obj)} attack {quote(player)}")
    if not obj.tapped and bench.game.entities[id_].has_keyword("vigilance") is not True:
        rows.append(f"{written(obj)} tap by rule:declare-attackers")
    return bench.did(bench.excerpt.then(*rows), f"{bench.name(id_)} attacks {player}.", id_)


def block(bench: Bench, id_: str, attacker: str) -> State:
    objects = bench.end.objects
    rows = [] if bench.end.step == "declare-blockers" else ["declare-blockers"]
    rows.append(f"{written(objects[id_])} block {written(objects[attacker])}")
    note = f"{bench.name(id_)} blocks {bench.name(attacker)}."
    return bench.did(bench.excerpt.then(*rows), note, id_)


def gain_life(bench: Bench, name: str, more: int) -> State:
    player = bench.end.player(name)
    old = 20 if player is None or player.life is None else player.life
    record = bench.excerpt.then(f"{quote(name)} life {old} -> {old + more} by {bench.cause}")
    return bench.did(record, f"{name} has {old + more} life.", doing=bench.state.doing)


def next_turn(bench: Bench, player: str) -> State:
    rows = ["cleanup", f"turn {bench.end.turn.number + 1} {quote(player)}", "untap"]
    rows += (
        f"{written(obj)} untap by rule:untap"
        for obj in bench.end.in_order()
        if obj.tapped and bench.game.entities[obj.id].controller == player
    )
    return bench.did(bench.excerpt.then(*rows, "precombat-main"), f"It is {player}’s turn.")


def seat(bench: Bench, player: str) -> State:
    record = bench.excerpt.from_the_start(f"{quote(player)} life 20 -> 20 by ?")
    return bench.did(record, f"{player} joins the game.")
