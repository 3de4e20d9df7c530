"""What a token is: by the text that made it, by CR 111.10, or by a card of its name."""

import re
from collections.abc import Iterator

from rules.abilities.continuous import ChangeTraits, Gain, SetPT
from rules.abilities.terms import Aspect
from rules.caching import bounded
from rules.cards import CardSource, Face, name_key
from rules.game.position import GameObject
from rules.state import printed
from rules.state.entity import Copiable
from rules.state.values import Span
from rules.text import changes, keywords, plain, vocabulary
from rules.text.cursor import Context, Cursor
from rules.truth import Doubt

_ARTIFACTS = "Treasure Food Gold Clue Blood Powerstone Junk Lander Map Mutagen Vibranium Incubator"
_TEXTS = {
    "Map": "Cost: Target creature you control explores.",
    "Mutagen": "Cost: Put a +1/+1 counter on target creature.",
    "Vibranium": "Indestructible\nCost: Add mana.",
}
_ROLES = {
    "Cursed": "has base power and toughness 1/1",
    "Monster": "gets +1/+1 and has trample",
    "Royal": "gets +1/+1 and has ward {1}",
    "Sorcerer": 'gets +1/+1 and has "Whenever ~ attacks, scry 1."',
    "Virtuous": "gets +1/+1 for each enchantment you control",
    "Wicked": "gets +1/+1",
    "Young Hero": 'has "Whenever ~ attacks, it may grow."',
}
# CR 111.10, as far as it bears on targets.
_PREDEFINED = {
    name_key(face.name): face
    for face in (
        *(
            Face(name, "", f"Artifact — {name}", _TEXTS.get(name, "Cost: Use it."))
            for name in _ARTIFACTS.split()
        ),
        *(
            Face(
                name, "", "Enchantment — Aura Role", f"Enchant creature\nEnchanted creature {text}."
            )
            for name, text in _ROLES.items()
        ),
        Face("Shard", "", "Enchantment — Shard", "Cost: Use it."),
        Face("Walker", "", "Creature — Zombie", "", frozenset({"black"}), "2", "2"),
    )
}


def _name(obj: GameObject) -> str:
    return re.sub(r"(?i) token$", "", obj.name or "")


def described(obj: GameObject, cards: CardSource) -> list[Copiable]:
    """The tokens in the text that made it, of which it may be one."""
    found = (each for text in _making_texts(obj.cause, cards) for each in described_in(text))
    return [each for each in found if _answers_to(each, _name(obj), obj)]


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
    texts = _making_texts(obj.cause, cards)
    if found or any(re.search(r"tokens? (?:with|ha(?:s|ve))", text) for text in texts):
        # What made it gives it abilities, but the grammar can't tell which.
        doubts |= dict.fromkeys((Aspect.KEYWORD, Aspect.SHIELD, Aspect.WARD), doubt)
    return Copiable(
        (obj.name or name,),
        power=Span(doubt),
        toughness=Span(doubt),
        doubts=doubts,
        plain_token=True,
    )


def _making_texts(cause: GameObject | None, cards: CardSource) -> Iterator[str]:
    if cause is None:
        return
    source = cause.source or cause
    card = cards.get(source.name) if source.name else None
    face = card and card.face(source.face)
    if cause.text:
        yield plain.simplify(cause.text, face.name if face else None)
    elif face:
        yield printed.simplified(face)


def _answers_to(made: Copiable, name: str, obj: GameObject) -> bool:
    """CR 111.4: a token that is given no name is named after its subtypes."""
    words = {word.lower() for word in made.traits}
    if name:
        return name_key(name) in map(name_key, made.names) or words >= set(name.lower().split())
    return obj.types is None or obj.types == made.traits & vocabulary.CARD_TYPES


@bounded(1024, size=250_000)
def described_in(text: str) -> tuple[Copiable, ...]:
    return tuple(_described_in(text))


def _described_in(text: str) -> Iterator[Copiable]:
    """Each "2/2 black Zombie creature token with menace" in the text that is read whole."""
    quotes: list[str] = []
    text = plain.set_quotes_aside(text, quotes)
    for start in re.finditer(
        rf"(?:(?:[Cc]reates?|and|,) (?:an?|X|that many|a number of|{vocabulary.NUMBER})"
        r"|[Cc]reates? ([A-Z][^.]*?), an?) (?:tapped (?:and attacking )?)?",
        text,
    ):
        cursor = Cursor(text, Context(quotes=tuple(quotes)), start.end())
        found = changes.become(cursor, token=True)
        named = re.search(r"named ([A-Z].*?)(?= with|$)", text[start.end() : cursor.at])
        later = cursor.take(
            r"[^.]*\. (?:It has|They (?:each )?have|(?:The|Those|That) tokens? ha\w+)"
        )
        more = keywords.ability_list(cursor) if later else ()
        ends = (
            r"$|[.,]|and|for|that's (?:tapped|att)|that are (?:tapped|att)|named|equal|if|instead"
        )
        if found is None or more is None or not cursor.peek(ends):
            continue
        base = Copiable(names=tuple(filter(None, (start[1], named and named[1]))))
        for change in (*found, Gain(more)):
            if isinstance(change, ChangeTraits):
                base = base._replace(traits=base.traits | change.add)
            elif isinstance(change, Gain):
                base = printed.with_abilities(base, change.abilities)
            elif isinstance(change, SetPT):
                unsure = Span(Doubt("The record doesn't show how big the token was made."))
                sizes = (change.power, change.toughness)
                power, toughness = (each if isinstance(each, int) else unsure for each in sizes)
                base = base._replace(power=power, toughness=toughness)
        if base.traits & vocabulary.CARD_TYPES:
            yield base
