"""What follows a noun: "you control", "with flying", "from your graveyard", "that targets you"."""

from collections.abc import Callable
from dataclasses import replace

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.terms import (
    ANYTHING,
    PERMANENT,
    YOURS,
    Aspect,
    CameFrom,
    ChosenTrait,
    Compare,
    Count,
    Counters,
    Damage,
    InZone,
    Itself,
    Measure,
    Named,
    Not,
    Picked,
    Referent,
    Related,
    Relation,
    Shares,
    Sort,
    Stat,
    Status,
    Test,
    ThisWay,
    Times,
    Together,
    Trait,
    Unrecorded,
    conjuncts,
    every,
    some,
)
from rules.abilities.value import parts
from rules.game.position import Zone
from rules.text import amounts, nouns, references
from rules.text.cursor import Cursor, Match, Table, whole
from rules.text.vocabulary import (
    COUNTER_KIND,
    EXTREME,
    KEYWORD,
    MEASURE,
    NAME,
    NAMED,
    NUMBER,
    PARTICIPLE,
    PARTICIPLES,
    number,
)

_COUNTER = rf"(?:({COUNTER_KIND}) )?counters? on (?:it|them|him|her)"
_EXILED_WITH = every(InZone(Zone.EXILE), Related(Relation.EXILED_WITH, Referent.SELF))
LAND = Trait(Aspect.TYPE, "land")
_SHARED = {"color": Aspect.COLOR, "card type": Aspect.TYPE, "creature type": Aspect.SUBTYPE}
_ZONES = "graveyard|hand|library"


def _related(
    relation: Relation, read: Callable[[Cursor], Test | None] | None = None
) -> Callable[[Match, Cursor], Test | None]:
    def build(_: Match, cursor: Cursor) -> Test | None:
        other = (read or references.one_of)(cursor)
        return other and Related(relation, other)

    return build


def _held_by(cursor: Cursor) -> Test | None:
    cursor.take("that(?= you| an | your | one of your)")
    who = references.player(cursor)
    if not who:
        return None
    controls, owns = Related(Relation.CONTROLLER, who), Related(Relation.OWNER, who)
    verbs: Table[Test] = (
        ("(?:both )?owns? and controls?", lambda m, c: every(owns, controls)),
        ("owns? or controls?", lambda m, c: some(owns, controls)),
        ("neither own nor control", lambda m, c: Not(some(owns, controls))),
        ("owns? but (?:don't|doesn't) control", lambda m, c: every(owns, Not(controls))),
        ("controls? but (?:don't|doesn't) own", lambda m, c: every(controls, Not(owns))),
        ("control(?:s|led)?", lambda m, c: controls),
        ("owns?", lambda m, c: owns),
        ("casts?(?! from)", lambda m, c: every(controls, Status.CAST)),
        ("(?:don't|doesn't|didn't) control", lambda m, c: Not(controls)),
        ("(?:don't|doesn't) own", lambda m, c: Not(owns)),
    )
    return cursor.first(verbs)


def _measured(match: Match, cursor: Cursor) -> Test | None:
    start = cursor.at
    its_other = "power" if match[1] == "toughness" else "toughness"
    own = cursor.peek(rf"[^,.]* in its controller's|\w+ than its {its_other}")
    tests = []
    for measure in filter(None, (match[1], match[3])):
        cursor.at = start
        inner = (
            replace(cursor, context=replace(cursor.context, it=Referent.EACH)) if own else cursor
        )
        test = amounts.compared(inner, Stat(Measure(measure)))
        if not test:
            return None
        cursor.at = inner.at
        tests.append(Itself(test) if Referent.EACH in parts(test) and own else test)
    return (every if match[2] == "and" else some)(*tests)


def _relative(match: Match, cursor: Cursor) -> Test:
    """ "With lesser power" compares with the object that the ability has been speaking of."""
    measure = Measure(match[2])
    operator = {"lesser": "<", "greater": ">", "equal or lesser": "<=", "equal or greater": ">="}
    other = cursor.attempt(references.particular, after="than") or cursor.context.it
    # Where that is a target yet to be chosen, the easiest one to beat decides.
    return Compare(Stat(measure), operator[match[1]], Stat(measure, other, "greater" in match[1]))


def _extreme(match: Match, cursor: Cursor) -> Test | None:
    cursor.at = match.start()
    value = amounts.amount(cursor)
    return None if value is None else Compare(Stat(Measure(match[2])), "=", value)


def _total(match: Match, cursor: Cursor) -> Test | None:
    bounds = amounts.bound(cursor)
    if not bounds or bounds[0][0] != "<=":
        return None
    measure, limit = Measure(match[1]), bounds[0][1]
    words = cursor.text[match.start() : cursor.at].strip()
    return every(Compare(Stat(measure), "<=", limit), Together(words, measure, total=limit))


def _like(aspect: Aspect, cursor: Cursor) -> Test | None:
    """Here "another" is other than the object being described, not other than the source."""
    another = cursor.peek("another")
    other = references.one(cursor)
    if not other or not another:
        return other and Shares(aspect, other)
    kind = (part for part in conjuncts(other) if part != Not(Referent.SELF))
    return Itself(Shares(aspect, every(*kind, Not(Referent.EACH))))


def sharing(match: Match, cursor: Cursor) -> Test | None:
    return _like(_SHARED[match[1]], cursor)


def _same_as(match: Match, cursor: Cursor) -> Test | None:
    if match[1] == "name":
        return _like(Aspect.NAME, cursor)
    other = references.particular(cursor)
    return other and Compare(Stat(Measure(match[1])), "=", Stat(Measure(match[1]), other))


def _attachment(match: Match, cursor: Cursor) -> Test | None:
    words = cursor.take("(.+?) attached to (?:it|them)")
    attached = words and whole(nouns.noun_phrase, words[1], cursor.context)
    if not attached:
        return None
    return Related(
        Relation.ATTACHMENTS, every(attached, Not(Referent.SELF)) if match[1] else attached
    )


def parity(which: str) -> Test:
    values = range(1 if which == "odd" else 0, 100, 2)
    return some(*(Compare(Stat(Measure.MANA_VALUE), "=", value) for value in values))


def chosen_parity() -> Test:
    return some(*(every(Picked(which), parity(which)) for which in ("odd", "even")))


def no_counters(kind: str | None) -> Test:
    return Compare(Counters(kind), "=", 0)


def _controller_controls(_: Match, cursor: Cursor) -> Test | None:
    other = references.one(cursor)
    return other and Related(Relation.CONTROLLER, Related(Relation.CONTROLS, other))


def _together(
    feature: Relation | Aspect | Measure, same: bool = True
) -> Callable[[Match, Cursor], Test]:
    return lambda match, _: Together(match[0].strip(), feature, same)


_FEATURES: Table[Test] = (
    ("total power and toughness", lambda m, c: amounts.compared(c, Stat(Measure.TOTAL_SIZE))),
    ("an (odd|even) mana value", lambda m, c: parity(m[1])),
    ("mana value of the chosen quality", lambda m, c: chosen_parity()),
    (rf"total ({MEASURE})", _total),
    (rf"({MEASURE})(?: (or|and) (toughness)(?: each)?)?", _measured),
    (rf"((?:equal or )?(?:lesser|greater)) ({MEASURE})", _relative),
    (f"{EXTREME} among", _extreme),
    (rf"the same (name|{MEASURE}) as", _same_as),
    (rf"(?:an?|one or more) {_COUNTER}", lambda m, c: Compare(Counters(m[1]), ">=", 1)),
    (rf"no {_COUNTER}", lambda m, c: no_counters(m[1])),
    (rf"({NUMBER}) or more {_COUNTER}", lambda m, c: Compare(Counters(m[2]), ">=", number(m[1]))),
    (rf"({NUMBER}) or fewer {_COUNTER}", lambda m, c: Compare(Counters(m[2]), "<=", number(m[1]))),
    (rf"({NUMBER}) {_COUNTER}", lambda m, c: Compare(Counters(m[2]), ">=", number(m[1]))),
    (
        rf"(fewer than|exactly) ({NUMBER}) {_COUNTER}",
        lambda m, c: Compare(Counters(m[3]), "=" if m[1] == "exactly" else "<", number(m[2])),
    ),
    (_COUNTER, lambda m, c: Compare(Counters(m[1]), ">=", 1)),
    ("a single target", lambda m, c: Compare(Stat(Measure.TARGETS), "=", 1)),
    ("one or more targets", lambda m, c: Compare(Stat(Measure.TARGETS), ">=", 1)),
    (r"\{X\} in (?:its|their) mana costs?", lambda m, c: Status.X_IN_COST),
    ("no abilities", lambda m, c: Status.NO_ABILITIES),
    ("the chosen name|that name", lambda m, c: ChosenTrait("name")),
    ("the same controller", _together(Relation.CONTROLLER)),
    ("different controllers", _together(Relation.CONTROLLER, same=False)),
    ("different names", _together(Aspect.NAME, same=False)),
    ("different mana values", _together(Measure.MANA_VALUE, same=False)),
    ("different powers", _together(Measure.POWER, same=False)),
    ("equal toughness", _together(Measure.TOUGHNESS)),
    (rf"(?:an? )?({KEYWORD}) abilit(?:y|ies)", lambda m, c: Trait(Aspect.KEYWORD, m[1])),
    (rf"({KEYWORD})(?! counter)", lambda m, c: Trait(Aspect.KEYWORD, m[1])),
    ("an?|(another)", _attachment),
)


def features(cursor: Cursor) -> Test | None:
    """What follows "with" or "has": "flying or reach", "power 2 or less"."""
    first = cursor.first(_FEATURES)
    if not first:
        return None
    found, result, end = [first], first, cursor.at
    while (link := cursor.take(",? ?(and/or|or|and)|,")) and (more := cursor.first(_FEATURES)):
        found.append(more)
        if link[1]:
            result, end = (every if link[1] == "and" else some)(*found), cursor.at
    cursor.at = end
    return result


def _negated(read: Callable[[Cursor], Test | None]) -> Callable[[Match, Cursor], Test | None]:
    return lambda _, cursor: (test := read(cursor)) and Not(test)


def _in_combat_with(_: Match, cursor: Cursor) -> Test | None:
    other = references.one(cursor)
    return other and some(Related(Relation.BLOCKS, other), Related(Relation.BLOCKERS, other))


def _colors(match: Match, _: Cursor) -> Test:
    return Compare(Stat(Measure.COLORS), "=" if match[1] else ">=", number(match[2]))


_STATES: Table[Test] = (
    (rf"(exactly )?({NUMBER})(?: or more)? colors", _colors),
    ("all colors", lambda m, c: Compare(Stat(Measure.COLORS), "=", 5)),
    (
        "attacking alone",
        lambda m, c: every(Status.ATTACKING, Compare(Count(Status.ATTACKING), "=", 1)),
    ),
    ("attacking", _related(Relation.ATTACKS)),
    ("blocking or (?:being )?blocked by", _in_combat_with),
    ("blocking", _related(Relation.BLOCKS)),
    ("(?:being )?blocked by", _related(Relation.BLOCKERS)),
    ("attached to|enchanting", _related(Relation.HOST)),
    ("(?:enchanted|equipped) by", _related(Relation.ATTACHMENTS)),
    ("on the stack", lambda m, c: InZone(Zone.STACK)),
    ("(?:on|from) the battlefield(?! to)", lambda m, c: PERMANENT),
    ("paired with", _related(Relation.PAIRED_WITH)),
    ("both (\\w+ and \\w+)", lambda m, c: _both(m[1], c)),
    ("(?:a )?mana abilit(?:y|ies)", lambda m, c: Sort.MANA_ABILITY),
    ("(?:the|of the) chosen (color|type)", lambda m, c: ChosenTrait(m[1])),
    ("of the (?:creature )?(color|type) of your choice", lambda m, c: ChosenTrait(m[1])),
    ("of the chosen (color|type)", lambda m, c: ChosenTrait(m[1])),
    ("of that (color|type)", lambda m, c: ChosenTrait(m[1])),
    ("named ~", lambda m, c: Shares(Aspect.NAME, Referent.SELF)),
    (f"{NAMED}(?: or ({NAME}))?", lambda m, c: some(*map(Named, filter(None, m.groups())))),
)


def state(cursor: Cursor) -> Test | None:
    """What follows "is": "attacking you", "a Goblin", "white or blue"."""
    return cursor.first(_STATES) or nouns.quality(cursor)


def _both(words: str, cursor: Cursor) -> Test | None:
    tests = [whole(nouns.quality, each, cursor.context) for each in words.split(" and ")]
    return every(*filter(None, tests)) if all(tests) else None


def _other_than(_: Match, cursor: Cursor) -> Test | None:
    other = references.particular(cursor) or nouns.quality(cursor)
    return other and Not(other)


def _maybe(known: Test) -> Callable[[Match, Cursor], Test]:
    """The record shows a part of it, and can rule out whatever lacks that part."""
    return lambda match, _: every(known, Unrecorded(f"what fits “{match[0].strip()}”"))


HISTORY: Table[Test] = (
    ("(?:(?:was|were|has been) )?dealt damage this turn", lambda m, c: Status.DAMAGED),
    ("entered(?: the battlefield)? this turn", lambda m, c: Status.ENTERED),
    ("attacked this turn", lambda m, c: Status.ATTACKED),
    ("didn't attack this turn", lambda m, c: Not(Status.ATTACKED)),
    ("blocked this turn", lambda m, c: Status.HAS_BLOCKED),
    ("attacked or blocked this turn", lambda m, c: some(Status.ATTACKED, Status.HAS_BLOCKED)),
    (
        rf"wasn't cast from (?:its owner's|a) ({_ZONES})",
        lambda m, c: Not(every(Status.CAST, CameFrom(Zone(m[1]), True))),
    ),
    ("wasn't cast", lambda m, c: Not(Status.CAST)),
    ("(?:was|were) cast this turn", lambda m, c: every(Status.CAST, Status.ENTERED)),
)


def _damage(match: Match, cursor: Cursor) -> Test | None:
    other = references.one(cursor)
    if not other or not cursor.take("this turn"):
        return None
    return Damage(other, dealt=match[2] == "to", combat=bool(match[1]))


def _with_that(_: Match, cursor: Cursor) -> Test | None:
    if cursor.take("dealt damage this turn"):
        return Status.DEALT_DAMAGE
    return cursor.first(HISTORY)


_OBJECT: Table[Test] = (
    ("(?:each )?with|that (?:each )?ha(?:s|ve)", lambda m, c: features(c)),
    ("without|that (?:doesn't|don't) have", _negated(features)),
    (
        rf"(?:that (?:was|were) )?({PARTICIPLE}) this way",
        lambda m, c: ThisWay(PARTICIPLES[m[1]]),
    ),
    (
        "that died this way",
        lambda m, c: ThisWay(Action.DESTROY),
    ),
    ("that's|that is|that are", lambda m, c: state(c)),
    ("that isn't|that aren't|that's not|not", _negated(state)),
    ("that targets? only", _related(Relation.ONLY_TARGET)),
    ("that targets?", _related(Relation.TARGETS)),
    (
        "that (?:each )?shares? a (color|card type|creature type) with",
        sharing,
    ),
    ("that share a (color|card type|creature type)", lambda m, c: _together(_SHARED[m[1]])(m, c)),
    ("that", _with_that),
    ("that dealt (combat )?damage (to)", _damage),
    ("(?:that was )?dealt (combat )?damage (by)", _damage),
    ("dealt damage this turn", lambda m, c: Status.DAMAGED),
    ("that (?:crewed|saddled|convoked) (?:it|~)(?: this turn)?", _maybe(ANYTHING)),
    (
        "that entered the battlefield under your control this turn",
        lambda m, c: every(YOURS, Status.ENTERED),
    ),
    ("chosen this way", lambda m, c: Referent.CHOSEN),
    ("(?:~|it)(?: is|'s) blocking", lambda m, c: Related(Relation.BLOCKERS, Referent.SELF)),
    ("whose controller controls", _controller_controls),
    (
        "whose power and toughness aren't equal",
        lambda m, c: Not(Compare(Stat(Measure.POWER), "=", Stat(Measure.TOUGHNESS))),
    ),
    ("that share no creature types", _together(Aspect.SUBTYPE, same=False)),
    ("that share a permanent type", _together(Aspect.TYPE)),
    ("that attacked you this turn", _maybe(Status.ATTACKED)),
    ("other than", _other_than),
    ("controlled by the same (?:player|opponent)(?! who)", _together(Relation.CONTROLLER)),
    ("controlled by different players", _together(Relation.CONTROLLER, same=False)),
    ("controlled by", _related(Relation.CONTROLLER, lambda c: references.player(c))),
)
# Someone else, or chance, makes the choice; the same things are legal.
_CHOOSER = (
    "of (?:an opponent's|their|that player's|defending player's|your|its controller's) choice"
    "|chosen at random"
)


def _in_zone(_: Match, cursor: Cursor) -> Test | None:
    if match := cursor.take(rf"(?:a single|the same) ({_ZONES})"):
        single = Together("from a single graveyard", Relation.OWNER)
        return every(InZone(Zone(match[1])), single)
    if match := cursor.take(rf"(?:an? |all |any |each )?({_ZONES}|exile)s?"):
        return InZone(Zone(match[1]))
    whose = references.possessor(cursor)
    match = cursor.take(rf"({_ZONES})s?")
    if not whose or not match:
        return None
    return every(InZone(Zone(match[1])), Related(Relation.OWNER, whose))


def zone(cursor: Cursor) -> Test | None:
    return cursor.first(_ORIGINS)


def origin(cursor: Cursor) -> Test | None:
    """Where a particular card is taken from."""
    return cursor.attempt(zone, after="from")


_ORIGINS: Table[Test] = (
    (
        "among (?:them|those cards|the (?:milled|revealed|exiled) cards"
        "|(?:the )?cards (?:milled|revealed|exiled) this way)|it",
        lambda m, c: c.context.pile,
    ),
    ("among (?:the )?cards exiled with ~", lambda m, c: _EXILED_WITH),
    ("outside the game", lambda m, c: InZone(Zone.OUTSIDE)),
    ("the command zone", lambda m, c: InZone(Zone.COMMAND)),
    (
        "your (hand|graveyard) or (?:from your )?(hand|graveyard|library)",
        lambda m, c: every(
            some(InZone(Zone(m[1])), InZone(Zone(m[2]))), Related(Relation.OWNER, Referent.YOU)
        ),
    ),
    ("", _in_zone),
)


def _put_there(match: Match, _: Cursor) -> Test:
    origin = CameFrom(Zone(match[1])) if match[1] else ANYTHING
    return every(Status.ENTERED, origin)


def _cast_from(match: Match, _: Cursor) -> Test:
    return every(Status.CAST, CameFrom(Zone(match[1]), True))


_CARD: Table[Test] = (
    ("from|in", lambda m, c: c.first(_ORIGINS)),
    ("that (?:was|were) milled this turn", _maybe(every(Status.ENTERED, CameFrom(Zone.LIBRARY)))),
    ("exiled with (?:~|it)", lambda m, c: _EXILED_WITH),
    (
        "that (?:was|were) put there(?: from (?:the|your|their|a) (battlefield|library)"
        "| from anywhere)?"
        " this turn",
        _put_there,
    ),
)
_STACK: Table[Test] = (
    (rf"cast from (?:an? )?({_ZONES}|exile)", _cast_from),
    (rf"you cast from (?:your )?({_ZONES}|exile)", lambda m, c: every(YOURS, _cast_from(m, c))),
    ("you cast", lambda m, c: every(YOURS, Status.CAST)),
    (
        "from graveyards or (libraries|exile)",
        lambda m, c: some(
            CameFrom(Zone.GRAVEYARD), CameFrom(Zone.EXILE if m[1] == "exile" else Zone.LIBRARY)
        ),
    ),
    (
        rf"from (anywhere other than )?(?:your |their |an? )?({_ZONES}|exile)s?",
        lambda m, c: Not(CameFrom(Zone(m[2]))) if m[1] else CameFrom(Zone(m[2])),
    ),
    ("of", _related(Relation.SOURCE, lambda c: references.one(c) or nouns.group(c))),
    ("from", _related(Relation.SOURCE, lambda c: nouns.quality(c))),
)


def _player_controls(_: Match, cursor: Cursor) -> Test | None:
    controlled = references.one(cursor)
    return controlled and Related(Relation.CONTROLS, controlled)


def _controls_more(_: Match, cursor: Cursor) -> Test | None:
    kind = nouns.group(cursor)
    if not kind or not cursor.take("than you(?: do)?"):
        return None
    theirs = Count(every(kind, Related(Relation.CONTROLLER, Referent.EACH)))
    return Itself(Compare(theirs, ">", Count(every(kind, YOURS))))


def _who_has(match: Match, _: Cursor) -> Test:
    if match[1] == "was dealt damage":
        return Status.DAMAGED
    action = {"attacked": Action.ATTACK, "lost life": Action.LOSE_LIFE}.get(
        match[1], Action.GAIN_LIFE
    )
    return Itself(Compare(Times(Does(action, Referent.EACH)), ">=", 1))


_PLAYER: Table[Test] = (
    ("who controls more", _controls_more),
    (
        "who has more life than you(?: do)?",
        lambda m, c: Compare(Stat(Measure.LIFE), ">", Stat(Measure.LIFE, Referent.YOU)),
    ),
    ("who controls", _player_controls),
    (
        "with the most life or tied for most life",
        lambda m, c: Compare(Stat(Measure.LIFE), "=", Stat(Measure.LIFE, Sort.PLAYER)),
    ),
    ("you attacked this combat", lambda m, c: Related(Relation.ATTACKERS, YOURS)),
    ("whose turn it is", lambda m, c: Referent.ACTIVE),
    ("(?:who was )?dealt (combat )?damage (by)", _damage),
    ("(?:who was )?dealt (?:combat )?damage by ~ this game", _maybe(ANYTHING)),
    ("who (attacked|lost life|gained life|was dealt damage) this turn", _who_has),
    ("other than", lambda m, c: (who := references.player(c)) and Not(who)),
)


def qualifier(cursor: Cursor, head: str | None) -> Test | None:
    if cursor.take(_CHOOSER):
        return ANYTHING
    if head in ("player", "opponent"):
        return cursor.first(_PLAYER)
    if cursor.peek("to|until|gets?|gains?|and|or|deals?") or cursor.done:
        return None  # the commonest ends, tried first for speed
    special = _CARD if head == "card" else _STACK if head in ("spell", "ability") else ()
    return (
        cursor.first(special)
        or cursor.attempt(_held_by)
        or cursor.first(_OBJECT)
        or cursor.first(_STATES)
    )
