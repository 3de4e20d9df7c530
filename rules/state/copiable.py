"""Layer 1 (CR 613.2): a card, a token, a copy or a face-down object, before any other effect."""

from collections.abc import Iterable

from rules.abilities.ability import Ability, Keyword
from rules.abilities.actions import Action
from rules.abilities.continuous import (
    BecomeCopy,
    Change,
    ChangeTraits,
    Effect,
    Exceptions,
    Gain,
    Rename,
    SetPT,
    Until,
)
from rules.abilities.instructions import Do, GetEmblem, Move, TokenCopy
from rules.abilities.terms import Aspect
from rules.cards import Card, CardSource
from rules.game.position import GameObject, Kind, Position, Ref, Zone
from rules.state import applying, makers, printed, tokens
from rules.state.entity import Copiable, Entity, defines
from rules.state.values import Span
from rules.text import faces, plain, signals
from rules.truth import Doubt

_CARD = Kind.CARD  # looked up once, since the first test below runs for every object
FACE_DOWN = Copiable(traits=frozenset({"creature"}), power=2, toughness=2, face_down=True)
_FACE_DOWN_ACTIONS = {
    Action.MANIFEST: "manifest",
    Action.MANIFEST_DREAD: "manifest",
    Action.CLOAK: "cloak",
}
_DEFINING_KEYWORDS = {"changeling": {Aspect.SUBTYPE}, "devoid": {Aspect.COLOR}}
_SOMEHOW = "in a way of its own"
_MOST_COPIES = 50
_NOTHING = Copiable()
_IN_PLAY = (Zone.BATTLEFIELD, Zone.STACK)
_NO_COSTS = frozenset[str]()


def copiable(obj: GameObject, position: Position, cards: CardSource) -> Copiable:
    kind = obj.kind
    plain_card = kind is _CARD and not (obj.choices or obj.cause or obj.copying or obj.attached_to)
    if plain_card and obj.name and (card := cards.get(obj.name)) and card.layout != "split":
        return printed.printed(card, obj.face, False, _NO_COSTS)
    if kind is Kind.ABILITY or kind is Kind.EFFECT:
        return _NOTHING
    if kind is Kind.EMBLEM:
        return _emblem(obj, cards)
    if (obj.choices or obj.cause) and (face_down := _face_down(obj, cards)):
        return face_down
    if _original(obj, position, cards):
        return _copy(obj, position, cards)
    if kind is Kind.TOKEN:
        return tokens.token(obj, cards)
    if obj.name is None:
        what = "is hidden" if obj.hidden else "has no name in the record"
        return printed.unknown(Doubt(f"{obj.id} {what}, so its text is unknown."))
    card = cards.get(obj.name)
    if card is None:
        doubt = Doubt(f"“{obj.name}” isn't in the card data, so its text is unknown.")
        return printed.unknown(doubt, (obj.name,))
    base = _of_card(obj, card, position)
    return _merged(obj, base, position) if "mutate" in _costs(obj) else base


def _merged(obj: GameObject, base: Copiable, position: Position) -> Copiable:
    """CR 702.140c: unless its target had gone, it is now only a part of that creature."""
    spell = (
        position.last_seen(Ref(obj.id, obj.zone_changes - 1))
        if obj.zone is Zone.BATTLEFIELD
        else None
    )
    if not spell or not any(spell.find(each.ref) for each in spell.objects[obj.id].targets):
        return base
    doubt = Doubt(f"The engine doesn't follow what {obj.name} has merged with.")
    return printed.doubted(base, doubt)


def _original(obj: GameObject, position: Position, cards: CardSource) -> GameObject | None:
    if obj.copying:
        return obj.copying.original
    return _copied_by_name(obj, position, cards) if obj.kind is Kind.TOKEN else None


def _copies(maker: GameObject | None, cards: CardSource) -> bool:
    said = makers.abilities(maker, cards)
    return bool(makers.find(said, TokenCopy)) or signals.may_copy(makers.unread(said))


def _copied_by_name(token: GameObject, position: Position, cards: CardSource) -> GameObject | None:
    """A token with a card's name, made by something that copies, where no line says `copy`."""
    card = cards.get(token.name) if token.name else None
    if not card or printed.is_spell(card.faces[0]) or not _copies(token.cause, cards):
        return None
    if not token.cause or tokens.described(token, cards):
        return None
    # The original may be a copy itself, whose exceptions are copied too (CR 707.9b).
    then = position.last_seen(token.cause.ref) or position
    cause = then.objects.get(token.cause.id, token.cause)
    named = [*(each.ref for each in cause.targets), *cause.chosen("object")]
    seen = [(position.last_seen(ref), ref) for ref in named if isinstance(ref, Ref)]
    pointed_at = [at.objects[ref.id] for at, ref in seen if at and ref.id in at.objects]
    for found in (pointed_at, then.objects.values()):
        originals = [o for o in found if o.name == token.name and o.timestamp < token.timestamp]
        altered = [o for o in originals if o.copying or o.kind is Kind.TOKEN]
        if altered:
            return altered[0] if len(originals) == 1 else GameObject(token.id, Kind.CARD)
        if originals:
            break
    return GameObject(token.id, Kind.CARD, card.name, token.zone, face=token.face)


def _costs(obj: GameObject) -> frozenset[str]:
    return frozenset(word for cost in obj.chosen("cost") for word in str(cost).lower().split())


def _as_cast(room: GameObject, position: Position) -> GameObject | None:
    """CR 709.5d: its one door is the half cast, unless the other may have been paid for."""
    if not room.was_cast or room.paid_for or position.omits_costs:
        return None
    then = position.last_seen(Ref(room.id, room.zone_changes - 1))
    return then.objects[room.id] if then else None


def _of_card(obj: GameObject, card: Card, position: Position) -> Copiable:
    costs = _costs(obj) & printed.RESHAPING_COSTS if obj.choices else _NO_COSTS
    if obj.zone is Zone.BATTLEFIELD and (costs or obj.attached_to):
        # CR 702.103f: a card with bestow is bestowed just as long as it is attached.
        costs = costs | {"bestow"} if obj.attached_to else costs - {"bestow"}
    if card.layout != "split":
        return printed.printed(card, obj.face, False, costs)
    if obj.zone is Zone.BATTLEFIELD and (spell := _as_cast(obj, position)):
        return printed.printed(card, spell.face, False, costs)
    base = printed.printed(card, obj.face, obj.fused or obj.zone is not Zone.STACK, costs)
    if obj.zone is Zone.BATTLEFIELD:  # CR 709.5
        doubt = Doubt(f"The record doesn't show which doors of {card.name} are unlocked.")
        base = printed.doubted(base, doubt, (Aspect.NAME, Aspect.COLOR))
    return base


def looks_face_up(obj: GameObject) -> bool:
    """The record gives it a size that a face-down creature wouldn't have by itself."""
    grown = 2 + obj.count("+1/+1") - obj.count("-1/-1")
    return obj.pt is not None and obj.pt != (grown, grown)


def _put_face_down(said: tuple[Ability, ...]) -> frozenset[str]:
    ways = {_FACE_DOWN_ACTIONS.get(each.action) for each in makers.find(said, Do)}
    moves = (each for each in makers.find(said, Move) if each.to is Zone.BATTLEFIELD)
    if any(e.arrival.face_down for e in moves) or signals.may_put_face_down(makers.unread(said)):
        ways.add(_SOMEHOW)
    return frozenset(filter(None, ways))


def _face_down(obj: GameObject, cards: CardSource) -> Copiable | None:
    """CR 708.2. A record has no line for it, nor for being turned face up."""
    if obj.zone not in _IN_PLAY:
        return None
    ways = _costs(obj) & {"morph", "megamorph", "disguise"}
    put = obj.cause and obj.kind is Kind.CARD and not obj.was_cast and not obj.copying
    if not ways and put and obj.zone is Zone.BATTLEFIELD:
        ways = _put_face_down(makers.abilities(obj.cause, cards))
    if not ways:
        return None
    if looks_face_up(obj) or _SOMEHOW in ways:
        doubt = Doubt(f"The record doesn't show whether {obj.id} is face down, or as what.")
        return printed.unknown(doubt)
    base = FACE_DOWN
    if ways & {"disguise", "cloak"}:  # CR 702.168a, 701.58a
        return printed.with_abilities(base, faces.read("Ward {2}").abilities)
    return base


def _emblem(obj: GameObject, cards: CardSource) -> Copiable:
    if obj.text:
        stated = faces.read(plain.simplify(obj.text).strip('"'))
        return printed.with_abilities(_NOTHING, stated.abilities)
    emblems = makers.find(makers.abilities(obj.cause, cards), GetEmblem)
    if len(emblems) != 1:
        return printed.unknown(Doubt(f"The record doesn't give the text of emblem {obj.id}."))
    return printed.with_abilities(_NOTHING, _gained(emblems[0].abilities))


def _gained(changes: tuple[Change, ...]) -> tuple[Ability, ...]:
    return tuple(
        each for change in changes if isinstance(change, Gain) for each in change.abilities
    )


def _copy(obj: GameObject, position: Position, cards: CardSource) -> Copiable:
    """CR 707.2, with the exceptions of CR 707.9."""
    chain = [obj]
    while earlier := _original(chain[-1], position, cards):
        if len(chain) == _MOST_COPIES:
            return printed.unknown(Doubt(f"{obj.id} is a copy of too many copies to follow."))
        chain.append(earlier)
    original = chain.pop()._replace(was_cast=False)
    if obj.kind is not Kind.CARD:
        original = original._replace(face=obj.face or original.face, zone=obj.zone)
    base = copiable(original, position, cards)
    if original.face and not base.mana_cost:
        base = base._replace(mana_value=0)  # CR 202.3b
    for copy in reversed(chain):
        base = _with_exceptions(base, copy, position, cards)
    return base


def _with_exceptions(
    base: Copiable, copy: GameObject, position: Position, cards: CardSource
) -> Copiable:
    cause = copy.cause
    if copy.copying and copy.copying.own_name and (cause is None or cause.id == copy.id):
        cause = copy._replace(name=copy.copying.own_name, face=None)
    said = makers.abilities(cause, cards)
    if signals.may_alter_a_copy(makers.unread(said)) and not makers.find(said, Exceptions):
        return printed.unknown(Doubt(f"The engine can't read how {copy.id} was made a copy."))
    copying = [
        e for e in makers.find(said, Effect) if any(isinstance(c, BecomeCopy) for c in e.changes)
    ]
    if copy.kind is not Kind.TOKEN and any(each.duration is not Until.FOREVER for each in copying):
        made = next((r for r in position.resolutions if cause and r.ref == cause.ref), None)
        if made is None or made.time < position.turn.began or position.step == "cleanup":
            over = all(each.duration is Until.END_OF_TURN for each in copying)
            if over and made and (former := made.before.find(copy.ref)):  # CR 514.2
                return copiable(former, position, cards)
            return printed.unknown(
                Doubt(f"The record doesn't show whether {copy.id} is still a copy.")
            )
    found = _exceptions(said, token=copy.kind is Kind.TOKEN)
    if found is None or cause is None:
        return base
    return _excepted(Entity(copy, base, copy.zone), found, cause.source or cause, cards)


def _exceptions(said: tuple[Ability, ...], token: bool) -> Exceptions | None:
    """Those of a token copy are for tokens alone. "This ability" is the one that holds them."""
    for_tokens = [each.exceptions for each in makers.find(said, TokenCopy)]
    for ability in said:
        for found in makers.find((ability,), Exceptions):
            if (found in for_tokens) == (token and bool(for_tokens)):
                own = (Gain((ability,)),) if found.this_ability else ()
                return found.but(changes=found.changes + own)
    return None


def _replaced(changes: Iterable[Change]) -> set[Aspect]:
    return {
        change.aspect if isinstance(change, ChangeTraits) else Aspect.PT
        for change in changes
        if isinstance(change, SetPT) or (isinstance(change, ChangeTraits) and not change.keep)
    }


def _defined_by(ability: Ability) -> set[Aspect]:
    """Nothing, unless it is a characteristic-defining ability (CR 604.3)."""
    if isinstance(ability, Keyword):
        return _DEFINING_KEYWORDS.get(ability.name, set())
    return _replaced(defines(ability))


def _excepted(it: Entity, found: Exceptions, maker: GameObject, cards: CardSource) -> Copiable:
    # CR 707.9d: an ability isn't copied if it defines something that the exception settles.
    settled = _replaced(found.changes) | ({Aspect.COLOR} if found.own_color else set())
    kept = (held for held in it.base.abilities if settled.isdisjoint(_defined_by(held.ability)))
    base, blurred = it.base._replace(abilities=tuple(kept)), set(found.blurred)
    doubt = Doubt(f"The engine can't read “except {found.words}” for {it.label}.")
    name = (maker.copying and maker.copying.own_name) or maker.name
    card = cards.get(name) if name else None
    own = card and card.face(None if maker.copying else maker.face)
    if found.no_cost:
        base = base._replace(mana_cost="", mana_value=0)
    if found.own_name and own:
        base = base._replace(names=(own.name,))
    elif found.own_name:
        blurred.add(Aspect.NAME)
    if found.own_color and own and own.colors is not None and maker.id == it.id:
        applying.change_traits(it, ChangeTraits(Aspect.COLOR, keep=False), own.colors, True)
    elif found.own_color:
        blurred.add(Aspect.COLOR)
    for change in found.changes:
        if isinstance(change, ChangeTraits):
            applying.change_traits(it, change, change.add, True)
        elif isinstance(change, SetPT):
            sizes = (change.power, change.toughness)
            it.power, it.toughness = (n if isinstance(n, int) else Span(doubt) for n in sizes)
        elif isinstance(change, Rename):
            base = base._replace(names=(change.name,))
    for aspect in sorted(blurred):
        it.blur(aspect, doubt)
    base = base._replace(traits=it.traits, power=it.power, toughness=it.toughness, doubts=it.doubts)
    return printed.with_abilities(base, _gained(found.changes))
