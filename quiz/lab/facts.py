"""Moves that put cards on the table and change what is true of them."""

from msgspec.structs import replace

from quiz.lab import playing
from quiz.lab.bench import Bench
from quiz.lab.state import Doing, State
from records import statements as s
from records.editing import Change, giving, removing, swapping, written
from records.scripting import Action, Passing, Script
from records.transcribing import transcribe
from records.writing import quote
from rules.game import events as e
from rules.game.position import GameObject, Kind, Zone
from rules.play import vouching
from rules.play.choices import may_enchant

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


def _from_the_start(
    bench: Bench, rows: list[str], note: str, about: str, doing: Doing | None = None
) -> State:
    """Whatever the rules have made happen since is played again, as it may now go otherwise."""
    excerpt = bench.excerpt
    causes = (line.cause for line in excerpt.lines if line.number > excerpt.opening and line.cause)
    if bench.resolving or all(
        each.kind in ("unknown", "cost") or each.value == "declare-attackers" for each in causes
    ):
        return bench.did(excerpt.from_the_start(*rows), note, about, doing)
    record = excerpt.up_to(excerpt.opening) + "".join(f"{row}\n" for row in rows)
    return playing.rewrite(bench, bench.did(record, note, about, doing))


def _card(bench: Bench, name: str, player: str, zone: str) -> list[str]:
    rows = [f"new card {bench.unused_id} {quote(name)} owner {quote(player)} in {zone}"]
    if zone == Zone.BATTLEFIELD:
        counters = _starting_counters(bench, name).items()
        rows += (
            f"{bench.unused_id} {quote(name)} counters {quote(kind)} 0 -> {n} by ?"
            for kind, n in counters
        )
    return rows


def _starting_counters(bench: Bench, name: str) -> dict[str, int]:
    """Those that it enters an empty battlefield with."""
    alone = bench.then(State(f'new card #1 {quote(name)} owner "Anya" in hand\n'))
    events = vouching.moving(alone.game, "#1", Zone.BATTLEFIELD, e.UNKNOWN)
    return {each.kind: each.by for each in events if isinstance(each, e.ChangeCounters)}


def holding(bench: Bench, name: str, player: str, zone: str) -> tuple[Bench, str]:
    """With a card that is about to be used, and its id."""
    record = bench.excerpt.from_the_start(*_card(bench, name, player, zone))
    return bench.then(replace(bench.state, record=record)), bench.unused_id


def add(bench: Bench, name: str, player: str, zone: str) -> State:
    """As if it had been there all along."""
    held, id_ = holding(bench, name, player, zone)
    where = {Zone.BATTLEFIELD: "on {}’s battlefield", Zone.EXILE: "in exile"}
    place = where.get(Zone(zone), f"in {{}}’s {zone}").format(player)
    note, traits = f"{held.name(id_)} is {place}.", held.game.entities[id_].traits
    if zone == Zone.BATTLEFIELD and traits & {"Aura", "Equipment"} and hosts(held, id_, early=True):
        return bench.did(held.state.record, note, id_, Doing("attach", id_, early=True))
    return _from_the_start(bench, _card(bench, name, player, zone), note, id_)


def add_token(bench: Bench, name: str, player: str) -> State:
    id_, note = bench.unused_id, f"{player} has a {name} token."
    row = f"new token {id_} {quote(name)} owner {quote(player)} in battlefield {TOKENS[name]}"
    if bench.resolving:
        return bench.did(bench.excerpt.then(f"{row} by {bench.cause}"), note, id_)
    return _from_the_start(bench, [f"{row} by ?"], note, id_)


def _all_along(bench: Bench, change: Change, note: str, about: str = "", *rows: str) -> State:
    record = bench.excerpt.opening_with(change) + "".join(f"{row}\n" for row in rows)
    return playing.rewrite(bench, bench.did(record, note, about), change)


def swap(bench: Bench, id_: str, name: str) -> State:
    """A permanent of the opening board has the new card's starting counters, not the old one's."""
    was, renaming = (
        bench.excerpt.replay.at(bench.excerpt.opening).objects.get(id_),
        swapping(id_, name),
    )
    old, new = dict[str, int](), dict[str, int]()
    if was and was.name and was.zone is Zone.BATTLEFIELD:
        old = _starting_counters(bench, was.name)
        new = {
            k: n for k, n in _starting_counters(bench, name).items() if k in old or not was.count(k)
        }

    def change(line: s.Line) -> s.Line | None:
        event = line.statement
        counts = (
            isinstance(event, s.Counters)
            and event.kind in old
            and getattr(event.subject, "id", "") == id_
        )
        return None if counts and line.number <= bench.excerpt.opening else renaming(line)

    rows = (f"{id_} counters {quote(kind)} 0 -> {n} by ?" for kind, n in new.items())
    return _all_along(bench, change, f"{bench.name(id_)} is swapped for {name}.", id_, *rows)


def remove(bench: Bench, id_: str) -> State:
    note = f"{bench.name(id_)} was never there."
    return _all_along(bench, removing(id_, bench.excerpt.ids), note)


def give(bench: Bench, id_: str, player: str) -> State:
    note = f"{bench.name(id_)} was {player}’s all along."
    return _all_along(bench, giving(id_, player), note, id_)


def _moved(bench: Bench, id_: str, zone: Zone) -> Bench:
    rows = transcribe(bench.end, vouching.moving(bench.game, id_, zone, bench.why))
    return bench.then(replace(bench.state, record=bench.excerpt.then(*rows)))


def move(bench: Bench, id_: str, zone: str) -> State:
    after = _moved(bench, id_, Zone(zone))
    went = getattr(after.end.objects.get(id_), "zone", zone) == zone
    note = f"{bench.name(id_)} {'goes' if went else 'can’t go'} to {PLACES[Zone(zone)]}."
    return playing.begin(bench, bench.did(after.state.record, note, id_), playing.SETTLING)


def flicker(bench: Bench, id_: str) -> State:
    if bench.end.objects[id_].kind is Kind.TOKEN:  # CR 111.8
        return move(bench, id_, Zone.EXILE)
    record = _moved(_moved(bench, id_, Zone.EXILE), id_, Zone.BATTLEFIELD).state.record
    note = f"{bench.name(id_)} is exiled and returns."
    return playing.begin(bench, bench.did(record, note, id_), playing.SETTLING)


def play_land(bench: Bench, id_: str) -> State:
    events = vouching.moving(bench.game, id_, Zone.BATTLEFIELD, e.UNKNOWN)
    played = (
        e.PlayLand(id_, it.entry) if isinstance(it, e.ChangeZone) and it.id == id_ else it
        for it in events
    )
    record = bench.excerpt.then(*transcribe(bench.end, played))
    note = f"{bench.end.objects[id_].owner} plays {bench.name(id_)}."
    return playing.begin(bench, bench.did(record, note, id_), playing.SETTLING)


def was_there(bench: Bench, id_: str) -> GameObject | None:
    """The permanent as it was on the opening board, if it has stayed since."""
    return bench.excerpt.replay.at(bench.excerpt.opening).find(bench.end.objects[id_].ref)


def subject(bench: Bench, id_: str) -> GameObject:
    """As it is at the time that the change under way is to be made."""
    doing = bench.state.doing
    return (doing and doing.early and was_there(bench, id_)) or bench.end.objects[id_]


def hosts(bench: Bench, id_: str, early: bool) -> list[str]:
    permanents = (obj.id for obj in bench.end.in_order() if obj.zone is Zone.BATTLEFIELD)
    game = bench.game
    players = (it.id for it in game.players if may_enchant(game.entities[id_], it, game))
    return [
        *players,
        *(it for it in permanents if it != id_ and (not early or was_there(bench, it))),
    ]


def _state(bench: Bench, id_: str, fact: str, note: str, *, more: bool = False) -> State:
    """more: it is the sort of change that is made several times over."""
    doing, subject = bench.state.doing, written(bench.end.objects[id_])
    cause = "?" if doing and doing.early else bench.cause
    return _fact(bench, id_, f"{subject} {fact} by {cause}", note, doing if more else None)


def _fact(bench: Bench, id_: str, row: str, note: str, then: Doing | None = None) -> State:
    doing, note = bench.state.doing, f"{bench.name(id_)} {note}"
    if not doing or not doing.early:
        return bench.did(bench.excerpt.then(row), f"{note}.", id_, then)
    note += " from the start" if bench.excerpt.has_events else ""
    return _from_the_start(bench, [row], f"{note}.", id_, then)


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
    doing = bench.state.doing
    cause = e.UNKNOWN if doing and doing.early else bench.why
    [row] = transcribe(bench.end, [e.Attach(id_, host, cause=cause)])
    return _fact(bench, id_, row, f"is attached to {bench.name(host)}")


def unattach(bench: Bench, id_: str) -> State:
    return _state(bench, id_, "unattach", "is unattached")


def transform(bench: Bench, id_: str) -> State:
    return _state(bench, id_, "transform", "is transformed")


def choose_color(bench: Bench, id_: str, color: str) -> State:
    row = f"{written(bench.end.objects[id_])} choose color {color}"
    return _fact(bench, id_, row, f"has {color} as its chosen colour")


def _declare(bench: Bench, step: str, id_: str, rows: list[str], note: str) -> State:
    """One creature of a declaration. What triggers waits until all of it has been made."""
    first: Script = (Passing("empty-stack", told=True), Action((step,))) * (bench.end.step != step)
    action = Action(tuple(rows), {id_: Zone.BATTLEFIELD})
    state = bench.did(bench.state.record, note, id_)
    return playing.begin(
        bench, replace(state, asking=state.asking if state.before else None), *first, action
    )


def attack(bench: Bench, id_: str, whom: str) -> State:
    rows = transcribe(bench.end, vouching.attacking(bench.game.entities[id_], whom))
    note = f"{bench.name(id_)} attacks {bench.name(whom)}."
    return _declare(bench, "declare-attackers", id_, rows, note)


def block(bench: Bench, id_: str, attacker: str) -> State:
    rows = transcribe(bench.end, [e.Block(id_, attacker)])
    note = f"{bench.name(id_)} blocks {bench.name(attacker)}."
    return _declare(bench, "declare-blockers", id_, rows, note)


def add_to_combat(bench: Bench, name: str, player: str, whom: str) -> State:
    held, id_ = holding(bench, name, player, Zone.BATTLEFIELD)
    return (attack if player == bench.end.turn.player else block)(held, id_, whom)


def opposing(bench: Bench, player: str | None) -> dict[str, str]:
    """What a creature of that player's could be declared against, with the words for doing so."""
    end, permanents = bench.end, (it for it in bench.game.present if it.place is Zone.BATTLEFIELD)
    if bench.stack:
        return {}
    attackers = [obj for obj in end.in_order() if obj.attacking]
    if player != end.turn.player:
        ids = (obj.id for obj in attackers if end.step in ("declare-attackers", "declare-blockers"))
        return {id_: f"Block {bench.label(id_)}" for id_ in ids}
    if attackers and end.step != "declare-attackers":
        return {}
    walkers = (
        it
        for it in permanents
        if ("planeswalker" in it.traits and it.controller != player) or "battle" in it.traits
    )
    whom = (*(each for each in bench.players if each != player), *(it.id for it in walkers))
    return {each: f"Attack {bench.label(each)}" for each in whom}


def gain_life(bench: Bench, name: str, more: int) -> State:
    player = bench.end.player(name)
    old = 20 if player is None or player.life is None else player.life
    record = bench.excerpt.then(f"{quote(name)} life {old} -> {old + more} by {bench.cause}")
    return bench.did(record, f"{name} has {old + more} life.", doing=bench.state.doing)


def seat(bench: Bench, player: str) -> State:
    record = bench.excerpt.from_the_start(f"{quote(player)} life 20 -> 20 by ?")
    return bench.did(record, f"{player} joins the game.")
