"""State-based actions (CR 704), in the order of rule 704.5."""

from collections import defaultdict
from collections.abc import Iterator

from rules.abilities.actions import Action
from rules.abilities.events import Chapter
from rules.abilities.game_rules import CounterLimit, NoLegendRule
from rules.abilities.terms import Aspect, Unread
from rules.game import events as e
from rules.game import log
from rules.game.position import Kind, Position, Zone
from rules.play import damage, entering, interference, triggers
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.reasons import Reason
from rules.ruling import fold
from rules.state import attaching, matching, plans, relations, rule_effects, values, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.text import signals
from rules.truth import both

_LETHAL_POISON = 10
_PLUS, _MINUS = "+1/+1", "-1/-1"


def check(play: Play) -> bool:
    """One check, in which all that apply are performed at once (CR 704.3). Whether any was."""
    since = play.checked
    if since is None:
        since = log.unwatched(play.start)
        play.deathtouched |= frozenset(damage.recorded_deathtouch(play, since))
        play.happen(damage.unmarked(play))
    elif since == play.position.time:
        return False
    found, happened = _Check(play), len(play.batches)
    found.look(since)
    play.checked, play.deathtouched = play.position.time, frozenset()
    if found.proposals or found.events:
        interference.happen(play, found.proposals.values(), also=found.events)
    if len(play.batches) > happened:
        return True
    if not play.steps or play.steps[-1].code is not Reason.CHECKED:
        play.say(Reason.CHECKED, "State-based actions are checked, and there is nothing to do.")
    return False


def ceasing(position: Position) -> Iterator[e.Cease]:
    """CR 704.5d, e."""
    for obj in position.in_order():
        home = Zone.BATTLEFIELD if obj.kind is Kind.TOKEN else Zone.STACK
        if obj.kind in (Kind.TOKEN, Kind.COPY) and obj.zone not in (home, None):
            yield e.Cease(obj.id, cause=e.STATE_BASED)


def doomed(game: Game) -> list[Entity]:
    """The permanents that the next check would take off the battlefield."""
    play = Play.of(game)
    after = play.run(check).position
    permanents = (it for it in game.present if it.place is Zone.BATTLEFIELD)
    return [it for it in permanents if not after.find(it.ref)]


class _Check:
    def __init__(self, play: Play) -> None:
        self.play, self.game = play, play.game
        self.permanents = [it for it in play.game.present if it.place is Zone.BATTLEFIELD]
        self.proposals: dict[str, Proposal] = {}  # one for each player or permanent (CR 704.7)
        self.events: list[tuple[str, e.Event]] = []  # each with whom it is about

    def look(self, since: int) -> None:
        play = self.play
        if (doubt := self.game.overall_doubt) is not None:
            play.sure(doubt)
        self._players(since)
        self._tokens_and_copies()
        for it in self.permanents:
            if it.phased_out is not False and play.sure(it.phased_out):
                continue
            self._creature(it)
            if it.traits & {"planeswalker", "battle", "Saga"}:
                self._out_of_counters(it)
            if it.obj.attached_to or "Aura" in it.traits:
                self._attachment(it)
            if it.obj.counters:
                self._counters(it)
        self._legends()
        self._worlds()

    def _say(self, reason: Reason, it: Entity, words: str, *ids: str, once: bool = False) -> None:
        text = f"{wording.name(it, self.game)} {words}."
        if not once or not any(step.wording == text for step in self.play.steps):
            self.play.say(reason, text, it.id, *ids, deciding=True)

    def _bury(self, reason: Reason, it: Entity, why: str, *ids: str) -> None:
        self._say(reason, it, f"{why}, so it is put into its owner's graveyard", *ids)
        self.proposals[it.id] = Proposal(Action.MOVE, it, None, e.STATE_BASED, to=Zone.GRAVEYARD)

    def _players(self, since: int) -> None:
        """CR 704.5a-c."""
        position = self.game.position
        recent = (each.event for each in log.since(position, since))
        failed = {each.player for each in recent if isinstance(each, e.FailToDraw)}
        for player in position.players:
            life = player.life
            causes = (
                (life is not None and life <= 0, Reason.NO_LIFE, f"has {life} life"),
                (player.name in failed, Reason.DREW_FROM_NOTHING, "had no card to draw"),
                (
                    player.poison >= _LETHAL_POISON,
                    Reason.POISONED,
                    f"has {player.poison} poison counters",
                ),
            )
            for holds, reason, words in causes if not player.left else ():
                if holds:
                    it = self.game.entities[player.name]
                    self._say(reason, it, f"{words}, which loses the game", once=True)
                    self.proposals[it.id] = Proposal(Action.LOSE, None, it, e.STATE_BASED)

    def _tokens_and_copies(self) -> None:
        for it in self.game.present:
            kind = it.obj.kind
            home = Zone.BATTLEFIELD if kind is Kind.TOKEN else Zone.STACK
            if (kind is Kind.TOKEN or kind is Kind.COPY) and it.obj.zone not in (home, None):
                reason = Reason.TOKEN_CEASES if kind is Kind.TOKEN else Reason.COPY_CEASES
                text = f"{it.label} is a {kind} that isn't on the {home}, so it ceases to exist."
                self.play.say(reason, text, it.id)
                self.events.append((it.id, e.Cease(it.id, cause=e.STATE_BASED)))

    def _creature(self, it: Entity) -> None:
        """CR 704.5f-h."""
        play, obj, toughness = self.play, it.obj, it.toughness
        creature, touched = it.has("creature", Aspect.TYPE), it.ref in play.deathtouched
        unharmed = not (obj.damage or touched or obj.counters or it.changed_by)
        if creature is False or (unharmed and it.base.plain_token):  # it was there, as it is
            return
        toughness = 0 if toughness is None else toughness
        if play.sure(both(creature, values.compare(toughness, "<=", 0))):
            self._bury(Reason.NO_TOUGHNESS, it, f"has toughness {values.presumed(toughness)}")
            return
        if not (obj.damage or touched) or not play.sure(creature):
            return
        marked = f"has {obj.damage} damage and toughness {values.presumed(toughness)}"
        lethal = values.compare(toughness, "<=", obj.damage)
        if lethal is True or not touched:
            if not play.sure(lethal):
                self._say(
                    Reason.LETHAL_DAMAGE, it, f"{marked}, so the damage isn't lethal", once=True
                )
                return
            reason, words = Reason.LETHAL_DAMAGE, f"{marked}, so the damage is lethal"
        else:
            reason, words = Reason.DEATHTOUCHED, "was dealt damage by a source with deathtouch"
        self._say(reason, it, words, once=it.has_keyword("indestructible") is True)
        self.proposals[it.id] = Proposal(Action.DESTROY, it, None, e.STATE_BASED, to=Zone.GRAVEYARD)

    def _out_of_counters(self, it: Entity) -> None:
        """CR 704.5i, s, v."""
        play, obj = self.play, it.obj

        def lacks(kind: str, counter: str) -> bool:
            none = not obj.count(counter) and play.sure(it.has(kind, Aspect.TYPE))
            return none and not damage.is_uncounted(play, it, counter)

        if lacks("planeswalker", "loyalty"):
            self._bury(Reason.NO_LOYALTY, it, "has no loyalty")
        if lacks("battle", "defense") and not self._has_triggered(it, chapter=False):
            self._bury(Reason.NO_DEFENSE, it, "has no defense")
        last = max(entering.chapters(it), default=None) if "Saga" in it.traits else None
        if last is not None and obj.count("lore") >= last:
            if self._has_triggered(it, chapter=True):
                words = "has a chapter ability that has yet to leave the stack, so it stays for now"
                self._say(Reason.SAGA_ENDS, it, words, once=True)
                return
            self._say(Reason.SAGA_ENDS, it, "is past its last chapter")
            who = self.game.entities.get(it.controller or "")
            sacrifice = Proposal(Action.SACRIFICE, it, who, e.STATE_BASED, to=Zone.GRAVEYARD)
            self.proposals.setdefault(it.id, sacrifice)

    def _has_triggered(self, it: Entity, chapter: bool) -> bool:
        """Whether an ability of its own has triggered, and has yet to leave the stack."""
        game = self.game
        if it.id in triggers.sources(self.play):
            return True
        abilities = []
        for actor in map(game.entities.__getitem__, game.position.stack):
            obj = actor.obj
            if obj.ability_kind == "triggered" and obj.source and obj.source.ref == it.ref:
                abilities += [
                    each.plan.ability for each in plans.readings(game, actor, obj.choices)
                ]
        kinds = (kind for each in abilities if each.trigger for kind in each.trigger.events)
        return any(isinstance(kind, Chapter) or not chapter for kind in kinds)

    def _legends(self) -> None:
        """CR 704.5j. The active player chooses first (CR 101.4)."""
        play, game = self.play, self.game
        named: defaultdict[str, list[Entity]] = defaultdict(list)
        for it in self.permanents:
            if it.has("legendary", Aspect.SUPERTYPE) is not False:
                for name in it.base.names:
                    named[name].append(it)
        shared = {name: group for name, group in named.items() if len(group) > 1}
        for player in filter(None, game.position.turn_order()) if shared else ():
            for name, group in shared.items():
                own = [it for it in group if it.controller == player]
                if len(own) == 1 and own[0] is group[0]:
                    words = "shares its name only with what another player controls, so it stays"
                    self._say(Reason.LEGEND_RULE, own[0], words, once=True)
                own = [it for it in own if self._is_a_legend(it)] if own[1:] else []
                if own[1:]:
                    text = f"Which {name} does {player} keep, under the legend rule?"
                    kept = play.ask.pick(player, text, Reason.LEGEND_RULE, [it.id for it in own])
                    for it in own:
                        if it.id not in kept:
                            why = f"isn't the one that {player} keeps under the legend rule"
                            self._bury(Reason.LEGEND_RULE, it, why, *kept)

    def _is_a_legend(self, it: Entity) -> bool:
        play = self.play
        if (doubt := it.doubts.get(Aspect.NAME)) is not None:
            play.sure(doubt)
        for rule, scope, certain, words, *_ in self.game.in_force:
            if isinstance(rule, Unread) and signals.may_lift_the_legend_rule(words):
                play.sure(both(certain, scope.unread(rule.words)))
            spared = isinstance(rule, NoLegendRule) and matching.fits(rule.what, it, scope)
            if play.sure(both(certain, spared)):
                words = f"is spared the legend rule by {scope.source.label}"
                self._say(Reason.LEGEND_RULE, it, words, scope.source.id, once=True)
                return False
        return play.sure(it.has("legendary", Aspect.SUPERTYPE))

    def _worlds(self) -> None:
        """CR 704.5k."""
        worlds = [it for it in self.permanents if "world" in it.traits]
        if len(worlds) < 2:
            return
        *_, second, newest = sorted(worlds, key=lambda it: it.obj.timestamp)
        times = {second.obj.timestamp, newest.obj.timestamp}
        batches = log.batches(self.game.position, second.obj.timestamp - 1)
        tied = any(times <= {each.time for each in batch.entries} for batch in batches)
        for it in worlds:
            if tied or it is not newest:
                self._bury(Reason.WORLD_RULE, it, "isn't the one newest world permanent")

    def _attachment(self, it: Entity) -> None:
        """CR 704.5m-p, y. An Aura whose host the record leaves out is taken to have one."""
        play, game = self.play, self.game
        shown = it.obj.unattached or relations.host_ref(it, game)
        if not shown and (it.obj.arrived or 0) <= play.start.time:
            return
        tests = list(attaching.tests(it, game))
        if shown and play.sure(fold(tests)):
            return
        failed = [each for each in tests if each.result is False]
        play.steps += (each._replace(result=None) for each in failed)
        reasons = {each.code for each in failed}
        if not play.sure(it.has("Aura", Aspect.SUBTYPE)):
            barred = Reason.CANT_BE_ATTACHED in reasons
            reason = Reason.CANT_BE_ATTACHED if barred else Reason.EQUIPMENT_UNATTACHES
            self._unattach(reason, it, "stays on the battlefield")
        elif any(it.keywords("bestow")):
            self._unattach(Reason.BESTOW_ENDS, it, "stops being an Aura")
        elif reasons == {Reason.OLDER_ROLE}:
            self._bury(Reason.OLDER_ROLE, it, "is the older Role")
        else:
            self._bury(
                Reason.AURA_TO_GRAVEYARD, it, "isn't attached to anything that it may enchant"
            )

    def _unattach(self, reason: Reason, it: Entity, then: str) -> None:
        self._say(reason, it, f"becomes unattached, and {then}")
        self.events.append((it.id, e.Unattach(it.id, cause=e.STATE_BASED)))

    def _counters(self, it: Entity) -> None:
        """CR 704.5q, r."""
        obj, removed = it.obj, {}
        if pairs := min(obj.count(_PLUS), obj.count(_MINUS)):
            removed = {_PLUS: pairs, _MINUS: pairs}
            if it.id not in self.proposals:
                words = f"has both {_PLUS} and {_MINUS} counters, so it loses {pairs} of each"
                self._say(Reason.COUNTERS_CANCEL, it, words)
        for rule, _, certain, *_ in rule_effects.statics(it, self.game):
            if isinstance(rule, CounterLimit) and self.play.sure(
                both(obj.count(rule.kind) > rule.most, certain)
            ):
                words = f"can't have more than {rule.most} {rule.kind} counters"
                self._say(Reason.TOO_MANY_COUNTERS, it, words)
                removed[rule.kind] = obj.count(rule.kind) - rule.most
        for kind, count in removed.items():
            self.events.append((it.id, e.ChangeCounters(it.id, kind, -count, cause=e.STATE_BASED)))
