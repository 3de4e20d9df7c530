"""An attempt arranged for reading: the rulings, how each choice fared, and marks for the board."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec import structs

from quiz.bank.answers import told_apart
from quiz.bank.content import Form, Request
from quiz.bank.marking import KeptRuling
from quiz.bank.models import Misconception
from quiz.boards.explanation import VERDICTS, Ground, grounds, through_the_layers
from quiz.boards.options import Mark
from quiz.study.caching import derived
from quiz.study.models import Attempt
from quiz.study.scenes import Scene
from records.reading import read
from records.replaying import Replay, replay
from records.requests import ask
from rules.asks.outcome import Played
from rules.characteristics import Layer
from rules.ruling import Outcome, Ruling, Verdict
from rules.state.game import Game

# The other asks may be about something that a player can't do, from which no game goes on.
_PLAYED_ON = ("outcome", "triggers", "resolution", "ward", "attachment")


class Answered(NamedTuple):
    """A request and the engine's reply."""

    request: Request
    ruling: Ruling
    verdict: str
    taught: str | None = None  # a rule to show among the grounds, even if it only led up to them
    bystanders: Ruling | None = None  # the steps taken out of `ruling` as beside the point

    @property
    def grounds(self) -> list[Ground]:
        deciding = grounds(self.ruling)
        if layers := through_the_layers(self.ruling):
            deciding = [layers, *(deciding if self.ruling.deciding else ())]
            if any(layer.rule == self.taught for layer in Layer):
                return deciding
        steps = [step for step in self.ruling.steps if step.rule == self.taught]
        if not steps or any(ground.rule == self.taught for ground in deciding):
            return deciding
        taught = Ground(steps[-1].rule, [steps[-1].text], 0)
        is_last = layers or steps[-1] is self.ruling.steps[-1]
        return [*deciding, taught] if is_last else [taught, *deciding]


class Choice(NamedTuple):
    text: str
    chosen: bool
    right: bool
    why: str
    misconception: str  # named only if this learner fell for it

    @property
    def misjudged(self) -> bool:
        return self.chosen != self.right


@dataclass(frozen=True)
class Feedback(Scene):
    attempt: Attempt

    @cached_property
    def rulings(self) -> dict[str, Answered]:
        """In the order in which the options that speak of them were shown."""
        options, kept = self.content.by_value, self.key.marking.rulings
        shown = (options[value] for value in self.attempt.shown if value in options)
        claimed = (claim.request for option in shown for claim in option.claims)
        return {
            name: self._answered(self._request(name), kept[name])
            for name in dict.fromkeys((*claimed, *kept))
        }

    @cached_property
    def leading(self) -> list[Answered]:
        """The rulings that settle the question, without those that only refute a wrong option."""
        if not (names := list(self.rulings)):
            return []
        if self.content.form is Form.VERDICT:
            option = self.content.by_value[self.key.marking.right[0]]
            names = list(dict.fromkeys(claim.request for claim in option.claims))
        elif self.content.tap:
            right = set(self.key.marking.right)
            telling = right ^ set(self.attempt.answer)
            about = {name: self.rulings[name].request.object for name in names}
            names = (
                [name for name in names if about[name] in telling]
                or [name for name in names if about[name] in right]
                or names
            )
        first, *rest = (self._without_bystanders(self.rulings[name]) for name in names)
        if self.content.form is not Form.SELECT:
            first = first._replace(taught=self.content.rules[0])
        return [first, *rest]

    @property
    def checks(self) -> list[tuple[str, SafeString, bool]]:
        """Each ruling's label and steps, and whether it is one to unfold. Those come first."""
        wanted = [each.request for each in self.leading[:1]]
        if self.content.form is Form.SELECT:
            misjudged = set(self.attempt.answer) ^ set(self.key.marking.right)
            claims = (each for value in misjudged for each in self.content.by_value[value].claims)
            wanted = [self.content.requests[claim.request] for claim in claims]
        rulings = sorted(self.rulings.values(), key=lambda each: each.request not in wanted)
        return [(each.request.label, self._steps(each), each.request in wanted) for each in rulings]

    @cached_property
    def choices(self) -> list[Choice]:
        """As they were shown. Of a board, only those that tempted the learner or were meant to."""
        options, chosen = self.content.by_value, self.attempt.answer
        shown = Misconception.objects.filter(slug__in=self.attempt.misconception_slugs)
        beliefs = dict(shown.values_list("slug", "belief"))
        choices = []
        typed = dict.fromkeys((*chosen, *self.key.marking.right, *options))
        for value in typed if self.content.form.is_typed else self.attempt.shown:
            option, right = options.get(value), value in self.key.marking.right
            if option or value in chosen or right:
                misled = option and option.misconception if (value in chosen) != right else None
                choices.append(
                    Choice(
                        text=self.words(value),
                        chosen=value in chosen,
                        right=right,
                        why=option.why if option else self._objection(value),
                        misconception=beliefs.get(misled or "", ""),
                    )
                )
        return choices

    @property
    def right_answer(self) -> list[str]:
        """In the question's own words, a line for each option."""
        right = self.key.marking.right
        if self.content.form is Form.PICK:
            return [" · ".join(told_apart(each, self.targets) for each in right)]
        order = dict.fromkeys((*self.attempt.shown, *right))
        return [self.words(each) for each in order if each in right]

    @property
    def telling(self) -> list[Choice]:
        """The learner's mistakes, with what they chose first; or what they rightly chose."""
        wrong = [each for each in self.choices if each.misjudged]
        return sorted(wrong, key=lambda each: not each.chosen) or [
            each for each in self.choices if each.chosen
        ]

    @property
    def others(self) -> list[Choice]:
        telling = self.telling
        return [each for each in self.choices if each not in telling]

    @property
    def marks(self) -> dict[Mark, set[str]]:
        if self.content.form is Form.PICK and not self.content.picks_targets:
            return {
                Mark.PICKED: set(self.attempt.answer),
                Mark.CONCERNED: set(self.key.marking.right),
            }
        if self.content.form is Form.PICK:
            legal = set(self.key.marking.right)
            return {
                Mark.PICKED: set(self.attempt.answer),
                Mark.LEGAL: legal,
                Mark.ILLEGAL: self._candidates - legal,
            }
        actual = [each.ruling for each in self.leading if not each.request.is_hypothetical]
        illegal = {target for ruling in actual for target in ruling.illegal or ()}
        steps = [step for each in self.leading for step in each.ruling.deciding]
        # Several rulings between them mention most of the board, so mark only what they test.
        reach = None if len(self.leading) == 1 else 1
        concerned = {id_ for step in steps for id_ in step.objects[:reach]} | self._candidates
        return {Mark.ILLEGAL: illegal, Mark.CONCERNED: concerned - illegal}

    @cached_property
    def played_out(self) -> Replay:
        """The question's game, and then what the rules make happen, as far as they surely do."""
        if self.key.marking.is_authors:
            return self.replay
        request = self.leading[0].request
        if request.ask not in _PLAYED_ON or request.then:
            return self.replay
        fields = request.given or {} if request.ask == "outcome" else {}
        played = ask(Game(self.replay.end, self.cards), {"ask": "outcome", **fields})
        if not isinstance(played, Played) or not played.lines:
            return self.replay
        record = "\n".join((self.content.record.rstrip(), *played.lines))
        return replay(read(record).games[0], self.cards)

    @cached_property
    def _candidates(self) -> set[str]:
        """The would-be targets that the question is about."""
        lists = (targets for each in self.rulings.values() for targets in each.ruling.options or ())
        legal = {target for targets in lists for target in targets}
        if self.content.form is Form.PICK:
            return {*legal, *self.content.by_value, *self.attempt.answer}
        return legal

    def _request(self, name: str) -> Request:
        request = self.content.request(name)
        if self.content.tap:
            return structs.replace(request, label=self.targets.get(request.object, request.object))
        return request

    def _answered(self, request: Request, kept: KeptRuling) -> Answered:
        marking, ruling = self.key.marking, kept.restored()
        is_told = request.ask == "outcome" and ruling.verdict is not Verdict.DECISION
        if kept.headline and (is_told or not request.value):
            return Answered(request, ruling, f"{kept.headline}.")
        if request.value and not marking.is_authors:
            return Answered(request, ruling, " · ".join(map(self.words, marking.right)))
        if ruling.characteristics and ruling.verdict is not Verdict.UNKNOWN:
            return Answered(request, ruling, ruling.characteristics.summary)
        if ruling.verdict is Verdict.POSSIBLE and ruling.options and len(ruling.options) == 1:
            legal = (self.targets.get(each, each) for each in ruling.options[0])
            return Answered(request, ruling, " · ".join(legal) or "Nothing")
        return Answered(request, ruling, f"{VERDICTS[ruling.verdict]}.")

    def _steps(self, answered: Answered) -> SafeString:
        def draw() -> SafeString:
            context = {"each": self._without_bystanders(answered)}
            return render_to_string("study/checks.html", context)

        return derived(self.key, draw, "steps", answered.request, sorted(self._candidates))

    def _without_bystanders(self, answered: Answered) -> Answered:
        """Asked for options, the engine tests the whole board, which would bury the point."""
        request, ruling = answered.request, answered.ruling
        if ruling.options is None:
            return answered
        about = {*self._candidates, request.object}
        steps = tuple(each for each in ruling.steps if about.issuperset(each.objects[:1]))
        rest = tuple(each for each in ruling.steps if not about.issuperset(each.objects[:1]))
        return answered._replace(
            ruling=replace(ruling, steps=steps),
            bystanders=replace(ruling, steps=rest) if rest else None,
        )

    def _objection(self, target: str) -> str:
        """The engine's words, for a pick that the author didn't foresee."""
        if not self.content.picks_targets:
            return ""
        (answered,) = self.rulings.values()
        failures = (step for step in answered.ruling.steps if step.outcome is Outcome.FAIL)
        return " ".join(step.text for step in failures if step.objects[:1] == (target,))
