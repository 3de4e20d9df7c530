"""What a trigger, a replacement effect or a look back over the turn says has to happen.

One table serves every tense: "dies", "would die" and "died".
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from rules.abilities.actions import Action, TurnStep
from rules.abilities.events import Becomes, Begins, Does, Event, Moves
from rules.abilities.terms import (
    ANYTHING,
    YOURS,
    Compare,
    Count,
    Designation,
    Not,
    Referent,
    Related,
    Relation,
    Sort,
    Status,
    Test,
    Unread,
    every,
    places,
    some,
)
from rules.game.position import Zone
from rules.text import damage, nouns, qualifiers, references, selections
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import (
    COUNTER_KIND,
    DAMAGE,
    NUMBER,
    ORDINAL,
    STEP,
    number,
    ordinal,
    turn_step,
)

Events: TypeAlias = tuple[Event, ...]
_BE = "(?:is|are|be|was|were|'s|has been|have been)"
_ZONE = "(graveyard|hand|library|exile|battlefield|stack)"


class Party(NamedTuple):
    test: Test
    at_least: int | None = None


def party(cursor: Cursor, zone: Test = ANYTHING) -> Party | None:
    """ "~", "a creature you control", "one or more cards", "~ or another Ally", "you"."""
    found = cursor.attempt(lambda c: _single(c, zone))
    while found and (more := cursor.attempt(lambda c: _single(c, zone), after=",? ?(?:and/)?or")):
        found = Party(some(found.test, more.test), found.at_least or more.at_least)
    return found


def _single(cursor: Cursor, zone: Test) -> Party | None:
    start = cursor.at
    test = references.player(cursor) or references.particular(cursor)
    if test and not cursor.peek(
        "with(?! one or more)|who|controls?|'s(?! put| dealt| turned)|or planeswalker|or battle"
    ):
        return Party(test)
    cursor.at = start
    if cursor.take("your commander"):
        return Party(every(Designation.COMMANDER, Related(Relation.OWNER, Referent.YOU)))
    article = cursor.take(rf"an?|(another)|({NUMBER}) or more|at least ({NUMBER})")
    if not article:
        return None
    many = article[2] or article[3]
    test = cursor.attempt(references.player, after="of") if many else None
    test = test or selections.described(cursor, zone)
    if not test:
        return None
    return Party(
        every(test, Not(Referent.SELF)) if article[1] else test, number(many) if many else None
    )


def _whose_zone(cursor: Cursor) -> tuple[Zone | None, Test] | None:
    if cursor.take("anywhere(?! other)"):
        return None, ANYTHING
    if match := cursor.take(rf"(?:an? |the |its owner's )?{_ZONE}s?"):
        return Zone(match[1]), ANYTHING
    whose = references.possessor(cursor)
    match = cursor.take(rf"{_ZONE}s?")
    if not whose or not match:
        return None
    return Zone(match[1]), ANYTHING if whose is Sort.PLAYER else Related(Relation.OWNER, whose)


def _moves(who: Party, origin: Zone | None, to: Zone | None, owned: Test = ANYTHING) -> Events:
    return (Moves(every(who.test, owned), origin, to, who.at_least),)


def _enters(who: Party, cursor: Cursor) -> Events | None:
    how: Test = ANYTHING
    if status := cursor.take("(un)?tapped"):
        how = Not(Status.TAPPED) if status[1] else Status.TAPPED
    if whose := cursor.attempt(references.possessor, after="under"):
        how = every(how, Related(Relation.CONTROLLER, whose))
        if not cursor.take("control"):
            return None
    origin = cursor.attempt(_whose_zone, after="from") or (None, ANYTHING)
    return _moves(who, origin[0], Zone.BATTLEFIELD, every(how, origin[1]))


def _put_into(who: Party, cursor: Cursor) -> Events | None:
    to = _whose_zone(cursor)
    origin = cursor.attempt(_whose_zone, after="from") or (None, ANYTHING)
    if not to:
        return None
    # CR 109.2: without the word "card", it is a permanent.
    default = Zone.BATTLEFIELD if places(who.test) == {Zone.BATTLEFIELD} else None
    return _moves(who, origin[0] or default, to[0], every(to[1], origin[1]))


def _exiled(who: Party, cursor: Cursor) -> Events | None:
    origin = cursor.attempt(_whose_zone, after="from") or (None, ANYTHING)
    return _moves(who, origin[0], Zone.EXILE, origin[1])


def _spends(who: Party, _: Match, cursor: Cursor) -> Events | None:
    spell = party(cursor)
    return (Does(Action.CAST, who.test, spell.test, using=Referent.THE_MANA),) if spell else None


def _leaves(who: Party, cursor: Cursor) -> Events | None:
    origin = _whose_zone(cursor)
    return _moves(who, origin[0], None, every(origin[1], _under(cursor))) if origin else None


def _under(cursor: Cursor) -> Test:
    return YOURS if cursor.take("under your control") else ANYTHING


Verb: TypeAlias = Callable[[Party, Match, Cursor], Events | None]


def _active(action: Action, takes: bool | None = None, zone: Test = ANYTHING) -> Verb:
    """`takes`: whether the verb must have an object, mustn't, or (None) may."""

    def read(who: Party, _: Match, cursor: Cursor) -> Events | None:
        what = None if takes is False else party(cursor, zone)
        if takes and not what:
            return None
        batch = who.at_least or (what and what.at_least) or None
        return (Does(action, who.test, what and what.test, batch),)

    return read


def _passive(action: Action) -> Verb:
    return lambda who, m, c: (Does(action, None, who.test, who.at_least),)


def _all(*verbs: Verb) -> Verb:
    """Verbs that share one object."""

    def read(who: Party, match: Match, cursor: Cursor) -> Events | None:
        start, found = cursor.at, []
        for verb in verbs:
            cursor.at = start
            found.append(verb(who, match, cursor))
        return sum(filter(None, found), ()) if all(found) else None

    return read


def _attacks(who: Party, match: Match, cursor: Cursor) -> Events | None:
    if cursor.take("and isn't blocked"):
        return (Does(Action.ATTACK_UNBLOCKED, who.test),)
    event = Does(Action.ATTACK, who.test, at_least=who.at_least, alone=bool(cursor.take("alone")))
    if whom := party(cursor):
        event = event.but(what=whom.test)
    if event.what and cursor.take("and isn't blocked"):
        attacking = Related(Relation.ATTACKS, event.what)
        return (Does(Action.ATTACK_UNBLOCKED, every(who.test, attacking)),)
    if attackers := cursor.attempt(party, after="with"):
        event = event.but(using=attackers.test, at_least=attackers.at_least or 1)
    return (event,)


def _deals(who: Party, match: Match, cursor: Cursor) -> Events | None:
    to = cursor.attempt(party, after="to")
    least = number(match[1]) if match[1] else None
    batch = who.at_least or (to and to.at_least) or None
    return (Does(damage.action(match[2]), who.test, to and to.test, batch, least),)


def _is_dealt(who: Party, match: Match, cursor: Cursor) -> Events | None:
    by = cursor.attempt(party, after="by")
    least = number(match[1]) if match[1] else None
    return (Does(damage.action(match[2]), by and by.test, who.test, who.at_least, least),)


def _targeted(who: Party, _: Match, cursor: Cursor) -> Events | None:
    by = party(cursor)
    return (Does(Action.BECOME_TARGET, who.test, by.test, who.at_least),) if by else None


def _nth(action: Action, zone: Test = ANYTHING) -> Verb:
    def read(who: Party, match: Match, cursor: Cursor) -> Events | None:
        what = selections.described(cursor, zone)
        when = cursor.take("(?:each|in a) turn|(?=during)")
        return (Does(action, who.test, what, nth=ordinal(match[1])),) if what and when else None

    return read


def _amount_of(action: Action) -> Verb:
    return lambda who, m, c: (Does(action, who.test, amount=number(m[1]) if m[1] else None),)


def _put_counters(who: Party, match: Match, cursor: Cursor) -> Events | None:
    on = party(cursor)
    batch = 1 if match[1] else None
    return (Does(Action.PUT_COUNTERS, who.test, on.test, batch, counter=match[2]),) if on else None


def _tap_for_mana(who: Party, _: Match, cursor: Cursor) -> Events | None:
    what = party(cursor)
    action = Action.TAP_FOR_MANA if cursor.take("for mana") else Action.TAP
    return (Does(action, who.test, what.test, what.at_least),) if what else None


_SOME_COUNTERS = rf"(?:an?|(one or more)) (?:({COUNTER_KIND}) )?counters?"
_AT_LEAST = rf"(?:({NUMBER}) or more )?"
_CAST, _CYCLE, _DISCARD = (_active(a, True) for a in (Action.CAST, Action.CYCLE, Action.DISCARD))
_BLOCKED_BY = _active(Action.BECOME_BLOCKED, True)
_VERBS: tuple[tuple[str, Verb], ...] = (
    ("enter(?:s|ed)?(?: the battlefield)?", lambda who, m, c: _enters(who, c)),
    ("die[sd]?", lambda who, m, c: _moves(who, Zone.BATTLEFIELD, Zone.GRAVEYARD, _under(c))),
    ("leaves?|left", lambda who, m, c: _leaves(who, c)),
    (f"{_BE} put into", lambda who, m, c: _put_into(who, c)),
    (f"{_BE} returned to(?= \\w+(?: \\w+'s)? hand)", lambda who, m, c: _put_into(who, c)),
    (f"{_BE} exiled", lambda who, m, c: _exiled(who, c)),
    ("resolves?", _active(Action.RESOLVE, False)),
    (
        r"becomes level (\d)",
        lambda who, m, c: (Does(Action.GAIN_LEVEL, None, who.test, amount=int(m[1])),),
    ),
    ("spend this mana to cast", _spends),
    ("attack(?:s|ed)?", _attacks),
    ("blocks or becomes blocked by", _all(_active(Action.BLOCK, True), _BLOCKED_BY)),
    ("block(?:s|ed)?", _active(Action.BLOCK)),
    ("becomes? blocked by", _BLOCKED_BY),
    ("becomes? blocked", _active(Action.BECOME_BLOCKED, False)),
    (f"deal[st]? {_AT_LEAST}{DAMAGE}", _deals),
    (f"(?:{_BE}|'re|been) dealt {_AT_LEAST}{DAMAGE}", _is_dealt),
    ("becomes? the target of", _targeted),
    ("becomes? tapped", _passive(Action.TAP)),
    ("becomes? untapped", _passive(Action.UNTAP)),
    (f"{_BE} tapped for mana", _passive(Action.TAP_FOR_MANA)),
    (f"{_BE} turned face up", _passive(Action.TURN_FACE_UP)),
    (f"{_BE} destroyed", _passive(Action.DESTROY)),
    (f"{_BE} sacrificed", _passive(Action.SACRIFICE)),
    (f"{_BE} countered", _passive(Action.COUNTER)),
    (f"{_BE} cast", _passive(Action.CAST)),
    ("transforms(?: into ~)?", _passive(Action.TRANSFORM)),
    (
        "becomes? (monstrous|renowned|plotted|saddled)",
        lambda who, m, c: (Becomes(who.test, Designation(m[1])),),
    ),
    ("becomes? attached to", _active(Action.ATTACH, True)),
    ("becomes? unattached from", _active(Action.UNATTACH, True)),
    ("mutates", _active(Action.MUTATE, False)),
    ("exploits", _active(Action.EXPLOIT, True)),
    ("explores", _active(Action.EXPLORE, False)),
    ("connives", _active(Action.CONNIVE, False)),
    ("crews", _active(Action.CREW, True)),
    ("saddles", _active(Action.SADDLE, True)),
    (f"casts? (?:your|their) ({ORDINAL})", _nth(Action.CAST)),
    (f"draws? (?:your|their) ({ORDINAL})", _nth(Action.DRAW)),
    ("casts? or cop(?:y|ies)", _all(_CAST, _active(Action.COPY, True))),
    ("casts? or cycles?", _all(_CAST, _CYCLE)),
    ("casts?", _CAST),
    ("cop(?:y|ies)", _active(Action.COPY, True)),
    ("cycles? or discards?", _DISCARD),  # CR 702.29d
    ("cycle[sd]?", _CYCLE),
    ("discard(?:s|ed)?", _DISCARD),
    ("play(?:s|ed)?", _active(Action.PLAY, True)),
    ("activate[sd]?", _active(Action.ACTIVATE, True)),
    ("dr(?:aws?|ew|awn)", _active(Action.DRAW, True)),
    ("sacrifice[sd]?", _active(Action.SACRIFICE, True)),
    ("create[sd]?", _active(Action.CREATE, True)),
    ("mills?", _active(Action.MILL, True)),
    ("exerts?", _active(Action.EXERT, True)),
    ("taps?", _tap_for_mana),
    (
        "gains? or loses? life",
        _all(_active(Action.GAIN_LIFE, False), _active(Action.LOSE_LIFE, False)),
    ),
    (f"gain(?:s|ed)? {_AT_LEAST}life", _amount_of(Action.GAIN_LIFE)),
    (f"los(?:es?|t) {_AT_LEAST}life", _amount_of(Action.LOSE_LIFE)),
    (r"expends? (\d+)", _amount_of(Action.EXPEND)),
    (f"puts? {_SOME_COUNTERS} on", _put_counters),
    ("scr(?:y|ies)", _active(Action.SCRY, False)),
    ("surveil(?:s|led)?", _active(Action.SURVEIL, False)),
    ("forages?", _active(Action.FORAGE, False)),
    ("manifest dread", _active(Action.MANIFEST_DREAD, False)),
    ("clash(?:es)?", _active(Action.CLASH, False)),
    ("discovers?", _active(Action.DISCOVER, False)),
    ("collects? evidence", _active(Action.COLLECT_EVIDENCE, False)),
    ("fully unlock", _active(Action.FULLY_UNLOCK, True)),
    ("is attacked", _passive(Action.ATTACK)),
    ("proliferates?", _active(Action.PROLIFERATE, False)),
    ("investigates?", _active(Action.INVESTIGATE, False)),
    ("commit(?:s|ted)? a crime", _active(Action.COMMIT_CRIME, False)),
    ("search(?:es)? (?:your|their) library", _active(Action.SEARCH, False)),
    ("shuffles? (?:your|their) library", _active(Action.SHUFFLE, False)),
    ("wins? a coin flip", _active(Action.WIN_FLIP, False)),
    ("loses? the game", _active(Action.LOSE, False)),
    (
        "rolls? (?:a die|(one or more) dice)",
        lambda w, m, c: (Does(Action.ROLL, w.test, None, 1 if m[1] else None),),
    ),
    ("unlock this door", lambda who, m, c: (Does(Action.UNLOCK, who.test, Referent.SELF),)),
    (
        "descended",  # CR 700.11
        lambda who, m, c: _moves(
            Party(every(Sort.CARD, nouns.PERMANENT_TYPE, Related(Relation.OWNER, who.test))),
            None,
            Zone.GRAVEYARD,
        ),
    ),
)


def _verb(cursor: Cursor, who: Party) -> Events | None:
    start = cursor.at
    for pattern, read in _VERBS:
        if (match := cursor.take(pattern)) and (found := read(who, match, cursor)):
            return found
        cursor.at = start
    return None


def _of_counters(match: Match, cursor: Cursor) -> Events | None:
    on = party(cursor)
    batch = 1 if match[1] else None
    return (Does(Action.PUT_COUNTERS, None, on.test, batch, counter=match[2]),) if on else None


def _counters_removed(match: Match, cursor: Cursor) -> Events | None:
    found = _of_counters(match, cursor)
    return found and tuple(each.but(action=Action.REMOVE_COUNTERS) for each in found)


def _with_others(match: Match, cursor: Cursor) -> Events | None:
    """It attacks, and so many others do at the same time."""
    others = selections.described(cursor, None)
    if not others or not cursor.take("attack"):
        return None
    enough = Compare(Count(every(others, Status.ATTACKING)), ">=", number(match[1]))
    return (Does(Action.ATTACK, every(Referent.SELF, enough)),)


def _damage_dealt(match: Match, cursor: Cursor) -> Events | None:
    to = party(cursor)
    by = cursor.attempt(party, after="(?:this turn )?by")
    kind = damage.action(match[1])
    return (Does(kind, by.test if by else ANYTHING, to.test),) if to else None


def _tokens(_: Match, cursor: Cursor) -> Events | None:
    made = party(cursor)
    who = Referent.YOU if cursor.take("(?:would be created )?under your control") else None
    return (Does(Action.CREATE, who, made.test, made.at_least),) if made else None


_IMPERSONAL: Table[Events] = (
    (f"{_SOME_COUNTERS} (?:would )?{_BE} put on", _of_counters),
    (f"~ and at least ({NUMBER})", _with_others),
    (f"{DAMAGE} would be dealt to", _damage_dealt),
    (
        f"{DAMAGE} is dealt to",
        lambda m, c: (to := party(c)) and (Does(damage.action(m[1]), None, to.test),),
    ),
    ("the creature (?:it|~) haunts dies", lambda m, c: (Unread(m[0].strip()),)),
    ("an effect would create|(?=one or more (?:\\w+ )?tokens would be created)", _tokens),
    (
        "day becomes night or night becomes day",
        lambda m, c: (
            Becomes(ANYTHING, Designation.DAY, change=True),
            Becomes(ANYTHING, Designation.NIGHT, change=True),
        ),
    ),
    (f"{_SOME_COUNTERS} {_BE} removed from", _counters_removed),
    ("[Tt]he Ring tempts you", lambda m, c: (Does(Action.BE_TEMPTED, Referent.YOU),)),
    (
        rf"the last ({COUNTER_KIND}) counter is removed from ~",
        lambda m, c: (
            Does(
                Action.REMOVE_COUNTERS,
                what=every(Referent.SELF, qualifiers.no_counters(m[1])),
                at_least=1,
                counter=m[1],
            ),
        ),
    ),
)


def event(cursor: Cursor) -> Events | None:
    """Someone, and the one or more things that they do."""
    if found := cursor.first(_IMPERSONAL):
        return found
    start = cursor.at
    who = Party(cursor.context.player) if cursor.take("they") else party(cursor)
    cursor.take("would|didn't|haven't|'ve|has(?= [a-z]+(?:ed|n|st) )|have|next")
    found = _verb(cursor, who) if who else None
    if not who or not found:
        cursor.at = start
        return None
    return found + (cursor.attempt(lambda c: _other_verbs(c, who)) or ())


def _other_verbs(cursor: Cursor, who: Party) -> Events | None:
    """ "Or attacks", or ", attacks, or dies". Any other comma ends the condition."""
    if only := cursor.attempt(lambda c: _verb(c, who), after="or"):
        return only + (cursor.attempt(lambda c: _verb(c, who), after="or") or ())
    second = cursor.attempt(lambda c: _verb(c, who), after=",")
    third = second and cursor.attempt(lambda c: _verb(c, who), after=", or")
    return second + third if second and third else None


def _of_controller(cursor: Cursor, step: TurnStep) -> Begins | None:
    whose = references.player(cursor)
    return Begins(step, whose) if whose else None


def _whose_step(cursor: Cursor) -> Begins | None:
    whose = references.possessor(cursor)
    step = cursor.take(rf"(?:next )?({STEP})s?")
    return Begins(turn_step(step[1]), whose) if whose and step else None


def _combat_on(_: Match, cursor: Cursor) -> Begins | None:
    whose = references.possessor(cursor)
    return Begins(TurnStep.COMBAT, whose) if whose and cursor.take("turn") else None


_STEPS: Table[Begins] = (
    ("combat on", _combat_on),
    (rf"the ({STEP}) of", lambda m, c: _of_controller(c, turn_step(m[1]))),
    (rf"(?:each|the)(?: next(?: turn's)?)? ({STEP})", lambda m, c: Begins(turn_step(m[1]))),
    ("(?:each of )?", lambda m, c: _whose_step(c)),
)


def moment(cursor: Cursor) -> Events | None:
    """What follows "at"."""
    if cursor.take("(?:the )?end of combat"):
        yours = cursor.take("on your turn")
        return (Begins(TurnStep.END_OF_COMBAT, Referent.YOU if yours else ANYTHING),)
    found = cursor.attempt(lambda c: c.first(_STEPS), after="the beginning of")
    return (found,) if found else None
