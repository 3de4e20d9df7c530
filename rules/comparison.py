"""Whether a starter card reads the same as the real one."""

from collections.abc import Iterator

from rules.abilities.ability import Ability, Keyword, Stackable
from rules.abilities.terms import Unread
from rules.abilities.value import Value
from rules.cards import Card, Face
from rules.state import printed
from rules.text.vocabulary import SHIELDS

_FACTS = ("name", "mana_cost", "type_line", "colors", "power", "toughness", "loyalty")
_WORDING = ("words", "late")


def _meaning(value: object) -> object:
    """A typed value without the words that it was read from."""
    if isinstance(value, tuple):
        return tuple(map(_meaning, value))
    if isinstance(value, Unread):
        return Unread
    if isinstance(value, Value):
        kept = (name for name in value.__struct_fields__ if name not in _WORDING)
        return type(value), *(_meaning(getattr(value, name)) for name in kept)
    return value


def _outline(ability: Ability, abridged: bool) -> object:
    """An abridged spell may leave a paragraph out, but none that targets or changes an object."""
    if abridged and isinstance(ability, Stackable) and ability.kind == "spell":
        return _meaning(tuple((e.requirements, e.effects, e.unread) for e in ability.parts))
    return _meaning(ability)


def _always_matters(ability: Ability) -> bool:
    """An abridged card may leave out what only acts once it is used, but not a standing effect."""
    if isinstance(ability, Keyword):
        return ability.name in (*SHIELDS, "ward", "enchant", "changeling")
    return ability.kind == "spell" if isinstance(ability, Stackable) else False


def _of_faces(ours: Face, real: Face, abridged: bool) -> Iterator[str]:
    for fact in _FACTS:
        stated, true = getattr(ours, fact), getattr(real, fact)
        if stated != true and (true is not None or fact != "colors"):
            shown = (
                sorted(each) if isinstance(each, frozenset) else each for each in (stated, true)
            )
            yield "{}: its {} is {!r}, but Oracle has {!r}.".format(
                real.name, fact.replace("_", " "), *shown
            )
    if real.text is None:
        return
    summary, oracle = (
        {_outline(each, abridged): each for each in printed.abilities_of(face)}
        for face in (ours, real)
    )
    for meaning, ability in summary.items():
        if meaning not in oracle:
            yield f"{real.name}: “{ability.words}” reads differently from its Oracle text."
    for meaning, ability in oracle.items():
        if meaning not in summary and (not abridged or _always_matters(ability)):
            yield (
                f"{real.name}: an ability in its Oracle text is missing or reads differently:"
                f" “{ability.words}”"
            )


def differences(summary: Card, oracle: Card) -> list[str]:
    if (summary.layout, len(summary.faces)) != (oracle.layout, len(oracle.faces)):
        return [f"{oracle.name}: its layout is {summary.layout}, but Oracle has {oracle.layout}."]
    pairs = zip(summary.faces, oracle.faces, strict=True)
    return [fault for ours, real in pairs for fault in _of_faces(ours, real, summary.abridged)]
