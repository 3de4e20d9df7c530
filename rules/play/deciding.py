"""The players' decisions. Each takes the next answer, unless it has only one that is legal."""

import json
from collections.abc import Callable, Mapping, Sequence

from rules.play.outcome import Answer, Asking, Decision, StopError, forbidden
from rules.reasons import Reason
from rules.state.wording import listed

_MOST_LISTED = 30


class Answers:
    def __init__(self, answers: Sequence[Answer] = (), taken: int = 0) -> None:
        self.answers, self.taken = tuple(answers), taken

    def whether(self, player: str, text: str, rule: Reason) -> bool:
        decision = Decision(player, text, (True, False), Asking.WHETHER, rule)
        answer = self._next(decision)
        if not isinstance(answer, bool):
            raise _refused(decision, answer, "true or false")
        return answer

    def word(
        self,
        player: str,
        text: str,
        rule: Reason,
        words: Sequence[str],
        key: Callable[[str], str] = str.casefold,
    ) -> str:
        """With no `words`, any will do. Those with the same `key` are the same."""
        if len(words) == 1:
            return words[0]
        decision = Decision(player, text, tuple(words), Asking.WORD, rule)
        answer = self._next(decision)
        if isinstance(answer, str) and answer.strip():
            for word in words or (answer,):
                if key(word) == key(answer):
                    return word
        raise _refused(decision, answer, "one of the options" if words else "a word")

    def number(self, player: str, text: str, rule: Reason, least: int, most: int) -> int:
        if least >= most:
            return most
        options = tuple(range(least, min(most, least + _MOST_LISTED) + 1))
        decision = Decision(player, text, options, Asking.NUMBER, rule, least, most)
        answer = self._next(decision)
        if type(answer) is not int or not least <= answer <= most:
            raise _refused(decision, answer, f"a number from {least} to {most}")
        return answer

    def pick(
        self,
        player: str,
        text: str,
        rule: Reason,
        ids: Sequence[str],
        least: int = 1,
        most: int = 1,
    ) -> tuple[str, ...]:
        """As many as there are, if that is fewer than `least` (CR 609.3)."""
        if len(ids) <= least or not most:
            return tuple(ids[:most])
        most = min(most, len(ids))
        decision = Decision(player, text, tuple(ids), Asking.PICK, rule, least, most)
        answer = self._next(decision)
        count = str(most) if least == most else f"{least} to {most}"
        if not (
            isinstance(answer, tuple)
            and least <= len(answer) == len(set(answer)) <= most
            and set(answer) <= set(ids)
        ):
            raise _refused(decision, answer, f"a list of {count} of {_some_of(ids)}")
        return answer

    def targets(
        self, player: str, text: str, rule: Reason, ids: Sequence[str], least: int, most: int
    ) -> tuple[str, ...]:
        """Their order matters, and one may come twice (CR 115.3)."""
        decision = Decision(player, text, tuple(ids), Asking.PICK, rule, least, most)
        answer = self._next(decision)
        if not (
            isinstance(answer, tuple) and least <= len(answer) <= most and set(answer) <= set(ids)
        ):
            count = str(most) if least == most else f"{least} to {most}"
            raise _refused(decision, answer, f"a list of {count} of {_some_of(ids)}")
        return answer

    def order(self, player: str, text: str, rule: Reason, ids: Sequence[str]) -> tuple[str, ...]:
        if len(set(ids)) <= 1:
            return tuple(ids)
        decision = Decision(player, text, tuple(ids), Asking.ORDER, rule, len(ids), len(ids))
        answer = self._next(decision)
        if not isinstance(answer, tuple) or sorted(answer) != sorted(ids):
            raise _refused(decision, answer, f"an order of {_some_of(ids)}")
        return answer

    def divide(
        self, player: str, text: str, rule: Reason, ids: Sequence[str], total: int, least: int = 0
    ) -> dict[str, int]:
        """Each of `ids` gets `least` or more."""
        if len(ids) <= 1 or total == least * len(ids):
            return {id_: total // len(ids) for id_ in ids}
        decision = Decision(player, text, tuple(ids), Asking.DIVIDE, rule, least, total)
        answer = self._next(decision)
        if not isinstance(answer, Mapping):
            raise _refused(decision, answer, f"a division of {total} among {_some_of(ids)}")
        shares = {id_: answer.get(id_, 0) for id_ in ids}
        if not set(answer) <= set(ids):
            fault = "None of it can go anywhere else."
        elif (given := sum(shares.values())) != total:
            fault = f"The shares have to add up to {total}, and these come to {given}."
        elif min(shares.values()) < least:
            fault = f"Each has to get at least {least}."
        else:
            return shares
        raise forbidden(rule, f"{text} {fault}")

    def _next(self, decision: Decision) -> Answer:
        if self.taken == len(self.answers):
            raise StopError(decision)
        self.taken += 1
        return self.answers[self.taken - 1]


def _some_of(ids: Sequence[str]) -> str:
    return listed(ids) if len(ids) <= _MOST_LISTED else "the options"


def _refused(decision: Decision, answer: Answer, wanted: str) -> StopError:
    given = json.dumps(dict(answer) if isinstance(answer, Mapping) else answer, ensure_ascii=False)
    return forbidden(decision.rule, f"{decision.text} The answer is {wanted}, not {given}.")
