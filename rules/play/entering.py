"""Putting an object onto the battlefield (CR 614.12)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.game_rules import Enters
from rules.abilities.instructions import Arrival, Choose, PutCounters
from rules.abilities.terms import ANYTHING, Amount, Referent, Unread
from rules.cards import COLORS, Face
from rules.game import events as e
from rules.game.position import Choice, Kind, Zone
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.play.zones import is_permanent
from rules.reasons import Reason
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
        color = play.ask.word(player, text, Reason.CHOICE_ON_RESOLUTION, tuple(COLORS.values()))
        yield e.Choose(it.id, Choice("color", color, None if player == it.controller else player))


def token(play: Play, proposal: Proposal, create: e.Create) -> Iterator[e.Event]:
    if proposal.arrival.but(tapped=False) != Arrival():
        raise not_yet("the way in which the token enters")
    yield replace(create, entry=create.entry._replace(tapped=proposal.arrival.tapped))


def events(play: Play, proposal: Proposal) -> Iterator[e.Event]:
    it, cause = proposal.it, proposal.cause
    obj, controller = it.obj, proposal.who.id if proposal.who else None
    if obj.kind is Kind.TOKEN or not is_permanent(play, it):  # CR 111.8
        play.say(Reason.IMPOSSIBLE, f"{it.label} can't enter the battlefield.", it.id)
        return
    face = obj.face if obj.zone is Zone.STACK else None
    move = e.ChangeZone(it.id, Zone.BATTLEFIELD, entry=e.Entry(face), cause=cause)
    handed = []
    if controller and controller != obj.controller and obj.zone is not Zone.STACK:
        handed.append(e.GainControl(it.id, controller, cause=cause))
    there = play.supposing(*handed, move)
    permanent = there.game.entities[it.id]
    arrivals = [(proposal.arrival, proposal.scope)] if proposal.scope else []
    for rule, scope in () if play.by_hand else _as_it_enters(play, there, permanent):
        for step in rule.steps:
            if step != Choose("color", ANYTHING) or not permanent.controller:
                raise not_yet(f"what is done as {it.label} enters")
            yield from choose_color(play, it, permanent.controller)
        arrivals.append((rule.arrival, scope))
    tapped = any(arrival.tapped for arrival, _ in arrivals)
    play.say(Reason.PERMANENT_RESOLVES, f"{it.label} enters the battlefield.", it.id)
    yield from handed
    yield e.ChangeZone(it.id, Zone.BATTLEFIELD, entry=e.Entry(face, tapped), cause=cause)
    if proposal.host:
        yield e.Attach(it.id, proposal.host.id, cause=cause)
    for kind, count in _counters(play, permanent, arrivals).items():
        if count:
            yield e.ChangeCounters(it.id, kind, count, cause=e.Cause("object", it.id))


def _as_it_enters(play: Play, there: Play, permanent: Entity) -> Iterator[tuple[Enters, Scope]]:
    """Its own abilities count only if they affect nothing but itself."""
    play.sure(True if there.game.overall_doubt is None else there.game.overall_doubt)
    for rule, scope, certain, *_ in there.game.in_force:
        if isinstance(rule, Unread):
            raise unplayed(f"{scope.unread(rule.words).text} It may bear on how it enters.")
        if (
            isinstance(rule, Enters)
            and (scope.source.id != permanent.id or rule.what is Referent.SELF)
            and play.sure(both(certain, matching.fits(rule.what, permanent, scope)))
        ):
            yield rule, scope


def _counters(play: Play, it: Entity, arrivals: list[tuple[Arrival, Scope]]) -> dict[str, int]:
    card = play.cards.get(it.obj.name) if it.obj.name and not it.base.face_down else None
    face = card.face(it.obj.face) if card else None
    counters = starting_counters(face)
    if face and face.loyalty and not counters and not play.by_hand:
        raise not_yet(f"the loyalty that {it.label} enters with")
    for arrival, scope in arrivals:
        if arrival.but(tapped=False, controller=None, counters=(), attached_to=None) != Arrival():
            raise not_yet(f"the way in which {it.label} enters")
        for put in arrival.counters:
            kind = only_kind(put)
            counters[kind] = counters.get(kind, 0) + number(put.amount, scope)
    return counters


def only_kind(put: PutCounters) -> str:
    if len(put.kinds) != 1:
        raise not_yet("a choice among kinds of counter")
    return put.kinds[0]
