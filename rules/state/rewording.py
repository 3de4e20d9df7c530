"""Layer 3: effects that change an object's text (CR 612). Its `base` keeps its text as changed."""

from __future__ import annotations

from collections.abc import Iterator

from rules.abilities.ability import Ability, Keyword, Static
from rules.abilities.continuous import Blur, ChangeTraits, Effect, ReplaceWord
from rules.abilities.terms import Aspect, Trait, Unrecorded
from rules.abilities.value import parts, swapped
from rules.state import matching
from rules.state.entity import Entity, Held
from rules.state.scope import Scope
from rules.text import replacing, vocabulary
from rules.truth import Doubt, Truth

_WHICH = "which word was replaced by which"


def exchange_text(it: Entity, other: Entity, truth: Truth, time: int) -> None:
    """CR 612.5. `other` is as it was when the exchange was made."""
    doubt = truth if isinstance(truth, Doubt) else other.base.unknown
    if doubt is not None:
        it.blur_all(doubt)
        return
    it.forget_definitions(it.abilities)
    traits = it.traits - {vocabulary.EVERY_CREATURE_TYPE}
    if any(_is(held.ability, "changeling") for held in other.base.abilities):
        traits |= {vocabulary.EVERY_CREATURE_TYPE}
    if any(_is(held.ability, "devoid") for held in other.base.abilities):
        traits -= vocabulary.COLORS
    elif any(it.keywords("devoid")):
        it.blur(Aspect.COLOR, Doubt(f"The card data gives {it.label}'s colour only with devoid."))
    _reword(it, tuple(held._replace(time=time) for held in other.base.abilities), traits)


def _is(ability: Ability, keyword: str) -> bool:
    return isinstance(ability, Keyword) and ability.name == keyword


def _reword(it: Entity, abilities: tuple[Held, ...], traits: frozenset[str]) -> None:
    it.abilities, it.traits = abilities, traits
    it.base = it.base._replace(abilities=abilities, traits=traits)


def replace_word(change: ReplaceWord, it: Entity, truth: Truth, scope: Scope) -> None:
    """The record gives the old word and then the new one, as choices."""
    stated = (str(c.value) for c in scope.choices if c.kind in ("color", "type", "option"))
    chosen = [matching.trait_word(each) for each in stated][-2:]
    kinds = set(map(replacing.kind_of, chosen))
    if truth is True and len(chosen) == 2 and len(kinds) == 1 and kinds <= set(change.kinds):
        old, new = chosen
        abilities = (
            e._replace(ability=replacing.in_ability(e.ability, old, new)) for e in it.abilities
        )
        # Its type line is text, but its colour isn't.
        in_type_line = old in it.traits and old not in vocabulary.COLORS
        _reword(it, tuple(abilities), it.traits - {old} | {new} if in_type_line else it.traits)
    else:
        _replace_some_word(
            change, it, truth if isinstance(truth, Doubt) else scope.unrecorded(_WHICH)
        )


def _replace_some_word(change: ReplaceWord, it: Entity, doubt: Doubt) -> None:
    """Any word of those kinds may have become any other."""

    def replaceable(ability: Ability) -> list[str]:
        words = (word for part in parts(ability) for word in _words_in(part))
        fitting = (word for word in words if replacing.kind_of(word) in change.kinds)
        return [word for word in fitting if replacing.mentions(ability, word)]

    if any(replacing.kind_of(word) in change.kinds for word in it.words(Aspect.SUBTYPE)):
        it.blur(Aspect.SUBTYPE, doubt)
    if any(replaceable(held.ability) for held in it.abilities):
        it.blur_all(doubt)
    abilities = []
    for held in it.abilities:
        ability = held.ability
        if isinstance(ability, Static) and (words := replaceable(ability)):
            ability = ability.but(steps=tuple(_doubted(each, words) for each in ability.effects))
        abilities.append(held._replace(ability=ability))
    _reword(it, tuple(abilities), it.traits)


def _words_in(part: object) -> Iterator[str]:
    if isinstance(part, Trait):
        yield part.word
    elif isinstance(part, frozenset):
        yield from (each for each in part if type(each) is str)


def _doubted(effect: Effect, words: list[str]) -> Effect:
    for part in parts(effect):
        if isinstance(part, Trait) and part.word in words:
            effect = swapped(effect, part, Unrecorded(_WHICH))
    blurs = (
        Blur(each.aspect, effect.words)
        for each in effect.changes
        if isinstance(each, ChangeTraits) and not each.add.isdisjoint(words)
    )
    return effect.but(changes=(*effect.changes, *blurs))
