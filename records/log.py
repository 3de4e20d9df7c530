"""A replay in plain words, one sentence for each line that is worth telling."""

from collections.abc import Iterator
from typing import NamedTuple

from records import statements as s
from records.replaying import Frame, Replay
from rules.cards import FACE_SEPARATOR
from rules.game.position import GameObject, Kind, Position, Ref, Zone

STEP_NAMES = {step: f"{step.replace('-', ' ')} step" for step in s.STEPS} | {
    "precombat-main": "first main phase",
    "postcombat-main": "second main phase",
}
_PLACES = {
    Zone.BATTLEFIELD: "the battlefield",
    Zone.STACK: "the stack",
    Zone.EXILE: "exile",
    Zone.COMMAND: "the command zone",
    Zone.ANTE: "the ante",
    Zone.OUTSIDE: "outside the game",
}
_WHERE: dict[Zone | None, str] = {zone: f"in {place}" for zone, place in _PLACES.items()}
_WHERE |= {Zone.STACK: "on the stack", Zone.OUTSIDE: "outside the game"}
_MARKERS = {
    s.CUT: "Some of the game is left out here.",
    "day": "It becomes day.",
    "night": "It becomes night.",
    "game-draw": "The game is a draw.",
    "pregame": "Before the game",
}
_ACTS = {
    "resolve": "{0} resolves.",
    "fizzle": "{0} doesn't resolve: it has no legal target left.",
    "countered": "{0} is countered.",
    "untracked": "The record loses track of {0}.",
    "tap": "{0} becomes tapped.",
    "untap": "{0} untaps.",
    "attach": "{0} is attached to {1}.",
    "unattach": "{0} becomes unattached.",
    "control": "{1} gains control of {0}.",
    "transform": "{0} transforms.",
    "become-copy": "{0} becomes a copy of {1}.",
    "goad": "{0} is goaded.",
    "end-goad": "{0} is no longer goaded by {1}.",
    "reveal": "{0} is revealed.",
    "look": "{1} looks at {0}.",
    "attack": "{0} attacks {1}.",
    "block": "{0} blocks {1}.",
}
_PLAYER_ACTS = {
    "shuffle": "shuffles",
    "mulligan": "takes a mulligan",
    "keep": "keeps their hand",
    "concede": "concedes",
    "lose": "loses the game",
    "win": "wins the game",
}
_CHOICES = {
    "mode": "the mode “{}”",
    "cost": "to pay the cost “{}”",
    "option": "“{}”",
    "type": "the type {}",
    "name": "the name {}",
    "x": "X = {}",
    "number": "the number {}",
    "hidden": "in secret",
    "symbol": "how to pay: {}",
}


class Entry(NamedTuple):
    frame: int  # its index in the replay
    text: str
    heading: bool  # a turn or a step


def log(replay: Replay) -> Iterator[Entry]:
    """Priority, mana, keyframes and other bookkeeping get no entry."""
    before = replay.start
    for index, frame in enumerate(replay.frames):
        if text := _Teller(frame, before).sentence():
            statement = frame.line.statement
            heading = isinstance(statement, s.TurnStart | s.StepStart)
            yield Entry(index, text, heading or frame.line.marks("pregame"))
        before = frame.position


def title(obj: GameObject) -> str:
    """What a player would call it, in the middle of a sentence."""
    if obj.name:
        name = obj.name if obj.fused else obj.face or obj.name.split(FACE_SEPARATOR)[0]
        return f"the copy of {name}" if obj.kind is Kind.COPY else name
    if obj.kind in (Kind.ABILITY, Kind.EFFECT):
        noun = "trigger" if obj.ability_kind == "triggered" else obj.kind.value
        owned = f"{title(obj.source)}'s {noun}" if obj.source and obj.source.name else f"the {noun}"
        return f"the copy of {owned}" if obj.copying else owned
    if obj.kind is Kind.EMBLEM:
        return "an emblem"
    if obj.kind is Kind.UNSTATED:
        return f"object {obj.id}"
    return "a hidden card" if obj.hidden else f"an unnamed {obj.kind}"


def _place(zone: Zone, owner: str | None) -> str:
    return _PLACES.get(zone) or (f"{owner}'s {zone}" if owner else f"its owner's {zone}")


def _plural(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count} {noun}s"


class _Teller:
    def __init__(self, frame: Frame, before: Position) -> None:
        self.line, self.after, self.before = frame.line, frame.position, before

    def find(self, id_: str) -> GameObject | None:
        if found := self.before.objects.get(id_) or self.after.objects.get(id_):
            return found
        ending = self.before.endings.get(Ref(id_))
        return ending.objects[id_] if ending else None

    def name(self, who: s.Who) -> str:
        if isinstance(who, str):
            return who
        found = self.find(who.id)
        if found and (found.name or not who.name):
            return title(found)
        return who.name or f"object {who.id}"

    def sentence(self) -> str | None:
        event, text = self.line.statement, None
        if isinstance(event, s.New):
            text = self.new(event)
        elif isinstance(event, s.ZoneChange):
            text = self.zone_change(event)
        elif isinstance(event, s.ObjectEvent):
            text = self.object_event(event)
        elif isinstance(event, s.PlayerEvent):
            text = self.player_event(event)
        elif isinstance(event, s.Marker) and (
            self.line.cause or event.word not in ("day", "night")
        ):
            text = _MARKERS.get(event.word)
        elif isinstance(event, s.TurnStart):
            text = f"Turn {event.number}: {event.player}"
        elif isinstance(event, s.StepStart):
            text = STEP_NAMES[event.step]
        elif isinstance(event, s.Incomplete):
            text = f"The record is incomplete here: {event.reason}."
        if not text or text.startswith(tuple(player.name for player in self.after.players)):
            return text
        return text[0].upper() + text[1:]

    def because(self) -> str:
        cause = self.line.cause
        found = self.find(cause.value) if cause and cause.kind in ("object", "cost") else None
        if cause and found:
            return f" ({'a cost of ' if cause.kind == 'cost' else ''}{title(found)})"
        return " (a state-based action)" if cause and cause[:2] == ("rule", "sba") else ""

    def new(self, new: s.New) -> str | None:
        obj = self.after.objects.get(new.id)
        if obj is None or obj.zone is Zone.LIBRARY:
            return None
        name, player = title(obj), obj.controller
        if obj.copying:
            return f"{player} gets a copy of {title(obj.copying.original)}{self.because()}."
        if obj.kind is Kind.ABILITY:
            if obj.ability_kind == "triggered":
                return f"{player} puts {name} on the stack."
            return f"{player} activates {name}."
        if obj.kind is Kind.EFFECT:
            return f"{name} begins."
        if obj.kind is Kind.EMBLEM:
            return f"{player} gets an emblem{self.because()}."
        if obj.kind is Kind.TOKEN:
            name = f"a token ({obj.name})" if obj.name else name
            if obj.arrived:
                return f"{player} creates {name}."
        if obj.zone is Zone.BATTLEFIELD:
            return f"{player} controls {name}{', tapped' if obj.tapped else ''}."
        return f"{player} has {name} {_WHERE.get(obj.zone, f'in their {obj.zone}')}."

    def zone_change(self, event: s.ZoneChange) -> str | None:
        obj = self.after.objects[event.subject.id]
        name, origin = title(obj), event.origin.zone
        source = "" if origin is Zone.HAND else f" from {_place(origin, obj.owner)}"
        if isinstance(event, s.Play | s.Cast):
            verb = "cast" if isinstance(event, s.Cast) else "play"
            tapped = ", tapped" if obj.tapped else ""
            if obj.controller:
                return f"{obj.controller} {verb}s {name}{source}{tapped}."
            return f"{name} is {'cast' if verb == 'cast' else 'played'}{source}{tapped}."
        zone, why = event.destination.zone, self.because()
        if zone is Zone.BATTLEFIELD:
            source = "" if origin is Zone.STACK else f" from {_place(origin, obj.owner)}"
            return f"{name} enters{' tapped' if obj.tapped else ''}{source}{why}."
        name = self.name(event.subject)
        if event.action in ("draw", "discard", "mill") and obj.owner:
            return f"{obj.owner} {event.action}s {name if obj.name else 'a card'}{why}."
        if event.action:
            done = {"draw": "drawn", "sacrifice": "sacrificed"}.get(event.action)
            return f"{name} is {done or event.action + 'ed'}{why}."
        source = "" if origin is Zone.STACK else f" from {_place(origin, obj.owner)}"
        if zone is Zone.EXILE:
            return f"{name} is exiled{'' if origin is Zone.BATTLEFIELD else source}{why}."
        return f"{name} goes{source} to {_place(zone, obj.owner)}{why}."

    def object_event(self, event: s.ObjectEvent) -> str | None:
        name = self.name(event.subject)
        match event:
            case s.Choose():
                return self.choice(event)
            case s.Targeting(_, s.Aim(who, amount)):
                share = "" if amount is None else f", for {amount}"
                return f"{name} targets {self.name(who)}{share}."
            case s.Act(subject, "cease"):
                found = self.find(subject.id)
                if found and found.zone is Zone.STACK:
                    return f"{name} leaves the stack."
                return f"{name} {'ends' if found and found.kind is Kind.EFFECT else 'is gone'}."
            case s.Act(_, verb, other):
                cause = self.line.cause
                if cause and cause.kind == "cost" and not self.find(cause.value):
                    return None  # tapping for mana
                return _ACTS[verb].format(name, other and self.name(other))
            case s.Special(_, action):
                return f"a special action is taken for {name}: {action}."
            case s.Counters(_, kind, old, new):
                verb = "gets" if new >= old else "loses"
                return f"{name} {verb} {_plural(abs(new - old), f'{kind} counter')}."
            case s.PtChange(new=(power, toughness)):
                return f"{name} is now {power}/{toughness}."
            case s.TypesChange() if event.new:
                return f"{name} now has the types: {', '.join(event.new)}."
            case s.CostChange():
                return f"{name} now costs {event.new}."
            case s.Damage(_, recipient, amount, prevented):
                if prevented:
                    return f"{amount} damage from {name} to {self.name(recipient)} is prevented."
                return f"{name} deals {amount} damage to {self.name(recipient)}."
        return None

    def choice(self, event: s.Choose) -> str:
        kind, value = event.chosen
        what = _CHOICES.get(kind, "{}").format(
            self.name(value) if isinstance(value, s.Obj) else value
        )
        if isinstance(event.subject, str):
            return f"{event.subject} chooses {what}{self.because()}."
        obj = self.find(event.subject.id)
        chooser = self.line.cause.value if self.line.cause else obj and obj.controller
        stop = "" if what.endswith(".”") else "."
        return f"for {self.name(event.subject)}, {chooser or 'its controller'} chooses {what}{stop}"

    def player_event(self, event: s.PlayerEvent) -> str | None:
        player = event.player
        match event:
            case s.Total(_, "life", old, new):
                verb = "gains" if new >= old else "loses"
                return f"{player} {verb} {abs(new - old)} life{self.because()} and is at {new}."
            case s.Total(new=new):
                return f"{player} now has {_plural(new, 'poison counter')}."
            case s.Search(_, area, whose):
                return f"{player} searches {_place(area.zone, whose or player)}."
            case s.Roll(result=result):
                return f"{player} rolls {result}."
            case s.PlayerAct(_, "choose first", other):
                return f"{player} chooses {other} to play first."
            case s.PlayerAct(_, verb) if verb in _PLAYER_ACTS:
                return f"{player} {_PLAYER_ACTS[verb]}."
        return None
