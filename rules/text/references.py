"""Phrases that point at particular players and objects: "that player", "enchanted creature"."""

from rules.abilities.actions import Action
from rules.abilities.instructions import Several, Some, Token, Top
from rules.abilities.terms import (
    PERMANENT,
    Designation,
    InZone,
    IsTarget,
    Not,
    Referent,
    Related,
    Relation,
    Sort,
    Test,
    ThisWay,
    Trait,
    Triggering,
    conjuncts,
    controller_of,
    every,
    owner_of,
    places,
    some,
)
from rules.game.position import Zone
from rules.text import nouns
from rules.text.cursor import Cursor, Match, Table
from rules.text.vocabulary import PARTICIPLE, PARTICIPLES

THING = (
    "creature|permanent|artifact|enchantment|land|planeswalker|spell|card|token|copy|[A-Z][a-z]+"
)


THINGS = "creatures|permanents|artifacts|enchantments|lands|cards|tokens|spells|[A-Z][a-z]+s"


def _held(role: str, held: Test | None) -> Test | None:
    return held and (controller_of if role == "controller" else owner_of)(held)


def _holder(match: Match, cursor: Cursor) -> Test | None:
    cursor.at = match.start()
    held = cursor.first(_PARTICULAR)
    role = cursor.take("'s (controller|owner)")
    return _held(role[1], held) if role else None


def _acted_on(match: Match, cursor: Cursor) -> Test:
    """CR 607.2a: in an ability that exiles nothing, it is what a linked ability exiled."""
    action, context = PARTICIPLES[match[1]], cursor.context
    if action is Action.EXILE and not context.exiled:
        return every(InZone(Zone.EXILE), Related(Relation.EXILED_WITH, Referent.SELF))
    return ThisWay(action)


_PLAYERS: Table[Test] = (
    ("[Yy]our team", lambda m, c: Referent.YOU),
    (
        (
            "(?:[Aa]n|[Ee]ach|one) opponent|(?:one|any|each) of your opponents|[Yy]our opponents?"
            "|[Oo]pponents"
        ),
        lambda m, c: Referent.OPPONENT,
    ),
    ("[Yy]ou", lambda m, c: Referent.YOU),
    (
        "[Aa]nother player|[Ee]ach other player|[Oo]ther players",
        lambda m, c: every(Sort.PLAYER, Not(Referent.YOU)),
    ),
    ("(?:[Aa]|[Aa]ny|[Ee]ach) player|[Pp]layers", lambda m, c: Sort.PLAYER),
    ("(?:[Tt]he )?[Dd]efending player", lambda m, c: Referent.DEFENDING),
    ("[Tt]he (?:active|attacking) player", lambda m, c: Referent.ACTIVE),
    ("[Tt]he chosen (?:player|opponent)", lambda m, c: every(Sort.PLAYER, Referent.CHOSEN)),
    ("[Ee]nchanted (?:player|opponent)", lambda m, c: every(Sort.PLAYER, Referent.HOST)),
    ("the monarch", lambda m, c: every(Sort.PLAYER, Designation.MONARCH)),
    (
        "that (?:player|opponent) or that (?:planeswalker|permanent)'s controller",
        lambda m, c: some(c.context.player, Related(Relation.CONTROLS, c.context.player)),
    ),
    (
        "[Tt]hat (?:player|opponent)(?: or planeswalker)?|they|the player(?! who| with| or| to)",
        lambda m, c: c.context.player,
    ),
    ("target (?:player|opponent)", lambda m, c: IsTarget(c.context.next_target)),
    ("its (controller|owner)", lambda m, c: _held(m[1], c.context.it)),
    ("the (controller|owner) of", lambda m, c: _held(m[1], c.attempt(particular))),
    (r"(?:\S+ ){0,3}?\S+'s (?:controller|owner)", _holder),
    (r"@(\d+)", lambda m, c: IsTarget(int(m[1]))),
)


def player(cursor: Cursor) -> Test | None:
    """One who is named becomes "that player"."""
    found, context = cursor.first(_PLAYERS), cursor.context
    if isinstance(found, IsTarget):
        context.player = context.players.get(found.index, context.player)
    elif found is Referent.DEFENDING or (found and any(map(_is_holder, conjuncts(found)))):
        context.player = found
    return found


def _is_holder(test: Test) -> bool:
    return isinstance(test, Related) and test.relation in (Relation.CONTROLS, Relation.OWNS)


def possessor(cursor: Cursor) -> Test | None:
    """Whose: "your", "an opponent's"."""
    if cursor.take("your(?! opponent)"):
        return Referent.YOU
    if cursor.take("their(?! owner| controller)|his or her"):
        return cursor.context.player
    who = player(cursor)
    return who if cursor.take("'s?") else None


def _is_called(test: Test, noun: str) -> bool:
    if noun in ("spell", "ability") or noun == "permanent":
        return places(test) == {Zone.BATTLEFIELD if noun == "permanent" else Zone.STACK}
    kind = test.kind if isinstance(test, Triggering) else test
    is_a = [each.word for each in conjuncts(kind) if isinstance(each, Trait)]
    return noun in is_a or (noun == "creature" and places(test) == {Zone.BATTLEFIELD})


_NAMING = (IsTarget, Referent, ThisWay, Triggering)


def _that(match: Match, cursor: Cursor) -> Test:
    """After "target activated ability", "that permanent" is the ability's source."""
    that = cursor.context.that
    if match[0].endswith("card") and cursor.context.card:
        return cursor.context.card
    if that in (parties := cursor.context.parties):
        named = [each for each in (that, *parties) if _is_called(each, match[1])]
        return named[0] if named else that
    if that == cursor.context.recipient and isinstance(cursor.context.dealer, IsTarget):
        many = not any(isinstance(each, _NAMING) for each in conjuncts(that))
        that = cursor.context.dealer if many else that  # it was dealt to each of several
    of_ability = isinstance(that, IsTarget) and that.index in cursor.context.ability_targets
    if of_ability and match[1] not in ("spell", "card", "copy"):
        return every(PERMANENT, Related(Relation.ABILITIES, that))
    return that


_PARTICULAR: Table[Test] = (
    ("~", lambda m, c: Referent.SELF),
    (r"@(\d+)", lambda m, c: IsTarget(int(m[1]))),
    (
        r"(?:[Ee]nchanted|[Ee]quipped|[Ff]ortified) (?![A-Z]\w+s\b)(?:artifact creature"
        rf"|{THING})(?! you control)",
        lambda m, c: Referent.HOST,
    ),
    ("[Ii]t|[Hh]e|[Ss]he|him|her", lambda m, c: c.context.it),
    ("that (?:permanent|creature) or player", lambda m, c: _recipient(c)),
    ("that source|the source(?='s)", lambda m, c: c.context.source or c.context.doer),
    ("(?:the|that) cop(?:y|ies)", lambda m, c: ThisWay(Action.COPY)),
    ("(?:the|that) token(?: created this way)?", lambda m, c: Referent.ARRIVED),
    ("the card(?! (?:type|with|in|that|you|is))", lambda m, c: c.context.card),
    (
        "the (?:creature|permanent|spell|artifact)(?='s|[.,]|$| gets| gains| is| can't)",
        lambda m, c: c.context.that,
    ),
    ("this ability", lambda m, c: Referent.THIS_ABILITY),
    (rf"[Tt]hat ({THING}|ability)(?: card| or ability| spell| or planeswalker)?", _that),
    (rf"[Tt]he chosen (?:{THING})(?: card)?", lambda m, c: Referent.CHOSEN),
    (rf"[Tt]he ({PARTICIPLE}) (?:{THING})(?: card)?", _acted_on),
)


def _recipient(cursor: Cursor) -> Test | None:
    found = cursor.context.recipient
    return None if isinstance(found, Some | Top | Several) else found


def _those(match: Match, cursor: Cursor) -> Test:
    context = cursor.context
    return (context.pile or context.card or context.that) if match[1] == "cards" else context.that


_PLURAL: Table[Test] = (
    ("them", lambda m, c: c.context.it if isinstance(c.context.it, ThisWay) else c.context.that),
    ("(?:the|those) tokens(?: created this way)?", lambda m, c: Referent.ARRIVED),
    (rf"those ({THINGS})", _those),
    (rf"the chosen (?:{THINGS})", lambda m, c: c.context.that),
    (rf"the ({PARTICIPLE}) (?:{THINGS})", _acted_on),
    (rf"the cards ({PARTICIPLE}) this way", lambda m, c: ThisWay(PARTICIPLES[m[1]])),
    ("the cards(?=[.,]| on| into)", lambda m, c: c.context.pile),
)


def plural(cursor: Cursor) -> Test | None:
    return cursor.first(_PLURAL)


def itself(cursor: Cursor) -> bool | None:
    return True if cursor.take("it|them|him|her|each of them") else None


def particular(cursor: Cursor) -> Test | None:
    token = cursor.context.token
    name = token.name if isinstance(token, Token) and token.characteristics else None
    if name and cursor.rest.lstrip().startswith(name):
        cursor.at = cursor.text.index(name, cursor.at) + len(name)
        return Referent.ARRIVED
    return cursor.first(_PARTICULAR)


def one(cursor: Cursor) -> Test | None:
    """A particular object or player, or any of a kind: "you", "~", "a creature you control"."""
    if test := particular(cursor):
        return test
    if who := cursor.take("you(?! control)|((?:one of )?your opponents)(?! control)"):
        return Referent.OPPONENT if who[1] else Referent.YOU
    article = cursor.take("a single|an?|(another)|one or more|at least one")
    test = nouns.noun_phrase(cursor) if article else None
    return every(test, Not(Referent.SELF)) if test and article and article[1] else test


def one_of(cursor: Cursor) -> Test | None:
    """A list of those: "you or a permanent you control"."""
    options: list[Test] = []
    while test := cursor.attempt(one, after="or" if options else ""):
        options.append(test)
    return some(*options) if options else None
