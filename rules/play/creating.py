"""The instructions that make an object: tokens, emblems and copies."""

from collections.abc import Iterator

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.continuous import ChangeTraits, SetPT
from rules.abilities.terms import Aspect, These, ThisWay
from rules.game import events as e
from rules.game.position import GameObject, Kind, Ref, Zone
from rules.play import interference
from rules.play.outcome import not_yet
from rules.play.proposals import Proposal
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.state import tokens
from rules.state.entity import Entity


def create(step: i.Create, now: Following) -> bool:
    proposals = []
    for who in now.players(step.who):
        if count := now.number(step.amount, who):
            creating = now.arriving(
                Proposal(Action.CREATE, None, who, now.cause, count), step.arrival
            )
            proposals += [creating._replace(token=each) for each in _patterns(step.token, who, now)]
    return now.happen(Action.CREATE, proposals)


def _patterns(token: i.Token | i.TokenCopy, who: Entity, now: Following) -> Iterator[e.Create]:
    if isinstance(token, i.TokenCopy):
        for it in now.known(token.original, who):
            if "instant" not in it.traits and "sorcery" not in it.traits:  # CR 111.5
                yield copy_of(it, who, now)
        return
    sizes = [each for each in token.characteristics if isinstance(each, SetPT)]
    size = [n for each in sizes[-1:] for n in (each.power, each.toughness) if n is not None]
    listed = tokens.in_text(now.play.position.objects.get(now.cause.value), now.play.cards)
    alike = (each for each in listed if each.characteristics == token.characteristics)
    token = token if token in listed else next(alike, token)  # the record's words may name it
    name = _name(token, now)
    made_as: tuple[int, ...] = ()
    if token in listed and (
        len(set(listed)) > 1 or token.name or not all(isinstance(n, int) for n in size)
    ):
        made_as = (listed.index(token), *(now.number(each, who) for each in size))
    yield e.Create("", Kind.TOKEN, name, who.id, Zone.BATTLEFIELD, made_as=made_as)


def _name(token: i.Token, now: Following) -> str:
    """CR 111.4."""
    if token.name:
        return now.scope.source.label if token.name == "~" else token.name
    changes = (each for each in token.characteristics if isinstance(each, ChangeTraits))
    subtypes = sorted(w for each in changes if each.aspect is Aspect.SUBTYPE for w in each.add)
    return " ".join((*subtypes, "Token"))


def _as_a_record_has_it(it: Entity, now: Following) -> GameObject:
    """A line names only its id, which stands for the object that it has since become."""
    obj = now.play.position.objects.get(it.id, it.obj)
    if (obj.name, obj.copying) != (it.obj.name, it.obj.copying) or it.base.face_down:
        raise not_yet("copying what is face down, or was itself a copy and has since moved")
    return obj


def copy_of(it: Entity, who: Entity, now: Following) -> e.Create:
    obj, entry = _as_a_record_has_it(it, now), e.Entry(it.obj.face)
    return e.Create("", Kind.TOKEN, obj.name, who.id, Zone.BATTLEFIELD, entry, original=obj)


def get_emblem(step: i.GetEmblem, now: Following) -> bool:
    play = now.play
    for who in now.players(step.who):
        play.say(Reason.EMBLEM, f"{who.id} gets an emblem.", who.id)
        play.happen([e.CreateEmblem(play.new_id(), None, who.id, cause=now.cause)])
    return True


def copy(step: i.Copy, now: Following) -> bool:
    """CR 707.10."""
    play, copies = now.play, []
    for who in now.players(step.who):
        for it in now.known(step.what, who):
            if it.place is not Zone.STACK:
                copies.append(_copy_of_a_card(it, who, now))
                continue
            for done in interference.happen(play, [Proposal(Action.COPY, it, who, now.cause)]):
                for _ in range(done.amount):
                    copies.append(Ref(play.new_id()))
                    text = f"{who.id} puts a copy of {it.label} on the stack."
                    play.say(Reason.SPELL_COPIED, text, copies[-1].id, it.id)
                    play.happen([_on_the_stack(copies[-1].id, it.obj, who.id, now.cause)])
    now.meant[ThisWay(Action.COPY)] = These(tuple(copies))
    return bool(copies)


def _copy_of_a_card(it: Entity, who: Entity, now: Following) -> Ref:
    """CR 707.12: it is made in the zone where the card is."""
    play, card = now.play, now.latest(it)
    if card is None or not isinstance(card.place, Zone) or card.place is Zone.BATTLEFIELD:
        raise not_yet("a copy of a card that has moved")
    id_, obj = play.new_id(), card.obj
    play.say(Reason.SPELL_COPIED, f"{who.id} makes a copy of {card.label}.", id_, card.id)
    play.happen(
        [e.Create(id_, Kind.COPY, obj.name, who.id, card.place, original=obj, cause=now.cause)]
    )
    return Ref(id_)


def _on_the_stack(id_: str, obj: GameObject, player: str, cause: e.Cause) -> e.Event:
    if obj.kind is Kind.ABILITY:
        return e.CopyAbility(id_, obj.id, player, cause=cause)
    entry = e.Entry(obj.face)
    return e.Create(id_, Kind.COPY, obj.name, player, Zone.STACK, entry, original=obj, cause=cause)
