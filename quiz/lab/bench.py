"""A state of the lab with its record replayed, and the offers that lead to other states."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from quiz.boards.options import Action
from quiz.boards.pieces import sentence_case
from quiz.lab.state import MOST_CHARACTERS, MOST_LINES, MOST_OBJECTS, Asking, Doing, State, Verb
from records.editing import Excerpt
from records.errors import Problem, RecordError
from records.log import title
from records.moments import Stay, stays
from records.requests import ask
from rules.asks.outcome import Played
from rules.cards import CardSource
from rules.game.events import UNKNOWN, Cause
from rules.game.position import GameObject
from rules.play.outcome import Answer, Unplayed
from rules.ruling import Ruling
from rules.state.entity import Entity
from rules.state.game import Game, History
from rules.text.plain import readable

_MOST_CHANGES = 20
_MOST_KNOWN = 8


class _Worked:
    """What has been worked out about one record, in the course of one tap."""

    def __init__(self, excerpt: Excerpt, cards: CardSource) -> None:
        self.excerpt, self.cards, self.history = excerpt, cards, History()
        self.games: dict[int | None, Game] = {}
        self.rulings: dict[str, Ruling] = {}

    def at(self, line: int | None) -> Game:
        if line not in self.games:
            position = self.excerpt.end if line is None else self.excerpt.replay.at(line)
            self.games[line] = Game(position, self.cards, self.history)
        return self.games[line]


_Known = dict[str, _Worked]


class Bench:
    """Raises `RecordError` if the record can't be read, or is too long for the lab."""

    def __init__(self, state: State, cards: CardSource, known: "_Known | None" = None) -> None:
        if len(state.record) > MOST_CHARACTERS or len(state.record.splitlines()) > MOST_LINES:
            raise _too_much(f"{MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters")
        self.state, self.cards = state, cards
        self._known = {} if known is None else known
        if state.record not in self._known:
            if len(self._known) >= _MOST_KNOWN:
                del self._known[next(iter(self._known))]
            self._known[state.record] = _Worked(Excerpt(state.record, cards), cards)
        self._worked = self._known[state.record]
        self.excerpt = self._worked.excerpt
        if len(self.excerpt.ids) > MOST_OBJECTS:
            raise _too_much(f"{MOST_OBJECTS} cards, tokens and abilities")
        self.end = self.excerpt.end
        self.players = [player.name for player in self.end.players]

    @property
    def game(self) -> Game:
        return self._worked.at(None)

    def game_at(self, line: int | None) -> Game:
        return self._worked.at(line)

    def ask(self, asking: Asking) -> Ruling:
        """Raises `RequestError` if it makes no sense here."""
        rulings, key = self._worked.rulings, repr(asking)
        if key not in rulings:
            rulings[key] = ask(self.game_at(asking.line), asking.request)
        return rulings[key]

    def played(self, until: str, answers: Sequence[Answer] = ()) -> Played:
        ruling = self.ask(Asking.outcome(until, answers))
        if isinstance(ruling, Played):
            return ruling
        game, stop = self.game, Unplayed(ruling.steps[0].text)  # it was too much work
        return Played(ruling.verdict, ruling.steps, start=game, after=game, events=(), stop=stop)

    @property
    def waiting(self) -> Played | None:
        """Play as far as the decision that the user is asked to make."""
        doing = self.state.doing
        is_waiting = doing and doing.verb == "decide"
        return self.played(doing.subject, doing.answers) if doing and is_waiting else None

    @property
    def unused_id(self) -> str:
        return f"#{max(int(self.excerpt.unused_id[1:]), self.state.reserved + 1)}"

    @cached_property
    def stays(self) -> dict[str, Stay]:
        """Each id's latest time on the stack, the most recent last."""
        found: dict[str, Stay] = {}
        for stay in stays(self.excerpt.replay):
            found.pop(stay.obj.id, None)
            found[stay.obj.id] = stay
        return found

    @property
    def stack(self) -> list[GameObject]:
        """Top first."""
        return [self.end.objects[id_] for id_ in reversed(self.end.stack)]

    @property
    def resolving(self) -> GameObject | None:
        return next((obj for obj in self.stack if obj.resolving), None)

    @property
    def cause(self) -> str:
        """Of whatever is changed now."""
        return self.resolving.id if self.resolving else "?"

    @property
    def why(self) -> Cause:
        """The same, for an event."""
        return Cause("object", self.resolving.id) if self.resolving else UNKNOWN

    @property
    def caption(self) -> str:
        """The cards that it is most about."""
        objects = (*(stay.obj for stay in self.stays.values()), *self.end.in_order())
        names = dict.fromkeys(title(obj) for obj in objects if obj.name)
        return ", ".join(list(names)[:3])[:200]

    def name(self, id_: str) -> str:
        obj = self.end.objects.get(id_) or (self.stays[id_].obj if id_ in self.stays else None)
        return title(obj) if obj else id_

    def label(self, id_: str) -> str:
        """Its name, told apart from any namesake."""
        name, obj = self.name(id_), self.end.objects.get(id_)
        controllers = self._namesakes.get(name, [])
        if obj is None or len(controllers) == 1:
            return name
        alone = obj.controller and controllers.count(obj.controller) == 1
        return f"{name} ({obj.controller}’s)" if alone else f"{name} ({id_})"

    @cached_property
    def _namesakes(self) -> dict[str, list[str | None]]:
        """The controller of each object of a name."""
        found: dict[str, list[str | None]] = {}
        for obj in self.end.objects.values():
            found.setdefault(title(obj), []).append(obj.controller)
        return found

    def did(self, record: str, note: str, about: str = "", doing: Doing | None = None) -> State:
        state, note = self.state, sentence_case(note)
        changes = (*state.changes, note)[-_MOST_CHANGES:] if state.before else ()
        state = replace(state, record=record, note=note, about=about, doing=doing)
        return replace(state, changes=changes, last=None)

    def then(self, state: State) -> "Bench":
        return Bench(state, self.cards, self._known)


def worded(words: str, source: Entity) -> str:
    name = source.base.names[0] if source.base.names else "this"
    return sentence_case(readable(words.replace("~", name)))


def _too_much(limit: str) -> RecordError:
    advice = "A whole game can be uploaded under Games."
    return RecordError([Problem(None, f"The lab takes at most {limit}.", advice)])


class Offer(NamedTuple):
    """A button. A tap is taken only if it matches an offer, so moves needn't check their input."""

    label: str
    move: Callable[..., State]
    args: tuple[Answer | None, ...] = ()
    pressed: bool | None = None  # for one that turns on and off
    primary: bool = False

    @property
    def value(self) -> str:
        return json.dumps([self.move.__name__, *self.args], separators=(",", ":"))

    @property
    def action(self) -> Action:
        return Action(self.label, self.value)

    def take(self, bench: Bench) -> State:
        return self.move(bench, *self.args)


class Group(NamedTuple):
    title: str
    offers: list[Offer]


def begin(bench: Bench, verb: Verb, subject: str, early: bool = False) -> State:
    return replace(bench.state, doing=Doing(verb, subject, early))


def stop(bench: Bench) -> State:
    return replace(bench.state, doing=None)
