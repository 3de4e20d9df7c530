"""Assigning combat damage (CR 510.1, 702.19). Blockers have no order."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rules.abilities.game_rules import AssignDamage
from rules.abilities.terms import Unread
from rules.play.outcome import forbidden, unplayed
from rules.play.playing import Play
from rules.reasons import Reason
from rules.ruling import Fact
from rules.state import matching, wording
from rules.state.combat import fighting
from rules.state.entity import Entity
from rules.state.values import Span, Value
from rules.text import signals
from rules.truth import any_of, both


class Share(NamedTuple):
    source: Entity
    to: Entity
    amount: int


def assign(play: Play, dealers: Sequence[Entity], fighters: Sequence[Entity]) -> list[Share]:
    """The attackers' damage, and then the blockers'. `fighters` are all that are in combat."""
    for each in play.game.in_force if dealers else ():
        if isinstance(each.rule, Unread) and signals.may_assign_damage(each.rule.words):
            play.sure(each.scope.unread(each.rule.words))
    assigning = _Assigning(play, dealers, fighters)
    for it in dealers:
        if it.obj.attacking:
            assigning.attacker(it)
    assigning.check_trample()
    for it in dealers:
        if not it.obj.attacking:
            assigning.blocker(it)
    return assigning.shares


class _Assigning:
    def __init__(self, play: Play, dealers: Sequence[Entity], fighters: Sequence[Entity]) -> None:
        self.play, self.fighters = play, fighters
        self.waiting = list(dealers)
        self.shares: list[Share] = []
        self.trampled: list[tuple[Entity, Entity]] = []  # and whom each has assigned excess to

    def name(self, it: Entity) -> str:
        return wording.name(it, self.play.game)

    def _number(self, value: Value | None) -> int:
        if isinstance(value, Span):
            raise unplayed(value.doubt.text)
        return value or 0

    def _told(self, it: Entity, what: Callable[[AssignDamage], bool]) -> bool:
        """Whether an effect of that kind covers it."""
        return self.play.sure(
            any_of(
                both(each.certain, matching.fits(rule.who, it, each.scope))
                for each in self.play.game.in_force
                if isinstance(rule := each.rule, AssignDamage) and what(rule)
            )
        )

    def _amount(self, it: Entity) -> int:
        if self._told(it, lambda rule: rule.none):
            return 0
        by_toughness = self._told(it, lambda rule: rule.by_toughness)
        return max(self._number(it.toughness if by_toughness else it.power), 0)

    def _begin(self, it: Entity) -> int:
        """CR 510.1a."""
        self.waiting.remove(it)
        amount, name = self._amount(it), self.name(it)
        if not amount:
            self.play.say(Reason.ASSIGNS_POWER, f"{name} has no combat damage to assign.", it.id)
        elif amount != it.power:
            text = f"An effect has {name} assign damage equal to its toughness, {amount}."
            self.play.say(Reason.ASSIGNS_POWER, text, it.id, deciding=True)
        if amount and it.obj.tapped and it.obj.blocking:
            text = f"{name} is tapped, which doesn't stop a blocker from dealing damage."
            self.play.say(Reason.TAPPED_IN_COMBAT, text, it.id, deciding=True)
        return amount

    def _blockers(self, it: Entity) -> list[Entity]:
        return [each for each in self.fighters if it.ref in each.obj.blocking]

    def attacker(self, it: Entity) -> None:
        play, name = self.play, self.name(it)
        if not (amount := self._begin(it)):
            return
        blockers, attacked = self._blockers(it), fighting.attacked_by(it, play.game)
        if attacked and not play.sure(fighting.can_be_attacked(attacked)):
            attacked = None
        if not it.obj.blocked or (attacked and self._ignores_blockers(it)):
            if attacked:
                self._give(it, [(attacked, amount)], Reason.UNBLOCKED)
            else:
                text = f"What {name} was attacking has left combat, so it assigns no damage."
                play.say(Reason.UNBLOCKED, text, it.id, deciding=True)
        elif attacked and play.sure(it.has_keyword("trample")):
            self._trample(it, amount, blockers, attacked)
        elif blockers:
            self._divide(it, amount, blockers, Reason.BLOCKED)
        else:
            text = f"{name} is still blocked, with no blocker left, so it assigns no damage."
            play.say(Reason.BLOCKED, text, it.id, it.obj.attacking or it.id, deciding=True)

    def _ignores_blockers(self, it: Entity) -> bool:
        text = f"Does {self.name(it)} assign its damage as though it weren't blocked?"
        may = self._told(it, lambda rule: rule.as_though_unblocked)
        return may and self.play.ask.whether(_controller(it), text, Reason.AS_THOUGH)

    def blocker(self, it: Entity) -> None:
        if not (amount := self._begin(it)):
            return
        blocked = [each for each in self.fighters if each.ref in it.obj.blocking]
        if attackers := [each for each in blocked if each.obj.attacking]:
            self._divide(it, amount, attackers, Reason.BLOCKER_ASSIGNS)
        else:
            text = f"What {self.name(it)} blocked has left combat, so it assigns no damage."
            self.play.say(Reason.BLOCKER_ASSIGNS, text, it.id, deciding=True)

    def _divide(self, it: Entity, amount: int, among: Sequence[Entity], reason: Reason) -> None:
        play, player = self.play, _controller(it)
        for each in among if len(among) > 1 else ():
            if each in self.fighters and play.sure(each.has_keyword("banding")):
                player = _controller(each)
                text = f"{self.name(each)} has banding, so {player} divides that damage."
                play.say(Reason.BANDING, text, each.id, it.id, deciding=True)
                break
        names = wording.listed(map(self.name, among))
        text = f"How does {player} divide {self.name(it)}'s {amount} combat damage among {names}?"
        shares = play.ask.divide(player, text, reason, [each.id for each in among], amount)
        self._give(it, [(each, shares[each.id]) for each in among], reason)

    def _give(self, it: Entity, shares: Iterable[tuple[Entity, int]], reason: Reason) -> None:
        given = [Share(it, to, amount) for to, amount in shares if amount]
        self.shares += given
        parts = wording.listed(f"{each.amount} to {self.name(each.to)}" for each in given)
        ids = (each.to.id for each in given)
        how = " has trample and no blocker left, and" * (reason is Reason.TRAMPLE_UNOPPOSED)
        text = f"{self.name(it)}{how} assigns its combat damage: {parts}."
        self.play.say(reason, text, it.id, *ids, deciding=bool(how))

    # Trample.

    def _lethal(self, blocker: Entity, shares: Iterable[Share]) -> int:
        """CR 702.19b, 702.2c: how much more it must be assigned, after these."""
        own = [each for each in shares if each.to is blocker]
        if any(self.play.sure(each.source.has_keyword("deathtouch")) for each in own):
            return 0
        taken = blocker.obj.damage + sum(each.amount for each in own)
        return max(self._number(blocker.toughness) - taken, 0)

    def _trample(self, it: Entity, amount: int, blockers: list[Entity], attacked: Entity) -> None:
        play, name = self.play, self.name(it)
        if not blockers:
            self._give(it, [(attacked, amount)], Reason.TRAMPLE_UNOPPOSED)
            return
        # At best, every other attacker that they block gives them all that it has.
        helpers = [
            Share(other, each, most)
            for each in blockers
            for other in self.waiting
            if other.ref in each.obj.blocking and (most := self._amount(other))
        ]
        needs = [self._lethal(each, (*self.shares, *helpers)) for each in blockers]
        if play.sure(it.has_keyword("deathtouch")) and max(needs) > 1:
            needs = [min(each, 1) for each in needs]
            text = f"{name} has deathtouch, so 1 damage from it counts as lethal."
            play.say(Reason.DEATHTOUCH_IS_LETHAL, text, it.id, deciding=True)
        if not helpers:
            told = (
                f"{n} to {self.name(each)}{f' (which has {marked} marked)' if marked else ''}"
                for each, n in zip(blockers, needs, strict=True)
                for marked in (each.obj.damage,)
            )
            text = (
                f"{name} has trample. Before it assigns any damage to {self.name(attacked)}, it"
                f" must assign lethal damage: {wording.listed(told)}."
            )
            play.say(Reason.TRAMPLE, text, it.id, *(each.id for each in blockers), deciding=True)
            lethal = zip(blockers, needs, strict=True)
            self._note_the_most(it, amount - sum(needs), lethal, attacked)
        forced = len(blockers) == 1 and amount <= needs[0]
        self._divide(it, amount, blockers if forced else [*blockers, attacked], Reason.TRAMPLE)
        if self.shares[-1].to is attacked:
            self.trampled.append((it, attacked))
            if not helpers:
                self.check_trample()

    def _note_the_most(
        self, it: Entity, excess: int, lethal: Iterable[tuple[Entity, int]], attacked: Entity
    ) -> None:
        """The first time that it assigns damage."""
        facts: dict[str, Fact] = {f"excess {it.id}": max(excess, 0)}
        if excess >= 0:
            shares = sorted((to.id, n) for to, n in (*lethal, (attacked, excess)) if n)
            facts[f"trampling {it.id}"] = tuple(f"{to}: {n}" for to, n in shares)
        self.play.facts = facts | dict(self.play.facts)

    def check_trample(self) -> None:
        """CR 510.1e: it is the attackers' assignment as a whole that has to be legal."""
        unsettled = {each.ref for each in self.waiting}
        for it, attacked in self.trampled:
            for each in self._blockers(it):
                short = unsettled.isdisjoint(each.obj.blocking) and self._lethal(each, self.shares)
                if short:
                    text = (
                        f"{self.name(it)} can't assign damage to {self.name(attacked)}:"
                        f" {self.name(each)} hasn't been assigned lethal damage."
                    )
                    raise forbidden(Reason.TRAMPLE, text)


def _controller(it: Entity) -> str:
    if it.controller is None:
        raise unplayed(f"The record doesn't show who controls {it.label}.")
    return it.controller
