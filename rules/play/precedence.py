"""Which of several effects applies next, and which damage a shield stops (CR 615.7, 616.1)."""

from collections.abc import Iterable, Sequence

from rules.abilities.actions import Action
from rules.abilities.game_rules import Enters, Prevent, Replace
from rules.game import events as e
from rules.play import (
    applicable,
    replacing,
    shields,
)
from rules.play.applicable import Key, Modifier
from rules.play.outcome import forbidden, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.state import occurrences


class Precedence:
    """For the proposals of one event."""

    def __init__(self, play: Play, proposed: Sequence[Proposal]) -> None:
        self.play, self.proposed = play, proposed
        self.shares: dict[tuple[Key, str], dict[str, int]] = {}  # of each shield, by source

    def chosen(
        self, player: str | None, text: str, found: list[Modifier], results: Sequence[object]
    ) -> Modifier:
        """Nobody is asked to choose among effects that come to the same."""
        if all(each == results[0] for each in results):
            return found[0]
        sources = list(dict.fromkeys(each.source.id for each in found))
        if player is None:
            raise unplayed(f"The record doesn't show who chooses. {text}")
        (source,) = self.play.ask.pick(player, text, Reason.REPLACEMENT_ORDER, sources)
        modifier = next(each for each in found if each.source.id == source)
        if len(sources) > 1:
            text = (
                f"Several effects could apply. {player} chooses, and applies {modifier.name} first."
            )
            self.play.say(Reason.REPLACEMENT_ORDER, text, player, source, deciding=True)
        return modifier

    def is_self_replacement(self, modifier: Modifier) -> bool:
        """CR 614.15."""
        obj = self.play.position.objects.get(modifier.maker or "")
        return bool(obj and obj.resolving) and getattr(modifier.rule, "once", False)

    def likeness(self, modifier: Modifier, proposal: Proposal) -> object:
        """Equal for identical effects, and for those that just do the same to this event."""
        rule = modifier.rule
        rewrite = None
        if isinstance(rule, Prevent) and not rule.shield:
            rewrite = replacing.prevented(self.play, modifier, proposal, proposal.amount)
        elif isinstance(rule, Replace) and not shields.runs_out(rule):
            rewrite = replacing.replaced(self.play, modifier, proposal, proposal.amount)
        if rewrite and not rewrite.steps and not replacing.is_optional(modifier):
            return rewrite, isinstance(rule, Replace) and [
                getattr(s, "amount", 0) for s in rule.steps
            ]
        made = modifier.maker and modifier.left
        return rule, modifier.scope.you, modifier.source.label, made

    def share(self, modifier: Modifier, proposal: Proposal, so_far: Iterable[e.Event]) -> int:
        """CR 615.7: of damage from several sources, the player chooses which a shield stops."""
        if modifier.left is None:
            return proposal.amount
        to, source, rule = proposal.it.id, proposal.doer.id, modifier.rule
        assert not isinstance(rule, Enters)
        if (modifier.key, to) not in self.shares:
            hits = {
                each.doer.id: each.amount
                for each in self.proposed
                if each.what
                and each.what.id == to
                and each.action is Action.DEAL_DAMAGE
                and occurrences.matches(rule.event, applicable.occurrence(each), modifier.scope)
                is not False
            } | {source: proposal.amount}
            player = replacing.affected(self.play, proposal)
            shares = dict.fromkeys(hits, modifier.left)
            if player and len(hits) > 1 and sum(hits.values()) > modifier.left:
                text = f"Which damage does {player} have {modifier.name} stop?"
                reason = Reason.PREVENTION_SHIELD
                shares = self.play.ask.divide(player, text, reason, list(hits), modifier.left)
                if any(shares[each] > hits[each] for each in hits):
                    raise forbidden(reason, "A shield can't stop more than a source would deal.")
            self.shares[modifier.key, to] = shares
        used = sum(
            each.amount
            for each in so_far
            if isinstance(each, e.UseUp) and (each.maker, each.on) == (modifier.maker, to)
        )
        share = self.shares[modifier.key, to].get(source, modifier.left)
        return min(proposal.amount, share, modifier.left - used)
