"""What an author typed, as the record that would be shared and the things to ask about it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from quiz.authoring import unchecked
from quiz.authoring.phrases import name_of
from quiz.authoring.proposing import QUESTIONS, forms_for
from quiz.authoring.valuing import Valued, is_valued
from quiz.bank.content import MOST_RECORD, Form
from quiz.bank.examining import tappable
from quiz.boards.steps import stops
from records import implied
from records.cutting import anonymised
from records.errors import Problem, RecordError
from records.moments import moments
from records.reading import read
from records.replaying import Replay, replay
from records.requests import ASKS, RequestError, ask
from rules.asks.change import How
from rules.cards import CardSource
from rules.game.position import Kind, Zone
from rules.ruling import Ruling
from rules.state.entity import Entity
from rules.state.game import Game

WHOLE_GAME = Problem(None, "That is a whole game or match.", "Pick a moment of it.")
_LIKELIEST_FIRST = (Zone.STACK, Zone.BATTLEFIELD, Zone.HAND)
_MOST_SHARE = 10**9


class Topic(NamedTuple):
    """Something that can be asked."""

    ask: str
    object: str
    face: str = ""

    @classmethod
    def of(cls, asking: Mapping[str, Any]) -> "Topic":
        return cls(*(asking.get(name) or "" for name in cls._fields))

    def __str__(self) -> str:
        return " ".join(self).strip()


def request_in(asking: Mapping[str, Any]) -> dict[str, Any]:
    """The rest is the `form` and `value`, the last `line`, and whether the topic is `guessed`."""
    if asking.get("ask") == unchecked.ASK:
        return {}
    fields = (each.name for each in ASKS[asking["ask"]].fields) if asking.get("ask") in ASKS else ()
    return {name: asking[name] for name in (*Topic._fields, *fields) if name in asking}


@dataclass(frozen=True)
class Stage:
    cards: CardSource
    problems: tuple[Problem, ...] = ()  # by the author's own line numbers
    record: str = ""  # given problems, only what comes before the first
    renamed: dict[str, str] = field(default_factory=dict)  # shared names, by those typed
    replay: Replay | None = None  # None without a board
    moments: dict[int, str] = field(default_factory=dict)  # earlier ones, by their last line
    rewound: bool = False  # to the last moment at which there is something to ask

    @cached_property
    def game(self) -> Game:
        assert self.replay
        return Game(self.replay.end, self.cards)

    @cached_property
    def topics(self) -> list[Topic]:
        """The likeliest first."""
        order = {id_: depth for depth, id_ in enumerate(reversed(self.game.position.stack))}
        seen = (it for it in self.game.entities.values() if it.place in _LIKELIEST_FIRST)
        ranked = sorted(seen, key=lambda it: (_rank(it), order.get(it.id, 0)))
        return [topic for it in ranked for topic in self._topics_on(it)]

    @cached_property
    def valued_topics(self) -> list[Topic]:
        """Nearly any board has some, so they are offered but never guessed."""
        asks = [each for each in ASKS.values() if is_valued(each.name)]
        ids = self.game.entities
        whole = [
            Topic(it.name, "")
            for it in asks
            if not it.takes_object and len(ids) > len(self.game.players)
        ]
        asks = [each for each in asks if each.takes_object]
        objects = (id_ for id_, it in ids.items() if not it.is_player)
        return whole + [
            Topic(it.name, id_) for id_ in objects for it in asks if it.about(self.game, id_)
        ]

    def forms(self, asking: Mapping[str, Any]) -> dict[Form, list[str]]:
        """Those that fit, each with the ruling's values that it can ask for."""
        if asking["ask"] == unchecked.ASK:
            return {form: [] for form in unchecked.forms(has_board=bool(self.replay))}
        if is_valued(asking["ask"]):
            return Valued(self.game, request_in(asking)).forms
        return {form: [] for form in forms_for(asking["ask"])}

    def _topics_on(self, it: Entity) -> Iterator[Topic]:
        asks: tuple[str, ...] = ()
        if it.place is Zone.STACK and it.obj.targets:
            asks = ("resolution", "choice", "options", "ward", "change", "targeted")
        elif it.place is Zone.STACK:
            asks = ("options", "targeted", "choice", "resolution", "ward")
        elif it.place is Zone.BATTLEFIELD and it.obj.attached_to:
            asks = ("attachment", "targeted")
        elif it.place is Zone.HAND and it.obj.kind is Kind.CARD and it.obj.name:
            asks = () if "land" in it.traits else ("options", "targeted")
        yield from (Topic(each, it.id) for each in asks)
        card = self.cards.get(it.obj.name) if it.place is Zone.HAND and it.obj.name else None
        if card and len(card.faces) > 1:
            yield from (Topic("options", it.id, face.name) for face in card.faces)

    def question(self, topic: Topic) -> str:
        if is_valued(topic.ask):
            return ASKS[topic.ask].question.format(name_of(self.game, topic.object))
        return QUESTIONS[topic.ask].format(actor=topic.face or name_of(self.game, topic.object))

    def targets_for(self, object_id: str) -> dict[str, str]:
        """What its targets might become, among which are those that it has lost."""
        old = (each.ref.id for each in self.game.entities[object_id].obj.targets)
        names = {id_: name_of(self.game, id_) for id_ in old} | tappable(self.game.position)
        return {id_: name if id_ == name else f"{name} ({id_})" for id_, name in names.items()}

    def rule_on(self, asking: Mapping[str, Any]) -> Ruling:
        return ask(self.game, request_in(asking))

    def settle(self, wanted: Mapping[str, Any]) -> dict[str, Any]:
        """As much of what is wanted as can be asked here, with the likeliest for the rest."""
        if self.problems:
            return {name: value for name, value in wanted.items() if value}  # until it is mended
        line = {"line": wanted["line"]} if wanted.get("line") in self.moments else {}
        topic, guess = Topic.of(wanted), {}
        if topic.ask == unchecked.ASK:
            fits = wanted.get("form") in self.forms(wanted)
            return {"ask": topic.ask, "form": str(wanted["form"] if fits else Form.VERDICT)} | line
        if is_valued(topic.ask):  # for which a face is one field among others
            topic = Topic(topic.ask, topic.object if ASKS[topic.ask].takes_object else "")
        if topic not in self.topics and not self._can_ask(topic):
            if not self.topics:
                return line
            same = (each for each in self.topics if each.object == topic.object)
            topic, wanted, guess = next(same, self.topics[0]), {}, {"guessed": True}
        asking: dict[str, Any] = {name: value for name, value in topic._asdict().items() if value}
        if topic.ask == "change":
            asking |= self._change(topic.object, wanted)
        elif is_valued(topic.ask):
            asking |= self._given(asking, wanted)
        form, forms = wanted.get("form"), self.forms(asking)
        if is_valued(topic.ask):
            form = Form(form) if form in forms else next(iter(forms))
            if names := forms[form]:
                asking["value"] = wanted["value"] if wanted.get("value") in names else names[0]
        elif form not in forms:
            lists = self.rule_on(asking).options if topic.ask == "options" else None
            form = Form.PICK if lists and len(lists) == 1 and lists[0] else Form.VERDICT
        return asking | {"form": str(form)} | line | guess

    def _can_ask(self, topic: Topic) -> bool:
        """The lab and question files may ask more than is offered here."""
        if topic.face:
            return False
        try:
            self.rule_on({"ask": topic.ask, "object": topic.object})
        except RequestError:
            return False
        return True

    def _given(self, asking: dict[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
        """The ask's fields, as far as they make sense here. Players may have been renamed."""
        given: dict[str, Any] = {}
        for name in (each.name for each in ASKS[asking["ask"]].fields if wanted.get(each.name)):
            tried = given | {name: self._with_shared_names(wanted[name])}
            with suppress(RequestError):
                self.rule_on(asking | tried)
                given = tried
        return given

    def _with_shared_names(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.renamed.get(key, key): each for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._with_shared_names(each) for each in value]
        return self.renamed.get(value, value)

    def _change(self, object_id: str, wanted: Mapping[str, Any]) -> dict[str, Any]:
        old, known = self.game.entities[object_id].obj.targets, self.targets_for(object_id)
        to = [self.renamed.get(each, each) for each in wanted.get("to") or ()]
        if len(to) != len(old) or not known.keys() >= set(to):
            to = [each.ref.id for each in old]
        how = wanted["how"] if wanted.get("how") in list(How) else How.NEW.value
        shares = [each.amount for each in old]
        if None in shares:
            return {"how": how, "to": to}
        amounts = list(wanted.get("amounts") or ())
        sound = [each for each in amounts if each is not None and 0 <= each < _MOST_SHARE]
        return {"how": how, "to": to, "amounts": sound if len(sound) == len(old) else shares}


def _rank(it: Entity) -> int:
    return _LIKELIEST_FIRST.index(it.place or Zone.HAND)


def stage(
    source: str, cards: CardSource, line: int | None = None, shared: str = "", ask_name: str = ""
) -> Stage:
    """The game up to that line. Names that are in the record `shared` earlier are kept."""
    is_own = ask_name == unchecked.ASK
    if is_own and not source.strip():
        return Stage(cards)
    try:
        return _staged(source, cards, line, shared, rewinds=not (is_own or is_valued(ask_name)))
    except RecordError as error:
        problems = error.problems
    good = "\n".join(source.split("\n")[: (problems[0].line or 1) - 1])
    try:
        return replace(_staged(good, cards, None, shared), problems=problems, moments={})
    except RecordError:
        return Stage(cards, problems)


def is_whole(source: str) -> bool:
    """Whether it is more than an excerpt."""
    if len(source) > MOST_RECORD:
        return True
    try:
        first, *others = read(source).games
    except RecordError:
        return False
    return bool(others or first.result)


def _staged(
    source: str, cards: CardSource, line: int | None, shared: str, *, rewinds: bool = True
) -> Stage:
    is_shared = bool(shared) and source.rstrip() == shared.rstrip()
    if not is_shared and is_whole(source):
        raise RecordError([WHOLE_GAME])
    game = read(source).games[0]
    played = replay(game, cards)
    lines = {frame.position.time: frame.line.number for frame in played.frames}
    earlier = (stop for stop in stops(played)[:-1] if stop.position.time in lines)
    told = {lines[stop.position.time]: stop.text for stop in earlier}
    last, rewound = line if line in told else None, False
    if rewinds and not last and not is_shared and not Stage(cards, replay=played).topics:
        # Excerpts often run on to the outcome, which is the answer.
        last = max((each.last_line for each in moments(played) if each.stay.aimed), default=None)
        rewound = bool(last)
    if faults := [each for each in played.mismatches if not last or (each.line or 0) <= last]:
        raise RecordError(faults)
    if is_shared and not last:
        return Stage(cards, record=shared, replay=played, moments=told)
    if last:
        game = game._replace(lines=tuple(each for each in game.lines if each.number <= last))
    seats = {player.name for player in played.end.players}
    record, names = anonymised(game, cards, keep_names=bool(shared) and seats <= _seats_in(shared))
    if len(record) > MOST_RECORD:
        raise RecordError([WHOLE_GAME])
    shown = _replayed(record, cards)
    renamed = {old: new for old, new in names.items() if old != new and shown.end.player(new)}
    return Stage(cards, (), record, renamed, shown, told, rewound)


def _replayed(record: str, cards: CardSource) -> Replay:
    """Its lines aren't the author's, so a fault here can't be given by number."""
    try:
        played = replay(read(record).games[0], cards)
        faults = played.mismatches
    except RecordError as error:
        faults = error.problems
    if faults:
        cause = "Without its tags and comments, the excerpt doesn’t stand alone."
        raise RecordError([Problem(None, cause, faults[0].message)])
    return played


def _seats_in(record: str) -> set[str]:
    game = read(record).games[0]
    return set(implied.players(game, [each for each in game.lines if not each.variation]))
