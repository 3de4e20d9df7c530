"""What a token is: by the text that made it, by CR 111.10, or by a card of its name."""

import re

from rules.abilities.actions import Action
from rules.abilities.continuous import ChangeTraits, Gain, SetPT
from rules.abilities.instructions import Do, Token
from rules.abilities.terms import Aspect, Trait
from rules.cards import CardSource, Face, name_key
from rules.game.position import GameObject
from rules.state import makers, printed
from rules.state.entity import Copiable
from rules.state.values import Span
from rules.text import vocabulary
from rules.truth import Doubt

_USE = "{T}, Sacrifice ~:"
_NOT_FOR_OTHER_SPELLS = "{T}: Add {C}. This mana can't be spent to cast a nonartifact spell."
_SLOWLY = "Activate only as a sorcery."
_ARTIFACTS = {
    "Treasure": f"{_USE} Add one mana of any color.",
    "Food": f"{{2}}, {_USE} You gain 3 life.",
    "Gold": "Sacrifice ~: Add one mana of any color.",
    "Clue": "{2}, Sacrifice ~: Draw a card.",
    "Blood": "{1}, {T}, Discard a card, Sacrifice ~: Draw a card.",
    "Powerstone": _NOT_FOR_OTHER_SPELLS,
    "Junk": f"{_USE} Exile the top card of your library. You may play it this turn. {_SLOWLY}",
    "Lander": f"{{2}}, {_USE} Search your library for a basic land card and put it onto the"
    " battlefield tapped. Then shuffle.",
    "Map": f"{{1}}, {_USE} Target creature you control explores. {_SLOWLY}",
    "Mutagen": f"{{1}}, {_USE} Put a +1/+1 counter on target creature. {_SLOWLY}",
    "Vibranium": f"Indestructible\n{_NOT_FOR_OTHER_SPELLS}",
    "Incubator": "{2}: Transform ~.",
}
_ROLES = {
    "Cursed": "has base power and toughness 1/1",
    "Monster": "gets +1/+1 and has trample",
    "Royal": "gets +1/+1 and has ward {1}",
    "Sorcerer": 'gets +1/+1 and has "Whenever ~ attacks, scry 1."',
    "Virtuous": "gets +1/+1 for each enchantment you control",
    "Wicked": "gets +1/+1.\nWhen ~ dies, each opponent loses 1 life",
    "Young Hero": 'has "Whenever ~ attacks, if its toughness is less than 4, put a +1/+1 counter'
    ' on ~."',
}
# CR 111.10.
_PREDEFINED = {
    name_key(face.name): face
    for face in (
        *(Face(name, "", f"Artifact — {name}", text) for name, text in _ARTIFACTS.items()),
        *(
            Face(
                name, "", "Enchantment — Aura Role", f"Enchant creature\nEnchanted creature {text}."
            )
            for name, text in _ROLES.items()
        ),
        Face("Shard", "", "Enchantment — Shard", "{2}, Sacrifice ~: Scry 1, then draw a card."),
        Face("Walker", "", "Creature — Zombie", "", frozenset({"black"}), "2", "2"),
    )
}


def _name(obj: GameObject) -> str:
    return re.sub(r"(?i) token$", "", obj.name or "")


def stood_for(step: Do) -> Token:
    """The token of amass or of endure (CR 701.47a, 701.63a)."""
    army = isinstance(step.what, Trait)
    kinds = {step.what.word, "Army"} if isinstance(step.what, Trait) else {"Spirit"}
    traits = (
        (Aspect.TYPE, {"creature"}),
        (Aspect.COLOR, {"black" if army else "white"}),
        (Aspect.SUBTYPE, kinds),
    )
    size = SetPT(0, 0) if army else SetPT(step.amount, step.amount)
    return Token((*(ChangeTraits(aspect, frozenset(words)) for aspect, words in traits), size))


def in_text(maker: GameObject | None, cards: CardSource) -> list[Token]:
    said = makers.abilities(maker, cards)
    actions = (e for e in makers.find(said, Do) if e.action in (Action.AMASS, Action.ENDURE))
    return [e for e in makers.find(said, Token) if e.characteristics] + [*map(stood_for, actions)]


def described(obj: GameObject, cards: CardSource) -> list[Copiable]:
    """The tokens in the text that made it, of which it may be one."""
    tokens = in_text(obj.cause, cards)
    if obj.made_as and obj.made_as[0] < len(tokens):
        made, size = _made(tokens[obj.made_as[0]]), obj.made_as[1:]
        return [made._replace(power=size[0], toughness=size[-1]) if size else made]
    return [each for each in map(_made, tokens) if _answers_to(each, _name(obj), obj)]


def token(obj: GameObject, cards: CardSource) -> Copiable:
    name, found = _name(obj), described(obj, cards)
    if found and all(each[1:] == found[0][1:] for each in found):
        return found[0]._replace(names=(obj.name,) if obj.name else found[0].names)
    if not name:
        return printed.unknown(Doubt(f"The token {obj.id} has no name, so it might do anything."))
    face = _PREDEFINED.get(name_key(name).removesuffix(" role"))
    if face and not (obj.types and not obj.types & printed.traits_of(face.type_line)):
        return printed.of_face(face)
    card = cards.get(name)
    if card and not printed.is_spell(card.faces[0]):
        return printed.printed(card, obj.face)
    doubt = Doubt(f"The record doesn't say what the token {obj.name} is.")
    aspects = (Aspect.TYPE, Aspect.SUBTYPE, Aspect.SUPERTYPE, Aspect.COLOR)
    doubts: dict[Aspect | str, Doubt | None] = dict.fromkeys(aspects, doubt)
    if found or makers.unread(makers.abilities(obj.cause, cards)):
        # What made it may give it abilities, but the grammar can't tell which.
        doubts |= dict.fromkeys((Aspect.KEYWORD, Aspect.SHIELD, Aspect.WARD), doubt)
    return Copiable(
        (obj.name or name,),
        power=Span(doubt),
        toughness=Span(doubt),
        doubts=doubts,
        plain_token=True,
    )


def _answers_to(made: Copiable, name: str, obj: GameObject) -> bool:
    """CR 111.4: a token that is given no name is named after its subtypes."""
    words = {word.lower() for word in made.traits}
    if name:
        return name_key(name) in map(name_key, made.names) or words >= set(name.lower().split())
    return obj.types is None or obj.types == made.traits & vocabulary.CARD_TYPES


def _made(token: Token) -> Copiable:
    base = Copiable(names=(token.name,) if token.name else ())
    for change in token.characteristics:
        if isinstance(change, ChangeTraits):
            base = base._replace(traits=base.traits | change.add)
        elif isinstance(change, Gain):
            base = printed.with_abilities(base, change.abilities)
        elif isinstance(change, SetPT):
            unsure = Span(Doubt("The record doesn't show how big the token was made."))
            sizes = (change.power, change.toughness)
            power, toughness = (each if isinstance(each, int) else unsure for each in sizes)
            base = base._replace(power=power, toughness=toughness)
    return base
