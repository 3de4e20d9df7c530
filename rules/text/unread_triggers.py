"""What a trigger that the grammar can't read might be watching for. This errs towards too much."""

import re

from rules.abilities.actions import Action, TurnStep
from rules.abilities.events import Begins, Does, Event, Holds, Moves
from rules.abilities.terms import ANYTHING, CREATURE, InZone, Referent, Unread, every, exists
from rules.caching import bounded
from rules.game.position import Zone
from rules.text import vocabulary

ANY = "any ability"  # stands for words that aren't known at all
_A = Action
_TRIGGER = r"\b[Ww]hen(?:ever)?\b|\b[Aa]t (?:the beginning|(?:the )?end of)"
_KEYWORD = vocabulary.either(vocabulary.TRIGGERED_KEYWORDS)
_ACTIONS: tuple[tuple[str, tuple[Action, ...]], ...] = (
    (
        r"\bcast|\bplay(?!er)|kick|cascade|storm|ripple|demonstrate|increment|prowess|extort",
        (_A.PLAY,),
    ),
    (r"conspire|replicate|casualty|\bspend|mana produced|expend", (_A.PLAY,)),
    (r"\bcop(?:y|ies)", (_A.COPY,)),
    (
        r"attack|myriad|enlist|exalted|mentor|melee|training|dethrone|annihilator|exert",
        (_A.ATTACK,),
    ),
    (r"battle cry|decayed|mobilize|provoke|firebending", (_A.ATTACK,)),
    (r"block|bushido|flanking|rampage|afflict|frenzy", (_A.BLOCK, _A.ATTACK_UNBLOCKED)),
    (r"damage|cipher|poisonous|renown|ingest", (_A.DEAL_DAMAGE,)),
    (r"target(?!ed)|\bward\b|crime", (_A.BECOME_TARGET,)),
    (r"\b(?:un)?tap|crew|saddle", (_A.TAP, _A.UNTAP)),
    (r"activate", (_A.ACTIVATE,)),
    (r"\bdraw(?! step)|miracle", (_A.DRAW,)),
    (r"discard|cycle|madness|connive", (_A.DISCARD,)),
    (r"sacrific|exploit", (_A.SACRIFICE,)),
    (r"\bcounter|\{E\}|evolves|mentors|trains", (_A.PUT_COUNTERS, _A.REMOVE_COUNTERS, _A.COUNTER)),
    (r"\blife\b", (_A.GAIN_LIFE, _A.LOSE_LIFE)),
    (r"attach", (_A.ATTACH, _A.UNATTACH)),
    (r"(?:gain|lose)s? control", (_A.GAIN_CONTROL,)),
    (r"transform|convert", (_A.TRANSFORM,)),
    (r"shuffle", (_A.SHUFFLE,)),
    (r"loses? the game", (_A.LOSE,)),
    (r"\bscry", (_A.SCRY,)),
    (r"surveil", (_A.SURVEIL,)),
    (r"search", (_A.SEARCH,)),
    (r"explore", (_A.EXPLORE,)),
    (r"\broll", (_A.ROLL,)),
    (r"clash", (_A.CLASH,)),
    (r"\bflip", (_A.WIN_FLIP,)),
    (r"Ring", (_A.BE_TEMPTED,)),
    (r"face up", (_A.TURN_FACE_UP,)),
)
_ENTERS = (
    r"\benter|onto the battlefield|\bcreate|soulbond|\bgift|evolve|graft|fabricate|backup|evoke"
    r"|exploit|hideaway|champion|living weapon|for mirrodin|job select|offspring|squad|ravenous"
)
_LEAVES = (
    r"\bdies?\b|\bdying|\bleaves?\b|put into|\bexile|returned|destroy|\bmill|lose control"
    r"|persist|undying|afterlife|modular|soulshift|\bhaunt\b|blitz|recover|champion"
)
_STEP = (
    r"^\W*[Aa]t |\b[Aa]t (?:the beginning|(?:the )?end of)"
    r"|echo|upkeep|fading|vanishing|epic|paradigm"
)
_STEP_WORDS = (
    ("upkeep|echo|fading|vanishing|epic", TurnStep.UPKEEP),
    ("draw step", TurnStep.DRAW),
    ("main phase|paradigm", TurnStep.MAIN),
    ("combat", TurnStep.COMBAT),
    ("end of.*combat", TurnStep.END_OF_COMBAT),
    ("end step", TurnStep.END),
    ("cleanup", TurnStep.CLEANUP),
)
# No line shows these. They happen only in a resolution that is itself unread, or not at all.
_OFF_THE_RECORD = (
    r"sticker|dungeon|Attraction|^Visit|^Prize|\bvot|monarch|initiative|phases? (?:in|out)"
    r"|foretell|\bpa(?:y|id)|regenerates|planeswalk|chaos|[a-z]bend|\bsolve|give a gift|resolves"
)
_OF_ITSELF = r"^When(?:ever)? ~ (?!or |and )(?!.*\b(?:whenever|or (?:an?|another|you|the))\b)"
_EVERYTHING: tuple[Event, ...] = (
    Moves(ANYTHING),
    Moves(ANYTHING, Zone.BATTLEFIELD),
    *(Begins(step) for _, step in _STEP_WORDS),
    *map(Does, dict.fromkeys(action for _, actions in _ACTIONS for action in actions)),
)


def may_hold_one(words: str) -> bool:
    """Whether they may be a triggered ability, or give one."""
    return bool(re.search(rf"{_TRIGGER}|\b(?:{_KEYWORD})\b|§|{ANY}|triggered abilities of", words))


def may_set_one_up(words: str) -> bool:
    return bool(re.search(_TRIGGER, words))


def is_for_this_turn(words: str) -> bool:
    return bool(re.search("this turn|until end of turn|this combat", words, re.IGNORECASE))


def may_change_them(words: str) -> bool:
    """Whether they may stop other abilities from triggering, or have them trigger again."""
    return bool(re.search(r"to trigger|n't trigger|triggers? an additional", words))


@bounded(2048, size=1_000_000)
def may_watch(words: str) -> tuple[Event, ...]:
    if re.search(f"§|{ANY}|triggered abilities of", words):
        return _EVERYTHING
    if re.fullmatch(r"(?:When )?the creature \S+ haunts dies", words):  # CR 702.55c
        exiled = exists(every(Referent.SELF, InZone(Zone.EXILE)))
        return (Moves(every(CREATURE, exiled), Zone.BATTLEFIELD, Zone.GRAVEYARD),)
    own = re.search(_OF_ITSELF, words) or re.fullmatch(r"gift .*|myriad|enlist", words)
    moving = Referent.SELF if own else ANYTHING
    actions = (each for pattern, some in _ACTIONS if re.search(pattern, words) for each in some)
    found: list[Event] = [
        Does(each, Referent.SELF if own and each is _A.ATTACK else None)
        for each in dict.fromkeys(actions)
    ]
    if re.search(_ENTERS, words):
        found.append(Moves(moving, to=Zone.BATTLEFIELD))
    if re.search(_LEAVES, words):
        found.append(Moves(moving, Zone.BATTLEFIELD))
        if re.search(r"put into|exile|\bmill|graveyard", words):
            found += (Moves(moving, to=each) for each in Zone if each.value in words)
            found += [Moves(moving, Zone.LIBRARY)] if "mill" in words else []
    if re.search(_STEP, words):
        steps = [step for pattern, step in _STEP_WORDS if re.search(pattern, words)]
        found += map(Begins, steps or [step for _, step in _STEP_WORDS])
    state = re.match(r"When (?:there|you (?:control|have)|.* (?:has|have|is|isn't|are) )", words)
    if state and not found:
        return (Holds(Unread(words)),)
    return tuple(found) if found or re.search(_OFF_THE_RECORD, words) else _EVERYTHING
