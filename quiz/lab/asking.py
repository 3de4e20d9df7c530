"""The questions that can be put about a position, and their answers."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from quiz.boards.explanation import VERDICTS
from quiz.boards.options import Mark
from quiz.boards.pieces import sentence_case
from quiz.lab.bench import Bench
from quiz.lab.state import Asking, State
from records.auditing import Finding, examine
from records.moments import moments
from records.requests import ASKS, RequestError, ask
from rules.asks.change import How
from rules.game.position import Zone
from rules.ruling import Ruling, Verdict
from rules.state.game import Game
from rules.state.wording import listed

QUESTIONS = {name: each.question for name, each in ASKS.items()}
HOWS = {
    How.ALL: "“change the target(s)”",
    How.ONE: "“change a target”",
    How.ANY: "“change any targets”",
    How.NEW: "“choose new targets”",
}
_AUDITED = 20  # moments, since it is done at every tap
_MOST_NAMED = 6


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
    now = [name for name, each in ASKS.items() if is_object and each.about(game, id_)]
    past = [
        name
        for name, each in ASKS.items()
        if stay and each.of_the_past and (stay.deed or name != "resolution")
    ]
    return list(dict.fromkeys((*now, *past)))


def questions(bench: Bench) -> dict[str, dict[str, str]]:
    """For each object's name, each question under its value in a form."""
    ids = dict.fromkeys((*reversed(bench.stays), *(obj.id for obj in bench.end.in_order())))
    found: dict[str, dict[str, str]] = {}
    for id_ in ids:
        for each in asks_about(bench, id_):
            group = found.setdefault(sentence_case(bench.label(id_)), {})
            group[f"{each} {id_}"] = _words(bench, each, id_)
    return found


def _words(bench: Bench, ask: str, id_: str) -> str:
    if ask == "resolution" and id_ in bench.end.stack[:-1] and not bench.end.objects[id_].resolving:
        return f"If nothing changes, does {bench.label(id_)} resolve?"
    return QUESTIONS[ask].format(bench.label(id_))


def put(bench: Bench, ask: str, id_: str) -> State:
    asking = Asking(ask, id_)
    if ask == "change":
        targets = tuple(each.ref.id for each in bench.end.objects[id_].targets)
        asking = replace(asking, how=How.ALL, to=targets)
    return replace(bench.state, asking=asking, doing=None, about="ruling")


def answer(bench: Bench, asking: Asking) -> Answer:
    """Raises `RequestError` if it makes no sense here."""
    game, record, stay = bench.game, bench.state.record, bench.stays.get(asking.object)
    # Once it has begun to resolve, or failed to, the question is about that moment.
    if asking.ask == "resolution" and stay and stay.before_end:
        game = Game(stay.before_end, bench.cards)
        record = bench.excerpt.up_to(stay.line_before_end)
    ruling = ask(game, asking.request)
    question = _words(bench, asking.ask, asking.object)
    if asking.ask == "change":
        to = " and ".join(map(bench.label, asking.to or ()))
        question = f"{question[:-1]} to {to or 'nothing'}?"
    return Answer(asking, question, _headline(bench, ruling), ruling, record, game is bench.game)


def _headline(bench: Bench, ruling: Ruling) -> str:
    """Asked what it can target, "it has the targets it needs" would be no answer."""
    if ruling.verdict is Verdict.DETERMINED and ruling.characteristics:
        return ruling.characteristics.summary
    if ruling.verdict is not Verdict.POSSIBLE or not ruling.options:
        return VERDICTS[ruling.verdict]

    def names(ids: tuple[str, ...]) -> str:
        if len(ids) > _MOST_NAMED:
            return f"any of {len(ids)} objects and players"
        return listed(map(bench.label, ids), "or") if ids else "nothing"

    return sentence_case("; next, ".join(map(names, dict.fromkeys(ruling.options))))


def current(bench: Bench) -> Answer | None:
    """To the question that was put or, failing that, to the one most worth asking."""
    if chosen := bench.state.asking:
        try:
            return answer(bench, chosen)
        except RequestError:
            pass
    dull = None
    for asking, unless in _worth_asking(bench):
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
    doing = bench.state.doing
    if doing and doing.verb == "aim":
        yield Asking("options", doing.subject), ()
    aimed = [obj for obj in bench.stack if obj.targets]
    unanswered = next((obj for obj in bench.stack if obj.targets or obj.name), None)
    if (
        aimed
        and unanswered
        and aimed[0].id == unanswered.id
        and not bench.stays[aimed[0].id].outlived
    ):
        yield Asking("choice", aimed[0].id), (Verdict.LEGAL,)
        yield Asking("ward", aimed[0].id), (Verdict.NO_TRIGGER,)
        yield Asking("resolution", aimed[0].id), (Verdict.RESOLVES,)
        if not aimed[0].resolving:
            yield Asking("choice", aimed[0].id), ()
    yield from ((Asking("resolution", obj.id), ()) for obj in aimed)
    yield from ((Asking("choice", obj.id), (Verdict.LEGAL,)) for obj in bench.stack)
    objects = list(bench.end.in_order())
    for obj in objects:
        if obj.id in bench.game.entities and ASKS["attachment"].about(bench.game, obj.id):
            yield Asking("attachment", obj.id), (Verdict.STAYS,)
    ended = (stay for stay in bench.stays.values() if stay.deed and stay.obj.targets)
    if last := max(ended, key=lambda stay: stay.end_line, default=None):
        yield Asking("resolution", last.obj.id), ()
    held = [
        obj for obj in objects if obj.zone is Zone.HAND and "options" in asks_about(bench, obj.id)
    ]
    yield from ((Asking("options", obj.id), ()) for obj in held[-1:])


def faults(bench: Bench, answered: Answer | None) -> list[Finding]:
    """What in the record couldn't have happened, as may well be after a card is swapped."""
    excerpt, history = bench.excerpt, bench.game.history
    shown = answered.asking.request if answered and answered.asking.ask == "choice" else None
    latest = (each for each in moments(excerpt.replay)[-_AUDITED:] if each.request != shown)
    found = (examine(each, excerpt.game, bench.cards, history) for each in latest)
    return [each for each in found if each.fault]
