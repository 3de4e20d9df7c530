from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from quiz.bank import answers
from quiz.bank.content import QuestionContent
from quiz.bank.examining import tappable
from quiz.bank.models import AnswerKey
from quiz.study.caching import derived
from records.reading import read
from records.replaying import Replay, replay
from rules.cards import CardSource
from rules.sources import CardList


@dataclass(frozen=True)
class Scene:
    """A question's game, played with the card text that its key was made from."""

    key: AnswerKey

    @property
    def content(self) -> QuestionContent:
        return self.key.version.content

    @property
    def asks_characteristics(self) -> bool:
        """Then a board that shows what each object now is would give the answer away."""
        return any(each.ask == "characteristics" for each in self.content.requests.values())

    @cached_property
    def cards(self) -> CardSource:
        return CardList(self.key.marking.cards)

    @cached_property
    def replay(self) -> Replay:
        return replay(read(self.content.record).games[0], self.cards)

    @cached_property
    def targets(self) -> dict[str, str]:
        """The name of everything that can be tapped. It is everything, so it betrays nothing."""
        if not self.content.record:
            return {}
        return derived(self.key, lambda: tappable(self.replay.end), "targets")

    @property
    def wording(self) -> answers.Wording:
        it = self.content
        return answers.wording(it.form, of_targets=it.picks_targets, checked=it.checked)

    def words(self, value: str) -> str:
        names = {} if self.content.form.has_choices else self.targets
        return answers.in_words(self.content, value, names)

    def in_words(self, **stored: Iterable[str]) -> dict[str, Any]:
        """For a data download: what was asked, and these stored values as the learner read them."""
        worded = {name: list(map(self._words, values)) for name, values in stored.items()}
        return {"question": self.content.prompt} | worded

    def _words(self, value: str) -> str:
        return answers.in_full(self.content, value, self.targets)
