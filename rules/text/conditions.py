"""Conditions: what follows "if", "unless" and "as long as"."""

from rules.abilities.actions import Action, TurnStep
from rules.abilities.events import Does, Moves
from rules.abilities.instructions import If, Instruction
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    EVERYWHERE,
    PERMANENT,
    YOURS,
    Amount,
    Aspect,
    CameFrom,
    Casts,
    Circumstance,
    Compare,
    Count,
    Designation,
    During,
    InZone,
    Itself,
    ManaSpent,
    Measure,
    Not,
    Paid,
    Referent,
    Related,
    Relation,
    Sort,
    Stat,
    Status,
    Test,
    ThatMuch,
    ThisWay,
    Times,
    Total,
    Trait,
    Unread,
    Unrecorded,
    conjuncts,
    controller_of,
    every,
    exists,
    places,
    some,
)
from rules.abilities.value import parts
from rules.cards import COLORS
from rules.game.position import Zone
from rules.text import amounts, events, nouns, qualifiers, references
from rules.text.cursor import Context, Cursor, Match, Table, whole
from rules.text.vocabulary import (
    COLOR,
    MANA,
    NUMBER,
    ORDINAL,
    PARTICIPLE,
    PARTICIPLES,
    STEP,
    number,
    ordinal,
    turn_step,
)

YOUR_TURN = exists(every(Referent.YOU, Referent.ACTIVE))

PAID: Table[Test] = (
    (r"(?:~|it) was kicked(?! with| twice)", lambda m, c: Paid("kicker")),
    ("(?:~|it) wasn't kicked", lambda m, c: Not(Paid("kicker"))),
    ("(?:~|it) escaped", lambda m, c: Paid("escape")),
    ("evidence was collected|~'s additional cost was paid", lambda m, c: Paid("additional")),
    (
        r"(?:~|it) was kicked (?:with its \S+ kicker|twice)",
        lambda m, c: every(Paid("kicker"), Unrecorded("which kicker costs were paid")),
    ),
    ("(?:~|it)(?: was|'s) bargained", lambda m, c: Paid("bargain")),
    ("the gift was promised", lambda m, c: Paid("gift")),
    ("the gift wasn't promised", lambda m, c: Not(Paid("gift"))),
    ("(?:~|it) was cast using ([a-z-]+)", lambda m, c: Paid(m[1])),
    ("(?:~'s|its) (?!additional)([a-z-]+) cost was paid", lambda m, c: Paid(m[1])),
)


def _how_many(cursor: Cursor) -> tuple[str, Amount] | None:
    if cursor.take("an?|(?=another)"):
        return ">=", 1
    if cursor.take("no"):
        return "=", 0
    bounds = amounts.bound(cursor)
    if not bounds or len(bounds) > 1:
        return None
    return bounds[0]


def _there_are(cursor: Cursor, whose: Test, than: Test = Referent.SELF) -> Test | None:
    how_many = (">=", 1) if cursor.peek("another") else _how_many(cursor)
    other = cursor.take("another")
    counted = amounts.counted(cursor)
    if not how_many or counted is None:
        return None
    if isinstance(counted, Count):
        test = every(counted.test, whose, *([Not(than)] if other else []))
        counted = Count(test, counted.distinct)
    return Compare(counted, *how_many)


def _you_control(_: Match, cursor: Cursor) -> Test | None:
    if cursor.take("~"):
        return exists(every(Referent.SELF, PERMANENT, YOURS))
    if named := cursor.attempt(references.particular):
        return exists(every(named, PERMANENT, YOURS))
    # In "a Human and a non-Human", the noun would take both as alternatives.
    one = cursor.peek(r"(an? [\w -]+?)(?= and an? )")
    first = one and whole(lambda c: _there_are(c, YOURS), one[1], cursor.context)
    if one and first:
        cursor.at = one.end()
    first = first or _there_are(cursor, YOURS)
    link = first and cursor.peek("(and|or) (?:an?|another) ")
    second = link and cursor.attempt(lambda c: _there_are(c, YOURS), after="and|or")
    return (
        (every if link[1] == "and" else some)(first, second) if first and link and second else first
    )


def _its_controller_controls(_: Match, cursor: Cursor) -> Test | None:
    it = cursor.context.it
    return _there_are(cursor, Related(Relation.CONTROLLER, controller_of(it)), than=it)


def _have_cast(match: Match, cursor: Cursor) -> Test | None:
    how_many = None if cursor.peek("another") else _how_many(cursor)
    kind = nouns.noun_phrase(cursor)
    if (
        not how_many
        or not kind
        or Sort.SPELL not in conjuncts(kind)
        or not cursor.take("this turn")
    ):
        return None
    test = Compare(Casts(every(kind, YOURS)), *how_many)
    return Not(test) if match[1] else test


def _blessed(_: Match, cursor: Cursor) -> Test:
    """CR 702.131b. With fewer permanents, it may have been got earlier."""
    yours = every(PERMANENT, YOURS)
    ascends = exists(every(yours, Trait(Aspect.KEYWORD, "ascend")))
    now = every(ascends, Compare(Count(yours), ">=", 10))
    return some(now, exists(every(Referent.YOU, Designation.CITYS_BLESSING)))


def _has(cursor: Cursor) -> Test | None:
    """Of a player: "three or more cards in hand", "more life than you"."""
    measures = {"life": Measure.LIFE, "poison counters": Measure.POISON}
    what = "life|poison counters|cards? in (?:your |their )?hand"
    if rival := cursor.take(f"(more|less|fewer) ({what}) than"):
        measure, other = measures.get(rival[2], Measure.HAND), references.player(cursor)
        sign = ">" if rival[1] == "more" else "<"
        # "An opponent" is beaten if any is, and "each opponent" only if all are.
        easiest = ("each" in cursor.text[rival.end() : cursor.at]) != (sign == ">")
        return other and Compare(Stat(measure), sign, Stat(measure, other, least=easiest))
    how_many = _how_many(cursor)
    if how_many and (kind := cursor.take(what)):
        return Compare(Stat(measures.get(kind[0].strip(), Measure.HAND)), *how_many)
    counted = amounts.counted(cursor) if how_many else None
    if not how_many or not isinstance(counted, Count) or nouns.NO_ZONE in parts(counted):
        return None
    return Itself(Compare(counted, *how_many))


def _controls(cursor: Cursor) -> Test | None:
    theirs = Related(Relation.CONTROLLER, Referent.EACH)
    if rival := cursor.take("(more|fewer)"):
        kind = nouns.group(cursor)
        if not kind or not cursor.take("than you(?: do)?"):
            return None
        sign = ">" if rival[1] == "more" else "<"
        return Itself(Compare(Count(every(kind, theirs)), sign, Count(every(kind, YOURS))))
    found = _there_are(cursor, theirs)
    return found and Itself(found)


_OF_A_PLAYER: Table[Test] = (
    ("has|have", lambda m, c: _has(c)),
    ("controls?", lambda m, c: _controls(c)),
    ("(?:doesn't|don't) control", lambda m, c: (test := _controls(c)) and Not(test)),
    ("(?:'re|is) the monarch", lambda m, c: Designation.MONARCH),
    ("ha(?:ve|s) the initiative", lambda m, c: Designation.INITIATIVE),
    ("'ve completed a dungeon", lambda m, c: Designation.DUNGEON_DONE),
    ("have max speed", lambda m, c: Compare(Stat(Measure.SPEED), "=", 4)),  # CR 702.179e
    ("have a full party", lambda m, c: Compare(Stat(Measure.PARTY), "=", 4)),  # CR 700.8c
    ("is poisoned", lambda m, c: Compare(Stat(Measure.POISON), ">=", 1)),
)


def _about_player(cursor: Cursor) -> Test | None:
    each = cursor.peek("each|your opponents")
    nobody = cursor.take("no (opponent|player)")
    anyone = nobody and (Referent.OPPONENT if nobody[1] == "opponent" else Sort.PLAYER)
    who = anyone or references.player(cursor)
    outer, cursor.context.player = cursor.context.player, Referent.EACH
    test = cursor.first(_OF_A_PLAYER) if who else None
    cursor.context.player = outer
    if not who or not test:
        return None
    if each:
        return Not(exists(every(who, Not(test))))
    return Not(exists(every(who, test))) if nobody else exists(every(who, test))


def _period(cursor: Cursor) -> str | None:
    match = cursor.take("this turn|last turn|this combat")
    return match and match[0].strip()


def _happened(cursor: Cursor) -> Test | None:
    """ "A creature died this turn", "you gained 3 or more life this turn"."""
    if cursor.take("no spells were cast last turn"):
        return Compare(Times(Does(Action.CAST, Sort.PLAYER), period="last turn"), "=", 0)
    negated = cursor.peek("you (?:didn't|haven't)")
    found = events.event(cursor)
    period = _period(cursor)
    if not found or not period:
        return None
    tests: list[Test] = []
    for event in found:
        least = getattr(event, "at_least", None) or 1
        single = event.but(at_least=None) if isinstance(event, Does | Moves) else event
        if isinstance(single, Does) and single.amount is not None:
            tests.append(Compare(Times(single.but(amount=None), True, period), ">=", single.amount))
        elif least > 1 and isinstance(single, Does) and (who := single.who) in _ANY_ONE and who:
            own = Compare(Times(single.but(who=Referent.EACH), period=period), ">=", least)
            tests.append(exists(every(who, Itself(own))))
        else:
            tests.append(Compare(Times(single, period=period), ">=", least))
    return Not(some(*tests)) if negated else some(*tests)


_ANY_ONE = (Sort.PLAYER, Referent.OPPONENT)


def happened_to(cursor: Cursor, kind: Test) -> Amount | None:
    """After "for each creature": "that died this turn", "you've cast this turn"."""
    mine = cursor.take(
        "you(?:'ve| have)? (cast|drawn|discarded|sacrificed) this turn|(cast) this turn"
    )
    if cursor.take("cast before it this turn"):
        return Casts(every(kind, Referent.EARLIER))
    if mine and "cast" in mine.groups():
        return Casts(every(kind, YOURS) if mine[1] else kind)
    if mine:
        anywhere = nouns.without(kind, nouns.NO_ZONE)
        return Times(Does(PARTICIPLES[mine[1]], Referent.YOU, anywhere))
    if died := cursor.take("that died( under your control)? this turn"):
        return Times(
            Moves(every(kind, YOURS) if died[1] else kind, Zone.BATTLEFIELD, Zone.GRAVEYARD)
        )
    return None


def _this_way(cursor: Cursor) -> Test | None:
    """ "A creature card is exiled this way", "you discard a land card this way"."""
    doing = cursor.take("you (discard|sacrifice|exile|reveal|mill|search your library)(?:e?d)?")
    if doing and doing[1].startswith("search"):
        return Circumstance.DID if cursor.take("this way") else None
    start = cursor.at
    named = references.particular(cursor)
    least = None if named else cursor.take(rf"an?|(?:({NUMBER}) or more)|at least one")
    kind = named or (least and nouns.noun_phrase(cursor, anywhere=True))
    if not kind:
        return None
    if doing:
        action = Action[doing[1].upper()] if cursor.take("this way") else None
    else:
        done = cursor.take(rf"(?:is|are|was|were) ({PARTICIPLE}) this way")
        action = PARTICIPLES[done[1]] if done else None
    if not action:
        cursor.at = start
        return None
    count = number(least[1]) if least and least[1] else 1
    return Compare(Count(every(kind, ThisWay(action))), ">=", count)


def _you_cast(_: Match, cursor: Cursor) -> Test | None:
    spell = references.particular(cursor)
    origin = cursor.take("from your (hand|graveyard)")
    how = CameFrom(Zone(origin[1]), True) if origin else ANYTHING
    when = timing(cursor) or ANYTHING
    return spell and every(exists(every(spell, Status.CAST, how)), when)


def _mana_spent(match: Match, _: Cursor) -> Test:
    letter = next(key for key, color in COLORS.items() if color == match[2])
    return ManaSpent(f"{{{letter}}}" * number(match[1]))


def _shares(_: Match, cursor: Cursor) -> Test | None:
    shared = cursor.take("a (color|card type|creature type) with")
    return qualifiers.sharing(shared, cursor) if shared else None


_PREDICATES: Table[Test] = (
    ("(?:is|remains) in your graveyard", lambda m, c: InZone(Zone.GRAVEYARD)),
    ("(?:is|remains|'s) (?:in exile|exiled)", lambda m, c: InZone(Zone.EXILE)),
    (
        r"was cast from (?:a |your )?(hand|graveyard|exile)",
        lambda m, c: every(Status.CAST, CameFrom(Zone(m[1]), True)),
    ),
    ("", lambda m, c: c.first(qualifiers.HISTORY)),
    ("shares", lambda m, c: _shares(m, c)),
    ("targets", lambda m, c: (test := references.one_of(c)) and Related(Relation.TARGETS, test)),
    ("'s|is|remains|was", lambda m, c: qualifiers.state(c)),
    ("isn't|'s not|is not|wasn't", lambda m, c: (test := qualifiers.state(c)) and Not(test)),
    ("has|had", lambda m, c: qualifiers.features(c)),
    ("(?:doesn't|didn't) have", lambda m, c: (test := qualifiers.features(c)) and Not(test)),
    ("was cast", lambda m, c: Status.CAST),
    ("hasn't dealt damage yet", lambda m, c: Not(Status.HAS_DEALT_DAMAGE)),
)


def _about_object(cursor: Cursor) -> Test | None:
    subject = references.particular(cursor)
    test = subject and cursor.first(_PREDICATES)
    if not subject or not test:
        return None
    cursor.context.it = subject
    return exists(every(subject, test))


def _about_a_kind(cursor: Cursor) -> Test | None:
    """ "A creature you control has flying", "a card with flying is in a graveyard"."""
    kind = nouns.quality(cursor) if cursor.peek("an?") else None
    if not kind:
        return None
    if cursor.take("is(?= in )"):
        test = qualifiers.qualifier(cursor, "card")
    else:
        test = cursor.attempt(qualifiers.features, after="has")
    found = test and every(kind, test)
    if found and places(found) == EVERYWHERE and Sort.CARD not in parts(found):
        found = every(PERMANENT, found)
    return exists(found) if found and places(found) != EVERYWHERE else None


def _there_are_in(cursor: Cursor) -> Test | None:
    """ "Seven or more cards are in your graveyard", "no creatures are on the battlefield"."""
    match = cursor.take(r"([\w +/]+?) (?:are|is)( (?:in|on) (?:your graveyard|the battlefield))")
    words = match and match[1] + match[2]
    return whole(lambda c: _there_are(c, ANYTHING), words, cursor.context) if words else None


def _about_amount(cursor: Cursor) -> Test | None:
    left = amounts.amount(cursor)
    return amounts.compared(cursor, left) if left is not None and cursor.take("is|was") else None


def _ability_of(_: Match, cursor: Cursor) -> Test | None:
    kind = nouns.quality(cursor)
    if not kind or not cursor.take("is countered this way"):
        return None
    return exists(every(Related(Relation.ABILITIES, cursor.context.that), kind))


_RESOLVED = Does(Action.RESOLVE, Referent.THIS_ABILITY)
_CONDITIONS: Table[Test] = (
    *PAID,
    ("an ability of", _ability_of),
    ("it's your turn", lambda m, c: YOUR_TURN),
    ("it's not your turn", lambda m, c: Not(YOUR_TURN)),
    ("you control", _you_control),
    (
        "you control (?:your|a) commander",
        lambda m, c: exists(every(PERMANENT, YOURS, Designation.COMMANDER)),
    ),
    (
        "(?:you|they|the player|that player|a player|he|she) do(?:es)?(?=,|$)",
        lambda m, c: Circumstance.DID,
    ),
    (
        "(?:(?:you|they|the player|that player) (?:don't|doesn't|can't)|no one does)(?=,|$)",
        lambda m, c: Not(Circumstance.DID),
    ),
    ("you win the flip", lambda m, c: Circumstance.WON_FLIP),
    ("you lose the flip", lambda m, c: Not(Circumstance.WON_FLIP)),
    ("you win(?=,|$)", lambda m, c: Circumstance.WON_CLASH),
    ("it's (day|night)", lambda m, c: Designation(m[1])),
    ("it's neither day nor night", lambda m, c: Not(some(Designation.DAY, Designation.NIGHT))),
    ("~ is new since your last upkeep", lambda m, c: Circumstance.NEW_SINCE_UPKEEP),
    (rf"({MANA}) was spent to cast (?:~|it)", lambda m, c: ManaSpent(m[1])),
    (rf"at least ({NUMBER}) ({COLOR}) mana was spent to cast (?:~|it)", _mana_spent),
    (
        rf"(?:at least ({NUMBER})|({NUMBER}) or more) mana was spent to cast (?:~|it|that spell)",
        lambda m, c: Compare(Stat(Measure.MANA_SPENT, c.context.it), ">=", number(m[1] or m[2])),
    ),
    ("it's a later turn", lambda m, c: Circumstance.LATER_TURN),
    ("you could cast ~", lambda m, c: Circumstance.CASTABLE),
    (
        r"the result is (\d+) to (\d+)",
        lambda m, c: every(
            Compare(ThatMuch(Action.ROLL), ">=", int(m[1])),
            Compare(ThatMuch(Action.ROLL), "<=", int(m[2])),
        ),
    ),
    (
        rf"this is the ({ORDINAL}) time this ability has resolved this turn|it's the ({ORDINAL})"
        r" time",
        lambda m, c: Compare(Times(_RESOLVED), "=", ordinal(m[1] or m[2])),
    ),
    (
        rf"this ability has been activated ({NUMBER}) or more times this turn",
        lambda m, c: Not(_activations(number(m[1]), "this turn")),
    ),
    (
        rf"creatures you control have total (power|toughness) ({NUMBER}) or greater",
        lambda m, c: Compare(
            Total(Measure(m[1]), every(PERMANENT, CREATURE, YOURS)), ">=", number(m[2])
        ),
    ),
    ("it's your main phase", lambda m, c: every(YOUR_TURN, During(TurnStep.MAIN))),
    (
        "it(?:'s not|isn't) (?:their|that player's) turn",
        lambda m, c: Not(exists(every(c.context.player, Referent.ACTIVE))),
    ),
    (
        "you've been attacked this step",
        lambda m, c: Compare(
            Times(Does(Action.ATTACK, None, Referent.YOU), period="this combat"), ">=", 1
        ),
    ),
    (
        "no mana was spent to cast (?:it|~)",
        lambda m, c: Compare(Stat(Measure.MANA_SPENT, c.context.it), "=", 0),
    ),
    (
        "you (?:don't|didn't) (?:put (?:the|a) card (?:into your hand|onto the battlefield)|cast"
        " it)(?: this way)?",
        lambda m, c: Not(Circumstance.DID),
    ),
    ("you cast", _you_cast),
    ("its controller controls", _its_controller_controls),
    ("you(?:'ve| have(n't)?) cast", _have_cast),
    ("you have the city's blessing", _blessed),
    ("there(?: are| is|'s)", lambda m, c: _there_are(c, every())),
)


def single(cursor: Cursor) -> Test | None:
    if cursor.context.static and cursor.peek(r"(?:enchanted|equipped) \w+'s"):
        cursor.context.speak_of(Referent.HOST)
    return (
        cursor.first(_CONDITIONS)
        or cursor.attempt(_about_player)
        or cursor.attempt(_this_way)
        or cursor.attempt(_about_object)
        or cursor.attempt(_about_a_kind)
        or cursor.attempt(_about_amount)
        or cursor.attempt(_happened)
        or cursor.attempt(_there_are_in)
    )


def joined(cursor: Cursor) -> Test | None:
    first = single(cursor)
    link = cursor.take("(and|or)(?: if)?") if first else None
    if not first or not link:
        return first
    second = single(cursor)
    if not second:
        cursor.at = link.start()
        return first
    return (every if link[1] == "and" else some)(first, second)


def condition(words: str, context: Context) -> Test:
    return whole(joined, words, context) or Unread(words)


def _turns(match: Match, cursor: Cursor) -> Test | None:
    whose = references.possessor(cursor)
    when = cursor.take(rf"turns?|({STEP})s?")
    if not whose or not when:
        return None
    theirs = ANYTHING if whose is Sort.PLAYER else exists(every(whose, Referent.ACTIVE))
    return every(theirs, During(turn_step(when[1]))) if when[1] else theirs


_TIMINGS: Table[Test] = (
    ("during turns other than yours", lambda m, c: Not(YOUR_TURN)),
    (rf"during (?:the |any |each )?({STEP})", lambda m, c: During(turn_step(m[1]))),
    ("during(?: each of)?|on(?= (?:your|an opponent's) turn)", _turns),
    (
        "(before|after) (attackers|blockers) are declared",
        lambda m, c: _relative(m[1], TurnStep[m[2].upper()]),
    ),
    (rf"before the ({STEP})", lambda m, c: During(turn_step(m[1]), before=True)),
)


def _relative(word: str, step: TurnStep) -> Test:
    return During(step, before=True) if word == "before" else Not(During(step, before=True))


def timing(cursor: Cursor) -> Test | None:
    found = cursor.first(_TIMINGS)
    more = found and cursor.attempt(timing, after=",?(?= before| after| on (?:your|an opp))")
    return every(found, more) if found and more else found


def _activations(most: int, period: str) -> Test:
    times = Times(Does(Action.ACTIVATE, None, Referent.THIS_ABILITY), period=period)
    return Compare(times, "<", most)


ONCE, ONCE_EACH_TURN = _activations(1, "ever"), _activations(1, "this turn")
_ONLY: Table[Test] = (
    ("as a sorcery", lambda m, c: Circumstance.SORCERY_TIMING),
    ("as an instant", lambda m, c: Circumstance.INSTANT_TIMING),
    ("once each turn", lambda m, c: ONCE_EACH_TURN),
    ("twice each turn", lambda m, c: _activations(2, "this turn")),
    ("three times each turn", lambda m, c: _activations(3, "this turn")),
    ("once", lambda m, c: ONCE),
    ("if", lambda m, c: joined(c)),
    ("", lambda m, c: timing(c)),
)


def only(cursor: Cursor) -> Test | None:
    """ "Only as a sorcery and only once each turn"."""
    found: list[Test] = []
    while test := cursor.attempt(
        lambda c: c.first(_ONLY), after="(?:,? ?and|,) only" if found else "only|no more than"
    ):
        found.append(test)
    return every(*found) if found else None


def on_your_turn(step: Instruction) -> Instruction:
    return If(YOUR_TURN, (step,))
