"""From a draft to a question: the engine finds its key, and the writer explains each option."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from django.utils.text import capfirst
from msgspec import Struct
from msgspec.structs import replace

from quiz.bank import answers
from quiz.bank.content import Form, Option, QuestionContent
from quiz.bank.examining import examine
from quiz.bank.marking import Marking
from quiz.explaining import writer
from quiz.variations.choosing import Unsound
from quiz.variations.drafts import TWIN, Concept, Draft, Value, Without
from quiz.variations.scenarios import Object, Scenario, plain
from rules.ruling import Outcome, Ruling, Verdict

_Table = TypeVar("_Table", bound=Struct)


def deciding(scenario: Scenario, draft: Draft) -> tuple[str, ...]:
    """The cards' names, in order."""
    objects = draft.more.get("deciding") or _named(scenario, draft) or scenario.objects
    return tuple(sorted({each.card.name for each in objects}))


def _named(scenario: Scenario, draft: Draft) -> list[Object]:
    named = (each for each in scenario.objects if str(each) in draft.prompt)
    return sorted(named, key=lambda each: draft.prompt.index(str(each)))


class Keyed:
    """A draft that the engine has ruled on. Raises `Unsound` if it can't."""

    def __init__(
        self, concept: Concept, original: QuestionContent, scenario: Scenario, draft: Draft
    ) -> None:
        self.concept, self.scenario, self.draft = concept, scenario, draft
        self._unmarked = _unmarked(concept, original, scenario, draft)
        self.marking = self._marked(self._unmarked)
        self.right = self.marking.right
        self.rulings = {name: each.restored() for name, each in self.marking.rulings.items()}
        if not self.right or (draft.form.has_one_answer and len(self.right) > 1):
            raise Unsound(f"It has {len(self.right)} right answers. {self._conclusions}")
        self._check_finished()
        if "expect" in draft.more and {*self._values(draft.more["expect"])} != {*self.right}:
            raise Unsound(f"The engine's answer is {self.right}, which wasn't expected.")

    @cached_property
    def answer(self) -> set[str]:
        """In a form that can be compared with its twin's."""
        if self.draft.form.has_choices:
            return {self._unmarked.by_value[each].text or "" for each in self.right}
        return {*self.right}

    def content(self, twin: "Keyed") -> QuestionContent:
        if self.draft.form.is_typed:
            options = [*self._typed(twin)]
        else:
            options = [*(self._statements() if self.draft.form.has_choices else self._tapped())]
        if len(options) < 2:
            raise Unsound(f"No misconception gives another answer than {self.right}.")
        typeset = tuple(_typeset(each, "text", "why") for each in options)
        return replace(self._unmarked, options=typeset)

    def _marked(self, content: QuestionContent) -> Marking:
        examination = examine(content, self.scenario.pool.cards)
        if examination.flaws or not examination.marking:
            raise Unsound(" ".join(examination.flaws))
        for ruling in examination.marking.rulings.values():
            if ruling.verdict is Verdict.UNKNOWN:
                unsure = (step.text for step in ruling.steps if step.outcome is Outcome.UNKNOWN)
                raise Unsound(f"The engine can't tell. {next(unsure, '')}")
        return examination.marking

    def _check_finished(self) -> None:
        """An outcome that stops at a decision has the values of a game that is halfway there."""
        claims = [claim for option in self.draft.options for claim in option.claims]
        is_asked = any(each.verdict or "decider" in (each.equals or {}) for each in claims)
        is_asked |= self.draft.form is Form.DIVISION  # which is itself the decision
        for ruling in () if is_asked else self.rulings.values():
            if ruling.verdict is Verdict.DECISION:
                raise Unsound(f"It stops at a decision. {ruling.steps[-1].text}")

    @property
    def _conclusions(self) -> str:
        return " ".join(each.steps[-1].text for each in self.rulings.values() if each.steps)

    def _values(self, value: Value) -> Sequence[str]:
        """As an answer stores them."""
        form, given = self.draft.form, plain(value)
        if form is Form.PICK:
            return [*given]
        if isinstance(given, Mapping):
            given = [f"{id_}: {share}" for id_, share in given.items()]
        typed = answers.BETWEEN.join(given) if isinstance(given, list | tuple) else str(given)
        return [answers.read(form, typed)]

    def _wrong(self, twin: "Keyed") -> Iterator[tuple[str, Sequence[str]]]:
        for belief, value in self.draft.wrong.items():
            if value is TWIN:
                yield belief, twin.right
            elif isinstance(value, Without):
                lines = self._unmarked.record.splitlines(keepends=True)
                kept = (each for each in lines if not re.search(rf"{value.it.id}\b", each))
                yield belief, self._marked(replace(self._unmarked, record="".join(kept))).right
            elif value is not None:
                yield belief, self._values(value)

    def _why(self, ruling: Ruling, about: str) -> str:
        return writer.why(ruling, self.concept.decided_by, about)

    def _statements(self) -> Iterator[Option]:
        for value, option in self._unmarked.by_value.items():
            right = value in self.right
            why = writer.why_claimed(option.claims, self.rulings, self.concept.decided_by)
            why = f"{option.why or self.draft.more.get('why', '')} {why}".strip()
            belief = None if right and self.draft.form is Form.VERDICT else option.misconception
            yield replace(option, right=right, why=why, misconception=belief)

    def _typed(self, twin: "Keyed") -> Iterator[Option]:
        about = writer.subject_of(self.draft.value or "")
        why = self._why(self.rulings[self.draft.asked.name], about)
        why = f"{self.draft.more.get('why', '')} {why}".strip()
        beliefs: dict[str, str | None] = {self.right[0]: None}
        for belief, values in self._wrong(twin):
            for value in values:
                beliefs.setdefault(value, belief)
        for value, named in beliefs.items():
            yield Option(right=not named, why=why, value=value, misconception=named)

    def _tapped(self) -> Iterator[Option]:
        beliefs, name = plain(self.draft.beliefs), self.draft.asked.name
        for value in dict.fromkeys((*beliefs, *self.right)):
            if ruling := self.rulings.get(f"{name} {value}" if self.draft.tap else name):
                is_idle = ruling.verdict is Verdict.PLAYED and not self.draft.tap
                is_idle &= all(value not in step.objects for step in ruling.steps)
                lead = self.draft.more.get("why", "") * (value in beliefs)
                why = f"{lead} {'' if is_idle else self._why(ruling, value)}".strip()
                why = why or "Nothing happens to it."
                yield Option(
                    value in self.right, why, target=value, misconception=beliefs.get(value)
                )


def _unmarked(
    concept: Concept, original: QuestionContent, scenario: Scenario, draft: Draft
) -> QuestionContent:
    """It has all that the engine needs in order to find the key."""
    if draft.form.has_choices:
        claimed = {claim.request for option in draft.options for claim in option.claims}
        requests = {name: each for name, each in scenario.requests.items() if name in claimed}
    else:
        requests = {draft.asked.name: replace(draft.asked.request, value=draft.value)}
    named = _named(scenario, draft)
    telling = [each for each in named if each in draft.more.get("deciding", named)]
    names = [*dict.fromkeys(map(str, telling))][:2] or ["the table"]
    content = QuestionContent(
        format=1,
        title=draft.more.get("title", "A call about " * (len(names) == 1) + " and ".join(names)),
        topic=original.topic,
        level=original.level,
        form=draft.form,
        rules=tuple(draft.more.get("rules") or original.rules),
        prompt=f"{scenario.opening} {capfirst(draft.prompt.strip())}".strip(),
        lesson=concept.lesson or original.lesson,
        record=scenario.record,
        requests={name: _typeset(each, "label") for name, each in requests.items()},
        options=(Option(True, value="?"),) if draft.form.is_typed else tuple(draft.options),
        viewpoint=draft.more.get("viewpoint", scenario.active).name,
        tap=draft.tap,
    )
    return _typeset(content.versioned(), "title", "prompt")


def _typeset(table: _Table, *fields: str) -> _Table:
    """Card names have straight apostrophes, and a sentence may start with “the ability”."""
    texts = {name: text.replace("'", "’") for name in fields if (text := getattr(table, name))}
    return replace(table, **{name: text[0].upper() + text[1:] for name, text in texts.items()})
