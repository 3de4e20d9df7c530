"""Cards, plays and options that several concepts share."""

from typing import NamedTuple

from quiz.bank.content import Option
from quiz.variations.casting import Player
from quiz.variations.drafts import candidate, option
from quiz.variations.stage import Asked, Piece, Stage
from rules.reasons import Reason
from rules.roles.deeds import Verb
from rules.roles.profiles import Profile, Role
from rules.ruling import Verdict

LEGALITY = (Verdict.LEGAL, Verdict.ILLEGAL)
FATE = (Verdict.RESOLVES, Verdict.FIZZLES)
SHIELD_REASONS = {"hexproof": Reason.HEXPROOF, "shroud": Reason.SHROUD}
LOSSES = (Reason.NEW_OBJECT, *SHIELD_REASONS.values())
_REMOVED = {Verb.DESTROY: "destroying", Verb.EXILE: "exiling"}


def listed(*items: object) -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} and {last}" if rest else last


def kind(card: Profile) -> str:
    """Such as "an artifact creature"."""
    types = sorted(set(card.types) - {"kindred"}, key=lambda each: each in ("creature", "land"))
    return f"{'an' if types[0][0] in 'aeiou' else 'a'} {' '.join(types)}"


def colored(card: Profile) -> str:
    return listed(*card.colors) if card.colors else "colorless"


def guard_of(card: Profile) -> str:
    return card.gift(Verb.GRANT, Verb.GRANT_PERMANENTS)


def gives_hexproof_or_shroud(card: Profile) -> bool:
    return guard_of(card) in SHIELD_REASONS


def bounces(card: Profile) -> bool:
    return card.does(Verb.BOUNCE)


def can_be_countered(card: Profile) -> bool:
    return Role.UNCOUNTERABLE not in card.roles


def rescue(stage: Stage, player: Player, threat: Profile) -> Profile:
    """A response that puts one of the player's creatures out of reach, and only that one."""
    match stage.one_of(Role.FLICKER, Role.GUARD, *[Role.REMOVAL] * (not bounces(threat))):
        case Role.REMOVAL:
            return stage.draw(player, Role.REMOVAL, where=bounces)
        case Role.GUARD:
            return stage.draw(player, Role.GUARD, Role.AT_CREATURE, where=gives_hexproof_or_shroud)
    return stage.draw(player, Role.FLICKER)


def resolves_on(response: Piece, creature: Piece | str) -> str:
    """What a response did, to follow its caster's name."""
    card = response.card
    if bounces(card):
        effect = "returning it to its owner’s hand"
    elif card.does(Verb.FLICKER):
        effect = "exiling it and returning it"
    elif deed := card.deed(*_REMOVED):
        effect = f"{_REMOVED[deed.verb]} it"
    else:
        return f"resolves {response} on {creature}" if card.aims else f"resolves {response}"
    return f"resolves {response} on {creature}, {effect}"


class Loss(NamedTuple):
    reason: Reason
    words: str  # of the creature


def loss_by(response: Piece) -> Loss:
    """Why a creature is no longer a legal target after a response."""
    if guard := guard_of(response.card):
        return Loss(SHIELD_REASONS[guard], f"has {guard}")
    if response.card.does(Verb.FLICKER):
        return Loss(Reason.NEW_OBJECT, "is a new object")
    return Loss(Reason.NEW_OBJECT, "has left the battlefield")


class Standing(NamedTuple):
    """Whether a creature can be targeted, for the engine to confirm."""

    legal: bool
    why: str
    belief: str | None = None


def standing(creature: Piece, spell: Piece) -> Standing:
    caster, shield, roles = spell.owner, creature.card.shield, creature.card.roles
    own = creature.owner is caster
    helps = Role.HELPFUL in spell.card.roles
    overlooked = "hexproof-only-harm" if helps else "cast-now-check-later"
    if Role.SHROUD in roles:
        belief = "shroud-spares-you" if own else overlooked
        return Standing(False, "Shroud stops every player, its own controller included.", belief)
    if Role.HEXPROOF in roles and own:
        why = f"{caster} controls both it and {spell}, so hexproof doesn’t apply."
        return Standing(True, why, "hexproof-stops-everyone")
    if Role.HEXPROOF in roles:
        why = f"It has hexproof, and {caster} is its controller’s opponent."
        return Standing(False, why + " Hexproof stops helpful spells too." * helps, overlooked)
    if Role.WARD in roles and own:
        why = f"Ward never limits the choice, and {caster}’s own spell doesn’t even trigger it."
        return Standing(True, why, "ward-stops-targeting")
    if Role.WARD in roles:
        why = "Ward is a trigger that comes after a target is chosen. It doesn’t limit the choice."
        return Standing(True, why, "ward-stops-targeting")
    if Role.PROTECTION in roles:
        if shield.split()[-1] in spell.card.colors:
            belief = "protection-spares-you" if own else "protection-only-damage"
            return Standing(
                False, f"It has {shield}, and {spell} is {colored(spell.card)}.", belief
            )
        why = f"It has {shield}, but {spell} is {colored(spell.card)}."
        return Standing(True, why, "protection-from-too-much")
    expected = own != (Role.HARMFUL in spell.card.roles)
    if expected or spell.card.roles.isdisjoint((Role.HARMFUL, Role.HELPFUL)):
        return Standing(True, "It is a creature on the battlefield, and nothing shields it.")
    why = f"{spell} doesn’t say whose creature, so either player’s will do."
    return Standing(True, why, "only-the-other-side")


def pick(creature: Piece, spell: Piece) -> Option:
    return candidate(creature, *standing(creature, spell))


def countered_by(response: Piece, fate: Asked) -> Option:
    """Wrong whether or not the spell resolves."""
    return option(
        f"It doesn’t resolve. {response} resolved first, and so has countered it.",
        fate(Verdict.FIZZLES, denies=Reason.NO_LEGAL_TARGET),
        belief="fizzling-is-countering",
        why=f"{response} counters nothing. Even a spell or ability that loses every target isn’t "
        "countered: it just doesn’t resolve.",
    )


def checked_once(target: Piece | Player, fate: Asked) -> Option:
    """Wrong whether or not the spell resolves."""
    return option(
        f"It resolves. {target} was legal when targeted, which is all that counts.",
        fate(Verdict.RESOLVES, denies=Reason.RECHECK),
        belief="checked-only-once",
        why="That made the choice legal, but it isn’t all that counts. Targets are checked again "
        "on resolution.",
    )


def retargeted(player: Player, fate: Asked) -> Option:
    return option(
        f"It resolves. {player} chooses a target again, since the first one is lost.",
        fate(Verdict.RESOLVES),
        belief="retarget-when-lost",
        why=f"Targets are chosen once. Losing one doesn’t give {player} another choice.",
    )


def last_known(target: Piece, fate: Asked) -> Option:
    return option(
        f"It resolves, using last known information about {target}.",
        fate(Verdict.RESOLVES, Reason.LAST_KNOWN_SOURCE),
        belief="last-known-target",
        why="Last known information can stand in for a source that has left, but not for a "
        "target: one that has left its zone is illegal.",
    )
