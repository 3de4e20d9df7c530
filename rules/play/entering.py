"""Putting an object onto the battlefield (CR 614.12)."""

from collections.abc import Iterator

from rules.abilities.actions import Action
from rules.abilities.game_rules import Enters
from rules.abilities.instructions import Arrival, Choose, PutCounters
from rules.abilities.terms import ANYTHING, Amount, Referent, Unread
from rules.cards import COLORS, Face
from rules.game import events as e
from rules.game.position import Choice, Kind, Zone
from rules.play.interference import InForce, Proposal, statics
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.zones import is_permanent, parties
from rules.state import matching, measuring
from rules.state.entity import Entity
from rules.state.scope import Scope
from rules.truth import both


def starting_counters(face: Face | None) -> dict[str, int]:
    """CR 306.5b, 310.4b, 714.3a."""
    if face and "Saga" in face.type_line:
        return {"lore": 1}
    if face and face.loyalty and face.loyalty.isdecimal():
        return {"defense" if "Battle" in face.type_line else "loyalty": int(face.loyalty)}
    return {}


def number(amount: Amount, scope: Scope) -> int:
    """CR 107.1b, 107.2: less than none is none, and so is a number that can't be determined."""
    found = measuring.value(amount, scope.source, scope) or 0
    if not isinstance(found, int):
        raise unplayed(found.doubt.text)
    return max(found, 0)


def choose_color(play: Play, it: Entity, player: str) -> Iterator[e.Event]:
    if not it.obj.chosen("color"):
        text = f"Which colour does {player} choose for {it.label}?"
        color = play.decide(player, text, tuple(COLORS.values()))
        yield e.Choose(it.id, Choice("color", color, None if player == it.controller else player))


def enter(
    play: Play, it: Entity, controller: str | None, cause: e.Cause, *told: tuple[Arrival, Scope]
) -> Iterator[e.Event]:
    """`told`: how the instruction that puts it there says that it enters."""
    obj = it.obj
    if obj.kind is Kind.TOKEN or not is_permanent(play, it):  # CR 111.8
        play.note(f"{it.label} can't enter the battlefield.")
        return
    if "Aura" in it.traits and obj.zone is not Zone.STACK:
        raise not_yet("choosing what an Aura enters attached to")
    face = obj.face if obj.zone is Zone.STACK else None
    move = e.ChangeZone(it.id, Zone.BATTLEFIELD, entry=e.Entry(face), cause=cause)
    handed = []
    if controller and controller != obj.controller and obj.zone is not Zone.STACK:
        handed.append(e.GainControl(it.id, controller, cause=cause))
    there = play.supposing(*handed, move)
    permanent = there.game.entities[it.id]
    words, who = f"how {it.label} enters", parties(play, permanent)
    play.propose(Proposal(words, (Action.MOVE,), who, (it, permanent), obj.zone, Zone.BATTLEFIELD))
    arrivals = list(told)
    for rule, scope in () if play.by_hand else _as_it_enters(play, there, permanent):
        for step in rule.steps:
            if step != Choose("color", ANYTHING) or not permanent.controller:
                raise not_yet(f"what is done as {it.label} enters")
            yield from choose_color(play, it, permanent.controller)
        arrivals.append((rule.arrival, scope))
    tapped = any(arrival.tapped for arrival, _ in arrivals)
    yield from handed
    yield e.ChangeZone(it.id, Zone.BATTLEFIELD, entry=e.Entry(face, tapped), cause=cause)
    for kind, count in _counters(play, permanent, arrivals).items():
        if count:
            play.propose(Proposal(words, (Action.PUT_COUNTERS,), who, (permanent,)))
            yield e.ChangeCounters(it.id, kind, count, cause=e.Cause("object", it.id))


def _as_it_enters(play: Play, there: Play, permanent: Entity) -> Iterator[tuple[Enters, Scope]]:
    """Its own abilities count only if they affect nothing but itself."""
    play.sure(True if there.game.overall_doubt is None else there.game.overall_doubt)
    own = [
        each
        for each in statics(permanent, there.game)
        if not isinstance(each.rule, Enters) or each.rule.what is Referent.SELF
    ]
    others = (each for each in (*play.made, *play.in_force) if each.scope.source.id != permanent.id)
    effects: list[InForce] = [*own, *others]
    for rule, scope, certain in effects:
        if isinstance(rule, Unread):
            raise unplayed(f"{scope.unread(rule.words).text} It may bear on how it enters.")
        fits = isinstance(rule, Enters) and matching.fits(rule.what, permanent, scope)
        if isinstance(rule, Enters) and play.sure(both(certain, fits)):
            yield rule, scope


def _counters(play: Play, it: Entity, arrivals: list[tuple[Arrival, Scope]]) -> dict[str, int]:
    card = play.cards.get(it.obj.name) if it.obj.name and not it.base.face_down else None
    face = card.face(it.obj.face) if card else None
    counters = starting_counters(face)
    if face and face.loyalty and not counters and not play.by_hand:
        raise not_yet(f"the loyalty that {it.label} enters with")
    for arrival, scope in arrivals:
        if arrival.but(tapped=False, controller=None, counters=()) != Arrival():
            raise not_yet(f"the way in which {it.label} enters")
        for put in arrival.counters:
            kind = only_kind(put)
            counters[kind] = counters.get(kind, 0) + number(put.amount, scope)
    return counters


def only_kind(put: PutCounters) -> str:
    if len(put.kinds) != 1:
        raise not_yet("a choice among kinds of counter")
    return put.kinds[0]
