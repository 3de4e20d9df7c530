"""Grading: putting a question's requests to the engine, and its claims to the rulings."""

from collections.abc import Iterable, Mapping

from quiz.bank.answers import of_fact
from quiz.bank.content import Claim, Claimed, Form, QuestionContent
from rules.cards import Card, CardSource
from rules.ruling import Fact, Outcome, Ruling


def holds(claim: Claim, ruling: Ruling) -> bool:
    """A reason has to have decided the ruling or be noted in it. A routine pass isn't one."""
    notes = (step for step in ruling.steps if step.outcome is Outcome.NOTE)
    reasons = {step.code for step in (*ruling.deciding, *notes)}
    return (
        claim.verdict in (None, ruling.verdict)
        and (claim.reason is None or claim.reason in reasons)
        and all(step.code is not claim.denies for step in ruling.steps)
        and (claim.illegal is None or set(claim.illegal) == set(ruling.illegal or ()))
        and all(
            name in ruling.values and _compares(ruling.values[name], how, claimed)
            for how, name, claimed in claim.comparisons
        )
    )


def _compares(fact: Fact, how: str, claimed: Claimed) -> bool:
    found, said = _items(fact), _items(claimed)
    if how == "has":
        return set(said) <= set(found)
    if how == "lacks":
        return set(said).isdisjoint(found)
    return set(said) == set(found) if isinstance(fact, frozenset) else said == found


def _items(value: Fact) -> list[str]:
    return [str(each).casefold() for each in ([value] if isinstance(value, int | str) else value)]


def true_values(question: QuestionContent, rulings: Mapping[str, Ruling]) -> list[str]:
    """The answer according to the engine. The author's `right` plays no part."""
    if question.form.has_choices:
        return [
            value
            for value, option in question.by_value.items()
            if all(holds(claim, rulings[claim.request]) for claim in option.claims)
        ]
    if claim := question.tap:
        tapped = (name for name, ruling in rulings.items() if holds(claim, ruling))
        return [question.request(name).object for name in tapped]
    ((name, ruling),) = rulings.items()
    if question.picks_targets:
        return list(dict.fromkeys(target for each in ruling.options or () for target in each))
    fact = ruling.values.get(question.requests[name].value or "")
    if question.form is Form.PICK:
        return sorted(fact) if isinstance(fact, frozenset) else []
    return [] if fact is None else [of_fact(question.form, fact)]


class CardsSeen:
    """A card source that remembers which cards were read from it."""

    def __init__(self, source: CardSource) -> None:
        self._source = source
        self.complete = source.complete
        self.cards: dict[str, Card] = {}

    def get(self, name: str) -> Card | None:
        if card := self._source.get(name):
            self.cards[card.name] = card
        return card

    def names(self) -> Iterable[str]:
        return self._source.names()

    def in_order(self) -> tuple[Card, ...]:
        return tuple(card for _, card in sorted(self.cards.items()))
