"""Cards, plays and options that several concepts share."""

from typing import NamedTuple

from quiz.bank.content import Option
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.casting import Player
from quiz.variations.drafts import candidate, option
from quiz.variations.stage import Asked, Piece, Stage
from rules.reasons import Reason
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
    return card.granted(Verb.GRANT, Verb.GRANT_PERMANENTS)


def gives_hexproof_or_shroud(card: Profile) -> bool:
    return guard_of(card) in SHIELD_REASONS


def bounces(card: Profile) -> bool:
    return card.does(Verb.BOUNCE)


def can_be_countered(card: Profile) -> bool:
    return Use.UNCOUNTERABLE not in card.uses


def rescue(stage: Stage, player: Player, threat: Profile) -> Profile:
    """A response that puts one of the player's creatures out of reach, and only that one."""
    match stage.one_of(Use.FLICKER, Use.SHIELDS_CREATURE, *[Use.REMOVAL] * (not bounces(threat))):
        case Use.REMOVAL:
            return stage.draw(player, Use.REMOVAL, where=bounces)
        case Use.SHIELDS_CREATURE:
            return stage.draw(
                player, Use.SHIELDS_CREATURE, Use.AT_CREATURE, where=gives_hexproof_or_shroud
            )
    return stage.draw(player, Use.FLICKER)


def resolves_on(response: Piece, creature: Piece | str) -> str:
    """What a response did, to follow its caster's name."""
    card = response.card
    if bounces(card):
        effect = "returning it to its owner’s hand"
    elif card.does(Verb.FLICKER):
        effect = "exiling it and returning it"
    elif removal := card.effect(*_REMOVED):
        effect = f"{_REMOVED[removal.verb]} it"
    else:
        return f"resolves {response} on {creature}" if card.targets else f"resolves {response}"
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
    caster, shield, uses = spell.owner, creature.card.shield, creature.card.uses
    own = creature.owner is caster
    helps = Use.HELPFUL in spell.card.uses
    overlooked = "hexproof-only-harm" if helps else "cast-now-check-later"
    if Use.SHROUD in uses:
        belief = "shroud-spares-you" if own else overlooked
        return Standing(False, "Shroud stops every player, its own controller included.", belief)
    if Use.HEXPROOF in uses and own:
        why = f"{caster} controls both it and {spell}, so hexproof doesn’t apply."
        return Standing(True, why, "hexproof-stops-everyone")
    if Use.HEXPROOF in uses:
        why = f"It has hexproof, and {caster} is its controller’s opponent."
        return Standing(False, why + " Hexproof stops helpful spells too." * helps, overlooked)
    if Use.WARD in uses and own:
        why = f"Ward never limits the choice, and {caster}’s own spell doesn’t even trigger it."
        return Standing(True, why, "ward-stops-targeting")
    if Use.WARD in uses:
        why = "Ward is a trigger that comes after a target is chosen. It doesn’t limit the choice."
        return Standing(True, why, "ward-stops-targeting")
    if Use.PROTECTION in uses:
        if shield.split()[-1] in spell.card.colors:
            belief = "protection-spares-you" if own else "protection-only-damage"
            return Standing(
                False, f"It has {shield}, and {spell} is {colored(spell.card)}.", belief
            )
        why = f"It has {shield}, but {spell} is {colored(spell.card)}."
        return Standing(True, why, "protection-from-too-much")
    expected = own != (Use.HARMFUL in spell.card.uses)
    if expected or spell.card.uses.isdisjoint((Use.HARMFUL, Use.HELPFUL)):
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
