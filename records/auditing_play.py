"""Whether a recorded game went as the engine would have played it, beyond its targets.

Recorders leave things out, so only what every record must show is compared.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from records import statements as s
from records.auditing import Fault, is_overspent
from records.log import title
from records.replaying import Replay
from records.requests import RequestError, ask
from records.stretches import Stretch, stretches
from rules.asks.triggers import Triggered
from rules.cards import CardSource
from rules.game import events as e
from rules.game.position import Kind, Position, Zone
from rules.play import combat, resolving, state_based, triggers
from rules.play.outcome import Answer, Asking, Decision, Forbidden, Outcome
from rules.play.playing import Play
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.state.game import Game, History
from rules.state.wording import listed

_TIMING = (Reason.SPELL_TIMING, Reason.LAND_TIMING)
_NO_CHECKS = (None, "untap", "cleanup")  # CR 502.4, 514.3
_MOST_DECISIONS = 20

Result = tuple[str, str]  # what was changed, and of whom or what


class Check(NamedTuple):
    line: int
    ask: str
    object: str | None
    agrees: bool | None  # None: the engine can't tell
    fault: Fault | None = None
    text: str = ""  # of a fault, as are the steps
    ruling: Ruling | None = None

    def as_json(self) -> dict[str, Any]:
        verdict = self.ruling and self.ruling.verdict.value
        found = {"line": self.line, "ask": self.ask, "object": self.object, "verdict": verdict}
        return found | {"agrees": self.agrees, "fault": self.fault and self.fault.value}


def audit_play(game: s.Game, replay: Replay, cards: CardSource) -> Iterator[Check]:
    """Within the same bound on work as the audit of targets."""
    auditor, turn = _Auditor(game, cards), None
    first = replay.frames[0].line.number if replay.frames else 0
    for stretch in stretches(replay):
        if stretch.opener.after.turn != turn:
            turn = stretch.opener.after.turn
            auditor.history.games.clear()
        for name, examine in auditor.due(stretch):
            if stretch.cut or is_overspent(auditor.history, stretch.opener.line - first):
                yield Check(stretch.opener.line, name, None, None)
            else:
                yield examine(stretch)


class _Auditor:
    def __init__(self, game: s.Game, cards: CardSource) -> None:
        self.cards, self.history = cards, History(complete=True)
        self.damage_shown = "damage" not in f"{game.tags.get('Omits')} {game.tags.get('Partial')}"
        self.reported: set[object] = set()  # what stays wrong is a fault only once

    def due(self, stretch: Stretch) -> Iterator[tuple[str, Callable[[Stretch], Check]]]:
        first, kinds = stretch.opener.event, {type(each.event) for each in stretch.shown}
        if isinstance(first, e.Cast | e.PlayLand) and first.cause is None:
            yield "cast", self.timing
        if e.Attack in kinds:
            yield "attack", lambda stretch: self.declaration(stretch, e.Attack, "attack")
        if e.Block in kinds:
            yield "block", lambda stretch: self.declaration(stretch, e.Block, "block")
        if not stretch.closed:
            return
        if isinstance(first, e.Resolve) and e.Fizzle not in kinds:
            yield "outcome", self.resolution
        if first == e.BeginStep("combat-damage"):
            yield "outcome", self.combat_damage
        if kinds - {e.GetPriority, e.Pass} and stretch.last.after.step not in _NO_CHECKS:
            yield "triggers", self.triggers
            if kinds - {e.GetPriority, e.Pass, e.BeginStep}:
                yield "outcome", self.state_based_actions

    def game(self, position: Position) -> Game:
        return Game(position, self.cards, self.history)

    def play(
        self,
        position: Position,
        rule: Callable[[Play], object],
        answer: Callable[[Decision], Answer | None] = lambda decision: None,
    ) -> Outcome:
        """With those of the players' decisions that `answer` can give."""
        game, answers = self.game(position), list[Answer]()
        while True:
            outcome = Play.of(game, answers).run(rule)
            given = answer(outcome.stop) if isinstance(outcome.stop, Decision) else None
            if given is None or len(answers) == _MOST_DECISIONS:
                return outcome
            answers.append(given)

    def timing(self, stretch: Stretch) -> Check:
        line, event, before, after = stretch.opener
        assert isinstance(event, e.Cast | e.PlayLand)
        obj = after.objects[event.id]
        request = {"ask": "cast", "object": obj.id, "player": obj.controller, "face": obj.face}
        try:
            ruling = ask(self.game(before), request)
        except RequestError:  # an excerpt first shows the card with this line
            return Check(line, "cast", obj.id, None)
        steps = tuple(step for step in ruling.steps if step.code in _TIMING)
        if not any(step.result is False for step in steps):
            sure = all(step.result is True for step in steps)
            return Check(line, "cast", obj.id, sure or None)
        # Madness, a cost with flash and the like are chosen on later lines, or shown by none.
        last = stretch.last.after.objects.get(obj.id, obj)
        from_hand = before.objects[obj.id].zone is Zone.HAND
        if any(each.kind == "cost" for each in last.choices) or not from_hand:
            return Check(line, "cast", obj.id, None)
        text = f"{title(obj)} is {'cast' if isinstance(event, e.Cast) else 'played'}."
        return Check(
            line, "cast", obj.id, False, Fault.WRONG_TIME, text, Ruling(Verdict.ILLEGAL, steps)
        )

    def declaration(self, stretch: Stretch, kind: type[e.Attack | e.Block], name: str) -> Check:
        lines = [each for each in stretch.shown if isinstance(each.event, kind)]
        line, event, _, after = lines[-1]
        assert isinstance(event, kind)
        ruling = ask(self.game(after), {"ask": name})
        if ruling.verdict is not Verdict.ILLEGAL:
            return Check(line, name, event.id, True if ruling.verdict is Verdict.LEGAL else None)
        fault = Fault.ILLEGAL_ATTACK if kind is e.Attack else Fault.ILLEGAL_BLOCK
        return Check(line, name, event.id, False, fault, f"{name.title()}ers are declared.", ruling)

    def resolution(self, stretch: Stretch) -> Check:
        line, event, before, _ = stretch.opener
        assert isinstance(event, e.Resolve)
        if before.stack[-1:] != (event.id,) or event.id in stretch.last.after.stack:
            return Check(line, "outcome", event.id, None)
        outcome = self.play(before, resolving.resolve_top)
        if any(isinstance(each, e.Fizzle) for each in outcome.events):  # the other audit's to say
            return Check(line, "outcome", event.id, None)
        text = f"{title(before.objects[event.id])} resolves"
        return self.compare(stretch, outcome, ("object", event.id), Fault.WRONG_RESULT, text)

    def combat_damage(self, stretch: Stretch) -> Check:
        dealt = [each.event for each in stretch.shown if isinstance(each.event, e.DealDamage)]
        outcome = self.play(stretch.opener.after, combat.deal_damage, lambda d: _division(d, dealt))
        expected = {each.source for each in outcome.events if isinstance(each, e.DealDamage)}
        apart = self.damage_shown and {each.source for each in dealt} <= expected
        # A recorder may put both steps under one line.
        if not apart and any(step.code is Reason.TWO_DAMAGE_STEPS for step in outcome.steps):
            return Check(stretch.opener.line, "outcome", None, None)
        text = "Combat damage is dealt"
        return self.compare(stretch, outcome, e.COMBAT_DAMAGE[:2], Fault.WRONG_DAMAGE, text)

    def compare(
        self, stretch: Stretch, outcome: Outcome, cause: tuple[str, str], fault: Fault, text: str
    ) -> Check:
        """A result is right if the whole stretch shows it so, or the lines of that cause do."""
        line, before = stretch.opener.line, stretch.opener.before
        subject = cause[1] if cause[0] == "object" else None
        steps = outcome.steps
        if isinstance(outcome.stop, Forbidden):
            ruling = Ruling(Verdict.ILLEGAL, (Step(outcome.stop.rule, False, outcome.stop.text),))
            return Check(line, "outcome", subject, False, fault, f"{text}.", ruling)
        if outcome.stop:
            return Check(line, "outcome", subject, None)
        events = [each.event for each in stretch.shown]
        own = (each for each in events if each.cause and each.cause[:2] == cause)
        caused = self.results(own, before)
        shown = self.results((x for x in events if not x.cause or x.cause.kind != "cost"), before)
        expected = self.results(outcome.events, before)
        wrong = [
            f"{what} {_name(whom, before)}: {shown[what, whom]}, not {expected[what, whom]}"
            for what, whom in {**expected, **caused}
            if expected[what, whom] not in (shown[what, whom], caused[what, whom])
        ]
        if not wrong:
            return Check(line, "outcome", subject, True)
        text = f"{text}, and the record has {listed(wrong[:3])}."
        return Check(line, "outcome", subject, False, fault, text, _played(steps))

    def results(self, events: Iterable[e.Event], before: Position) -> Counter[Result]:
        found: Counter[Result] = Counter()
        for event in events:
            match event:
                case e.ChangeLife(player, by):
                    found["change of life for", player] += by
                case e.DealDamage(_, to, amount) if self.damage_shown:
                    found["damage to", to] += amount
                case e.ChangeCounters(on, kind, by) if kind in ("+1/+1", "-1/-1"):
                    found[f"change of {kind} counters on", on] += by
                case e.Create(kind=Kind.TOKEN, owner=owner):
                    found["tokens for", owner] += 1
                case e.ChangeZone(id_, to) if obj := before.objects.get(id_):
                    if obj.zone is Zone.BATTLEFIELD and to is not Zone.BATTLEFIELD:
                        found[f"moves to {to.value} by", id_] += 1
        return found

    def triggers(self, stretch: Stretch) -> Check:
        line, _, _, end = stretch.last
        ruling = ask(self.game(end), {"ask": "triggers"})
        if not isinstance(ruling, Triggered) or ruling.verdict is not Verdict.TRIGGERED:
            return Check(line, "triggers", None, ruling.verdict is Verdict.NO_TRIGGER or None)
        # One that is put on the stack late, or whose effect alone is shown, wasn't missed.
        since = stretch.opener.line
        waiting = [x.source for x in ruling.triggers if stretch.active.get(x.source, 0) < since]
        outcome = self.play(end, triggers.put_on_stack, _any_order)
        made = {x.id: x.source for x in outcome.events if isinstance(x, e.CreateAbility)}
        aimless = {made.get(x.id) for x in outcome.events if isinstance(x, e.Cease)}  # CR 603.3d
        missed = [each for each in dict.fromkeys(waiting) if each not in aimless]
        if not missed or not isinstance(outcome.stop, Decision | None):
            return Check(line, "triggers", None, None)
        text = f"No ability of {listed(_name(each, end) for each in missed)} goes on the stack."
        ruling = Ruling(ruling.verdict, ruling.steps)
        return Check(line, "triggers", missed[0], False, Fault.MISSED_TRIGGER, text, ruling)

    def state_based_actions(self, stretch: Stretch) -> Check:
        line, _, _, end = stretch.last
        outcome = self.play(end, state_based.check)
        # Recorders don't all show a token ceasing to exist, or Equipment coming off.
        due = [
            each.player if isinstance(each, e.Lose) else each.id
            for each in outcome.events
            if isinstance(each, e.Lose | e.ChangeZone)
        ]
        steps = outcome.steps
        if isinstance(stop := outcome.stop, Decision) and stop.rule is Reason.LEGEND_RULE:
            due, steps = list(map(str, stop.options)), (Step(stop.rule, None, stop.text),)
        elif stop:
            return Check(line, "outcome", None, None)
        refs = {end.objects[each].ref if each in end.objects else each for each in due}
        if refs <= self.reported:
            return Check(line, "outcome", None, None if due else True)
        self.reported |= refs
        text = f"The game goes on with {listed(_name(each, end) for each in due)} still in it."
        return Check(line, "outcome", due[0], False, Fault.MISSED_ACTION, text, _played(steps))


def _played(steps: Sequence[Step]) -> Ruling:
    return Ruling(Verdict.PLAYED, tuple(step._replace(exception=True) for step in steps))


def _name(id_: str, position: Position) -> str:
    return title(position.objects[id_]) if id_ in position.objects else id_


def _any_order(decision: Decision) -> Answer | None:
    return tuple(map(str, decision.options)) if decision.kind is Asking.ORDER else None


def _division(decision: Decision, dealt: Sequence[e.DealDamage]) -> Answer | None:
    """That of the one source whose damage, as shown, fits the decision."""
    shares: dict[str, dict[str, int]] = {}
    for each in dealt if decision.kind is Asking.DIVIDE else ():
        shares.setdefault(each.source, {})[each.to] = each.amount
    fitting = [
        each
        for each in shares.values()
        if sum(each.values()) == decision.most and each.keys() <= set(decision.options)
    ]
    return fitting[0] if len(fitting) == 1 else None
