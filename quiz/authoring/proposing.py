"""A first draft of a question, from the engine's ruling: its key, rules and wrong options.

Where the engine can't tell, nothing is marked right and the explanations are left blank.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from quiz.authoring.phrases import VERDICTS_OF, Case, Said, entity, name_of
from quiz.bank.claims import holds
from quiz.bank.content import MOST_OPTIONS, Claim, Form, Option, QuestionContent, Request
from quiz.bank.examining import tappable
from quiz.explaining.writer import ROUTINE, why, why_claimed
from records.reading import read
from records.replaying import replay
from records.requests import RequestError, ask, rule_on
from records.writing import quote
from rules.cards import CardSource
from rules.digests import digests
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Outcome, Step, Verdict
from rules.state.game import Game
from rules.state.wording import listed

MAIN = "main"
_TEMPTING = 5

QUESTIONS = {
    "options": "What can {actor} target?",
    "resolution": "What happens as {actor} begins to resolve?",
    "choice": "Was the choice of targets for {actor} legal?",
    "ward": "What does ward do about {actor}?",
    "change": "May the targets of {actor} be changed?",
    "attachment": "Does {actor} stay attached?",
    "targeted": "Does {actor} target?",
}
_TOPICS = {
    "options": "Choosing targets",
    "choice": "Choosing targets",
    "targeted": "Abilities and Auras",
    "attachment": "Abilities and Auras",
    "ward": "Hexproof, shroud, protection and ward",
    "resolution": "On the way to resolving",
    "change": "Changing targets",
}
_SENTENCES = {
    Verdict.POSSIBLE: "{actor} can go ahead",
    Verdict.IMPOSSIBLE: "{actor} can’t go ahead",
    Verdict.TARGETED: "{actor} does target",
    Verdict.UNTARGETED: "{actor} doesn’t target",
    Verdict.LEGAL: "The {ask} of targets is legal",
    Verdict.ILLEGAL: "The {ask} of targets is illegal",
    Verdict.NO_TRIGGER: "Ward doesn’t trigger",
    Verdict.COUNTERS_UNLESS_PAID: "Ward counters {actor} unless it is paid",
    Verdict.CANNOT_COUNTER: "Ward triggers but doesn’t counter {actor}",
    Verdict.RESOLVES: "{actor} resolves in full",
    Verdict.PARTIAL: "{actor} resolves only in part",
    Verdict.FIZZLES: "{actor} doesn’t resolve",
    Verdict.RESOLVES_AS_CREATURE: "{actor} resolves as a creature",
    Verdict.STAYS: "{actor} stays attached",
    Verdict.FALLS_OFF: "{actor} doesn’t stay attached",
}
_LABELS = {
    "options": "Targets for {actor}",
    "resolution": "{actor}, as it begins to resolve",
    "choice": "The targets chosen for {actor}",
    "ward": "Ward and {actor}",
    "change": "The new targets of {actor}",
    "attachment": "{actor}",
    "targeted": "Whether {actor} targets",
}

Requests = dict[str, Request]


def forms_for(question: str) -> list[Form]:
    return [*[Form.PICK] * (question == "options"), Form.VERDICT, Form.SELECT]


def propose(
    record: str, request: Mapping[str, Any], form: Form, cards: CardSource
) -> QuestionContent:
    """Raises `RecordError`, or `RequestError` if this can't be asked in that form."""
    game = Game(replay(read(record).games[0], cards).end, cards)
    case = Case(game, dict(request), ask(game, request))
    requests = {MAIN: _request(case)}
    steps: list[Step] = []
    if form is Form.PICK:
        options, steps = _picks(case)
    elif form is Form.VERDICT:
        options = _verdicts(case)
    elif case.ask == "options":
        requests, options = _aims(case, record)
        steps = _picks(case)[1]
    else:
        requests, options = _statements(case)
    ground = case.ground()
    steps = steps or [*filter(None, [ground and ground.step]), *_telling(case)]
    rules = tuple(dict.fromkeys(step.rule for step in steps))[:4]
    lesson = digests().get(rules[0]) if _is_sure(case) else None
    actor = entity(game, request["object"])
    return QuestionContent(
        format=1,
        title=f"A ruling on {case.actor}"[:200],
        topic=_TOPICS[case.ask],
        level=2 if len(rules) > 2 or case.ask == "change" else 1,
        form=form,
        rules=rules,
        prompt=_prompt(case, form),
        lesson=lesson.text if lesson else "",
        record=record,
        requests=requests,
        options=tuple(options),
        viewpoint=actor.controller if actor else None,
    )


def _is_sure(case: Case) -> bool:
    return case.ruling.verdict is not Verdict.UNKNOWN


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _request(case: Case, label: str = "") -> Request:
    label = _capital(label or _LABELS[case.ask].format(actor=case.actor))[:200]
    return convert({"label": label, **case.request}, Request)


def _telling(case: Case) -> list[Step]:
    """What decided it, and then the conclusion."""
    steps = case.ruling.steps
    if case.ask == "options":
        return [steps[-1], *(step for step in case.failures if step.code not in ROUTINE)]
    read_ = [step for step in steps if step.code is not Reason.UNREAD]
    return [*case.ruling.deciding, *(read_ or steps)[-1:]]


def _names(case: Case, ids: Iterable[str]) -> str:
    return listed(name_of(case.game, each) for each in ids)


def _prompt(case: Case, form: Form) -> str:
    actor = entity(case.game, case.request["object"])
    told = []
    if actor and actor.place is Zone.HAND:
        told.append(f"{actor.controller} wants to cast {case.actor}.")
    elif actor and actor.obj.targets and case.ask not in ("targeted", "options"):
        aims = _names(case, (each.ref.id for each in actor.obj.targets))
        told.append(f"{actor.controller or 'A player'} has aimed {case.actor} at {aims}.")
    question = QUESTIONS[case.ask].format(actor=case.actor)
    if case.ask == "change":
        told.append(f"An effect says to “{case.request['how'].replace('-', ' ')}”.")
        question = f"May it end up aimed at {_shares(case)}?"
    elif case.ask == "options" and form is Form.VERDICT:
        question = f"Can {case.actor} go ahead, as far as targets are concerned?"
    elif case.ask == "attachment":
        question = f"State-based actions are checked. {question}"
    if form is Form.SELECT and case.ask != "options":
        question = "Which of these are true?"
    return " ".join([*told, question])


def _shares(case: Case) -> str:
    names = [name_of(case.game, each) for each in case.request["to"]]
    if len(amounts := case.request.get("amounts") or ()) == len(names):
        names = [f"{name} (for {share})" for name, share in zip(names, amounts, strict=True)]
    return listed(names) or "nothing"


def _sentence(case: Case, verdict: Verdict, because: str = "") -> str:
    said = _capital(_SENTENCES[verdict].format(actor=case.actor, ask=case.ask))
    return f"{said}, because {because}." if because else f"{said}."


def _why(case: Case, claim: Claim, step: Step | None = None) -> str:
    return why_claimed([claim], {MAIN: case.ruling}, [step.code] if step else [])


def _verdicts(case: Case) -> list[Option]:
    """The right verdict and reason, two beliefs that lead elsewhere, and one that gets lucky."""
    ruling, verdicts = case.ruling, VERDICTS_OF[case.ask]
    if not _is_sure(case):
        return [_bare(case, MAIN, verdict) for verdict in verdicts[:3]]
    ground = case.ground() or Said(ruling.verdict, "", None)
    claim = Claim(MAIN, ruling.verdict, reason=ground.step.code if ground.step else None)
    right = Option(
        True, _why(case, claim), _sentence(case, ruling.verdict, ground.because), (claim,)
    )
    by_belief: dict[str | None, Said] = {}
    for lure in case.lures():
        by_belief.setdefault(lure.misconception, lure)
    lures = by_belief.values()
    astray = [each for each in lures if each.verdict is not ruling.verdict]
    lucky = [each for each in lures if each.verdict is ruling.verdict][:1]
    wrong = [_lured(case, each) for each in (*astray[: 3 - len(lucky)], *lucky)]
    if not astray:
        wrong.append(_bare(case, MAIN, next(v for v in verdicts if v is not ruling.verdict)))
    return [right, *wrong]


def _lured(case: Case, lure: Said) -> Option:
    claim = Claim(MAIN, lure.verdict)
    if holds(claim, case.ruling):
        # The right verdict for another reason denies the real one.
        claim = replace(claim, denies=_telling(case)[0].code)
    text = _sentence(case, lure.verdict, lure.because)
    return Option(
        False, _why(case, claim, lure.step), text, (claim,), misconception=lure.misconception
    )


def _bare(case: Case, name: str, verdict: Verdict, text: str = "") -> Option:
    """A verdict with no reason. The misconception is one that would make it be misjudged."""
    astray = (
        each for each in case.lures() if each.step and each.verdict is not case.ruling.verdict
    )
    lure = next(astray, None) if _is_sure(case) else None
    return Option(
        right=case.ruling.verdict is verdict,
        why=why(case.ruling),
        text=text or _sentence(case, verdict),
        claims=(Claim(name, verdict),),
        misconception=lure.misconception if lure else None,
    )


def _picks(case: Case) -> tuple[list[Option], list[Step]]:
    """Every legal target and the tempting illegal ones, with the steps that tell them apart."""
    lists = case.ruling.options or ()
    if len(lists) != 1 and _is_sure(case):
        raise RequestError(
            f"That form needs one instance of the word “target”, and {case.actor} has"
            f" {len(lists) or 'none'}. Choose the form with one verdict."
        )
    legal = lists[0] if len(lists) == 1 else ()
    if _is_sure(case) and not 0 < len(legal) <= MOST_OPTIONS:
        raise RequestError(
            f"That form needs from 1 to {MOST_OPTIONS} legal targets, and {case.actor} has"
            f" {len(legal) or 'none'}. Change the position, or choose the form with one verdict."
        )
    found = []
    for target in tappable(case.game.position):
        tests = [step for step in case.ruling.steps if step.objects[:1] == (target,)]
        failures = [step for step in tests if step.outcome is Outcome.FAIL]
        if target == case.request["object"] and all(s.code is not Reason.ITSELF for s in failures):
            continue
        telling = failures or [step for step in tests if step.exception] or tests
        unsure = not failures and (not tests or any(s.outcome is Outcome.UNKNOWN for s in tests))
        lure = None if unsure else next(case.lures(telling), None)
        option = Option(
            right=target in legal and not unsure,
            why="" if unsure else why(case.ruling, about=target),
            target=target,
            misconception=lure.misconception if lure else None,
        )
        striking = any(step.code not in ROUTINE for step in telling)
        is_player = case.game.position.player(target) is not None
        found.append(((target not in legal, not striking, not lure, is_player), option, telling))
    found.sort(key=lambda each: each[0])
    worth = [each for each in found if not all(each[0][:3]) or not _is_sure(case)]
    found = found[: min(max(len(worth), len(legal) + 1), len(legal) + _TEMPTING, MOST_OPTIONS)]
    by_interest = sorted(found, key=lambda each: each[0][1:])
    steps = [step for _, _, telling in by_interest for step in telling[:1]]
    return [option for _, option, _ in found], steps


def _aims(case: Case, record: str) -> tuple[Requests, list[Option]]:
    """A statement for each would-be target, which the engine checks by aiming at it."""
    id_, picks = case.request["object"], _picks(case)[0]
    casting = "" if id_ in case.game.position.stack else f"{id_} cast from hand\n"
    legal = [each for each in picks if each.right]
    requests, options = {}, []
    for number, pick in enumerate([*legal[:3], *(p for p in picks if not p.right)][:6], 1):
        assert pick.target
        name, player = name_of(case.game, pick.target), case.game.position.player(pick.target)
        then = f"{casting}{id_} target {quote(pick.target) if player else pick.target}\n"
        request = Request(f"Aimed at {name}"[:200], "choice", id_, then)
        verdict = rule_on(request.about(record), case.game.cards).verdict
        if _is_sure(case) and (verdict is Verdict.LEGAL) != pick.right:
            raise RequestError(
                f"That form needs a spell or ability that has yet to choose its only target."
                f" Choose another for {case.actor}."
            )
        requests[f"aim-{number}"] = request
        claim = Claim(f"aim-{number}", Verdict.LEGAL)
        options.append(replace(pick, target=None, text=_capital(name), claims=(claim,)))
    return requests, options


def _statements(case: Case) -> tuple[Requests, list[Option]]:
    """The verdict and its rivals, among statements on related requests."""
    requests = {MAIN: _request(case)}
    options = _verdicts(case)
    if case.ask == "change":
        text = f"It may end up aimed at {_shares(case)}."
        options = [_bare(case, MAIN, Verdict.LEGAL, text)]
    for number, other in enumerate(islice(_related(case), 4), 1):
        name, yes = f"also-{number}", VERDICTS_OF[other.ask][0]
        label = text = ""
        if other.ask == "change":
            label, text = f"To {_shares(other)}", f"It may end up aimed at {_shares(other)}."
        requests[name] = _request(other, label)
        options.append(_bare(other, name, yes, text))
    if case.ask == "change" and (len(options) < 2 or not any(each.right for each in options)):
        text = f"It may not end up aimed at {_shares(case)}."
        options.append(_bare(case, MAIN, Verdict.ILLEGAL, text))
    return requests, options


def _related(case: Case) -> Iterator[Case]:
    game, id_ = case.game, case.request["object"]
    requests: list[dict[str, Any]] = []
    if case.ask == "change" and (to := list(case.request["to"])):
        old = [each.ref.id for each in game.entities[id_].obj.targets]
        listing = ask(game, {"ask": "options", "object": id_})
        shielded = (s.objects[0] for s in listing.deciding if s.code not in ROUTINE and s.objects)
        others = dict.fromkeys((*shielded, *(listing.options or [()])[0]))
        finals = dict.fromkeys(map(tuple, [old, *([each, *to[1:]] for each in others)]))
        requests = [case.request | {"to": list(each)} for each in finals if list(each) != to]
    elif case.ask != "change":
        asks = ("choice", "resolution") if id_ in game.position.stack else ()
        requests = [
            {"ask": each, "object": id_} for each in (*asks, "targeted") if each != case.ask
        ]
    for request in requests:
        other = Case(game, request, ask(game, request))
        if _is_sure(other):
            yield other
