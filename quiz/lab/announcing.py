"""Putting a spell or ability on the stack, and choosing its modes, costs and targets."""

from collections.abc import Iterator

from msgspec.structs import replace

from quiz.lab import facts, playing
from quiz.lab.aiming import Aiming, activation, targeting
from quiz.lab.bench import Bench, Group, Offer, worded
from quiz.lab.state import Doing, State
from records import statements as s
from records.editing import written
from records.scripting import Action
from records.writing import quote, write_line
from rules.abilities.ability import Modes
from rules.game.position import Zone
from rules.play.choices import usable

_MOST_X = 30


class Announcing(Aiming):
    """The buttons for it."""

    def taps(self) -> dict[str, Offer]:
        label = self.bench.label
        return {id_: Offer(f"Target {label(id_)}", aim, (self.id, id_)) for id_ in self.candidates}

    def groups(self) -> Iterator[Group]:
        def toggle(label: str, kind: str, value: str) -> Offer:
            return Offer(label, choose, (self.id, kind, value), value in self.obj.chosen(kind))

        if modes := self.announcement.modes:
            source = self.game.source_of(self.game.entities[self.id])
            texts = (worded(mode.words, source) for mode in modes.options)
            offers = [toggle(text, "mode", text) for text in texts]
            # Once they are all chosen, the board needs the room.
            full = len(self.obj.chosen("mode")) >= _most(modes)
            yield Group("Modes", [each for each in offers if each.pressed or not full] or offers)
        if costs := self.announcement.costs:
            yield Group("Pay for", [toggle(cost.capitalize(), "cost", cost) for cost in costs])
        if self.announcement.has_x:
            x = next((each for each in self.obj.chosen("x") if isinstance(each, int)), None)
            first = min(max((x or 0) - 2, 0), _MOST_X)
            numbers = range(first, first + 5)
            yield Group("X", [Offer(str(n), choose, (self.id, "x", n), n == x) for n in numbers])

    def buttons(self) -> list[Offer]:
        again = [Offer("Clear targets", retarget, (self.id,))] if self.targets else []
        enough = len(self.targets) >= sum(slot.least for slot in self.announcement.slots)
        return [
            Offer("Done", playing.go_on, primary=enough and not self.announcement.needs_modes),
            *again,
        ]


def _most(modes: Modes) -> int:
    return max(modes.most, modes.wider[2] if modes.wider else 0)


def _announce(bench: Bench, note: str, id_: str, subject: str, rows: list[str]) -> State:
    state, zone = bench.did(bench.state.record, note, id_), bench.end.objects[subject].zone
    pinned = state.asking if state.before else None
    state = replace(state, asking=pinned, reserved=int(bench.unused_id[1:]) - (id_ == subject))
    action = Action(tuple(rows), {subject: zone} if zone else {}, id_, altered=True)
    return playing.begin(bench, state, playing.SETTLING, action, playing.SETTLING)


def cast(bench: Bench, id_: str, face: str | None) -> State:
    obj = bench.end.objects[id_]
    row = f"{written(obj)} cast from {obj.zone}{f' face {quote(face)}' if face else ''}"
    note = f"{obj.owner or 'Its owner'} casts {face or bench.name(id_)}."
    return _announce(bench, note, id_, id_, [row])


def add_and_cast(bench: Bench, name: str, player: str, face: str | None) -> State:
    held, id_ = facts.holding(bench, name, player, Zone.HAND)
    return cast(held, id_, face)


def use(bench: Bench, source_id: str, index: int) -> State:
    source, id_, name = bench.game.entities[source_id], bench.unused_id, bench.name(source_id)
    ability, player = usable(source)[index], source.controller or bench.players[0]
    triggers = ability.kind == "triggered"
    note = f"{name} triggers, by your ruling." if triggers else f"{player} activates {name}."
    return _announce(bench, note, id_, source_id, activation(bench, source, ability, id_))


def copy(bench: Bench, id_: str, player: str) -> State:
    obj, new = bench.end.objects[id_], bench.unused_id
    whose = f"{quote(obj.name)} owner" if obj.name else "controller"
    row = f"new copy {new} of {written(obj)} {whose} {quote(player)} in stack by {bench.cause}"
    return bench.did(bench.excerpt.then(row), f"{player} copies {bench.name(id_)}.", new)


def aim(bench: Bench, id_: str, who: str) -> State:
    aiming = Aiming(bench, id_)
    chosen = [(each.ref.id, each.amount) for each in aiming.targets]
    if aiming.announcement.divides:
        shares = dict(chosen)
        chosen = list((shares | {who: (shares.get(who) or 0) + 1}).items())
    else:
        chosen.append((who, None))
    note, state = f"{aiming.name} targets {bench.name(who)}.", bench.state
    after = bench.then(bench.did(targeting(aiming, chosen), note, id_, state.doing))
    return playing.go_on(after) if Aiming(after, id_).is_complete else after.state


def retarget(bench: Bench, id_: str) -> State:
    """Back to when it was announced. What followed is played again once it has its targets."""
    obj, excerpt = bench.end.objects[id_], bench.excerpt
    state = replace(bench.state, note="", doing=Doing("aim", id_), last=None)
    if bench.state.doing == state.doing:
        return replace(state, record=excerpt.reannounced(obj, s.Targeting, ()))
    paid = (it.number for it in excerpt.lines if it.cause and it.cause[:2] == ("cost", id_))
    line = max([excerpt.announced(obj), *paid])
    then = bench.then(replace(state, record=excerpt.up_to(line)))
    record = then.excerpt.reannounced(then.end.objects[id_], s.Targeting, ())
    state = playing.rewrite(bench, replace(state, record=record), after=line)
    return replace(state, plan=state.plan or (playing.SETTLING,))


def choose(bench: Bench, id_: str, kind: str, value: str | int) -> State:
    """Make a choice or, if it is made already, take it back."""
    aiming = Aiming(bench, id_)
    values = [each for each in aiming.obj.chosen(kind) if isinstance(each, str)]
    modes = aiming.announcement.modes if kind == "mode" else None
    most = _most(modes) if modes else len(values) + 1
    if value in values and not (modes and modes.repeat and len(values) < most):
        texts, note = [quote(each) for each in values if each != value], f"no longer has “{value}”"
    elif isinstance(value, str):
        texts, note = [quote(each) for each in (*values, value)[-most:]], f"has “{value}”"
    else:
        texts, note = [str(value)], f"has X = {value}"
    rows = [
        write_line(line)
        for line in bench.excerpt.announcement(aiming.obj, s.Choose)
        if isinstance(line.statement, s.Choose) and line.statement.chosen.kind != kind
    ]
    rows += (f"{written(aiming.obj)} choose {kind} {text}" for text in texts)
    record = bench.excerpt.reannounced(aiming.obj, s.Choose, rows)
    return bench.did(record, f"{aiming.name} {note.replace('.”', '”')}.", id_, Doing("aim", id_))
