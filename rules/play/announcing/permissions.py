"""What allows a card to be cast or played from where it is, and what forbids it (CR 601.3)."""

from collections.abc import Iterator

from rules.abilities import terms
from rules.abilities.ability import Keyword
from rules.abilities.actions import Action
from rules.abilities.events import Does
from rules.abilities.game_rules import Can, Cant
from rules.abilities.terms import Referent, Sort, Test
from rules.abilities.value import parts
from rules.game.position import Kind, Ref, Zone
from rules.play.announcing import lands
from rules.play.announcing.attempt import Attempt, is_about_the_card, quoted
from rules.play.announcing.choosing import Chosen, Priced
from rules.reasons import Reason
from rules.ruling import Step
from rules.state import happenings, makers, matching, wording
from rules.state.rule_effects import InForce
from rules.text.casting_signals import Might
from rules.truth import Doubt, Truth, all_of, both, negate

_VERBS = {Action.CAST: "cast", Action.PLAY: "play", Action.ACTIVATE: "activate"}
_OWNED = (Zone.HAND, Zone.GRAVEYARD, Zone.LIBRARY)


def _leaves(test: Test) -> Iterator[Test]:
    if isinstance(test, terms.AllOf | terms.AnyOf):
        for each in test.tests:
            yield from _leaves(each)
    else:
        yield test.test if isinstance(test, terms.Not) else test


def _says_where(can: Can) -> bool:
    """One that only changes the cost or the manner gives no leave to cast from another zone."""
    assert isinstance(can.event, Does)
    leaves = _leaves(can.event.what or terms.ANYTHING)
    placed = (e for e in leaves if is_about_the_card(e) and e not in (Referent.SELF, Sort.CARD))
    return any(placed) or not (can.instead or can.manner.face_down)


def _unused(can: Can, effect: InForce, attempt: Attempt) -> Truth:
    """Of "once each turn". A record doesn't say by which permission a card was cast."""
    if can.times_each_turn is None:
        return True
    since, zone = effect.began or effect.scope.source.obj.arrived or 0, attempt.card.obj.zone
    casts = [it for it, _ in happenings.casts(terms.ANYTHING, effect.scope, since)]
    same = [e for e in casts if e.controller == attempt.player.id and e.obj.came_from is zone]
    if not same:
        return True
    others = (e for _, e, _ in attempt.under(Can) if e is not effect and not attempt.is_own(e))
    if zone is not Zone.HAND and not any(others) and not any(e.obj.chosen("cost") for e in same):
        return False
    return Doubt(f"The record doesn't show whether {quoted(effect)} has been used this turn.")


def _offered(attempt: Attempt) -> Iterator[tuple[Can, InForce, Truth]]:
    card = attempt.card
    anothers = card.obj.zone in _OWNED and card.obj.owner != attempt.player.id
    for can, effect, truth in attempt.under(Can):
        assert isinstance(can.event, Does)
        leaves = list(_leaves(can.event.what or terms.ANYTHING))
        # A zone that is named without its owner is the player's own.
        unowned = not any(isinstance(e, terms.Related) for e in leaves)
        if truth is False or not _says_where(can):
            continue
        if not (anothers and unowned and any(isinstance(e, terms.InZone) for e in leaves)):
            yield can, effect, both(truth, _unused(can, effect, attempt))


def _on_an_adventure(attempt: Attempt) -> Truth:
    """CR 715.3d."""
    obj, position = attempt.card.obj, attempt.game.position
    card = attempt.game.cards.get(obj.name or "")
    if (
        not card
        or card.layout != "adventure"
        or card.face(attempt.it.obj.face) is not card.faces[0]
    ):
        return False
    if obj.arrived is None:
        return Doubt(f"The record doesn't show how {attempt.label} came to be exiled.", False)
    spell = Ref(obj.id, obj.zone_changes - 1)
    resolved = (each.before.objects[obj.id] for each in position.resolutions if each.ref == spell)
    return any(
        card.face(each.face) is not card.faces[0] and each.controller == attempt.player.id
        for each in resolved
    )


def _unfollowed(attempt: Attempt) -> Truth:
    """Ways of casting from elsewhere that the engine knows of, but can't tell."""
    card = attempt.card
    names = {each.ability.name for each in card.abilities if isinstance(each.ability, Keyword)}
    maker = card.obj.cause
    if card.place is Zone.COMMAND or card.obj.kind is Kind.COPY or card.place is None:
        return Doubt(f"The engine doesn't follow casting {attempt.label} from there.", False)
    if card.place is Zone.EXILE and ("plot" in names or (maker and _marks_cards(attempt))):
        return Doubt(f"The record doesn't show what {attempt.label} was exiled as.", False)
    known = {each.keyword for each in attempt.effects if not isinstance(each.rule, terms.Unread)}
    given = (e.ability for e in card.abilities if e.giver and isinstance(e.ability, Keyword))
    if any(each.means and each.name not in known for each in given):
        return Doubt(f"The engine can't read a keyword that {attempt.label} has gained.", False)
    blur = card.doubts.get(terms.Aspect.KEYWORD)
    return attempt.unread(Might.PERMIT) if blur is None else blur.leaning(False)


def _marks_cards(attempt: Attempt) -> bool:
    """Whether what exiled it may have made it plotted, foretold or the like."""
    said = parts(makers.abilities(attempt.card.obj.cause, attempt.game.cards))
    marks = (terms.Designation.PLOTTED, terms.Designation.FORETOLD, Action.AIRBEND)
    return any(each in marks for each in said)


def allowed(attempt: Attempt, chosen: Chosen) -> Step:
    """A permission that has a cost of its own adds that to `chosen` (CR 118.9b)."""
    card, player, verb = attempt.card, attempt.player.id, _VERBS[attempt.action]
    where, ids = wording.place(card.place), attempt.ids
    if card.place is Zone.HAND and card.obj.owner == player:
        return Step(Reason.MAY_CAST, True, f"{attempt.label} is in {player}'s hand.", ids)
    if card.place is Zone.EXILE and (adventure := _on_an_adventure(attempt)) is not False:
        text = f"{attempt.label} may be cast from exile if its Adventure put it there."
        return Step(Reason.ON_AN_ADVENTURE, adventure, text, ids, exception=True)
    usable, hints = [], []
    for can, effect, truth in _offered(attempt):
        paid = chosen.alternative and chosen.alternative.effect is effect
        if truth is False:
            hints.append(f" {quoted(effect)} has been used this turn.")
        elif can.instead and not paid and (can.name or chosen.alternative):
            hints.append(f" {quoted(effect)} allows it only for that cost.")
        else:
            named = paid or can.name in attempt.paying
            rank = (truth is not True, not named, bool(can.instead or can.additional))
            usable.append((rank, can, effect, truth))
    if not usable:
        whose = "" if card.obj.owner in (player, None) else f"{card.obj.owner}'s card "
        text = f"{attempt.label} is {whose}{where}, and nothing lets {player} {verb} it from there."
        return Step(Reason.MAY_CAST, _unfollowed(attempt), text + "".join(hints), ids)
    _, can, effect, truth = min(usable, key=lambda each: each[0])
    if can.instead and attempt.action is Action.CAST:
        chosen.alternative = Priced(can.instead, effect)
    if can.additional:
        chosen.additional.append(Priced(can.additional, effect))
    text = f"{attempt.label} is {where}, and {quoted(effect)} lets {player} {verb} it from there."
    return Step(Reason.MAY_CAST, truth, text, (*ids, effect.scope.source.id), exception=True)


def _over_the_limit(cant: Cant, effect: InForce, attempt: Attempt) -> tuple[Truth, str]:
    assert isinstance(cant.event, Does)
    player = attempt.player.id
    if attempt.action is Action.PLAY:
        count = lands.played(attempt)
        return count >= cant.more_than, f"{player} has played {wording.counted(count, 'land')}"
    if attempt.action is Action.ACTIVATE:
        return Doubt("The engine doesn't count those activations."), "there is a limit"
    casts = happenings.casts(cant.event.what or terms.ANYTHING, effect.scope)
    own = [(it, truth) for it, truth in casts if it.controller == player]
    sure = sum(truth is True for _, truth in own) >= cant.more_than
    over = sure or (len(own) >= cant.more_than and all_of(truth for _, truth in own))
    return over, f"{player} has cast {wording.listed(it.label for it, _ in own)} this turn"


def prohibitions(attempt: Attempt) -> list[Step]:
    """CR 101.2: a "can't" beats any permission."""
    reason = Reason.CANT_ACTIVATE if attempt.ability else Reason.CANT_CAST
    text = f"No effect forbids {attempt.player.id} to {_VERBS[attempt.action]} {attempt.label}."
    return list(_prohibitions(attempt, reason)) or [Step(reason, True, text, attempt.ids)]


def _prohibitions(attempt: Attempt, general: Reason) -> Iterator[Step]:
    player, verb, label = attempt.player.id, _VERBS[attempt.action], attempt.label
    for cant, effect, forbids in attempt.under(Cant):
        reason = Reason.SPLIT_SECOND if effect.keyword == "split second" else general
        ids, fact = (*attempt.ids, effect.scope.source.id), ""
        if forbids is not False and cant.more_than:
            over, fact = _over_the_limit(cant, effect, attempt)
            forbids = both(forbids, over)
        if cant.unless_paid:
            forbids = both(forbids, Doubt("The engine doesn't follow a payment to get past it."))
        if forbids is not False:
            text = f"{player} can't {verb} {label}, because of {quoted(effect)}"
            text = text if forbids is True else f"{quoted(effect)} may forbid it"
            yield Step(reason, negate(forbids), f"{text}: {fact}." if fact else f"{text}.", ids)
        elif not _is_for_another(cant, effect, attempt):
            text = f"{quoted(effect)} doesn't forbid it"
            fact = fact or _why_not(cant, effect, attempt)
            yield Step(reason, True, f"{text}: {fact}." if fact else f"{text}.", ids, True)
    if (unread := attempt.unread(Might.FORBID)) is not False:
        yield Step(Reason.UNREAD, negate(unread), "Something may forbid it.", attempt.ids)


def _is_for_another(cant: Cant, effect: InForce, attempt: Attempt) -> bool:
    """It is about another card itself, or about lands where this is a spell."""
    assert isinstance(cant.event, Does)
    own = Referent.SELF in terms.conjuncts(cant.event.what or terms.ANYTHING)
    return (own and not attempt.is_own(effect)) or cant.event.action is not attempt.action


def _why_not(cant: Cant, effect: InForce, attempt: Attempt) -> str:
    assert isinstance(cant.event, Does)
    who, what = cant.event.who, cant.event.what or terms.ANYTHING
    if who and matching.fits(who, attempt.player, effect.scope) is False:
        return f"it isn't about {attempt.player.id}"
    return attempt.why_not(what, effect.scope)
