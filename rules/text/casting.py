"""Casting as an instruction or a permission, and additional and alternative costs."""

from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import (
    AdditionalCost,
    Allow,
    Allowance,
    AlternativeCost,
    AsThough,
    Can,
    Cant,
    CostChange,
    MinimumCost,
    Must,
    RuleEffect,
)
from rules.abilities.instructions import (
    FREE,
    Cast,
    Cost,
    If,
    Instruction,
    May,
    Selection,
    Several,
    Steps,
    Top,
)
from rules.abilities.terms import (
    ANYTHING,
    PERMANENT,
    Casts,
    Circumstance,
    InZone,
    Not,
    Referent,
    Related,
    Relation,
    Sort,
    Test,
    TopOfLibrary,
    conjuncts,
    every,
    some,
)
from rules.abilities.value import swapped
from rules.game.position import Zone
from rules.text import (
    conditions,
    costs,
    keywords,
    moving,
    nouns,
    qualifiers,
    selections,
    sentences,
    subjects,
)
from rules.text.cursor import Cursor, Match, Table, whole
from rules.text.vocabulary import MANA, NUMBER, number

CASTS_THIS = Does(Action.CAST, None, Referent.SELF)
_ON_ITS_TURN = Related(Relation.CONTROLLER, Referent.ACTIVE)
_LANDS_TOO = r"((?:\w+ )?lands) and cast"
_ITS_COST = r"(?:its|their|~'s|that \w+'s) mana costs?"
_GERUNDS = {"paying": "pay", "discarding": "discard", "sacrificing": "sacrifice"} | {
    "exiling": "exile",
    "returning": "return",
    "removing": "remove",
    "tapping": "tap",
}


def _by_paying(cursor: Cursor) -> Cost | None:
    """ "Paying 2 life and discarding a card", as far as "rather than" or "in addition"."""
    match = cursor.take(r".+?(?= rather than| in addition to)")
    words = " ".join(_GERUNDS.get(word, word) for word in match[0].split()) if match else ""
    steps = sentences.command(words, cursor.context) if words else None
    return costs.of(steps) if steps else None


def _is_plain(what: Selection) -> bool:
    return not isinstance(what, Top | Several)


def _what(cursor: Cursor) -> Selection | None:
    lands_too = cursor.take(_LANDS_TOO)
    land = lands_too and whole(nouns.group, lands_too[1], cursor.context)
    if lands_too and not land:
        return None
    if cursor.peek("the first"):
        return subjects.single(cursor)
    what = selections.objects(cursor, ANYTHING) or nouns.group(cursor)
    if what and land:  # they come from the same place
        test = selections.as_test(selections.cast_from(what, None)) if _is_plain(what) else None
        where = [each for each in conjuncts(test or ANYTHING) if isinstance(each, InZone)]
        kind = (each for each in conjuncts(land) if each != PERMANENT)
        what = test and some(every(*kind, *where), every(Not(qualifiers.LAND), test))
    if not what or not _is_plain(what):
        return what
    origin: Test | None = None
    if cursor.take("from the top of your library"):
        origin = every(TopOfLibrary(), Related(Relation.OWNER, Referent.YOU))
    origin = origin or cursor.attempt(qualifiers.origin)
    return selections.cast_from(what, origin)


def cast(cursor: Cursor, who: Selection, action: Action) -> Steps | None:
    action = Action.PLAY if cursor.peek(_LANDS_TOO) else action
    what = _what(cursor)
    if not what:
        return None
    event = Does(action, selections.as_test(who), selections.as_test(what))
    if flash := cursor.take("(this turn )?as though (?:it|they) had flash"):
        return event.what and sentences.for_now((AsThough(event, "flash", True),), flash[1])
    manner = moving.arrival(cursor)
    found = Cast(what, who, action)
    if cursor.take(f"without paying {_ITS_COST}"):
        found = found.but(instead=FREE)
    elif cost := cursor.attempt(_by_paying, after="by"):
        if cursor.take("in addition to (?:paying )?(?:its|their) other costs"):
            return event.what and (RuleEffect(Can(event, additional=cost, manner=manner)),)
        if not cursor.take(f"rather than (?:paying )?{_ITS_COST}"):
            return None
        found = found.but(instead=cost)
    if manner != moving.PLAINLY:
        return event.what and (RuleEffect(Can(event, found.instead, manner=manner)),)
    return (found,)


def permission(step: Instruction) -> Instruction:
    """ "You may cast it" that lasts is a permission, and casts nothing now."""
    match step:
        case May(who, (Cast(what, _, action, instead),)):
            test = (
                every(TopOfLibrary(), Related(Relation.OWNER, what.whose))
                if isinstance(what, Top) and what.amount == 1
                else selections.as_test(what)
            )
            event = Does(action, selections.as_test(who), test)
            if not test:
                return step
            if test is Referent.SELF and instead is not None:
                return RuleEffect(AlternativeCost(CASTS_THIS, instead))
            return RuleEffect(Can(event, instead))
    return step


def _additional(_: Match, cursor: Cursor) -> Steps | None:
    words = cursor.rest.replace(" any number of times", "")
    steps, repeats = sentences.command(words, cursor.context), words != cursor.rest
    cursor.at = len(cursor.text)
    match steps:
        case (May(_, inner),):
            return (RuleEffect(AdditionalCost(CASTS_THIS, costs.of(inner), True, repeats)),)
    return None if repeats else steps and (RuleEffect(AdditionalCost(CASTS_THIS, costs.of(steps))),)


def _alternative(match: Match, cursor: Cursor) -> Steps | None:
    steps = sentences.command(match[1], cursor.context)
    return steps and (RuleEffect(AlternativeCost(CASTS_THIS, costs.of(steps))),)


def _only(_: Match, cursor: Cursor) -> Steps | None:
    allowed = conditions.only(cursor)
    event = allowed and CASTS_THIS.but(what=every(Referent.SELF, Not(allowed)))
    return (RuleEffect(Cant(event)),) if event else None


def _once(match: Match, cursor: Cursor) -> Steps | None:
    match sentences.command(cursor.rest, cursor.context):
        case (step,) if isinstance(found := permission(step), RuleEffect):
            if isinstance(found.rule, Can):
                cursor.at = len(cursor.text)
                once = RuleEffect(found.rule.but(times_each_turn=1))
                return (conditions.on_your_turn(once) if match[1] else once,)
    return None


def _not_this(match: Match, cursor: Cursor) -> Steps | None:
    test = conditions.joined(cursor)
    if not test:
        return None
    forbidden = every(Referent.SELF, test if match[1] == "if" else Not(test))
    return (RuleEffect(Cant(CASTS_THIS.but(what=forbidden))),)


def _only_from_graveyard(_: Match, __: Cursor) -> Steps:
    there = every(InZone(Zone.GRAVEYARD), Related(Relation.OWNER, Referent.YOU))
    return (
        RuleEffect(Can(Does(Action.CAST, Referent.YOU, every(Referent.SELF, there)))),
        RuleEffect(Cant(CASTS_THIS.but(what=every(Referent.SELF, Not(there))))),
    )


def _only_when(match: Match, _: Cursor) -> Steps:
    who = Sort.PLAYER if "layer" in match[1] else Referent.YOU
    who = Referent.OPPONENT if "opponent" in match[1] else who
    allowed = Circumstance.SORCERY_TIMING if "sorcery" in match[3] else _ON_ITS_TURN
    actions = (Action.CAST, Action.ACTIVATE) if match[2] else (Action.CAST,)
    return tuple(RuleEffect(Cant(Does(each, who, Not(allowed)))) for each in actions)


def _one_of_a_kind(match: Match, cursor: Cursor) -> Steps | None:
    kind = whole(nouns.noun_phrase, f"{match[1]} spell", cursor.context)
    return kind and (RuleEffect(Cant(Does(Action.CAST, Sort.PLAYER, kind), more_than=1)),)


def _each_spell(match: Match, _: Cursor) -> Steps:
    """A tax on every spell: on others' turns, or for each one that came before it."""
    if match[2]:
        return (RuleEffect(CostChange(Does(Action.CAST, None, Not(_ON_ITS_TURN)), match[1], True)),)
    earlier = Casts(Related(Relation.CONTROLLER, Referent.ACTOR))
    return (RuleEffect(CostChange(Does(Action.CAST), match[1], True, earlier)),)


def _untaps_too(match: Match, cursor: Cursor) -> Steps | None:
    what = selections.as_test(whole(selections.objects, match[1], cursor.context))
    rule = Must(Does(Action.UNTAP_IN_UNTAP_STEP, None, what))
    return what and (If(Not(conditions.YOUR_TURN), (RuleEffect(rule),)),)


def flashback_for_its_cost(steps: Steps) -> Steps | None:
    """Flashback that was granted with no cost, where the next sentence gives the mana cost."""
    given = keywords.plain("flashback", cost="{0}")
    priced = swapped(given, Cost("{0}"), None)
    found = swapped(steps, keywords.plain("flashback"), priced)
    return None if found == steps else found


SENTENCES: Table[Steps] = (
    ("as an additional cost to cast ~,", _additional),
    ("you may (.+?) rather than pay ~'s mana cost", _alternative),
    ("rather than pay ~'s mana cost, you may ([^.]+)", _alternative),
    ("cast ~(?= only)", _only),
    ("once (?:(during each of your turns)|each turn),", _once),
    ("you can't cast ~ (if|unless)", _not_this),
    ("you may cast ~ from your graveyard, but not from anywhere else", _only_from_graveyard),
    (
        "(you|players|each player|each opponent|your opponents) can cast spells"
        "( and activate abilities)? only (any time they could cast a sorcery"
        "|during (?:their own turns|your turn))",
        _only_when,
    ),
    (
        r"each player who has cast an? ([\w-]+) spell this turn can't cast additional \1 spells",
        _one_of_a_kind,
    ),
    (
        rf"each spell(?: a player casts)? costs ({MANA}) more to cast (?:(except during its"
        " controller's turn)|for each other spell that player has cast this turn)",
        _each_spell,
    ),
    (
        rf"each spell that would cost less than ({NUMBER}) mana(?: to cast)? costs \1 mana"
        "(?: to cast)?",
        lambda m, c: (RuleEffect(MinimumCost(Does(Action.CAST), number(m[1]))),),
    ),
    (
        "you may play any number of lands on each of your turns",
        lambda m, c: (RuleEffect(Allow(Referent.YOU, Allowance.LAND_PLAYS, None)),),
    ),
    ("untap ([^,.]+?) during each (?:other player's|opponent's) untap step", _untaps_too),
)
