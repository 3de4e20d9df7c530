"""Clauses that have a form of their own, rather than a subject and a predicate."""

from rules.abilities.actions import Action
from rules.abilities.continuous import (
    BecomeCopy,
    CantBeTargeted,
    ChangeTraits,
    GainControl,
    MustTarget,
    SilenceWard,
    Until,
)
from rules.abilities.events import Does
from rules.abilities.game_rules import (
    AdditionalCost,
    Allow,
    Allowance,
    Can,
    Cant,
    CantPrevent,
    DeckRule,
    Enters,
    Replace,
    Revealed,
    RuleEffect,
)
from rules.abilities.instructions import Cost, DealDamage, Designate, Do, May, Steps, Top
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    PERMANENT,
    YOURS,
    Aspect,
    Compare,
    Designation,
    Measure,
    Referent,
    Related,
    Relation,
    Sort,
    Stat,
    Status,
    ThatMuch,
    Triggering,
    every,
    some,
)
from rules.text import (
    amounts,
    casting,
    causes,
    changes,
    copying,
    damage,
    nouns,
    references,
    selections,
    subjects,
)
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import DAMAGE, NUMBER, number


def _must_target(_: Match, cursor: Cursor) -> Steps | None:
    bound = some(every(Sort.SPELL, Status.CAST), Sort.ACTIVATED)
    words = cursor.rest.split(" on the battlefield")[0].strip()
    change = MustTarget(every(Related(Relation.CONTROLLER, Referent.OPPONENT), bound), words)
    affected = nouns.noun_phrase(cursor)
    return (cursor.effect(affected, (change,)),) if affected and cursor.take("if able") else None


def _cant_choose(_: Match, cursor: Cursor) -> Steps | None:
    affected = references.one(cursor)
    if not affected or not cursor.take("as ~'s target as you cast it"):
        return None
    change = CantBeTargeted(Referent.SELF, "can't be chosen as its target", only_as_cast=True)
    return (cursor.effect(affected, (change,)),)


def _silence(_: Match, cursor: Cursor) -> Steps | None:
    affected = subjects.single(cursor)
    silent = affected and cursor.take("don't trigger")
    return (cursor.effect(affected, (SilenceWard(),)),) if affected and silent else None


def _you_control(_: Match, cursor: Cursor) -> Steps | None:
    affected = subjects.single(cursor)
    return (cursor.effect(affected, (GainControl(),)),) if affected else None


def _defined_size(cursor: Cursor) -> Steps | None:
    whose = cursor.context.it if cursor.take("its") else references.particular(cursor)
    cursor.take("'s")
    size = whose and changes.defined_size(cursor)
    return (cursor.effect(whose, (size,)),) if whose and size else None


def _as_a_copy(match: Match, cursor: Cursor) -> Steps | None:
    original = cursor.attempt(lambda c: selections.described(c, None), after="any|an?|another")
    if not original:
        return None
    copy = cursor.effect(Referent.SELF, (BecomeCopy(original, copying.exceptions_after(cursor)),))
    tap = (Do(Action.TAP, what=Referent.SELF),) if match[1] else ()
    return (RuleEffect(Enters(Referent.SELF, steps=(May(Referent.YOU, (copy, *tap)),))),)


def _next_damage_to(match: Match, cursor: Cursor) -> Steps | None:
    """Redirection (CR 614.9)."""
    found = damage.dealt(cursor, damage.action(match[1]))
    to = cursor.attempt(selections.recipients, after="is dealt to")
    if not found or not to or not cursor.take("instead"):
        return None
    (event, *_), until = found
    again = DealDamage(Triggering(event.who or ANYTHING, None), ThatMuch(), to)
    return (RuleEffect(Replace(event, (again,)), until),)


def _life_total(cursor: Cursor) -> Steps | None:
    whose = references.possessor(cursor)
    total = cursor.attempt(amounts.amount, after="life total becomes(?: equal to)?")
    return (Do(Action.SET_LIFE, whose, amount=total),) if whose and total is not None else None


def _hand_size(cursor: Cursor) -> Steps | None:
    whose = references.possessor(cursor)
    size = cursor.take(rf"maximum hand size is (?:(reduced|increased) by )?({NUMBER})")
    if not whose or not size:
        return None
    amount = number(size[2]) * (-1 if size[1] == "reduced" else 1)
    return (RuleEffect(Allow(whose, Allowance.HAND_SIZE, amount, exactly=not size[1])),)


def _at_most(match: Match, cursor: Cursor) -> Steps | None:
    action = Action.ATTACK if match[2] == "attack" else Action.BLOCK
    whom = None if cursor.peek("each combat") else references.player(cursor)
    if not cursor.take("each combat"):
        return None
    event = Does(action, every(PERMANENT, CREATURE), whom)
    return (RuleEffect(Cant(event, more_than=number(match[1]))),)


def _tempted(_: Match, cursor: Cursor) -> Steps:
    """CR 701.54c: a Ring-bearer is legendary, and no stronger creature can block it."""
    bearer = every(PERMANENT, CREATURE, YOURS, Designation.RING_BEARER)
    legendary = ChangeTraits(Aspect.SUPERTYPE, frozenset({"legendary"}))
    stronger = Compare(Stat(Measure.POWER), ">", Stat(Measure.POWER, bearer))
    evasion = RuleEffect(Cant(Does(Action.BLOCK, stronger, bearer)), Until.FOR_GOOD)
    return Do(Action.BE_TEMPTED), cursor.effect(bearer, (legendary,)), evasion


def _exert(_: Match, cursor: Cursor) -> Steps:
    """CR 701.43d."""
    cost = Cost(steps=(Do(Action.EXERT, what=Referent.SELF),))
    return (RuleEffect(AdditionalCost(Does(Action.ATTACK, Referent.SELF), cost, optional=True)),)


def _redirected(match: Match, cursor: Cursor) -> Steps | None:
    count = amounts.amount(cursor)
    kind = cursor.take(DAMAGE)
    found = _next_damage_to(kind, cursor) if kind and count is not None else None
    match found:
        case (RuleEffect(Replace() as rule, until),):
            return (RuleEffect(rule.but(amount=count), until),)
    return None


def _just(rule: DeckRule) -> Steps:
    return (RuleEffect(rule),)


_YOUR_TOP = Top(1, Referent.YOU)
_CLAUSES: Table[Steps] = (
    ("you control(?= enchanted)", _you_control),
    ("[Ww]ard abilities of", _silence),
    (
        "while an opponent is choosing targets as part of (?:(?:casting a spell|activating an"
        " ability) they control(?: or|,) ){2}that player must choose at least one",
        _must_target,
    ),
    ("you can't choose", _cant_choose),
    ("you may have ~ enter( tapped)? as a copy of", _as_a_copy),
    (
        f"{DAMAGE} can't be prevented",
        lambda m, c: (RuleEffect(CantPrevent(Does(damage.action(m[1]), ANYTHING, ANYTHING))),),
    ),
    (
        "the damage can't be prevented",
        lambda m, c: (
            (RuleEffect(CantPrevent(Does(Action.DEAL_DAMAGE, c.context.dealer))),)
            if isinstance(c.context.dealer, Referent)
            else None
        ),
    ),
    (f"all {DAMAGE}", _next_damage_to),
    ("the Ring tempts you", _tempted),
    ("you may exert ~ as it attacks", _exert),
    ("the next(?= \\w+ damage)", _redirected),
    ("there is an additional combat phase after this phase", lambda m, c: (Do(Action.ADD_COMBAT),)),
    ("it becomes (day|night)", lambda m, c: (Designate(ANYTHING, Designation(m[1])),)),
    (
        "after this (?:main |combat )?phase, there is an additional combat phase"
        "( followed by an additional main phase)?",
        lambda m, c: (Do(Action.ADD_COMBAT), *[Do(Action.ADD_MAIN_PHASE)] * bool(m[1])),
    ),
    (
        "you may choose not to untap ~ during your untap step",
        lambda m, c: (RuleEffect(Can(Does(Action.STAY_TAPPED, Referent.SELF))),),
    ),
    (
        "you may look at the top card of your library any time",
        lambda m, c: (RuleEffect(Revealed(_YOUR_TOP, Referent.YOU)),),
    ),
    (
        "play with the top card of your library revealed",
        lambda m, c: (RuleEffect(Revealed(_YOUR_TOP, Sort.PLAYER)),),
    ),
    (rf"no more than ({NUMBER}) creatures? can (attack|block)", _at_most),
    *causes.SENTENCES,
    ("~ can be one of two commanders", lambda m, c: _just(DeckRule.PARTNER)),
    ("~ can be your commander", lambda m, c: _just(DeckRule.COMMANDER)),
    ("a deck can have any number of cards named ~", lambda m, c: _just(DeckRule.ANY_NUMBER)),
    (
        "if ~ is in your opening hand, you may begin the game with it on the battlefield",
        lambda m, c: _just(DeckRule.OPENING_HAND),
    ),
)


def clause(cursor: Cursor) -> Steps | None:
    found = cursor.first(_CLAUSES) or cursor.first(casting.SENTENCES)
    if not found and cursor.peek(r"(?:\S+ ){1,3}(?:power|toughness|base|life total|maximum)"):
        readers = (_defined_size, _life_total, _hand_size)
        found = next(filter(None, map(cursor.attempt, readers)), None)
    return found
