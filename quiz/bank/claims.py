"""Grading: putting a question's requests to the engine, and its claims to the rulings."""

from collections.abc import Iterable, Mapping

from quiz.bank.content import Claim, Form, QuestionContent
from rules.cards import Card, CardSource
from rules.ruling import Outcome, Ruling


def holds(claim: Claim, ruling: Ruling) -> bool:
    """A reason has to have decided the ruling or be noted in it. A routine pass isn't one."""
    notes = (step for step in ruling.steps if step.outcome is Outcome.NOTE)
    reasons = {step.code for step in (*ruling.deciding, *notes)}
    return (
        ruling.verdict is claim.verdict
        and (claim.reason is None or claim.reason in reasons)
        and all(step.code is not claim.denies for step in ruling.steps)
        and (claim.illegal is None or set(claim.illegal) == set(ruling.illegal or ()))
    )


def true_values(question: QuestionContent, rulings: Mapping[str, Ruling]) -> list[str]:
    """The answer according to the engine. The author's `right` plays no part."""
    if question.form is Form.PICK:
        (ruling,) = rulings.values()
        return list(dict.fromkeys(target for each in ruling.options or () for target in each))
    return [
        value
        for value, option in question.by_value.items()
        if all(holds(claim, rulings[claim.request]) for claim in option.claims)
    ]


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
