"""May a player cast or play this card from where it is, and what does it cost? (CR 601, 305)"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.abilities import terms
from rules.abilities.actions import Action
from rules.abilities.terms import Aspect, Trait
from rules.asks import announcing, options
from rules.asks.ask import Ask, Field
from rules.asks.common import RequestError
from rules.cards import Card
from rules.game.position import Choice, Kind, Zone
from rules.play.announcing import choosing, lands, moment, paying, permissions, totalling
from rules.play.announcing.attempt import Attempt
from rules.reasons import Reason
from rules.ruling import Form, Ruling, Step, Verdict
from rules.state import matching, measuring
from rules.state.entity import Entity
from rules.state.game import Game
from rules.truth import any_of

_BACK_FACE_UP = frozenset({"disturb", "more than meets the eye"})  # CR 702.146a, 702.162a
_ELSEWHERE = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND, Zone.LIBRARY)


def cast(
    game: Game,
    object_id: str,
    player: str | None = None,
    face: str | None = None,
    x: int = 0,
    paying: Sequence[str] = (),
) -> Ruling:
    game = game.as_shown()
    it = game.entities[object_id]
    if it.obj.kind not in (Kind.CARD, Kind.COPY, Kind.UNSTATED) or it.place is Zone.STACK:
        raise RequestError(f"{object_id} isn't a card that could be cast or played.")
    who = announcing.player(game, player or it.obj.owner, x)
    card = game.cards.get(it.obj.name) if it.obj.name else None
    if card and face and not card.face(face):
        raise RequestError(f"{card.name} has no face named “{face}”.")
    costs = tuple(each.strip().lower() for each in paying)
    if card and card.layout == "split" and not face and "fuse" not in costs:  # CR 709.3
        halves = [cast(game, object_id, player, each.name, x, paying) for each in card.faces]
        order = (Verdict.LEGAL, Verdict.UNKNOWN, Verdict.ILLEGAL)
        best = min(halves, key=lambda half: order.index(half.verdict))
        name = card.faces[halves.index(best)].name
        text = f"No half of {card.name} is named, so this is about {name}, which fares best."
        return replace(best, steps=(Step(Reason.FACE_CAST, None, text, (it.id,)), *best.steps))
    if card and not face and _BACK_FACE_UP.intersection(costs):
        face = card.faces[-1].name
    attempt = _attempt(game, it, who, card, face, x, costs)
    steps = [*moment.priority(attempt), *_face(attempt, card)]
    chosen = choosing.chosen(attempt)
    steps += (permissions.allowed(attempt, chosen), *chosen.steps)
    if attempt.action is Action.PLAY:
        timing = moment.as_a_sorcery(attempt, Reason.LAND_TIMING, "A land is played")
        plays, left = lands.land_plays(attempt)
        ruling = announcing.conclude([*steps, timing, plays, *permissions.prohibitions(attempt)])
        return ruling if left is None else replace(ruling, facts={"land_plays": left})
    return _of_a_spell(attempt, chosen, steps)


def _of_a_spell(attempt: Attempt, chosen: choosing.Chosen, steps: list[Step]) -> Ruling:
    steps += (moment.of_a_spell(attempt), *permissions.prohibitions(attempt), *_legendary(attempt))
    steps += announcing.targets(options.of_stack_object(attempt.after, attempt.it), attempt)
    priced = (*filter(None, [chosen.alternative]), *chosen.additional)
    steps += paying.payable([each.cost for each in priced if each.certain is True], attempt)
    total = totalling.total(attempt, chosen)
    value = measuring.mana_value_of(attempt.it)
    ruling = announcing.conclude([*steps, *total.steps], total)
    facts = {"mana_value": value} if isinstance(value, int) else {}
    return replace(ruling, facts={**ruling.facts, **facts})


def _attempt(
    game: Game,
    it: Entity,
    who: Entity,
    card: Card | None,
    face: str | None,
    x: int,
    costs: tuple[str, ...],
) -> Attempt:
    choices = (Choice("x", x), *(Choice("cost", each) for each in costs))
    fused = "fuse" in costs and it.place is Zone.HAND and it.has_keyword("fuse") is True
    after = game.casting(it, face, controller=who.id, choices=choices, fused=fused)
    spell = after.entities[it.id]
    targeted = "Aura" in spell.traits or any(
        part.requirements or part.unread
        for ability in spell.stackables()
        if ability.kind == "spell"
        for part in ability.parts
    )
    if targeted:  # so that a cost which depends on them is in doubt
        spell.obj = spell.obj._replace(stack_unseen=True)
    obj = it.obj._replace(stack_unseen=targeted, controller=who.id, choices=choices)
    # CR 601.3e. A card that is cast face down or transformed says so on its front face.
    turned = spell.base.face_down or bool(card and card.layout == "transform" and face)
    seen = Entity(obj, it.base if turned else spell.base, it.place)
    gained = (held for held in it.abilities if held.giver)
    seen.abilities = it.abilities if turned else (*spell.abilities, *gained)
    if not turned:  # what applies to it in both zones counts once
        seen.abilities = tuple({id(held.ability): held for held in seen.abilities}.values())
    seen.doubts = {**spell.doubts, **it.doubts}
    if "land" in spell.base.traits:  # CR 305.9
        return Attempt(Action.PLAY, who, seen, game, seen, game, costs, x)
    return Attempt(Action.CAST, who, seen, game, spell, after, costs, x)


def _face(attempt: Attempt, card: Card | None) -> Iterator[Step]:
    shown = card.face(attempt.it.obj.face) if card else None
    if not card or shown is card.faces[0] or attempt.action is Action.PLAY:
        if card and card.layout == "transform" and attempt.it.base.names != (card.faces[0].name,):
            text = f"{attempt.label} is a back face, which can't be played."
            yield Step(Reason.FACE_CAST, False, text, attempt.ids)
        return
    if card.layout == "adventure":
        text = f"Cast this way it is only {attempt.label}, with none of its other characteristics."
        yield Step(Reason.AS_AN_ADVENTURE, None, text, attempt.ids, exception=True)
    elif card.layout not in ("split", "modal_dfc") and _BACK_FACE_UP.isdisjoint(attempt.paying):
        text = f"Nothing lets {card.faces[0].name} be cast as {attempt.label}."
        yield Step(Reason.FACE_CAST, False, text, attempt.ids)


def _legendary(attempt: Attempt) -> Iterator[Step]:
    traits = attempt.it.traits
    if "legendary" in traits and not traits.isdisjoint(("instant", "sorcery")):
        kinds = terms.some(terms.CREATURE, Trait(Aspect.TYPE, "planeswalker"))
        legend = terms.every(
            terms.PERMANENT, terms.YOURS, Trait(Aspect.SUPERTYPE, "legendary"), kinds
        )
        able = any_of(truth for _, truth in matching.select(legend, attempt.scope))
        text = f"{attempt.label} needs its caster to control a legendary creature or planeswalker."
        yield Step(Reason.LEGENDARY_SPELL, able, text, attempt.ids)


def _could_be_cast(game: Game, object_id: str) -> bool:
    obj = game.entities[object_id].obj
    return obj.kind is Kind.CARD and not obj.hidden and obj.zone in _ELSEWHERE


ASK = Ask(
    "cast",
    "May {} be cast or played?",
    (Verdict.LEGAL, Verdict.ILLEGAL),
    cast,
    about=_could_be_cast,
    fields=(
        Field("player", "who casts it, if not its owner"),
        Field("face", "the face or half to cast"),
        announcing.X,
        Field("paying", "optional and alternative costs", many=True),
    ),
    values={**announcing.VALUES, "mana_value": Form.NUMBER, "land_plays": Form.NUMBER},
)
