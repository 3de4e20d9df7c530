"""The questions that can be put about a position, and their answers."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from quiz.bank.headlines import headline
from quiz.boards.options import Mark
from quiz.boards.pieces import sentence_case
from quiz.lab.bench import Bench
from quiz.lab.flagging import flagged
from quiz.lab.state import Asking, Doing, State
from records.requests import ASKS, RequestError
from rules.asks.change import How
from rules.asks.outcome import Played
from rules.asks.retargeting import likeliest, retargetings
from rules.game.position import Zone
from rules.ruling import Ruling, Verdict

QUESTIONS = {name: each.question for name, each in ASKS.items()}
HOWS = {
    How.ALL: "“change the target(s)”",
    How.ONE: "“change a target”",
    How.ANY: "“change any targets”",
    How.NEW: "“choose new targets”",
}
_MOST_LOOKED_AT = 4


class Answer(NamedTuple):
    asking: Asking
    question: str
    headline: str
    ruling: Ruling
    record: str  # as far as the moment that was ruled on
    is_now: bool

    @property
    def marks(self) -> dict[Mark, set[str]]:
        legal = {id_ for each in self.ruling.options or () for id_ in each}
        marks = {Mark.LEGAL: legal, Mark.ILLEGAL: set(self.ruling.illegal or ())}
        return marks if self.is_now and not self.ruling.otherwise else {}


def asks_about(bench: Bench, id_: str) -> list[str]:
    game, stay = bench.game, bench.stays.get(id_)
    is_object = id_ in game.entities and id_ in bench.end.objects
    now = [
        name
        for name, each in ASKS.items()
        if is_object and each.takes_object and each.about(game, id_)
    ]
    past = [
        name
        for name, each in ASKS.items()
        if stay and each.of_the_past and (stay.happened or name != "resolution")
    ]
    return list(dict.fromkeys((*now, *past)))


def questions(bench: Bench) -> dict[str, dict[str, str]]:
    """For each object's name, each question under its value in a form."""
    ids = dict.fromkeys((*reversed(bench.stays), *(obj.id for obj in bench.end.in_order())))
    whole = {name: each.question for name, each in ASKS.items() if not each.takes_object}
    found = {"The game": whole} if ids else {}
    for id_ in ids:
        for each in asks_about(bench, id_):
            group = found.setdefault(sentence_case(bench.label(id_)), {})
            group[f"{each} {id_}"] = QUESTIONS[each].format(bench.label(id_))
    return found


def put(bench: Bench, ask: str, id_: str = "") -> State:
    return replace(bench.state, asking=Asking(ask, id_), doing=_kept(bench), about="ruling")


def _kept(bench: Bench) -> Doing | None:
    doing = bench.state.doing
    return doing if doing and doing.holds_up_play else None


def how_far(bench: Bench) -> str:
    """Where playing it out stops."""
    asked = bench.state.asking
    if asked and asked.ask == "outcome" and asked.given.get("until") not in (None, "resolved"):
        return str(asked.given["until"])
    end = bench.end
    if end.step != "end-of-combat" and any(obj.attacking for obj in end.objects.values()):
        return "end-of-combat" if end.step == "declare-blockers" or not end.stack else "empty-stack"
    return "empty-stack" if end.stack else "priority"


def answer(bench: Bench, asking: Asking) -> Answer:
    """Raises `RequestError` if it makes no sense here."""
    question = QUESTIONS.get(asking.ask, "").format(bench.label(asking.object))
    if asking.ask == "resolution":
        return _resolution(bench, asking, question)
    if asking.ask == "change":
        asking = _change(bench, asking)
        to = " and ".join(map(bench.label, asking.to or ()))
        question = f"{question[:-1]} to {to or 'nothing'}?"
    elif asking.ask == "ward" and (stay := bench.stays.get(asking.object)):
        asking = replace(asking, line=stay.announced_line)  # before its triggers give it away
    elif asking.ask == "outcome":
        asking, question = _outcome(bench, asking)
    return _answer(bench, asking, question)


def _answer(bench: Bench, asking: Asking, question: str) -> Answer:
    ruling, line = bench.ask(asking), asking.line
    record = bench.state.record if line is None else bench.excerpt.up_to(line)
    words = headline(ruling, bench.label)
    return Answer(replace(asking, line=None), question, words, ruling, record, line is None)


def _resolution(bench: Bench, asking: Asking, question: str) -> Answer:
    """About the moment when it begins to resolve, whether that is past or still to come."""
    id_, then = asking.object, bench
    if id_ in bench.end.stack[:-1] and not bench.resolving:
        played, question = (
            bench.played("empty-stack"),
            f"If nobody responds, {question[0].lower()}{question[1:]}",
        )
        then = bench.then(replace(bench.state, record=bench.excerpt.then(*played.lines)))
        if not then.stays[id_].before_end:
            words = (
                "It never gets to"
                if id_ not in then.end.stack
                else "That depends on what is above it"
            )
            told = f"{words}: {headline(played, bench.label)}"
            return Answer(asking, question, told, played, bench.state.record, False)
    stay = then.stays.get(id_)
    line = stay.line_before_end if stay and stay.before_end else None
    return _answer(then, replace(asking, line=line), question)


def _change(bench: Bench, asking: Asking) -> Asking:
    """What is left open follows from whatever is about to change its targets."""
    game, id_ = bench.game, asking.object
    if id_ not in bench.end.stack:
        return asking
    made = next((each for each in retargetings(game) if each.of == id_), None)
    how = asking.how or (made.how if made else How.ALL)
    if asking.to is None and how in HOWS:
        return replace(asking, how=how, to=likeliest(game, id_, How(how), made and made.onto))
    return replace(asking, how=how)


def pinned(bench: Bench, asking: Asking) -> Asking:
    """A request as the lab keeps it. A wording from a card is left open, to follow a swap of it."""
    if asking.ask == "outcome":  # left open, the lab would go on to the end of combat
        return replace(asking, given={"until": "empty-stack", **asking.given})
    made = (each for each in retargetings(bench.game) if each.of == asking.object)
    return replace(asking, how=None) if any(each.how == asking.how for each in made) else asking


def _outcome(bench: Bench, asking: Asking) -> tuple[Asking, str]:
    if asking.line is not None:
        return asking, "What happened?"
    if not asking.given:
        asking = Asking.outcome(how_far(bench))
    changed = bench.state.before not in (None, bench.state.record)
    if changed and bench.ask(asking).verdict is Verdict.ILLEGAL:  # its decisions no longer fit
        asking = Asking.outcome(str(asking.given.get("until", "empty-stack")))
    if bench.end.step == "declare-attackers" and asking.given.get("until") == "end-of-combat":
        return asking, "If nothing blocks, what happens?"
    return asking, "If nobody responds, what happens?" if bench.stack else QUESTIONS["outcome"]


def current(bench: Bench) -> Answer | None:
    """To the question that was put or, failing that, to the one most worth asking."""
    state, doing = bench.state, bench.state.doing
    if doing and doing.verb == "decide":
        return answer(bench, Asking.outcome(doing.subject, doing.answers))
    chosen = [(state.asking, ())] if state.asking and not (doing and state.plan) else []
    dull = None
    for asking, unless in chain(chosen, _worth_asking(bench)):
        try:
            found = answer(bench, asking)
        except RequestError:
            continue
        if not {found.ruling.verdict, found.ruling.otherwise} & set(unless):
            return found
        dull = dull or found
    return dull


def _worth_asking(bench: Bench) -> Iterator[tuple[Asking, tuple[Verdict, ...]]]:
    """Each with the verdicts that would make it dull."""
    state, game = bench.state, bench.game
    if state.doing and state.doing.verb == "aim":
        yield Asking("options", state.doing.subject), ()
    # The latest spell or ability that a player put there, under whatever it has triggered.
    latest = next((obj for obj in bench.stack if obj.ability_kind != "triggered"), None)
    if latest and latest.targets and not bench.stays[latest.id].outlived:
        yield Asking("choice", latest.id), (Verdict.LEGAL,)
        yield Asking("ward", latest.id), (Verdict.NO_TRIGGER,)
    yield from ((each.asking, ()) for each in flagged(bench) if each.is_latest)
    yield from ((Asking("change", each.of), ()) for each in retargetings(game)[:1])
    aimed = [obj for obj in bench.stack if obj.targets]
    if aimed and aimed[0] == bench.stack[0]:
        yield Asking("resolution", aimed[0].id), (Verdict.RESOLVES,)
    objects = list(bench.end.in_order())
    attached = (it.id for it in objects if it.attached_to)
    for asked in (Asking("attachment", id_) for id_ in attached):
        if bench.ask(asked).verdict is Verdict.FALLS_OFF:
            yield asked, ()
    if not bench.resolving and _goes_on(bench.played(how_far(bench))):
        yield Asking("outcome"), ()
    ended = (stay for stay in bench.stays.values() if stay.before_end and stay.obj.targets)
    last = max(ended, key=lambda stay: stay.end_line, default=None)
    if state.last and not aimed:
        if last and last.end_line > (state.last.line or 0):
            yield Asking("resolution", last.obj.id), (Verdict.RESOLVES, Verdict.PARTIAL)
        yield state.last, ()
    yield from ((Asking("resolution", obj.id), ()) for obj in aimed)
    yield from ((Asking("choice", obj.id), (Verdict.LEGAL,)) for obj in bench.stack)
    if last:
        yield Asking("resolution", last.obj.id), ()
    held = (obj for obj in reversed(objects) if obj.zone is Zone.HAND)
    for obj in islice((each for each in held if "options" in asks_about(bench, each.id)), 1):
        yield Asking("options", obj.id), ()
    yield from ((Asking("characteristics", id_), ()) for id_ in _most_changed(bench))


def _goes_on(played: Played) -> bool:
    return bool(played.events or played.decision)


def _most_changed(bench: Bench) -> list[str]:
    """Of the latest permanents, the last that another's effect applies to, or else the last."""
    ids = [obj.id for obj in bench.end.in_order() if obj.zone is Zone.BATTLEFIELD][::-1]
    for id_ in ids[:_MOST_LOOKED_AT]:
        rows = bench.ask(Asking("characteristics", id_)).layers
        if any(row.source != id_ and row.applies is not False for row in rows):
            return [id_]
    return ids[:1]
