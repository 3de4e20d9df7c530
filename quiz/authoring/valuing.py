"""A first draft of a question on any ask but those of targeting, made from its ruling's values.

The wrong options are what a value was earlier: before play, or on the way through the layers.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from quiz.authoring.nouns import each_that, noun, parts, said
from quiz.authoring.phrases import name_of
from quiz.authoring.proposing import MAIN, QUESTIONS
from quiz.bank import answers
from quiz.bank.claims import holds
from quiz.bank.content import EACH, MOST_OPTIONS, Claim, Form, Option, QuestionContent, Request
from quiz.bank.examining import MOST_PERMANENTS, permanents, tappable
from quiz.explaining.writer import subject_of, why, why_claimed
from records.requests import ASKS, RequestError, ask
from rules.asks.aftermath import Aftermath
from rules.asks.outcome import Played
from rules.digests import digests
from rules.ruling import Fact, Verdict
from rules.ruling import Form as Kind
from rules.state.game import Game

VERDICT = "verdict"  # in place of a value's name
_SAYABLE = (Kind.SIZE, Kind.NUMBER, Kind.COST, Kind.TEXT, Kind.WORDS)
_SETS = (Kind.WORDS, Kind.OBJECTS)
_KINDS = {Form.VERDICT: _SAYABLE, Form.SELECT: _SETS, Form.PICK: _SETS}
_LEAST = {Form.ORDER: 2, Form.PICK: 1, Form.SELECT: 1}
_TOPICS = {
    "characteristics": "Continuous effects",
    "outcome": "What happens next",
    "triggers": "Triggered abilities",
    "attack": "Combat",
    "block": "Combat",
}
_OF_SOURCES = {"characteristics": "effect that applies to it", "triggers": "ability that triggers"}


def is_valued(ask_name: str) -> bool:
    return ask_name in ASKS and ask_name not in QUESTIONS


class Valued:
    """A request, and what can be asked about its ruling."""

    def __init__(self, game: Game, request: Mapping[str, Any], name: str = MAIN) -> None:
        self.game, self.request, self.name = game, dict(request), name
        self.ask, self.ruling = ASKS[request["ask"]], ask(game, request)
        self.names, self.values = partial(name_of, game), self.ruling.values
        if self.ruling.verdict is Verdict.DECISION:  # the others may yet change
            self.values = {"decider": self.values["decider"]}
        # Not those about what play has made, which a candidate can't see, nor sets of others.
        shown = {"", *tappable(game.position)}
        self.values = {
            key: it
            for key, it in self.values.items()
            if subject_of(key) in shown
            and not (subject_of(key) and self.ask.kind_of(key) is Kind.OBJECTS)
        }

    @property
    def question(self) -> str:
        return self.ask.question.format(self.names(self.request.get("object", "")))

    @cached_property
    def _before(self) -> dict[str, Fact]:
        if not isinstance(self.ruling, Played):
            return {}
        return dict(Aftermath(self.ruling.start, self.ruling.start, ()).facts())

    def _is_news(self, value: str) -> bool:
        return self._before.get(value) != self.values[value]

    @property
    def forms(self) -> dict[Form, list[str]]:
        """Those that fit, the likeliest first, each with the values that it can ask for."""
        found, ranked = {}, sorted(self.values, key=lambda each: not self._is_news(each))
        for form in Form:
            wanted = _KINDS.get(form) or (Kind(form.value),)
            values = [
                each
                for each in ranked
                if self.ask.kind_of(each) in wanted
                and len(parts(self.values[each])) >= _LEAST.get(form, 0)
                and (form is not Form.PICK or not subject_of(each))
            ]
            if form is Form.VERDICT and self._has_a_verdict:
                values.insert(0, VERDICT)
            if values:
                found[form] = values

        def rank(form: Form) -> tuple[bool, bool, bool]:
            first = found[form][0]
            leads = (
                first == VERDICT and not self.values.get("cost") and not self.values.get("count")
            )
            news = first == VERDICT or self._is_news(first)
            return not leads, not news, form not in (Form.SIZE, Form.COST)

        return {form: found[form] for form in sorted(found, key=rank)} or {Form.VERDICT: []}

    @property
    def _has_a_verdict(self) -> bool:
        """Whether that says more than that there is an answer."""
        is_played = isinstance(self.ruling, Played) and self.ruling.verdict is not Verdict.ILLEGAL
        return len(self.ask.verdicts) > 1 and not is_played

    def history(self, value: str) -> list[Fact]:
        """As it is, and then as it was."""
        rows = (getattr(row.after, value, None) for row in reversed(self.ruling.layers))
        earlier: list[Any] = [*rows, self._before.get(value)]
        known = (each for each in earlier if each not in (None, "") and "?" not in str(each))
        found = (frozenset(each) if isinstance(each, tuple) else each for each in known)
        facts = list(dict.fromkeys((self.values[value], *found)))
        return facts if len(facts) > 1 else [*facts, *self._near(value)]

    def _near(self, value: str) -> Iterator[Fact]:
        """A wrong answer for the author to replace with a tempting one."""
        fact, kind = self.values[value], self.ask.kind_of(value)
        if isinstance(fact, int):
            yield fact + 1
        elif kind is Kind.SIZE:
            yield "/".join(str(int(each) + 1) for each in str(fact).split("/"))
        elif kind is Kind.COST:
            yield answers.read(Form.COST, f"1 {fact}")
        elif kind is Kind.ORDER:
            yield tuple(reversed(parts(fact)))
        elif kind is Kind.DIVISION:
            given = answers.shares(answers.BETWEEN.join(parts(fact)))
            yield (f"{next(iter(given))}: {sum(given.values()) + (len(given) == 1)}",)
        elif value.startswith("zone "):
            yield "graveyard" if fact == "battlefield" else "battlefield"
        elif value == "decider":
            yield from (it.id for it in self.game.players if it.id != fact)

    def members(self, value: str) -> list[str]:
        """Of a set: those that are in it, and then some that might have been."""
        found = [each for fact in self.history(value) for each in parts(fact)]
        if self.ask.kind_of(value) is Kind.OBJECTS:
            players = [it.id for it in self.game.players]
            found += players if value == "losers" else permanents(self.game.position)
        return list(dict.fromkeys(found))

    def claims(self, form: Form, value: str) -> list[Claim]:
        if value == VERDICT:
            return [Claim(self.name, verdict) for verdict in self.ask.verdicts]
        if form is Form.SELECT:
            return [Claim(self.name, has={value: (each,)}) for each in self.members(value)]
        facts = (
            it if isinstance(it, int | str) else tuple(parts(it)) for it in self.history(value)
        )
        return [Claim(self.name, equals={value: each}) for each in facts]

    def every_claim(self) -> Iterator[Claim]:
        """What a new option might say, truly or not."""
        yield from self.claims(Form.VERDICT, VERDICT) if self._has_a_verdict else ()
        for value in self.values:
            kind = self.ask.kind_of(value)
            if kind in _SAYABLE and self._is_news(value):
                yield from self.claims(Form.VERDICT, value)
            if kind in _SETS and (self._is_news(value) or value == "died"):
                for claim in self.claims(Form.SELECT, value):
                    yield from (claim, replace(claim, has=None, lacks=claim.has))


def propose(
    game: Game, record: str, request: Mapping[str, Any], form: Form, value: str
) -> QuestionContent:
    """Raises `RequestError` if this can't be asked in that form."""
    it = Valued(game, request)
    if value not in it.forms.get(form, ()):
        raise RequestError("The engine can’t tell enough about this position to ask that.")
    subject = request.get("object") or subject_of(value)
    name = it.names(subject) if subject else ""
    label = name[:1].upper() + name[1:] if "object" in request else it.question.rstrip("?")
    main, tap = convert(Request.gathered({"label": label[:200], **request}), Request), None
    if form.has_choices:
        options = [_statement(it, claim) for claim in it.claims(form, value)]
    elif form is Form.PICK and it.ask.kind_of(value) is Kind.WORDS:
        tap = Claim(MAIN, has={value: tuple(parts(it.values[value]))})
        main, options = replace(main, object=EACH), _each(it, tap)
    else:
        main, options = replace(main, value=value), _values(it, form, value)
    rules = tuple(dict.fromkeys(step.rule for step in (*it.ruling.deciding, *it.ruling.steps)))[:4]
    lesson, actor = digests().get(rules[0]), game.entities.get(subject)
    return QuestionContent(
        format=2,
        title=(f"A ruling on {name}" if name else it.question)[:200],
        topic=_TOPICS.get(it.ask.name, "Casting and activating"),
        level=2 if len(rules) > 2 else 1,
        form=form,
        rules=rules,
        prompt=_prompt(it, form, value, tap),
        lesson=lesson.text if lesson else "",
        record=record,
        requests={MAIN: main},
        options=tuple(options[:MOST_OPTIONS]),
        viewpoint=actor.controller if actor else game.position.turn.player,
        tap=tap,
    )


def _prompt(it: Valued, form: Form, value: str, tap: Claim | None) -> str:
    if value == VERDICT:
        return it.question
    if tap:
        return (
            f"Tap every permanent whose {said(*tap.comparisons[0], it.names).removeprefix('The ')}."
        )
    name, words = it.names(it.request.get("object", "")), noun(value, it.names)
    sources = _OF_SOURCES.get(it.ask.name, "").replace(" it", f" {name}")
    if it.ask.kind_of(value) is Kind.OBJECTS:
        verb = "Tap" if form is Form.PICK else "Select"
        what = (
            f"the source of every {sources}"
            if value == "sources"
            else f"each one that {each_that(value)}"
        )
        asked = f"{verb} {what}."
    elif form is Form.ORDER:
        asked = (
            f"In what order do the effects of these first apply to {name}?"
            if name
            else "In what order do the abilities of these resolve?"
        )
    else:
        verb = "are" if isinstance(it.values[value], frozenset) else "is"
        asked = f"What {verb} the {words}{name and f' of {name}'}?"
    return f"Play goes on, and nobody responds. {asked}" if isinstance(it.ruling, Played) else asked


def _statement(it: Valued, claim: Claim) -> Option:
    words = claim.verdict.words if claim.verdict else said(*claim.comparisons[0], it.names)
    return Option(
        holds(claim, it.ruling), why_claimed([claim], {MAIN: it.ruling}), f"{words}.", (claim,)
    )


def _values(it: Valued, form: Form, value: str) -> list[Option]:
    if form is Form.PICK:
        right, ids = parts(it.values[value]), it.members(value)
        return [Option(id_ in right, why(it.ruling, about=id_), target=id_) for id_ in ids]
    typed = dict.fromkeys(answers.of_fact(form, each) for each in it.history(value))
    because = why(it.ruling, about=subject_of(value))
    return [Option(not place, because, value=each) for place, each in enumerate(typed)]


def _each(it: Valued, tap: Claim) -> list[Option]:
    ids = permanents(it.game.position)
    if len(ids) > MOST_PERMANENTS:
        raise RequestError(f"That can be asked of at most {MOST_PERMANENTS} permanents.")
    rulings = {id_: ask(it.game, it.request | {"object": id_}) for id_ in ids}
    options = [Option(holds(tap, each), why(each), target=id_) for id_, each in rulings.items()]
    return sorted(options, key=lambda each: (each.target != it.request["object"], not each.right))
