"""A player's attempt to cast, play or activate something, and the effects that bear on it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from rules.abilities import functioning, terms
from rules.abilities.ability import Instructions, Stackable
from rules.abilities.actions import Action
from rules.abilities.events import Does, Event
from rules.abilities.outline import steps_in
from rules.abilities.terms import Aspect, Referent, Relation, Sort, Status, Test, Unread
from rules.abilities.value import parts, swapped
from rules.game.position import Kind, Zone
from rules.state import happenings, matching, measuring, rule_effects, values, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.rule_effects import InForce
from rules.state.scope import Scope
from rules.text import casting_signals, plain
from rules.text.casting_signals import Might
from rules.truth import Doubt, Truth, all_of, any_of, both, negate

R = TypeVar("R")
# Tests of what a spell is. Any other is about the card, where it lies (CR 601.3e).
_OF_THE_SPELL = (terms.Trait, terms.ChosenTrait, terms.Named, terms.Shares, terms.CameFrom)
_OF_ANY_SPELL = (terms.InZone(Zone.STACK), Sort.SPELL, Sort.ABILITY, Status.CAST, Status.X_IN_COST)


def is_about_the_card(test: Test) -> bool:
    """Whether it asks where the card is, or which card it is."""
    match test:
        case terms.Related(relation):
            return relation in (Relation.EXILED_WITH, Relation.OWNER)
        case terms.Compare(left):
            return isinstance(left, terms.Counters)
        case terms.NthSpell() | terms.NextSpell():
            return False
        case terms.Circumstance() | terms.During() | terms.Itself() | terms.Paid() | Sort():
            return test is Sort.CARD
    return not (isinstance(test, _OF_THE_SPELL) or test in (*_OF_ANY_SPELL, Status.FACE_DOWN))


@dataclass
class Attempt:
    action: Action  # CAST, PLAY (a land) or ACTIVATE
    player: Entity
    card: Entity  # where it lies, with the abilities that say how it is cast; or the source
    game: Game
    it: Entity  # on the stack (CR 601.2a, 602.2a); a land stays where it is
    after: Game  # with it there
    paying: tuple[str, ...] = ()
    x: int = 0
    ability: Stackable | None = None

    @property
    def label(self) -> str:
        return self.it.label if self.ability else " // ".join(self.it.base.names) or self.card.label

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.card.id,)

    @property
    def scope(self) -> Scope:
        """For its own costs."""
        source = self.card if self.ability else self.it
        return Scope(self.after, source, self.player.id, self.it.obj.choices)

    @property
    def parts(self) -> list[Instructions]:
        """What the spell or ability says to do, and each of its modes."""
        spells = (each for each in self.it.stackables() if each.kind == "spell")
        return [p for each in ([self.ability] if self.ability else spells) for p in each.parts]

    def is_own(self, effect: InForce) -> bool:
        return not self.ability and not effect.began and effect.scope.source.id == self.card.id

    @cached_property
    def effects(self) -> list[InForce]:
        others = [each for each in self.game.in_force if not self.is_own(each)]
        own = () if self.ability else rule_effects.statics(self.card, self.game)
        return [*rule_effects.settled(own), *others]

    def under(self, kind: type[R]) -> Iterator[tuple[R, InForce, Truth]]:
        """Each rule of that kind, with whether it is about this attempt."""
        for effect in self.effects:
            rule = effect.rule
            if isinstance(rule, kind) and self.is_about(event := getattr(rule, "event", None)):
                assert isinstance(event, Does)
                yield rule, effect, both(effect.certain, self.covered(event, effect.scope))

    def is_about(self, event: Event | None) -> bool:
        """To play a card may be to cast it (CR 701.18b)."""
        actions = (self.action, Action.PLAY) if self.action is Action.CAST else (self.action,)
        return isinstance(event, Does) and event.action in actions

    def covered(self, event: Does, scope: Scope) -> Truth:
        who = matching.fits(event.who, self.player, scope) if event.who else True
        return who is not False and both(who, self.fits(event.what or terms.ANYTHING, scope))

    def fits(self, test: Test, scope: Scope) -> Truth:
        """One description speaks both of the card and of what it would be on the stack."""
        match test:
            case terms.AllOf(tests):
                return all_of(self.fits(each, scope) for each in tests)
            case terms.AnyOf(tests):
                return any_of(self.fits(each, scope) for each in tests)
            case terms.Not(inner):
                return negate(self.fits(inner, scope))
            case terms.NthSpell(kind) | terms.NextSpell(kind):
                nth = isinstance(test, terms.NthSpell)
                earlier = happenings.casts(kind, scope, 0 if nth else scope.resolved)
                wanted = test.number - 1 if isinstance(test, terms.NthSpell) else 0
                sure = all_of(truth for _, truth in earlier)
                return both(
                    self.fits(kind, scope), len(earlier) == wanted if sure is True else sure
                )
        test, scope = self._by_the_player(test, scope)
        if self.ability:
            return self._ability_fits(self.ability, test, scope)
        if self.action is Action.PLAY and test == terms.PERMANENT:  # "lands", to the grammar
            return True
        return matching.fits(test, self.card if is_about_the_card(test) else self.it, scope)

    def _by_the_player(self, said: R, scope: Scope) -> tuple[R, Scope]:
        """ "That player" is the one who makes the attempt."""
        if Referent.ACTOR not in parts(said) or Referent.YOU in parts(said):
            return said, scope
        return swapped(said, Referent.ACTOR, Referent.YOU), replace(scope, you=self.player.id)

    def _ability_fits(self, ability: Stackable, test: Test, scope: Scope) -> Truth:
        match test:
            case Sort.MANA_ABILITY:
                return functioning.is_mana_ability(ability)
            case terms.Trait(Aspect.KEYWORD, word):
                return (ability.keyword or "").endswith(word)
        return matching.fits(test, self.it, scope)

    def why_not(self, test: Test, scope: Scope) -> str:
        """The characteristic by which it escapes a description, if it is as plain as that."""
        for part in terms.conjuncts(test):
            if self.fits(part, scope) is not False:
                continue
            match part.test if isinstance(part, terms.Not) else part:
                case Sort.MANA_ABILITY:
                    return "it is a mana ability"
                case terms.ChosenTrait("name"):
                    return f"its name is {self.label}"
                case terms.Related(Relation.CONTROLLER):
                    return (
                        f"it would be {self.player.id}'s {'ability' if self.ability else 'spell'}"
                    )
                case terms.Trait() | terms.Compare(terms.Stat(of=None)) if not self.ability:
                    return wording.why_not(part, self.it, scope)
        return ""

    def number(self, amount: terms.Amount, scope: Scope) -> values.Value:
        """The card has left its zone by now, but hasn't yet been cast (CR 601.2i)."""
        amount, scope = self._by_the_player(amount, scope)
        past = any(isinstance(each, terms.Casts | terms.Times) for each in parts(amount))
        if not past:
            source = self.after.entities.get(scope.source.id) if scope.resolved == 0 else None
            scope = replace(scope, game=self.after, source=source or scope.source)
        return measuring.value(amount, self.it, scope) or 0

    @cached_property
    def _unread(self) -> list[tuple[str, Entity, bool]]:
        """What wasn't read whole: each ability's words, its source, and if that is the card."""
        found = [
            (each.words, source, bool(self.ability) and source.id == self.card.id)
            for each in self.effects
            if isinstance(each.rule, Unread) and not self.is_own(each)
            for source in (each.scope.source,)
            if each.began or source.place not in (Zone.HAND, Zone.LIBRARY, Zone.EXILE)
        ]
        if not self.ability:  # unread words don't tell in which zone they work
            anywhere = Entity(self.card.obj._replace(kind=Kind.EMBLEM), self.card.base, None)
            own = rule_effects.statics(anywhere, self.game)
            found += ((e.words, self.card, True) for e in own if isinstance(e.rule, Unread))
            for spell in (each for each in self.card.stackables() if each.kind == "spell"):
                if any(isinstance(each, Unread) for each in steps_in(spell.main.steps)):
                    found.append((spell.words, self.card, True))
        return found

    def unread(self, might: Might) -> Truth:
        """Whether text that the engine can't read does that. It is never sure that it does."""
        for doubt in (self.card.base.unknown, self.game.overall_doubt):
            if doubt is not None:
                return doubt.leaning(False)
        using = self.ability.words if self.ability else " ".join(self.paying)
        for words, source, own in self._unread:
            if casting_signals.might(might, self.action, words, own, using):
                text = f"The engine can't read “{plain.readable(words)}” on {source.label}."
                return Doubt(text, False)
        return False


def origin(effect: InForce) -> str:
    return effect.scope.source.label


def quoted(effect: InForce) -> str:
    source = effect.scope.source.label
    if effect.keyword:
        return f"{source}'s {effect.keyword}"
    return f"{source} (“{plain.readable(effect.words.replace('~', source)).rstrip('.')}”)"
