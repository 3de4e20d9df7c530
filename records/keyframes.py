"""A keyframe: checked against the replayed state, which it then replaces."""

from collections.abc import Iterable, Sequence
from typing import Any

from records import limits
from records import statements as s
from records.changes import pt_words
from records.errors import LineError, too_many
from records.naming import face_of
from records.table import ReplayTable, label
from rules.game import libraries
from rules.game.position import GameObject, Kind, Position, Zone


def keyframe(
    table: ReplayTable, lines: Sequence[s.Line], partial: bool, waived: Iterable[str]
) -> None:
    """`partial`: an excerpt has only some of its entries. `waived`: from Omits and Partial."""
    if table.keyframes >= limits.TURNS:
        raise too_many("keyframes", limits.TURNS)
    _Keyframe(table, set(waived)).apply(lines, partial)
    if not partial:
        table.keyframes += 1
        table.whole, table.patchy = True, False


class _Keyframe:
    def __init__(self, table: ReplayTable, waived: set[str]) -> None:
        self.table = table
        self.waived = waived
        self.before: Position = table.position(ago=1)
        self.listed: set[str] = set()

    def compare(self, what: str, stated: object, replayed: object) -> None:
        if self.table.exact:
            self.table.compare(what, stated, replayed)

    def note(self, id_: str) -> None:
        if id_ in self.listed:
            raise LineError(
                f"Expected {id_} only once in a keyframe.", "Remove one of its entries."
            )
        self.listed.add(id_)

    def apply(self, lines: Sequence[s.Line], partial: bool) -> None:
        table, first = self.table, self.table.line
        day_night = None
        for line in lines:
            table.line = line.number
            match line.statement:
                case s.PlayerEntry() as player:
                    self.player(player)
                case s.ObjectEntry() as entry:
                    self.object(entry)
                case s.Marker("day" | "night" as word):
                    day_night = word
        for line in lines:  # these point at other entries
            table.line = line.number
            match line.statement:
                case s.ObjectEntry() as entry:
                    self.attachment(entry)
                case s.EffectEntry() as effect:
                    self.effect(effect)
        table.line = first
        if day_night or not partial:
            self.compare("Day or night", day_night or "neither", table.day_night or "neither")
            table.day_night = day_night
        if not partial:
            self.end_unlisted()

    def player(self, entry: s.PlayerEntry) -> None:
        player = self.table.players[entry.player]
        for part in ("life", "poison", "library"):
            self.compare(f"{player.name}'s {part}", getattr(entry, part), getattr(player, part))
        counters = tuple((kind, count) for kind, count in dict(entry.counters).items() if count)
        self.compare(f"The count on {player.name}", _counts(counters), _counts(player.counters))
        self.table.update_player(
            player.name,
            life=entry.life,
            poison=entry.poison,
            library=entry.library,
            counters=counters,
            mana="",
        )
        if entry.library != player.library:
            libraries.forget(self.table, player.name)

    def object(self, entry: s.ObjectEntry) -> None:
        table, zone = self.table, entry.area.zone
        self.note(entry.subject.id)
        obj = table.live.get(entry.subject.id)
        if obj is None:
            obj = self.introduce(entry)
        elif obj.zone is not zone:
            self.compare(f"The zone of {label(obj)}", zone, obj.zone)
            if obj.zone is None:
                obj = table.update(obj, zone=zone)
            else:
                obj = table.relocate(obj, zone, self.before, came_from=None)
        elif table.exact:
            self.check(obj, entry)
        table.update(obj, **self.state(obj, entry))
        if entry.exiled_with:
            table.exiled_with[entry.exiled_with].add(obj.id)
        if zone is Zone.LIBRARY:
            table.in_library[entry.player].add(obj.id)
            libraries.show(table, entry.player, obj.id, entry.depth)

    def introduce(self, entry: s.ObjectEntry) -> GameObject:
        table, (id_, name), zone = self.table, entry.subject, entry.area.zone
        if not (zone is Zone.LIBRARY and "library" in self.waived):
            self.compare(id_, f"in the {zone}", "not in the game")
        if ended := table.gone.pop(id_, None):
            obj = GameObject(
                id_, ended.kind, ended.name, zone, ended.owner, zone_changes=ended.zone_changes + 1
            )
        elif entry.emblem:
            obj = GameObject(id_, Kind.EMBLEM, zone=zone, text=entry.text)
        else:
            obj = GameObject(id_, Kind.CARD, table.names.in_full(name, table.line), zone)
        hidden = obj.name is None and zone in (Zone.HAND, Zone.LIBRARY)
        return table.add(obj._replace(timestamp=table.time, hidden=hidden))

    def check(self, obj: GameObject, entry: s.ObjectEntry) -> None:
        enter, name = entry.enter, label(obj)
        if entry.player and obj.controller:
            self.compare(f"The player of {name}", entry.player, obj.controller)
        if not obj.copying:
            face = face_of(obj.name, enter.face, entry.subject.name)
            self.compare(f"The face of {name}", face or "the front", obj.face or "the front")
        if enter.tapped != obj.tapped:
            words = ("untapped", "tapped")
            self.compare(name, words[enter.tapped], words[obj.tapped])
        if enter.types and obj.types and obj.types != set(enter.types):
            self.compare(f"The type of {name}", " ".join(enter.types), " ".join(sorted(obj.types)))
        if obj.pt and enter.pt != "?" and (enter.pt or enter.types):
            self.compare(f"The size of {name}", pt_words(enter.pt), pt_words(obj.pt))
        if entry.counters or obj.counters:
            replayed = _counts((kind, count) for kind, count, _ in obj.counters)
            self.compare(f"The count on {name}", _counts(entry.counters), replayed)
        if entry.attached or obj.attached_to:
            host = obj.attached_to.id if obj.attached_to else "nothing"
            self.compare(f"What {name} is attached to", entry.attached or "nothing", host)
        if entry.exiled_with != obj.exiled_with:
            links = (entry.exiled_with or "nothing", obj.exiled_with or "nothing")
            self.compare(f"What {name} is exiled with", *links)
        if entry.goaded or obj.goaded_by:
            goaders = (
                ", ".join(sorted(each)) or "no one" for each in (entry.goaded, obj.goaded_by)
            )
            self.compare(f"Who goads {name}", *goaders)

    def state(self, obj: GameObject, entry: s.ObjectEntry) -> dict[str, Any]:
        enter, time = entry.enter, self.table.time
        pt = enter.pt if isinstance(enter.pt, tuple) else None
        state: dict[str, Any] = {
            "tapped": enter.tapped,
            "types": frozenset(enter.types) if enter.types else None,
            "types_stated": time if enter.types else 0,
            "pt": pt,
            "pt_stated": time if pt else 0,
            "exiled_with": entry.exiled_with,
            "goaded_by": entry.goaded,
        }
        if enter.face or not obj.copying:
            state["face"] = face_of(obj.name, enter.face, entry.subject.name)
        if entry.counters or obj.counters:
            added = {kind: when for kind, _, when in obj.counters}
            state["counters"] = tuple(
                (kind, count, added[kind] if count <= obj.count(kind) else time)
                for kind, count in dict(entry.counters).items()
                if count
            )
        if entry.player:
            state["controller"] = entry.player
            if entry.area.zone is Zone.BATTLEFIELD:
                state["control_stated"] = time
            else:
                state["owner"] = entry.player
        return state

    def attachment(self, entry: s.ObjectEntry) -> None:
        table = self.table
        obj = table.live[entry.subject.id]
        host = table.ref(s.Obj(entry.attached)) if entry.attached else None
        if host != obj.attached_to:
            table.update(obj, attached_to=host, timestamp=table.time if host else obj.timestamp)

    def effect(self, entry: s.EffectEntry) -> None:
        table, id_ = self.table, entry.subject.id
        self.note(id_)
        if obj := table.live.get(id_):
            self.compare(f"The controller of {id_}", entry.controller, obj.controller)
            table.update(obj, controller=entry.controller, text=entry.text or obj.text)
            return
        if "effects" not in self.waived:
            self.compare(id_, "an effect", "not in the game")
        ended = table.gone.pop(id_, None)
        table.add(
            GameObject(
                id_,
                Kind.EFFECT,
                owner=entry.controller,
                controller=entry.controller,
                zone_changes=ended.zone_changes + 1 if ended else 0,
                timestamp=table.time,
                text=entry.text,
                source=table.any(entry.source),
            )
        )

    def end_unlisted(self) -> None:
        table = self.table
        for obj in [obj for obj in table.live.values() if obj.id not in self.listed]:
            if obj.zone is Zone.OUTSIDE:
                continue
            family = "effects" if obj.kind is Kind.EFFECT else obj.zone
            if family not in self.waived:
                self.compare(label(obj), "missing", f"in the {obj.zone or 'game'}")
            table.end(obj, self.before)


def _counts(counters: Iterable[tuple[str, int]]) -> str:
    listed = ", ".join(f"{count} {kind}" for kind, count in sorted(counters) if count)
    return f"{listed or 'no'} counters"
