"""Sentences that say more about the last one, rather than adding to it."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from rules.abilities.actions import Action
from rules.abilities.continuous import Effect, Until
from rules.abilities.events import Does, Event
from rules.abilities.game_rules import Can, Cant, CostChange, Replace, RuleEffect
from rules.abilities.instructions import (
    AddMana,
    Create,
    Do,
    Instruction,
    May,
    Move,
    Steps,
    Token,
)
from rules.abilities.outline import revised
from rules.abilities.terms import ANYTHING, Test, ThisWay
from rules.abilities.value import parts
from rules.game.position import Zone
from rules.text import (
    amounts,
    casting,
    changes,
    modifiers,
    moving,
    nouns,
    references,
    selections,
    sentences,
)
from rules.text.cursor import Cursor, Match

Amend: TypeAlias = Callable[[Match, Cursor, Steps], Steps | None]


def _each(steps: Steps, kind: type, change: Callable[..., Instruction]) -> Steps | None:
    found = revised(steps, lambda step: change(step) if isinstance(step, kind) else step)
    return None if found == steps else found


def _no_regeneration(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    """CR 701.19c. It is in force as the destruction happens."""
    forbid = RuleEffect(Cant(Does(Action.REGENERATE, None, ThisWay(Action.DESTROY))))
    destroys = any(isinstance(each, Do) and each.action is Action.DESTROY for each in parts(steps))
    return (forbid, *steps) if destroys else None


def _token_has(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    more = changes.grants(cursor)

    def give(step: Create) -> Create:
        token = step.token
        if not more or not isinstance(token, Token):
            return step
        return step.but(token=token.but(characteristics=token.characteristics + more))

    return _each(steps, Create, give)


def _tokens_enter(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    how = moving.arrival(cursor)
    return _each(steps, Create, lambda step: step.but(arrival=how)) or _each(
        steps, Move, lambda step: step.but(arrival=how) if step.to is Zone.BATTLEFIELD else step
    )


def _use(cursor: Cursor) -> Event | None:
    if cursor.take("(?:to )?activate (?:abilities|an ability)"):
        source = cursor.attempt(lambda c: references.one(c) or nouns.group(c), after="of")
        return Does(Action.ACTIVATE, None, selections.abilities_of(source or ANYTHING))
    spells = cursor.attempt(selections.objects, after="(?:to )?cast")
    test = selections.as_test(spells)
    return Does(Action.CAST, None, test) if test else None


def _spend_only(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    uses: list[Event] = []
    while use := cursor.attempt(_use, after=",? ?(?:or|and)" if uses else ""):
        uses.append(use)
    if not uses:
        return None
    spell = uses[0].what if isinstance(uses[0], Does) else None
    rider = cursor.attempt(partial(_rider, spell), after=", and") if spell else None
    return _each(steps, AddMana, lambda step: step.but(spent_on=tuple(uses), rider=rider))


def _rider(spell: Test, cursor: Cursor) -> Effect | None:
    changed = cursor.attempt(changes.predicate, after="it|that (?:spell|creature)")
    until = modifiers.duration(cursor) or Until.FOREVER
    return cursor.effect(spell, changed).but(duration=until) if changed else None


def _if_spent(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    spell = selections.as_test(selections.objects(cursor))
    rider = spell and cursor.attempt(partial(_rider, spell), after=",")
    return rider and _each(steps, AddMana, lambda step: step.but(rider=rider))


def _spend_not(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    spells = selections.as_test(selections.objects(cursor))
    forbidden = Does(Action.CAST, None, spells)
    return spells and _each(steps, AddMana, lambda step: step.but(not_spent_on=forbidden))


def _any_mana(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    def widen(step: RuleEffect) -> RuleEffect:
        return step.but(rule=step.rule.but(any_mana=True)) if isinstance(step.rule, Can) else step

    return _each(steps, RuleEffect, widen)


def _reduction(steps: Steps, **limits: bool) -> Steps | None:
    def limit(step: RuleEffect) -> RuleEffect:
        if isinstance(step.rule, CostChange):
            return step.but(rule=step.rule.but(**limits))
        return step

    return _each(steps, RuleEffect, limit)


def _countered_elsewhere(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    spell = cursor.context.that
    words = cursor.take(
        r"(.+) instead of (?:putting it )?into (?:its owner's|that player's) graveyard"
    )
    instead = sentences.command(words[1], cursor.context) if words else None
    if not instead:
        return None
    return (RuleEffect(Replace(Does(Action.COUNTER, None, spell), instead, True)), *steps)


def _defines_x(_: Match, cursor: Cursor, steps: Steps) -> Steps | None:
    """The earlier sentences were read knowing it."""
    return steps if amounts.amount(cursor) is not None else None


_AMENDMENTS: tuple[tuple[str, Amend], ...] = (
    (
        r"(?:it|they|that \w+|(?:an? )?\w+ destroyed this way) can't be regenerated",
        _no_regeneration,
    ),
    (r"(?:it|they(?: each)?|(?:the|those|that) tokens?) ha(?:s|ve)", _token_has),
    (r"(?:it|they|(?:the|those|that) (?:tokens?|creature)) enters?", _tokens_enter),
    ("spend this mana only", _spend_only),
    ("if (?:that|this) mana is spent (?:on|to cast)", _if_spent),
    ("this mana can't be spent to cast", _spend_not),
    (
        "until end of (turn|combat), you don't lose th(?:is|at) mana as steps and phases end",
        lambda m, c, steps: _each(steps, AddMana, lambda step: step.but(kept=m[1])),
    ),
    (
        "(?:if you cast a spell this way, )?(?:[Mm]ana of any type can be spent|you may spend mana"
        " as though it were mana of any (?:color|type)) to cast (?:it|that spell|those spells"
        "|spells this way|a spell this way)",
        _any_mana,
    ),
    (
        "this effect can't reduce the mana in that cost to less than one mana",
        lambda m, c, steps: _reduction(steps, keeps_one_mana=True),
    ),
    (
        "this effect reduces only the amount of colored mana you pay",
        lambda m, c, steps: _reduction(steps, colored_only=True),
    ),
    (
        "(?:the|its) flashback cost is equal to (?:its|that card's) mana cost",
        lambda m, c, steps: casting.flashback_for_its_cost(steps),
    ),
    ("if that spell is countered this way,", _countered_elsewhere),
    (
        "do this only once each turn",
        lambda m, c, steps: _each(steps, May, lambda step: step.but(once_each_turn=True)),
    ),
    ("X is", _defines_x),
)


def amended(steps: Steps, sentence: str, cursor: Cursor) -> Steps | None:
    """The steps of the last sentence, if this one is about them."""
    for pattern, amend in _AMENDMENTS:
        cursor.at = 0
        match = cursor.take(pattern)
        found = amend(match, cursor, steps) if match else None
        if found and cursor.done:
            return found
    return None
