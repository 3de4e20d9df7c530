"""Finding, in phrases.toml, the true and the tempting things to say about a ruling."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from quiz.bank.content import Table
from rules.game.position import Kind, Ref
from rules.reasons import Reason
from rules.ruling import Outcome, Ruling, Step, Verdict
from rules.state import wording
from rules.state.entity import Entity
from rules.state.game import Game

# For each ask, the verdict that lets the thing happen, the one that stops it, and any others.
VERDICTS_OF = {
    "options": (Verdict.POSSIBLE, Verdict.IMPOSSIBLE),
    "targeted": (Verdict.TARGETED, Verdict.UNTARGETED),
    "choice": (Verdict.LEGAL, Verdict.ILLEGAL),
    "ward": (Verdict.NO_TRIGGER, Verdict.COUNTERS_UNLESS_PAID, Verdict.CANNOT_COUNTER),
    "change": (Verdict.LEGAL, Verdict.ILLEGAL),
    "resolution": (
        Verdict.RESOLVES,
        Verdict.FIZZLES,
        Verdict.PARTIAL,
        Verdict.RESOLVES_AS_CREATURE,
    ),
    "attachment": (Verdict.STAYS, Verdict.FALLS_OFF),
}

Fact = Literal[
    "ability", "aimed", "aura", "kept", "first-failure",
    "own", "player", "creature", "noncreature", "returned", "warded",
]  # fmt: skip


class Phrase(Table, frozen=True):
    because: str
    step: Reason | None = None
    failed: bool | None = None
    asks: tuple[str, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    when: tuple[Fact, ...] = ()
    unless: tuple[Reason, ...] = ()
    says: str = ""
    misconception: str | None = None


class Phrases(Table, frozen=True):
    grounds: tuple[Phrase, ...]
    lures: tuple[Phrase, ...]


@cache
def phrases() -> Phrases:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=Phrases)


class Said(NamedTuple):
    verdict: Verdict
    because: str
    step: Step | None
    misconception: str | None = None


def entity(game: Game, id_: str) -> Entity | None:
    """As it is, or as it last was."""
    counts = [ref.zone_changes for ref in game.position.endings if ref.id == id_]
    return game.entities.get(id_) or game.last_known(Ref(id_, max(counts, default=0)))


def name_of(game: Game, id_: str) -> str:
    it = entity(game, id_)
    return wording.name(it, game) if it else id_


@dataclass(frozen=True)
class Case:
    """A request, and the engine's ruling on it."""

    game: Game
    request: dict[str, Any]
    ruling: Ruling

    @property
    def ask(self) -> str:
        return str(self.request["ask"])

    @cached_property
    def actor(self) -> str:
        return self.request.get("face") or name_of(self.game, self.request["object"])

    @cached_property
    def failures(self) -> list[Step]:
        return [step for step in self.ruling.steps if step.outcome is Outcome.FAIL]

    def ground(self) -> Said | None:
        """The verdict's reason. Where something failed, the first thing that did."""
        notes = [step for step in self.ruling.steps if step.outcome is Outcome.NOTE]
        steps = self.failures[:1] or [*self.ruling.deciding, *notes]
        if self.ask == "options":
            steps = self.failures[-1:]  # the conclusion; the others are about bystanders
        return next(self._said(phrases().grounds, steps), None)

    def lures(self, steps: Iterable[Step] | None = None) -> Iterator[Said]:
        """The most particular first. Given steps, only those that are about them."""
        found = self._said(phrases().lures, list(self.ruling.steps if steps is None else steps))
        return (each for each in found if steps is None or each.step)

    def _said(self, table: Iterable[Phrase], steps: list[Step]) -> Iterator[Said]:
        yes, no, *_ = VERDICTS_OF[self.ask]
        for phrase in filter(self._is_apt, table):
            coded = [step for step in steps if step.code is phrase.step]
            for step in coded if phrase.step else [None]:
                failed = step is not None and step.outcome is Outcome.FAIL
                if phrase.failed in (None, failed) and self._facts(step) >= set(phrase.when):
                    says = {"yes": yes, "no": no, "": self.ruling.verdict}.get(phrase.says)
                    it = name_of(self.game, step.objects[0]) if step and step.objects else ""
                    because = phrase.because.format(it=it, actor=self.actor)
                    yield Said(says or Verdict(phrase.says), because, step, phrase.misconception)
                    break

    def _is_apt(self, phrase: Phrase) -> bool:
        return (
            (not phrase.asks or self.ask in phrase.asks)
            and (not phrase.verdicts or self.ruling.verdict in phrase.verdicts)
            and all(step.code not in phrase.unless for step in self.failures)
        )

    def _facts(self, step: Step | None) -> set[str]:
        actor = entity(self.game, self.request["object"])
        if actor is None:
            return set()
        targets = [each.ref for each in actor.obj.targets]
        pairs = zip(targets, self.request.get("to") or (), strict=False)
        facts: dict[Fact, bool] = {
            "ability": actor.obj.kind is Kind.ABILITY,
            "aimed": bool(targets),
            "aura": "Aura" in actor.traits,
            "kept": any(old.id == new for old, new in pairs),
            "first-failure": self.failures[:1] == [step],
        }
        it = self.game.entities.get(step.objects[0]) if step and step.objects else None
        if it and it is not actor:
            before = (self.game.last_known(ref) for ref in targets if ref.id == it.id)
            facts |= {
                "own": (it.id if it.is_player else it.controller) == actor.controller,
                "player": it.is_player,
                "creature": "creature" in it.traits,
                "noncreature": "creature" not in it.traits and not it.is_player,
                "returned": any(
                    was and was.ref != it.ref and was.place is it.place for was in before
                ),
                "warded": it.has_keyword("ward") is True,
            }
        return {fact for fact, is_so in facts.items() if is_so}
