"""What a subject can't, can or must do, and what its spells cost."""

from collections.abc import Callable
from typing import TypeAlias

from rules.abilities.actions import Action
from rules.abilities.continuous import Until
from rules.abilities.events import Does
from rules.abilities.game_rules import (
    Allow,
    Allowance,
    AssignDamage,
    AsThough,
    Blockers,
    Cant,
    CostChange,
    Enters,
    Goaded,
    Must,
    Rule,
    RuleEffect,
)
from rules.abilities.instructions import Arrival, Designate, Do, If, Steps
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    PERMANENT,
    Amount,
    AnyOf,
    Designation,
    Not,
    Paid,
    Referent,
    Sort,
    Test,
    conjuncts,
    every,
)
from rules.text import amounts, damage, moving, nouns, selections
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import COUNTER_KIND, KEYWORD, MANA, NUMBER, number

Rules: TypeAlias = tuple[Rule, ...]


def _whom(cursor: Cursor) -> Test | None:
    """ "You or planeswalkers you control", "creatures with flying"."""
    if cursor.take(r"(?:it|him|her)(?!')"):  # nothing attacks or blocks itself
        return cursor.context.before_subject
    return selections.as_test(selections.recipients(cursor))


def _cant_do(action: Action, takes: bool = False) -> Callable[[Match, Cursor], Rules | None]:
    def read(_: Match, cursor: Cursor) -> Rules | None:
        what = cursor.attempt(_whom) if takes else None
        return (Cant(Does(action, cursor.context.subject, what)),)

    return read


def _cant_be(action: Action) -> Callable[[Match, Cursor], Rules]:
    return lambda _, cursor: (Cant(Does(action, None, cursor.context.subject)),)


def _alone(match: Match, cursor: Cursor) -> Rules:
    actions = (each for each in (Action.ATTACK, Action.BLOCK) if each.name.lower() in match[0])
    return tuple(Cant(Does(each, cursor.context.subject, alone=True)) for each in actions)


def _blocked_by(match: Match, cursor: Cursor) -> Rules | None:
    blockers = _whom(cursor)
    if not blockers:
        return None
    who = Not(blockers) if match[1] else blockers
    return (Cant(Does(Action.BLOCK, who, cursor.context.subject)),)


def _limited(action: Action) -> Callable[[Match, Cursor], Rules | None]:
    def read(match: Match, cursor: Cursor) -> Rules | None:
        outer, subject = cursor.context.player, cursor.context.subject
        if action is Action.CAST and subject in (Sort.PLAYER, Referent.OPPONENT):
            cursor.context.player = Referent.ACTOR  # "that player" is whichever of them casts
        what = selections.described(cursor, ANYTHING, group=True)
        cursor.context.player = outer
        if not what or (match[1] and not cursor.take("each turn")):
            return None
        most = number(match[1]) if match[1] else 0
        return (Cant(Does(action, cursor.context.subject, what), more_than=most),)

    return read


def _untap_limit(match: Match, cursor: Cursor) -> Rules | None:
    what = selections.described(cursor, PERMANENT, group=True)
    if not what or not cursor.take("during (?:their|your) untap steps?"):
        return None
    event = Does(Action.UNTAP_IN_UNTAP_STEP, cursor.context.subject, what)
    return (Cant(event, more_than=number(match[1])),)


_MORE_THAN = rf"(?: more than ({NUMBER}))?"
_FORBIDDEN: Table[Rules] = (
    ("(?:attack or block|attack|block) alone", _alone),
    ("attack", _cant_do(Action.ATTACK, takes=True)),
    ("block", _cant_do(Action.BLOCK, takes=True)),
    (
        rf"be blocked by more than ({NUMBER}) creatures?",
        lambda m, c: (Blockers(c.context.subject, most=number(m[1])),),
    ),
    (
        rf"be blocked except by ({NUMBER}) or more creatures",
        lambda m, c: (Blockers(c.context.subject, least=number(m[1])),),
    ),
    ("be blocked (except )?by", _blocked_by),
    ("be blocked", _cant_be(Action.BLOCK)),
    ("be regenerated", _cant_be(Action.REGENERATE)),
    ("be sacrificed", _cant_be(Action.SACRIFICE)),
    ("be destroyed", _cant_be(Action.DESTROY)),
    ("be copied", _cant_be(Action.COPY)),
    ("be cast", _cant_be(Action.CAST)),
    (
        "be activated unless they're mana abilities",
        lambda m, c: (
            Cant(Does(Action.ACTIVATE, None, every(c.context.subject, Not(Sort.MANA_ABILITY)))),
        ),
    ),
    ("be activated", _cant_be(Action.ACTIVATE)),
    ("be turned face up", _cant_be(Action.TURN_FACE_UP)),
    (f"untap more than ({NUMBER})", _untap_limit),
    ("become untapped", _cant_be(Action.UNTAP)),
    ("transform", _cant_be(Action.TRANSFORM)),
    (
        rf"have (?:({COUNTER_KIND}) )?counters put on (?:it|them)",
        lambda m, c: (Cant(Does(Action.PUT_COUNTERS, None, c.context.subject, counter=m[1])),),
    ),
    ("crew Vehicles", _cant_do(Action.CREW)),
    ("gain life", _cant_do(Action.GAIN_LIFE)),
    ("search libraries", _cant_do(Action.SEARCH)),
    ("win the game", _cant_do(Action.WIN)),
    ("lose the game", _cant_do(Action.LOSE)),
    (f"cast{_MORE_THAN}", _limited(Action.CAST)),
    (f"draw{_MORE_THAN}", _limited(Action.DRAW)),
    (f"play{_MORE_THAN}", _limited(Action.PLAY)),
    (f"activate{_MORE_THAN}", _limited(Action.ACTIVATE)),
)


def _lasting(rules: Rules | None, turn: object = None) -> Steps | None:
    until = Until.END_OF_TURN if turn else Until.FOREVER
    return tuple(RuleEffect(each, until) for each in rules) if rules else None


def _cant(_: Match, cursor: Cursor) -> Steps | None:
    if turn := cursor.take("be blocked this turn (except )?by"):
        return _lasting(_blocked_by(turn, cursor), turn)
    found = cursor.first(_FORBIDDEN)
    while found and (more := cursor.attempt(lambda c: c.first(_FORBIDDEN), after=",? ?or|,")):
        found += more
    return _lasting(found and (cursor.attempt(lambda c: _in_company(c, found)) or found))


def _in_company(cursor: Cursor, rules: Rules | None) -> Rules | None:
    """ "Unless a creature with greater power also attacks"."""
    count = cursor.take(rf"unless (?:an?|at least ({NUMBER}) other)")
    kind = count and (CREATURE if cursor.take("creatures") else nouns.group(cursor))
    match rules:
        case (Cant(Does(Action.ATTACK | Action.BLOCK as action)) as rule,) if count and kind:
            if cursor.take(f"(?:also )?{action.name.lower()}s?"):
                return (rule.but(unless_with=(kind, number(count[1] or "one"))),)
    return None


def _must(match: Match, cursor: Cursor) -> Steps | None:
    whom = cursor.attempt(_whom)
    when = cursor.take("(?:each combat |each turn |this (turn) |this (combat) )?if able")
    if not when:
        return None
    actions = (each for each in (Action.ATTACK, Action.BLOCK) if each.name.lower() in match[0])
    until = Until.END_OF_TURN if when[1] else Until.END_OF_COMBAT if when[2] else Until.FOREVER
    subject = cursor.context.subject
    return tuple(RuleEffect(Must(Does(each, subject, whom)), until) for each in actions)


def _lure(_: Match, cursor: Cursor) -> Steps | None:
    attacker = _whom(cursor)
    when = cursor.take("(this turn )?do so")
    if not attacker or not when:
        return None
    return _lasting((Must(Does(Action.BLOCK, cursor.context.subject, attacker), True),), when[1])


def _stays_tapped(match: Match, cursor: Cursor) -> Steps:
    rule = Cant(Does(Action.UNTAP_IN_UNTAP_STEP, None, cursor.context.subject))
    return (RuleEffect(rule, Until.NEXT_UNTAP if match[1] else Until.FOREVER),)


def _must_be_blocked(_: Match, cursor: Cursor) -> Steps | None:
    by = cursor.attempt(nouns.group, after="by an?")
    when = cursor.take("(?:each combat )?(?:this (turn) |this (combat) )?if able")
    if not when:
        return None
    until = Until.END_OF_TURN if when[1] else Until.END_OF_COMBAT if when[2] else Until.FOREVER
    return (RuleEffect(Must(Does(Action.BECOME_BLOCKED, cursor.context.subject, by)), until),)


def _block_as_though(_: Match, cursor: Cursor) -> Steps | None:
    attackers = _whom(cursor)
    how = cursor.take(rf"as though (?:it (had)|they didn't have) ({KEYWORD})")
    if not attackers or not how:
        return None
    event = Does(Action.BLOCK, cursor.context.subject, attackers)
    return _lasting((AsThough(event, how[2], bool(how[1])),))


def _block_only(_: Match, cursor: Cursor) -> Steps | None:
    kind = _whom(cursor)
    return kind and _lasting((Cant(Does(Action.BLOCK, cursor.context.subject, Not(kind))),))


def cost_change(match: Match, cursor: Cursor, event: Does) -> CostChange:
    """For what `COST_CHANGE` caught."""
    times: Amount = cursor.context.x if match[1] == "{X}" else 1
    return CostChange(event, "{1}" if match[1] == "{X}" else match[1], match[2] == "more", times)


COST_CHANGE = rf"costs? ({MANA}) (less|more) to (cast|activate)"


def _costs(match: Match, cursor: Cursor) -> Steps | None:
    action = Action.CAST if match[3] == "cast" else Action.ACTIVATE
    subject = cursor.context.subject
    listed = subject.tests if isinstance(subject, AnyOf) else (subject,)
    if any(PERMANENT in conjuncts(each) for each in listed):  # a list of spells was misread
        return None
    if cursor.take("unless they're mana abilities"):
        subject = every(subject, Not(Sort.MANA_ABILITY))
    return _lasting((cost_change(match, cursor, Does(action, None, subject)),))


def _enters(_: Match, cursor: Cursor) -> Steps | None:
    subject = cursor.context.subject
    if cursor.take("prepared"):
        return _lasting((Enters(subject, steps=(Designate(subject, Designation.PREPARED),)),))
    how = moving.arrival(cursor)
    return _lasting((Enters(subject, how),)) if how != Arrival() else None


def _acts(action: Action, takes: bool = False) -> Callable[[Match, Cursor], Steps | None]:
    def read(_: Match, cursor: Cursor) -> Steps | None:
        what = selections.object_(cursor) if takes else None
        count = None if takes else cursor.attempt(amounts.amount)
        if takes and not what:
            return None
        return (Do(action, cursor.context.subject, what, 1 if count is None else count),)

    return read


def _extra_blocks(match: Match, cursor: Cursor) -> Steps | None:
    more = None if match[1] else number(match[2] or "one")
    return _lasting((Allow(cursor.context.subject, Allowance.BLOCKS, more),))


_PREDICATES: Table[Steps] = (
    ("can't", _cant),
    ("deals?", lambda m, c: damage.deal(c, c.context.subject)),
    ("enters?(?: the battlefield)?", _enters),
    (COST_CHANGE, _costs),
    ("(?:attacks or blocks|attacks?|blocks?)", _must),
    ("must be blocked", _must_be_blocked),
    ("(?:is|are) (?:also )?goaded", lambda m, c: _lasting((Goaded(c.context.subject),))),
    ("able to block", _lure),
    (
        "do(?:es)?n't untap during (?:its controller's|their controllers'|their controller's|your"
        "|that player's|their) (next )?untap steps?",
        _stays_tapped,
    ),
    ("can block only", _block_only),
    (
        rf"can block (?:(any number of) creatures|an additional (?:({NUMBER}) )?creatures?)"
        "(?: each combat)?",
        _extra_blocks,
    ),
    ("can block", _block_as_though),
    (
        "can attack (this turn )?as though (?:it|they) didn't have defender",
        lambda m, c: _lasting(
            (AsThough(Does(Action.ATTACK, c.context.subject), "defender", False),), m[1]
        ),
    ),
    (
        "can attack (this turn )?as though (?:it|they) had haste",
        lambda m, c: _lasting(
            (AsThough(Does(Action.ATTACK, c.context.subject), "haste", True),), m[1]
        ),
    ),
    (
        rf"can be blocked as though (?:it|they) didn't have ({KEYWORD})",
        lambda m, c: _lasting(
            (AsThough(Does(Action.BLOCK, None, c.context.subject), m[1], False),)
        ),
    ),
    (
        "assigns? combat damage equal to (?:its|their) toughness rather than (?:its|their) power",
        lambda m, c: _lasting((AssignDamage(c.context.subject, by_toughness=True),)),
    ),
    (
        "assign its combat damage as though it weren't blocked",
        lambda m, c: _lasting((AssignDamage(c.context.subject, as_though_unblocked=True),)),
    ),
    (
        "ha(?:ve|s) no maximum hand size",
        lambda m, c: _lasting((Allow(c.context.subject, Allowance.HAND_SIZE, None),)),
    ),
    (
        "assigns no combat damage",
        lambda m, c: _lasting((AssignDamage(c.context.subject, none=True),)),
    ),
    (
        r"(?:saddles Mounts and )?crews Vehicles as though its power were (\d) greater",
        lambda m, c: _lasting(
            tuple(
                Allow(c.context.subject, each, int(m[1]))
                for each in (Allowance.CREW, Allowance.SADDLE)[: 1 + ("saddles" in m[0])]
            )
        ),
    ),
    ("escapes(?= with)", lambda m, c: (found := _enters(m, c)) and (If(Paid("escape"), found),)),
    ("fights? each other", lambda m, c: (Do(Action.FIGHT, c.context.subject),)),
    ("fights?", _acts(Action.FIGHT, takes=True)),
    ("explores?", _acts(Action.EXPLORE)),
    ("connives?", _acts(Action.CONNIVE)),
    ("endures?", _acts(Action.ENDURE)),
    (
        "becomes? (un)?(prepared|saddled|plotted|renowned|foretold|solved)( until end of turn)?",
        lambda m, c: (Designate(c.context.subject, Designation(m[2]), not m[1], bool(m[3])),),
    ),
)


def predicate(cursor: Cursor) -> Steps | None:
    """Whatever can be said of `context.subject` that isn't a change to it."""
    return cursor.first(_PREDICATES)
