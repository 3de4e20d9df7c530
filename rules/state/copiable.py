"""Layer 1 (CR 613.2): a card, a token, a copy or a face-down object, before any other effect."""

import re

from rules.abilities.continuous import ChangeTraits, Exceptions, Gain, Rename, SetPT
from rules.abilities.terms import Aspect
from rules.cards import Card, CardSource
from rules.game.position import GameObject, Kind, Position, Ref, Zone
from rules.state import applying, printed, tokens
from rules.state.entity import Copiable, Entity
from rules.state.values import Span
from rules.text import copying, faces, plain
from rules.truth import Doubt

_CARD = Kind.CARD  # looked up once, since the first test below runs for every object
_COPIES = re.compile(rf"{copying.BY_KEYWORD.pattern}|a copy of|copies of")
FACE_DOWN = Copiable(traits=frozenset({"creature"}), power=2, toughness=2, face_down=True)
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


def _copied_by_name(token: GameObject, position: Position, cards: CardSource) -> GameObject | None:
    """A token with a card's name, made by something that copies, where no line says `copy`."""
    card = cards.get(token.name) if token.name else None
    text = _text_of(token.cause, cards) or ""
    if not card or printed.is_spell(card.faces[0]) or not _COPIES.search(text):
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


def _text_of(obj: GameObject | None, cards: CardSource) -> str | None:
    """The words of a spell, or of an ability: its own or, failing those, its source's."""
    source = obj and (obj.source or obj)
    card = cards.get(source.name) if source and source.name else None
    face = card and source and card.face(source.face)
    if obj and obj.text:
        return plain.simplify(obj.text, face.name if face else None)
    return printed.simplified(face) if face and face.text is not None else None


def looks_face_up(obj: GameObject) -> bool:
    """The record gives it a size that a face-down creature wouldn't have by itself."""
    grown = 2 + obj.count("+1/+1") - obj.count("-1/-1")
    return obj.pt is not None and obj.pt != (grown, grown)


def _face_down(obj: GameObject, cards: CardSource) -> Copiable | None:
    """CR 708.2. A record has no line for it, nor for being turned face up."""
    if obj.zone not in _IN_PLAY:
        return None
    ways = _costs(obj) & {"morph", "megamorph", "disguise"}
    put = obj.cause and obj.kind is Kind.CARD and not obj.was_cast and not obj.copying
    if not ways and put and obj.zone is Zone.BATTLEFIELD:
        text = (_text_of(obj.cause, cards) or "").lower()
        ways = frozenset(re.findall(r"\b(cloak|manifest|battlefield face down)s?\b", text))
    if not ways:
        return None
    if looks_face_up(obj) or "battlefield face down" in ways:
        doubt = Doubt(f"The record doesn't show whether {obj.id} is face down, or as what.")
        return printed.unknown(doubt)
    base = FACE_DOWN
    if ways & {"disguise", "cloak"}:  # CR 702.168a, 701.58a
        return printed.with_abilities(base, faces.read("Ward {2}").abilities)
    return base


def _emblem(obj: GameObject, cards: CardSource) -> Copiable:
    quoted = re.findall(r'emblem with "([^"]+)"', _text_of(obj.cause, cards) or "")
    text = plain.simplify(obj.text) if obj.text else quoted[0] if len(quoted) == 1 else None
    if text is None:
        return printed.unknown(Doubt(f"The record doesn't give the text of emblem {obj.id}."))
    return printed.with_abilities(_NOTHING, faces.read(text.strip('"')).abilities)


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
    text = _text_of(cause, cards) or ""
    unquoted = plain.set_quotes_aside(text, [])
    if re.search(r"(?i)until[^.]*\bcop(?:y|ies) of|\bcop(?:y|ies) of[^.]*until", unquoted):
        since = next((r.time for r in position.resolutions if cause and r.ref == cause.ref), 0)
        if since < position.turn.began or position.step == "cleanup":
            return printed.unknown(
                Doubt(f"The record doesn't show whether {copy.id} is still a copy.")
            )
    found = copying.exceptions(text, token=copy.kind is Kind.TOKEN)
    if found is None or cause is None:
        return base
    return _excepted(Entity(copy, base, copy.zone), found, cause.source or cause, cards)


def _excepted(it: Entity, found: Exceptions, maker: GameObject, cards: CardSource) -> Copiable:
    base, blurred = it.base, set(found.blurred)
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
    gained = (a for change in found.changes if isinstance(change, Gain) for a in change.abilities)
    return printed.with_abilities(base, tuple(gained))
