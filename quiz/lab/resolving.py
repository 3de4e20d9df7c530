"""Resolving the top of the stack.

The engine decides whether it resolves, and follows what it grants. It doesn't play cards out, so
what it would move is only offered here, going by the words on the card.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from quiz.lab import announcing, asking, facts
from quiz.lab.bench import Bench, Offer
from quiz.lab.state import Asking, State
from quiz.lab.wants import wants
from records.editing import written
from records.requests import ask
from rules.cards import COLORS
from rules.game.position import GameObject, Kind, Zone
from rules.ruling import Verdict

CHOOSES_A_COLOR = re.compile(r"(?i)colou?r of (your|their) choice|choose a colou?r")
_ATTACHES = r"\battach ~|^equip|^fortify|^reconfigure"
_MAY_KILL = r"\bdamage\b|\bgets? [^ ]*/[-−]|\bfights?\b|\bsacrifices?\b|-1/-1 counter"


def resolve(bench: Bench, id_: str) -> State:
    obj, name = bench.end.objects[id_], bench.name(id_)
    ruling = ask(bench.game, {"ask": "resolution", "object": id_})
    if Verdict.FIZZLES in (ruling.verdict, ruling.otherwise):
        rows = (f"{written(obj)} fizzle", *facts.leaving(obj, Zone.GRAVEYARD, "rule:fizzle"))
        state = bench.did(bench.excerpt.then(*rows), f"{name} doesn’t resolve.")
    else:
        begun = bench.did(bench.excerpt.then(f"{written(obj)} resolve"), f"{name} resolves.", id_)
        state = _finished_if_done(bench.then(begun))
    if ruling.otherwise:
        state = replace(state, note=f"{state.note} That is a guess: the engine can’t tell.")
    return replace(state, asking=state.asking if state.before else None)


def finish(bench: Bench) -> State:
    obj = bench.resolving
    assert obj
    traits = bench.game.entities[obj.id].traits
    if obj.kind is Kind.ABILITY or not traits or traits & {"instant", "sorcery"}:
        zone = Zone.EXILE if "Adventure" in traits else Zone.GRAVEYARD
        rows, about = facts.leaving(obj, zone, "rule:resolve"), bench.state.about
    else:
        rows, about = facts.leaving(obj, Zone.BATTLEFIELD, "rule:resolve"), obj.id
        rows += facts.starting_counters(bench, written(obj), obj.name or "", obj.face, obj.id)
        if "Aura" in traits:
            hosts = _legal_targets(bench, obj).values()
            rows += [f"{written(obj)} attach {written(host)} by rule:resolve" for host in hosts][:1]
    return replace(bench.state, record=bench.excerpt.then(*rows), about=about, doing=None)


def _finished_if_done(bench: Bench) -> State:
    return bench.state if next(_deeds(bench), None) else finish(bench)


def carry_out(bench: Bench, index: int) -> State:
    state = list(_deeds(bench))[index].take(bench)
    return state if state.record == bench.state.record else _finished_if_done(bench.then(state))


def offers(bench: Bench) -> list[Offer]:
    return [Offer(deed.label, carry_out, (index,)) for index, deed in enumerate(_deeds(bench))]


def _legal_targets(bench: Bench, obj: GameObject) -> dict[int, GameObject]:
    """Those that are objects, each under its place among the targets."""
    illegal = asking.answer(bench, Asking("resolution", obj.id)).ruling.illegal or ()
    found = enumerate(bench.end.find(each.ref) for each in obj.targets)
    return {number: each for number, each in found if each and each.id not in illegal}


def _deeds(bench: Bench) -> Iterator[Offer]:
    """What is left for the resolving spell or ability to do."""
    obj = bench.resolving
    assert obj
    wanted = wants(bench.game, obj.id)
    if CHOOSES_A_COLOR.search(wanted.words) and not obj.chosen("color"):
        for color in COLORS.values():
            yield Offer(color.capitalize(), facts.choose_color, (obj.id, color))
    if wanted.words.lower().startswith("ward"):
        yield from _ward(bench, obj)
    done = bench.stays[obj.id].affected | {
        each.copying.original.id
        for each in bench.stack
        if each.copying and each.cause and each.cause.id == obj.id
    }
    found: dict[str, Offer] = {}
    for number, target in _legal_targets(bench, obj).items():
        slot = wanted.slot_of(number)
        words = wanted.words if slot is None else wanted.sentences[slot]
        for pattern, offer in _possible(bench, obj, target) if target.id not in done else ():
            if re.search(pattern, words, re.IGNORECASE | re.DOTALL):
                found[offer.value] = offer
    yield from found.values()


def _ward(bench: Bench, trigger: GameObject) -> Iterator[Offer]:
    for obj in bench.stack:
        if trigger.source and any(each.ref == trigger.source.ref for each in obj.targets):
            verdict = ask(bench.game, {"ask": "ward", "object": obj.id}).verdict
            if verdict in (Verdict.COUNTERS_UNLESS_PAID, Verdict.UNKNOWN):
                yield Offer(f"Not paid: counter {bench.label(obj.id)}", counter, (obj.id,))


def _possible(bench: Bench, obj: GameObject, target: GameObject) -> Iterator[tuple[str, Offer]]:
    """Each thing that might be done to a target, with the words that would call for it."""
    id_, name = target.id, bench.label(target.id)

    def move(label: str, zone: Zone, action: str = "") -> Offer:
        return Offer(label.format(name), facts.move, (id_, zone, action))

    yield r"\breturn\b[^.]*\bhands?\b", move("Return {} to hand", Zone.HAND)
    flickers = r"[^.]*(\. )?(then )?return (it|that card|those cards|them) to the battlefield"
    yield rf"\bexile (?!~|this)(?!{flickers})[^.]*target", move("Exile {}", Zone.EXILE)
    if target.zone is Zone.STACK:
        yield r"\bcounter (up to \w+ )?target", Offer(f"Counter {name}", counter, (id_,))
        player = obj.controller or bench.players[0]
        yield r"\bcopy target", Offer(f"Copy {name}", announcing.copy, (id_, player))
        question = Offer(f"Ask about new targets for {name}", asking.put, ("change", id_))
        yield r"\bchange [^.]*target|new targets for target", question
    elif target.zone is Zone.BATTLEFIELD:
        yield rf"\bexile {flickers}", Offer(f"Exile and return {name}", facts.flicker, (id_,))
        yield r"\bdestroy\b", move("Destroy {}", Zone.GRAVEYARD, "destroy")
        if bench.game.entities[id_].traits & {"creature", "planeswalker", "battle"}:
            yield _MAY_KILL, move("{} dies", Zone.GRAVEYARD)
        for kind in ("+1/+1", "-1/-1", "hexproof"):
            put = Offer(f"Put a {kind} counter on {name}", facts.count, (id_, kind, 1))
            yield f"{re.escape(kind)} counter", put
        verb = "untap" if target.tapped else "tap"
        yield rf"\b{verb}\b[^.:]*target", Offer(f"{verb.title()} {name}", facts.tap, (id_, verb))
        source = bench.end.find(obj.source.ref) if obj.source else None
        if source and source.zone is Zone.BATTLEFIELD and source.attached_to != target.ref:
            yield _ATTACHES, Offer(f"Attach it to {name}", facts.attach, (source.id, id_))
    else:
        yield r"(on)?to the battlefield", move("Put {} onto the battlefield", Zone.BATTLEFIELD)


def counter(bench: Bench, id_: str) -> State:
    obj = bench.end.objects[id_]
    rows = [f"{written(obj)} countered by {bench.cause}"]
    rows += facts.leaving(obj, Zone.GRAVEYARD, bench.cause)
    return bench.did(bench.excerpt.then(*rows), f"{bench.name(id_)} is countered.")
