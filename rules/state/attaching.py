"""Whether an Aura, Equipment or Fortification may be where it is attached (CR 704.5m, n)."""

from collections.abc import Iterator

from rules.abilities.continuous import AttachedOnlyTo, CantBeAttached
from rules.abilities.terms import Aspect, Referent, places
from rules.abilities.value import parts
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import matching, relations, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.scope import Scope
from rules.state.targeting import shields
from rules.truth import Doubt, all_of, any_of, both, negate


def tests(it: Entity, game: Game) -> Iterator[Step]:
    aura = "Aura" in it.traits
    reason = Reason.AURA_ATTACHMENT if aura else Reason.EQUIPMENT_ATTACHMENT
    ref = relations.host_ref(it, game)
    host = game.find(ref) if ref else next((each for each, _ in relations.hosts(it, game)), None)
    if it.phased_out is not False:
        text = f"{it.label} has phased out, so state-based actions pass it by."
        yield Step(Reason.PHASED_OUT, it.phased_out, text, (it.id,), exception=True)
    elif ref is None and host is None:
        doubt = Doubt(f"The record doesn't show what {it.label} is attached to.", False)
        attached = False if aura and it.obj.unattached else doubt
        yield Step(reason, attached, "An Aura must be attached to something.", (it.id,))
    elif host is None:
        text = f"What {it.label} was attached to has left. If it came back, it is a new object."
        yield Step(Reason.NEW_OBJECT, None, text, (it.id,))
        yield Step(reason, False, f"{it.label} is attached to nothing that exists.", (it.id,))
    else:
        yield from _can_be_attached(it, host, game)
        yield from _enchants(it, host, game) if aura else _equips(it, host)
        yield from _protection(it, host, game, aura)
        yield from _forbidden(it, host, game)


def _can_be_attached(it: Entity, host: Entity, game: Game) -> Iterator[Step]:
    """CR 303.4d, 704.5p. Reconfigure is no exception, if something makes it a creature again."""
    kinds = any_of(it.has(word, Aspect.SUBTYPE) for word in ("Aura", "Equipment", "Fortification"))
    barred = any_of(it.has(word, Aspect.TYPE) for word in ("creature", "battle"))
    able = all_of((kinds, negate(barred), it is not host))
    if able is not True:
        text = f"{it.label} stays attached only while it is a noncreature Aura or Equipment."
        text = f"{it.label} can't be attached to itself." if it is host else text
        yield Step(Reason.CANT_BE_ATTACHED, able, text, (it.id,))
    newer = [
        other
        for other in relations.attachments(host, game)
        if "Role" in other.traits & it.traits
        and other.controller == it.controller
        and other.obj.timestamp > it.obj.timestamp
    ]
    if newer:
        text = f"{it.controller} has a newer Role on {host.label}, and only the newest stays."
        yield Step(Reason.OLDER_ROLE, False, text, (it.id, newer[0].id))


def _enchants(it: Entity, host: Entity, game: Game) -> Iterator[Step]:
    """CR 303.4c: its enchant ability goes on applying."""
    ids, scope = (host.id, it.id), Scope.of(it, game)
    own = [(keyword, held) for keyword, held in it.keywords("enchant") if keyword.quality]
    if not own or it.doubts.get(Aspect.KEYWORD) is not None:
        doubt = it.doubts.get(Aspect.KEYWORD)
        unsure = Doubt(f"{it.label} has no enchant ability.") if doubt is None else doubt
        yield Step(
            Reason.UNREAD, unsure.leaning(True), "It isn't certain what it may enchant.", ids
        )
    for keyword, held in own:
        assert keyword.quality
        fit = any_of((matching.fits(keyword.quality, host, scope), negate(held.certain)))
        if host.place is Zone.BATTLEFIELD and places(keyword.quality) == {Zone.GRAVEYARD}:
            # Such an Aura rewrites its own enchant ability as it returns the card.
            returned_by = host.obj.cause and host.obj.cause.source
            fit = scope.unrecorded("what its enchant ability has become")
            if returned_by and returned_by.ref == it.ref:
                fit = host.has("creature", Aspect.TYPE)
        text = f"{host.label} still fits {it.label}'s “{keyword.words}”."
        if fit is False:
            facts = wording.why_not(keyword.quality, host, scope)
            text = f"{host.label} no longer fits {it.label}'s “{keyword.words}”: {facts}."
        elif fit is not True:
            text = f"{host.label} may or may not fit {it.label}'s “{keyword.words}”."
        yield Step(Reason.AURA_ATTACHMENT, fit, text, ids)
    yield from _targets_nothing(it, host, Reason.AURA_PERMANENT)


def _equips(it: Entity, host: Entity) -> Iterator[Step]:
    """CR 301.5, 301.6."""
    needed = "land" if "Fortification" in it.traits else "creature"
    fit = host.has(needed, Aspect.TYPE)
    if any("planeswalker" in keyword.words for keyword, _ in it.keywords("equip")):  # CR 702.6e
        doubt = Doubt(f"The engine doesn't follow whether {it.label} may stay on a planeswalker.")
        fit = any_of((fit, both(host.has("planeswalker", Aspect.TYPE), doubt)))
    text = f"{it.label} must be attached to a {needed}, and {host.label} is {wording.kind(host)}."
    yield Step(Reason.EQUIPMENT_ATTACHMENT, fit, text, (host.id, it.id))
    if it.controller != host.controller:
        text = f"{it.label} and {host.label} needn't have the same controller."
        yield Step(Reason.EQUIPMENT_CONTROL, True, text, (host.id, it.id), exception=True)
    yield from _targets_nothing(it, host, Reason.PERMANENT)


def _targets_nothing(it: Entity, host: Entity, reason: Reason) -> Iterator[Step]:
    for keyword, held in (*host.keywords("hexproof"), *host.keywords("shroud")):
        has = f"{host.label} has {shields.named(keyword, held, host)}"
        text = f"{has}, but {it.label} doesn't target while it is on the battlefield."
        yield Step(reason, True, text, (host.id, it.id), exception=True)


def _protection(it: Entity, host: Entity, game: Game, aura: bool) -> Iterator[Step]:
    """CR 702.16c, d, n, p."""
    for keyword, held in host.keywords("protection"):
        quality = shields.has_quality(keyword, held, host, it, game)
        spared = keyword.spares is not None and matching.fits(
            keyword.spares, it, held.giver or Scope.of(host, game)
        )
        removes = all_of((held.certain, quality, negate(spared)))
        has = shields.has_it(keyword, held, host, game)
        reason = Reason.PROTECTION_AURA if aura else Reason.PROTECTION_EQUIPMENT
        text = (
            f"{has}, {'but' if quality is False else 'and'} {shields.what_it_is(it, it, keyword)}."
        )
        if spared is True and quality is not False:
            reason = Reason.PROTECTION_SPARES
            text = f"{has}, but that effect doesn't remove {it.label}."
        if Referent.ATTACHED_EARLIER in parts(keyword.spares) and quality is not False:
            note = "That effect spares only what was already attached when it began."
            yield Step(Reason.PROTECTION_SPARES_EARLIER, None, note, (host.id, it.id))
        yield Step(reason, negate(removes), text, (host.id, it.id), exception=removes is False)
    for aspect, holder in ((Aspect.SHIELD, host), (Aspect.ATTACHING, host), (Aspect.ATTACHING, it)):
        if (blur := holder.doubts.get(aspect)) is not None:
            text = f"Something may keep {it.label} off {host.label}."
            yield Step(Reason.UNREAD, blur.leaning(True), text, (host.id, it.id))
            return


def _forbidden(it: Entity, host: Entity, game: Game) -> Iterator[Step]:
    for change, active, covers in shields.in_force(CantBeAttached, host, game):
        forbidden = both(covers, matching.fits(change.by, it, active.scope))
        if forbidden is not False:
            source = active.scope.source
            text = f"{source.label} says that {it.label} can't be attached to {host.label}."
            yield Step(
                Reason.ATTACHMENT_FORBIDDEN, negate(forbidden), text, (host.id, it.id, source.id)
            )
    for only, active, covers in shields.in_force(AttachedOnlyTo, it, game):
        fit = matching.fits(only.host, host, active.scope)
        text = f"{it.label} limits what it can be attached to"
        if fit is False:
            text += f", and {host.label} won't do: {wording.why_not(only.host, host, active.scope)}"
        allowed = any_of((fit, negate(covers)))
        yield Step(Reason.ATTACHMENT_FORBIDDEN, allowed, f"{text}.", (host.id, it.id))
