"""The roles of instants and sorceries."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.abilities import terms
from rules.abilities.ability import Requirement, Stackable
from rules.abilities.value import parts
from rules.game.position import Zone
from rules.roles import quiet
from rules.roles.deeds import Deed, Verb, deeds
from rules.roles.profiles import Limit, Profile, Role
from rules.text import faces

# Words that may change how, when or at what a spell is cast, or that act off the stack.
_COMPLICATES = re.compile(
    r"(?i)\bcast (?:~|this)|additional cost|\bcosts?\b|\bX\b|•|\bspend\b|~ (?:has|is|can't|was)"
    r"|^when|\bcopy\b|\bkicked\b|\bgift\b|\bcleave\b|^[^.]*:|at random|opponent's choice"
    r"|hexproof.*as though|from your graveyard|\bwhile\b|opening hand|your deck|\bante\b"
)
_CONDITION = re.compile(
    r"(?:Destroy|Exile) target (?:creature|nonland permanent) if (?:it has|its) "
    r"(mana value|power|toughness)(?: is)? (\d) or less\."
)
_HURTS_A_PLAYER = re.compile(
    r"(?i)^(?:target (?:player|opponent) (?:discards|sacrifices|loses|mills|reveals their hand)"
    r"|~ deals \d+ damage to (?:target (?:player|opponent)|any target))"
)
_NEEDS_NO_TARGET = re.compile(
    r"[.\n] ?(?:Draw|You gain \d|Create an? |Scry|Surveil|Investigate)(?![^.]*for each)"
)
_AT_REST = re.compile(r"\b(?:creature|permanent|any target)\b(?!.*\b(?:counter|token))")
_ANY_INSTANT = re.compile(r"target (?:noncreature |instant |instant or sorcery )?spell")
_ANY_SPELL = re.compile(r"target spell(?: or ability)?(?: with a single target)?")
# These only choose the side that a spell is aimed at; the spell is never shown resolving.
_SOUNDS_HARMFUL = re.compile(r"tap @ and |@ can't block|gain control of @ for now")
_SOUNDS_HELPFUL = re.compile(
    r"@ can't be blocked|put (?:a|two|three) \+1/\+1 counters? on (?:each of )?@"
)
_ANY_CREATURE = terms.every(terms.PERMANENT, terms.CREATURE)
_REMOVALS = (Verb.DESTROY, Verb.EXILE, Verb.BOUNCE)
_HARM = (*_REMOVALS, Verb.DAMAGE, Verb.TAP)


def of_spell(base: Profile, text: str, whole: bool) -> Profile | None:
    """Unless the text is `whole`, the spell can be cast but never shown resolving."""
    lines = [line for line in quiet.lines(text) if not quiet.is_optional(line)]
    body = [line for line in lines if line != quiet.UNCOUNTERABLE]
    if not body or any(not line.endswith(".") or _COMPLICATES.search(line) for line in body):
        return None
    words = "\n".join(body)
    if "target" not in words.lower() and all(d.verb is Verb.OTHER for d in deeds(words, ())):
        return None
    aims = aims_of(words, spell=True)
    if aims is None:
        return None
    phrases = tuple(aim.words for aim in aims)
    done = deeds(words, phrases)
    roles = {*_of_aims(aims, words), *attitude(done[0])}
    if not aims and done[0].verb is Verb.SWEEP:
        roles.add(Role.SWEEPER)
    limit = _limit(aims[0]) if Role.AT_CREATURE in roles else None
    if limit:
        roles.add(Role.LIMITED)
    elif condition := _CONDITION.match(words):
        roles.add(Role.CONDITIONAL)
        limit = Limit(condition[1], int(condition[2]))
    if "instant" in base.types:
        roles.add(Role.INSTANT)
    if body != lines:
        roles.add(Role.UNCOUNTERABLE)
    spell = replace(base, roles=frozenset(roles), aims=phrases, deeds=done, limit=limit)
    if whole:
        roles.update(_as_response(spell))
    return replace(spell, roles=frozenset(roles)) if roles - {Role.INSTANT} else None


def aims_of(words: str, spell: bool = False) -> tuple[Requirement, ...] | None:
    """None unless the words are one ability whose targets are read whole and never vary."""
    match faces.read(words, spell).abilities:
        case (Stackable(modes=None) as ability,) if (ability.kind == "spell") == spell:
            main = ability.main
        case _:
            return None
    unsure = terms.Unread | terms.Unrecorded
    varies = (
        main.unread
        or any(each.main.requirements for each in main.delayed)
        or any(aim.only_if or aim.per_player or aim.together for aim in main.requirements)
        or any(isinstance(part, unsure) for part in parts(main.requirements))
    )
    return None if varies else main.requirements


def attitude(deed: Deed) -> Iterator[Role]:
    if deed.verb in _HARM or (deed.verb is Verb.RESIZE and max(deed.amount, deed.toughness) <= 0):
        yield Role.HARMFUL
    elif deed.verb is Verb.RESIZE:
        yield from [Role.HELPFUL] * (min(deed.amount, deed.toughness) >= 0)
    elif deed.verb in (Verb.GRANT, Verb.PUT_COUNTER, Verb.UNTAP):
        yield Role.HELPFUL
    elif deed.verb is Verb.OTHER:
        yield from [Role.HARMFUL] * bool(_SOUNDS_HARMFUL.match(deed.words))
        yield from [Role.HELPFUL] * bool(_SOUNDS_HELPFUL.match(deed.words))


def _of_aims(aims: tuple[Requirement, ...], words: str) -> Iterator[Role]:
    if not aims:
        return
    first = aims[0]
    single = all((aim.least, aim.most) == (1, 1) for aim in aims)
    if all(aim.test == _ANY_CREATURE for aim in aims):
        yield Role.CREATURES_ONLY
    # A question may tell a learner to count the word, so a keyword mustn't hide one.
    countable = words.lower().count("target") == len(aims)
    if len(aims) > 1:
        if single and countable:
            yield Role.SEVERAL_INSTANCES
            yield from [Role.ANOTHER] * any(aim.differs_from for aim in aims)
    elif first.divides is not None:
        yield Role.DIVIDED
    elif single:
        yield from [Role.AT_CREATURE] * _may_take_a_creature(first)
        yield from [Role.ANY_TARGET] * first.any_target
        yield from [Role.AT_PLAYER] * bool(_HURTS_A_PLAYER.match(words))
    elif countable and first.places == {Zone.BATTLEFIELD} and _may_take_a_creature(first):
        two = first.least in (0, 1, 2) and first.most in (2, 3, 4, None)
        yield from [Role.TWO_AT_ONCE] * two
        yield from [Role.UP_TO] * bool(first.least == 0 and _NEEDS_NO_TARGET.search(words))


def _may_take_a_creature(aim: Requirement) -> bool:
    """Only a first sifting: whether a given creature fits is for the engine."""
    busy = any(isinstance(part, terms.Status) for part in parts(aim.test))
    named = _AT_REST.search(aim.words.lower().replace("creatures", "creature"))
    return Zone.BATTLEFIELD in aim.places and bool(named) and not busy


def _as_response(spell: Profile) -> Iterator[Role]:
    if Role.INSTANT not in spell.roles or spell.does(Verb.OTHER):
        return
    verb, aim = spell.deeds[0].verb, " ".join(spell.aims).lower()
    if Role.AT_CREATURE in spell.roles:
        yield from [Role.REMOVAL] * (verb in _REMOVALS)
        yield from [Role.FLICKER] * (verb is Verb.FLICKER)
        guards = spell.gift(Verb.GRANT) or any("indestructible" in d.words for d in spell.deeds)
        if Role.HELPFUL in spell.roles:
            yield from [Role.GUARD] * bool(spell.gift(Verb.GRANT))
            yield from [Role.PUMP] * (any(spell.boost) and not guards)
    elif not aim:
        yield from [Role.GUARD] * bool(spell.gift(Verb.GRANT_PERMANENTS))
        yield from [Role.PLAYER_GUARD] * bool(spell.gift(Verb.GRANT_PLAYER))
    elif verb is Verb.COUNTER and _ANY_INSTANT.fullmatch(aim):
        yield Role.COUNTERSPELL
    elif _ANY_SPELL.fullmatch(aim):
        yield from [Role.DEFLECTOR] * (verb is Verb.CHANGE_TARGET)
        yield from [Role.REDIRECTOR] * (verb is Verb.NEW_TARGETS)


def _limit(aim: Requirement) -> Limit | None:
    for test in terms.conjuncts(aim.test):
        match test:
            case terms.Compare(terms.Stat(measure, None), "<=", int(most)) if measure in (
                terms.Measure.POWER,
                terms.Measure.TOUGHNESS,
                terms.Measure.MANA_VALUE,
            ):
                return Limit(measure.value, most)
    return None
