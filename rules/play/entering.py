"""An object on its way onto the battlefield, while effects change how it enters (CR 614.12)."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property

from msgspec.structs import replace as altered

from rules.abilities.actions import Action
from rules.abilities.events import Chapter, Does, Moves
from rules.abilities.game_rules import Cant, Enters, Replace
from rules.abilities.instructions import Arrival, PutCounters
from rules.abilities.terms import Aspect, Referent, Unread, conjuncts
from rules.cards import FACE_SEPARATOR
from rules.game import events as e
from rules.game.position import Choice, Kind, Zone
from rules.play import applicable
from rules.play.applicable import Watcher
from rules.play.outcome import not_yet
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.play.zones import is_permanent
from rules.reasons import Reason
from rules.ruling import fold
from rules.state import attaching, matching, rule_effects, timing, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.rule_effects import InForce
from rules.state.scope import Scope

_TURNS_OVER = ("transform", "modal_dfc")


def chapters(it: Entity) -> list[int]:
    kinds = (kind for each in it.stackables() if each.trigger for kind in each.trigger.events)
    return [kind.number for kind in kinds if isinstance(kind, Chapter)]


def begin(play: Play, proposal: Proposal) -> Entering | None:
    """None if it stays where it is (CR 111.8, 400.4a, 712.14a)."""
    it = proposal.it
    obj, face = it.obj, it.obj.face if it.obj.zone is Zone.STACK else None
    card = play.cards.get(obj.name) if obj.name else None
    able = obj.kind is not Kind.TOKEN and is_permanent(play, it)
    if proposal.arrival.transformed:
        face = (obj.name or "").partition(FACE_SEPARATOR)[2]
        able = obj.kind is Kind.CARD and card is not None and card.layout in _TURNS_OVER
    if not able:
        play.say(Reason.IMPOSSIBLE, f"{it.label} can't enter the battlefield.", it.id)
        return None
    return Entering(play, proposal, it.id, e.Entry(face))


def sample(play: Play, proposal: Proposal, watchers: list[Watcher]) -> Entity | None:
    """One of the tokens as it would be, if some effect may care."""
    kinds = (getattr(each.effect.rule, "event", None) for each in watchers)
    if not any(isinstance(kind, Does) and kind.action is Action.CREATE for kind in kinds):
        return None
    assert proposal.token
    token = altered(proposal.token, id="#0", owner=proposal.doer.id, cause=proposal.cause)
    return play.supposing(token).game.entities[token.id]


class Entering:
    def __init__(
        self,
        play: Play,
        proposal: Proposal,
        id_: str,
        entry: e.Entry,
        token: e.Create | None = None,
    ) -> None:
        self.play, self.proposal, self.id, self.entry, self.token = (
            play,
            proposal,
            id_,
            entry,
            token,
        )
        self.controller = proposal.who.id if proposal.who else proposal.it.controller
        self.host = proposal.host
        self.copied: list[e.BecomeCopy] = []
        self.wanted: dict[str, int] = {}  # the counters that it would enter with
        self.got: list[Proposal] = []  # and those that it does
        self.with_it: list[e.Event] = []
        if proposal.scope:
            self.arrive(proposal.arrival.but(controller=None, transformed=False), proposal.scope)

    @classmethod
    def of_token(cls, play: Play, proposal: Proposal, token: e.Create) -> Entering:
        return cls(play, proposal._replace(to=Zone.BATTLEFIELD), token.id, token.entry, token)

    def for_token(self, token: e.Create) -> Entering:
        """Another that enters in just the same way."""
        other = copy(self)
        other.id, other.token = token.id, token
        return other

    # What it would be.

    @cached_property
    def supposed(self) -> Game:
        return self.play.supposing(*self._arrival()).game

    @property
    def permanent(self) -> Entity:
        return self.supposed.entities[self.id]

    @property
    def label(self) -> str:
        return (self.proposal.what or self.permanent).label

    def look_again(self) -> None:
        vars(self).pop("supposed", None)

    def watchers(self, others: list[Watcher]) -> list[Watcher]:
        """Its own abilities count only if they affect nothing but itself. They don't see it on
        the battlefield yet, and X is 0 unless it was chosen for the spell (CR 107.3m)."""
        self.play.sure(True if (doubt := self.supposed.overall_doubt) is None else doubt)
        it, was = self.permanent, self.proposal.what
        spell = was is not None and was.place is Zone.STACK and "{X}" in was.base.mana_cost
        choices = it.obj.choices if spell else (Choice("x", 0), *it.obj.choices)
        own = (
            each._replace(scope=replace(each.scope, game=self.play.game, choices=choices))
            for each in rule_effects.statics(it, self.supposed)
            if _is_only_about_itself(each)
        )
        elsewhere = (
            each for each in others if each.effect.began or each.effect.scope.source.id != it.id
        )
        return [*applicable.watchers(own), *elsewhere]

    # What changes that.

    def arrive(
        self, arrival: Arrival, scope: Scope, meant: dict[object, object] | None = None
    ) -> None:
        now = self.play.following(scope, self.proposal.cause, meant)
        if arrival.face_down or arrival.transformed:
            raise not_yet(f"the way in which {self.label} enters")
        for put in arrival.counters:
            kind = self.kind_of(put)
            self.wanted[kind] = self.wanted.get(kind, 0) + now.number(put.amount)
        if arrival.controller:
            self.controller = next(
                (it.id for it in now.players(arrival.controller)), self.controller
            )
            self.look_again()
        if arrival.attached_to and not self.host:
            self.host = next(iter(now.present(arrival.attached_to)), None)
        defender = self._defender() if arrival.attacking else self.entry.attacking
        self.entry = self.entry._replace(
            tapped=self.entry.tapped or arrival.tapped, attacking=defender
        )

    def kind_of(self, put: PutCounters) -> str:
        if not put.kinds or not self.controller:
            raise not_yet(f"the counters that {self.label} enters with")
        text = f"Which kind of counter does {self.controller} choose?"
        return self.play.ask.word(self.controller, text, Reason.AS_IT_ENTERS, put.kinds)

    def _defender(self) -> str | None:
        """CR 506.3b, 508.4."""
        game, you = self.play.game, self.controller
        fighting = game.position.step in timing.COMBAT
        if not you or not fighting or game.position.turn.player != you:
            return None
        ids = [
            it.id
            for it in game.present
            if it.controller != you
            and (it.is_player or (it.place is Zone.BATTLEFIELD and "planeswalker" in it.traits))
        ]
        text = f"Whom or what is {self.label} attacking?"
        return self.play.ask.pick(you, text, Reason.ENTERS_ATTACKING, ids)[0]

    def finds_a_host(self) -> bool:
        """Whether it can enter, which an Aura can't with nothing to enchant (CR 303.4f-i)."""
        play, proposal, it = self.play, self.proposal, self.permanent
        if proposal.action is Action.RESOLVE and not self.copied:  # CR 608.3c
            return True
        aura = play.sure(it.has("Aura", Aspect.SUBTYPE))
        if aura and self.controller and not (proposal.arrival.attached_to or self.host):
            ids = [each.id for each in play.game.present if self._may_enchant(each)]
            text = f"What does {self.controller} have {it.label} enchant?"
            chosen = play.ask.pick(self.controller, text, Reason.AURA_ENTERS, ids)
            self.host = play.game.entities[chosen[0]] if chosen else None
        elif self.host and not self._fits(self.host):
            self.host = None  # CR 301.5e
        if aura and not self.host:
            text = f"{it.label} has nothing that it could enchant, so it doesn't enter."
            play.say(Reason.AURA_KEPT_OUT, text, it.id, deciding=True)
        return not aura or self.host is not None

    def _may_enchant(self, host: Entity) -> bool:
        scope = Scope.of(self.permanent, self.play.game)
        qualities = (each.quality for each, _ in self.permanent.keywords("enchant") if each.quality)
        possible = all(matching.fits(each, host, scope) is not False for each in qualities)
        return possible and host.id != self.id and self._fits(host)

    def _fits(self, host: Entity) -> bool:
        there = self.play.supposing(*self._arrival(), e.Attach(self.id, host.id)).game
        tests = attaching.tests(there.entities[self.id], there)
        return self.play.sure(fold(each for each in tests if each.code is not Reason.OLDER_ROLE))

    def counters_proposed(self) -> Iterator[Proposal]:
        """CR 122.6a."""
        it, player = self.permanent, self.play.game.entities.get(self.controller or "")
        wanted = dict(self.wanted)
        for kind, count, reason in self._intrinsic():
            text = f"{it.label} enters with {wording.counted(count, f'{kind} counter')}."
            self.play.say(reason, text, it.id)
            wanted[kind] = wanted.get(kind, 0) + count
        for kind, count in wanted.items():
            if count:
                cause = e.Cause("object", it.id)
                yield Proposal(Action.PUT_COUNTERS, it, player, cause, count, counter=kind)

    def _intrinsic(self) -> Iterator[tuple[str, int, Reason]]:
        play, it = self.play, self.permanent
        if not it.traits & {"planeswalker", "battle", "Saga"} or play.sure(it.lost_all):
            return
        card = play.cards.get(it.obj.name) if it.obj.name else None
        face = card.face(it.obj.face) if card else None
        printed = face.loyalty if face else None
        if "Saga" in it.traits:
            count = 1
            if self.controller and play.sure(it.has_keyword("read ahead")):  # CR 714.3b
                text, last = (
                    f"At which chapter does {it.label} begin?",
                    max(chapters(it), default=1),
                )
                count = play.ask.number(self.controller, text, Reason.AS_IT_ENTERS, 1, last)
            yield "lore", count, Reason.FIRST_LORE
        elif printed and printed.isdecimal():
            battle = "battle" in it.traits
            kind = "defense" if battle else "loyalty"
            yield kind, int(printed), Reason.STARTING_DEFENSE if battle else Reason.STARTING_LOYALTY
        elif printed == "X" and (chosen := it.obj.chosen("x")) and isinstance(chosen[-1], int):
            yield "loyalty", chosen[-1], Reason.STARTING_LOYALTY
        elif not play.by_hand:
            raise not_yet(f"the loyalty that {it.label} enters with")

    def follow_day_and_night(self) -> None:
        """CR 702.145b, d."""
        it, now = self.permanent, self.play.position.day_night
        if any(it.keywords("daybound")) and now is None:
            self.with_it.append(e.BecomeDayOrNight("day", cause=e.Cause("rule", "day-night")))
        elif any(it.keywords("daybound")) and now == "night" and not it.obj.copying:
            back = (it.obj.name or "").partition(FACE_SEPARATOR)[2]
            self.entry = self.entry._replace(face=back or None)
            self.look_again()

    # What happens.

    def tell(self) -> None:
        """With why an ability of its own did nothing, where that may be a surprise."""
        play, it, was = self.play, self.permanent, self.proposal.what
        printed = rule_effects.statics(Entity(it.obj, it.base, it.place), self.supposed)
        kept = [each.rule for each in rule_effects.statics(it, self.supposed)]
        for rule, scope, *_ in printed:
            if isinstance(rule, Enters) and rule not in kept:
                text = f"On the battlefield {it.label} won't have its ability about entering."
            elif isinstance(rule, Enters) and rule.what is not Referent.SELF:
                text = f"{it.label}'s ability about what enters doesn't work until it has entered."
            else:
                continue
            if matching.fits(rule.what, it, scope) is True:
                play.say(Reason.AS_IT_WOULD_BE, text, it.id, deciding=True)
        if was or self.got or self.entry.tapped or self.host:
            play.say(self._reason(), f"{self.label} enters the battlefield{self._how()}.", it.id)

    def _reason(self) -> Reason:
        resolves = self.proposal.action is Action.RESOLVE
        return Reason.PERMANENT_RESOLVES if resolves else Reason.PUT_ONTO_BATTLEFIELD

    def _how(self) -> str:
        counters = [wording.counted(each.amount, f"{each.counter} counter") for each in self.got]
        was = self.proposal.what
        ways = (
            was and self.controller != was.controller and f" under {self.controller}'s control",
            self.entry.tapped and " tapped",
            self.host and f" attached to {self.host.label}",
            counters and f" with {wording.listed(counters)}",
        )
        return "".join(each for each in ways if isinstance(each, str))

    def _arrival(self) -> Iterator[e.Event]:
        cause, controller = self.proposal.cause, self.controller
        handed = e.GainControl(self.id, controller or "", cause=cause)
        if self.token:
            yield altered(self.token, entry=self.entry)
            yield from [handed] * (controller != self.token.owner)
        else:
            yield from [handed] * (controller not in (None, self.proposal.it.obj.controller))
            if self.proposal.action is Action.PLAY:
                yield e.PlayLand(self.id, self.entry)
            else:
                yield e.ChangeZone(self.id, Zone.BATTLEFIELD, entry=self.entry, cause=cause)
        yield from (altered(each, id=self.id) for each in self.copied)

    def events(self) -> Iterator[e.Event]:
        yield from self._arrival()
        if self.host:
            yield e.Attach(self.id, self.host.id, cause=self.proposal.cause)
        for put in self.got:
            cause = put.cause._replace(value=self.id)
            yield e.ChangeCounters(self.id, put.counter or "", put.amount, cause=cause)
        yield from self.with_it


def _is_only_about_itself(effect: InForce) -> bool:
    match effect.rule:
        case (
            Enters(what)
            | Replace(Moves(what) | Does(what=what))
            | Cant(Moves(what) | Does(what=what))
        ):
            return what is not None and Referent.SELF in conjuncts(what)
    return isinstance(effect.rule, Unread)
