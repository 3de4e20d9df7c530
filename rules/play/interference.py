"""The one door for events: "can't", then replacement and prevention effects (CR 614-616)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rules.abilities.actions import Action, TurnStep
from rules.abilities.game_rules import Cant, CantPrevent, Prevent, Replace
from rules.abilities.instructions import Do, Steps
from rules.game import events as e
from rules.game.position import Zone
from rules.play import (
    applicable,
    as_it_enters,
    damage,
    entering,
    performing,
    replacing,
    shields,
    telling,
    zones,
)
from rules.play.applicable import Key, Modifier, Watcher
from rules.play.entering import Entering
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.precedence import Precedence
from rules.play.proposals import Proposal
from rules.play.replacing import Rewrite
from rules.reasons import Reason
from rules.state.entity import Entity
from rules.state.occurrences import Occurrence

_DEEPEST = 12  # effects that set one another off
_NONE = frozenset[Key]()


def happen(
    play: Play, proposals: Iterable[Proposal], also: Iterable[tuple[str, e.Event]] = ()
) -> list[Proposal]:
    """They happen at once. Gives those that did, as modified. `also`: events that nothing can
    replace, each with its object. One that leaves is last known without them (CR 704.8)."""
    proposed = [_credited(play, each) for each in proposals if _is_an_event(play, each)]
    event = _Event(play, proposed)
    final = event.settled(proposed)
    results = event.settled(damage.results(play, final, event.watchers))
    gone = {each.what.id for each in final if each.what and each.to}
    performed = chain.from_iterable(map(event.performed, (*final, *results)))
    play.happen(chain(event.events, performed, (each for id_, each in also if id_ not in gone)))
    event.finish()
    return final


def how_many(play: Play, action: Action, player: Entity, count: int, cause: e.Cause) -> int:
    """How many cards the player draws or mills, when told to take `count` (CR 121.2a)."""
    event = _Event(play, (), whole=True)
    final = event.settled([Proposal(action, None, player, cause, count)] if count else [])
    event.finish()
    return sum(each.amount for each in final)


def skips(play: Play, step: TurnStep, player: Entity) -> bool:
    """Whether the step or phase that would begin is skipped (CR 614.10)."""
    event, beginning = _Event(play, ()), Occurrence(who=player, steps=(step,))
    applicable.check_unread(play, event.watchers, beginning)
    found = list(applicable.modifiers(play, event.watchers, beginning, of_effect=False))
    if not found:
        return False
    text = f"Which effect does {player.id} apply to the {step.value}?"
    modifier = event.precedence.chosen(player.id, text, found, [each.rule for each in found])
    if not isinstance(modifier.rule, Replace) or modifier.rule.steps:
        raise not_yet("doing something in place of a step")
    text = f"{player.id} skips their {step.value}, because of {modifier.name}."
    play.say(Reason.SKIPPED, text, player.id, modifier.source.id, deciding=True)
    if modifier.rule.once and modifier.maker:
        play.happen([e.UseUp(modifier.maker, player.id, 1)])
    return True


def _credited(play: Play, proposal: Proposal) -> Proposal:
    """When a player "gets" counters, the effect's controller is the one who puts them."""
    if proposal.action is not Action.PUT_COUNTERS or proposal.who is not proposal.what:
        return proposal
    giver = (
        play.game.entities.get(proposal.cause.value) if proposal.cause.kind == "object" else None
    )
    player = play.game.entities.get(giver.controller or "") if giver else None
    return proposal._replace(who=player or proposal.who)


def _is_an_event(play: Play, proposal: Proposal) -> bool:
    """CR 119.10, 120.1a, 120.8, 701.26."""
    action = proposal.action
    if action is Action.TAP or action is Action.UNTAP:
        return proposal.it.obj.tapped != (action is Action.TAP)
    if action is Action.DEAL_DAMAGE:
        return proposal.amount > 0 and damage.can_be_dealt(play, proposal.it)
    return proposal.amount > 0 or action is Action.PAY_LIFE


class _Sequel(NamedTuple):
    """What an effect does besides changing the event."""

    modifier: Modifier
    steps: Steps
    named: dict[object, Entity]
    amount: int
    applied: frozenset[Key]


class _Event:
    """Things that would happen at once, while effects are applied to them."""

    def __init__(self, play: Play, proposed: Sequence[Proposal], whole: bool = False) -> None:
        self.play, self.whole = play, whole
        if not play.by_hand and (doubt := play.game.overall_doubt) is not None:
            play.sure(doubt)
        self.watchers = [] if play.by_hand else applicable.watchers(play.game.rule_effects)
        self.events: list[e.Event] = []
        self.sequels: dict[object, _Sequel] = {}
        self.arrivals: dict[int, list[e.Event]] = {}  # by the identity of each final proposal
        self.precedence = Precedence(play, proposed)

    def settled(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """CR 616.1: the active player's choices come first."""
        play, found = self.play, {}
        places = play.position.turn_order()

        def turn(index: int) -> int:
            return places.get(replacing.affected(play, proposals[index]), 0)

        for index in sorted(range(len(proposals)), key=turn):
            found[index] = self._settle(proposals[index], play.replaced)
        return [each for index in range(len(proposals)) for each in found[index]]

    def performed(self, proposal: Proposal) -> Iterable[e.Event]:
        return self.arrivals.get(id(proposal)) or performing.events(self.play, proposal)

    # Applying effects until none is left (CR 616.1f).

    def _settle(self, proposal: Proposal, applied: frozenset[Key]) -> list[Proposal]:
        play = self.play
        if proposal.to is Zone.BATTLEFIELD:
            arriving = entering.begin(play, proposal)
            return self._enter(arriving, applied) if arriving else []
        if not play.by_hand:
            token = entering.sample(play, proposal, self.watchers) if proposal.token else None
            it = applicable.occurrence(proposal, token)
            if not self.whole and not self._can_happen(proposal, it, self.watchers):
                return []
            if found := self._applicable(proposal, it, self.watchers, applied):
                return self._apply(proposal, found, applied)
        return self._create(proposal, applied) if proposal.token else [proposal]

    def _can_happen(self, proposal: Proposal, it: Occurrence, among: list[Watcher]) -> bool:
        """CR 614.17c: what can't happen can't be replaced either."""
        play, what = self.play, proposal.what
        destroyed = what if proposal.action is Action.DESTROY else None
        if destroyed and play.sure(destroyed.has_keyword("indestructible")):
            telling.say(play, Reason.INDESTRUCTIBLE, proposal, ", but it is indestructible")
            return False
        if effect := applicable.first(play, among, Cant, it):
            source = effect.scope.source
            then = f", but {source.label} says that it can't happen"
            telling.say(play, Reason.CANT, proposal, then, source.id)
            return False
        applicable.check_unread(play, among, it)
        return True

    def _applicable(
        self, proposal: Proposal, it: Occurrence, among: list[Watcher], applied: frozenset[Key]
    ) -> list[Modifier]:
        play, found = self.play, []
        fresh = (each for each in among if each.key not in applied)
        of_effect = proposal.cause.kind == "object"
        for each in applicable.modifiers(play, fresh, it, of_effect, self.whole):
            if each.key not in applied and not self._cant_regenerate(each, proposal, it):
                found.append(each)
        return found

    def _cant_regenerate(self, modifier: Modifier, proposal: Proposal, it: Occurrence) -> bool:
        """CR 701.19c."""
        match modifier.rule:
            case Replace(steps=(Do(Action.REGENERATE), *_)):
                regenerating = it._replace(actions=(Action.REGENERATE,), to=None)
                if effect := applicable.first(self.play, self.watchers, Cant, regenerating):
                    source = effect.scope.source
                    then = f", and {source.label} says that it can't be regenerated"
                    telling.say(self.play, Reason.CANT_REGENERATE, proposal, then, source.id)
                    return True
        return False

    def _apply(
        self, proposal: Proposal, found: list[Modifier], applied: frozenset[Key]
    ) -> list[Proposal]:
        play, player = self.play, replacing.affected(self.play, proposal)
        own = [each for each in found if self.precedence.is_self_replacement(each)]  # CR 616.1a
        found = own or found
        text = f"{telling.would(play, proposal)}. Which effect does {player} apply first?"
        results = [self.precedence.likeness(each, proposal) for each in found] if found[1:] else ()
        modifier = self.precedence.chosen(player, text, found, results)
        applied |= {modifier.key}
        rewrite = self._rewrite(modifier, proposal)
        if rewrite is None or rewrite == Rewrite((proposal,), amount=proposal.amount):
            return self._settle(proposal, applied)
        if rewrite.amount:
            telling.rewritten(play, modifier, proposal, rewrite, bool(own))
        self._note(modifier, proposal, rewrite, applied)
        by = (*proposal.cause.replacements, modifier.source.id)
        cause = proposal.cause._replace(replacements=tuple(dict.fromkeys(by)))
        modified = (each._replace(cause=cause) for each in rewrite.proposals)
        return [final for each in modified for final in self._settle(each, applied)]

    def _rewrite(self, modifier: Modifier, proposal: Proposal) -> Rewrite | None:
        play, you = self.play, modifier.scope.you
        if isinstance(modifier.rule, Prevent):
            it = applicable.occurrence(proposal)
            if effect := applicable.first(play, self.watchers, CantPrevent, it):
                source = effect.scope.source
                then = f". {source.label} says that it can't be prevented, even by {modifier.name}"
                telling.say(play, Reason.UNPREVENTABLE, proposal, then, source.id)
                return replacing.prevented(play, modifier, proposal, 0)
            return replacing.prevented(
                play, modifier, proposal, self.precedence.share(modifier, proposal, self.events)
            )
        text = f"{telling.would(play, proposal)}. Does {you} use {modifier.name} instead?"
        optional = replacing.is_optional(modifier)
        if you and optional and not play.ask.whether(you, text, Reason.REPLACED):
            return None
        most = self.precedence.share(modifier, proposal, self.events)
        return replacing.replaced(play, modifier, proposal, most) if most else None

    def _note(
        self, modifier: Modifier, was: Proposal, rewrite: Rewrite, applied: frozenset[Key]
    ) -> None:
        """Keep what the effect does besides modifying the event."""
        self.events += rewrite.events
        if modifier.maker and shields.runs_out(modifier.rule):
            used = rewrite.amount if modifier.left is not None else min(rewrite.amount, 1)
            self.events.append(e.UseUp(modifier.maker, (was.what or was.doer).id, used))
        if not rewrite.steps:
            return
        named = replacing.pronouns(self.play, modifier, was)
        # Damage from several sources at once is one event, to which it applies once.
        key: object = (modifier.key, *(it.id for it in named.values()))
        key = key if was.action is Action.DEAL_DAMAGE else len(self.sequels)
        amount = rewrite.amount + (self.sequels[key].amount if key in self.sequels else 0)
        kept = applied if isinstance(modifier.rule, Replace) else _NONE  # CR 614.5, 615.5
        self.sequels[key] = _Sequel(modifier, rewrite.steps, named, amount, kept)

    def finish(self) -> None:
        play, outer = self.play, self.play.replaced
        for modifier, steps, named, amount, applied in self.sequels.values():
            if play.nesting >= _DEEPEST:
                raise unplayed("Effects replace one another too often for the engine to follow.")
            now = {term: play.game.entities.get(it.id, it) for term, it in named.items()}
            meant = replacing.meanings(now, steps, amount)
            play.replaced, play.nesting = applied, play.nesting + 1
            play.follow(steps, modifier.scope, e.Cause("object", modifier.source.id), meant)
            play.replaced, play.nesting = outer, play.nesting - 1

    # Entering the battlefield (CR 614.12).

    def _create(self, proposal: Proposal, applied: frozenset[Key]) -> list[Proposal]:
        play, events = self.play, list[e.Event]()
        plain: Entering | None = None  # the first, if those like it will go the same way
        for token in zones.tokens(play, proposal):
            if plain:
                events += plain.for_token(token).events()
                continue
            arriving, mark = (
                Entering.of_token(play, proposal, token),
                (play.ask.taken, play.position),
            )
            for each in self._enter(arriving, applied):
                if each.to is Zone.BATTLEFIELD:
                    events += self.arrivals.pop(id(each))
                    plain = arriving if mark == (play.ask.taken, play.position) else None
                else:
                    raise not_yet("a token that is made anywhere but on the battlefield")
        self.arrivals[id(proposal)] = events
        return [proposal] if events else []

    def _enter(self, arriving: Entering, applied: frozenset[Key]) -> list[Proposal]:
        play, proposal = self.play, arriving.proposal
        among: list[Watcher] = []
        arriving.follow_day_and_night()
        while not play.by_hand:
            among = arriving.watchers(self.watchers)
            it = applicable.occurrence(proposal, arriving.permanent)
            if not self._can_happen(proposal, it, among):
                return self._kept_out(proposal)
            found = as_it_enters.in_order(self._applicable(proposal, it, among, applied))
            if not found:
                break
            if as_it_enters.manner(found[0]) is None:
                old = proposal.what
                found = [
                    each._replace(scope=replace(each.scope, source=old))
                    if old and each.source.id == old.id
                    else each
                    for each in found
                ]
                if old is None:
                    raise not_yet("a token that is made anywhere but on the battlefield")
                return self._apply(proposal, found, applied)
            text = f"Which effect does {arriving.controller} apply first to {arriving.label}?"
            results = [as_it_enters.likeness(each) for each in found]
            modifier = self.precedence.chosen(arriving.controller, text, found, results)
            applied |= {modifier.key}
            as_it_enters.apply(arriving, modifier)
        if not arriving.finds_a_host():
            return self._kept_out(proposal)
        for put in arriving.counters_proposed():
            arriving.got += self._counters(put, among or self.watchers)
        arriving.tell()
        self.arrivals[id(proposal)] = list(arriving.events())
        return [proposal]

    def _kept_out(self, proposal: Proposal) -> list[Proposal]:
        """CR 608.3e."""
        if proposal.action is not Action.RESOLVE:
            return []
        return self._settle(proposal._replace(to=Zone.GRAVEYARD), self.play.replaced)

    def _counters(self, put: Proposal, among: list[Watcher]) -> list[Proposal]:
        """CR 122.6: they are put on it, so whatever changes that applies."""
        outer, self.watchers = self.watchers, among
        found = self._settle(put, _NONE)
        self.watchers = outer
        return found
