"""The roles of permanents. Each has at most one ability that isn't quiet."""

import re
from dataclasses import replace

from rules.roles import quiet
from rules.roles.deeds import Deed, Verb, deeds
from rules.roles.profiles import Profile, Role
from rules.roles.spells import aims_of, attitude

_SHOT = re.compile(rf"(?:(?:{quiet.MANA}|\{{T\}}|Sacrifice ~)(?:, |(?=:)))+: (.*target.*)")
_RETRIEVAL = re.compile(
    r"When ~ enters, (?:you may )?(?:return|put) target (?:creature |permanent )?card from your"
    r" graveyard (?:to your hand|on top of your library)\."
)
_GREETING = re.compile(
    r'(?i)When ~ enters, (?!.*(?:\b(?:if|when|unless|choose|X|as long as)\b|until ~|")).*target.*'
)
_SHRINKING = re.compile(
    r"(?:All creatures|Other creatures|Creatures your opponents control) get -(\d)/-([1-9])\."
)
_ANTHEM = re.compile(r"(?:Other creatures|Creatures) you control get \+\d/\+\d\.")
_KEYWORDS = rf"{quiet.COMBAT_KEYWORD}(?:(?:,| and|, and) {quiet.COMBAT_KEYWORD})*"
_BURDEN = r"can't attack or block|can't attack|can't block|doesn't untap during its controller's .*"
_WORN = re.compile(
    r"(?:Enchanted|Equipped) creature (?:gets ([+-]\d+)/([+-]\d+))?(?: and )?"
    rf"(?:has {_KEYWORDS}|({_BURDEN})|can't be blocked)?\."
)
_EQUIP = re.compile(rf"Equip {quiet.MANA}")
_AT_REST = (Role.PLANESWALKER, Role.BATTLE, Role.LAND, Role.ARTIFACT, Role.ENCHANTMENT)


def of_permanent(base: Profile, text: str, subtypes: frozenset[str]) -> Profile | None:
    lines = quiet.lines(text)
    live = [line for line in lines if not quiet.is_at_rest(line)]
    if subtypes & {"Aura", "Equipment"}:
        return _attachment(base, lines, live)
    if "creature" in base.types:
        rest = [line for line in lines if not quiet.is_plain(line)]
        if not rest:
            return replace(base, roles=frozenset({Role.PLAIN_CREATURE}))
        if len(rest) == 1 and (arriving := _arriving(base, rest[0])):
            return arriving
        if len(live) == 1 and quiet.is_shield(live[0]):
            shield = live[0][0].lower() + live[0][1:]
            return replace(base, roles=frozenset({Role(shield.split()[0])}), shield=shield)
    match [line for line in live if not _ANTHEM.fullmatch(line)]:
        case [line] if found := _SHRINKING.fullmatch(line):
            deed = Deed(Verb.RESIZE, -int(found[1]), -int(found[2]))
            stands = "creature" not in base.types or not line.startswith("All")
            return replace(_with(base, Role.SHRINKER), deeds=(deed,)) if stands else None
    if live:
        return None
    if shooter := _shooter(base, lines):
        return shooter
    role = next((role for role in _AT_REST if role.value in base.types), None)
    odd = subtypes & {"Vehicle", "Saga", "Class", "Spacecraft"} or "creature" in base.types
    return _with(base, role) if role and not odd else None


def _with(base: Profile, *roles: Role, ability: str = "", aims: tuple[str, ...] = ()) -> Profile:
    return replace(base, roles=frozenset(roles), ability=ability, aims=aims)


def _shooter(base: Profile, lines: list[str]) -> Profile | None:
    """Only where no other ability could be taken for the one that is meant."""
    rest = [line for line in lines if not quiet.is_plain(line)]
    if len(rest) != 1 or "land" in base.types or not (shot := _SHOT.fullmatch(rest[0])):
        return None
    for aims in (("any target",), ("target creature",)):
        match deeds(shot[1], aims):
            case (deed,) if deed.verb is not Verb.OTHER and Role.HARMFUL in attitude(deed):
                shooter = _with(base, Role.SHOOTER, ability=shot[0], aims=aims)
                return replace(shooter, deeds=(deed,)) if _phrases(shot[0]) == aims else None
    return None


def _arriving(base: Profile, line: str) -> Profile | None:
    if _RETRIEVAL.fullmatch(line):
        return _with(base, Role.RETRIEVER, ability=line, aims=_phrases(line))
    if _GREETING.fullmatch(line) and (aims := _phrases(line)) == ("target creature",):
        return _with(base, Role.GREETER, ability=line, aims=aims)
    return None


def _phrases(line: str) -> tuple[str, ...]:
    return tuple(aim.words.lower() for aim in aims_of(line) or ())


def _attachment(base: Profile, lines: list[str], live: list[str]) -> Profile | None:
    worn = [found for line in live if (found := _WORN.fullmatch(line))]
    rest = [line for line in live if not _WORN.fullmatch(line)]
    targets_otherwise = any("target" in line for line in lines)
    if not worn or len(rest) != 1 or targets_otherwise or "creature" in base.types:
        return None
    power, toughness = (sum(int(found[group] or 0) for found in worn) for group in (1, 2))
    base = replace(base, deeds=(Deed(Verb.RESIZE, power, toughness),))
    if _EQUIP.fullmatch(rest[0]):
        return _with(base, Role.EQUIPMENT, ability=rest[0])
    if rest[0] != "Enchant creature":
        return None
    roles = [Role.AURA, *[Role.ARRIVAL] * any(map(quiet.is_arrival, lines))]
    hinders = any(found[3] for found in worn) or min(power, toughness) < 0
    if not hinders:
        roles.append(Role.HELPFUL)
    elif max(power, toughness) <= 0:
        roles.append(Role.HARMFUL)
    return _with(base, *roles)
