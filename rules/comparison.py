"""Whether a starter card reads the same as the real one."""

from collections.abc import Iterator

from rules.abilities.ability import Ability, Keyword, Stackable, Static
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


def _bears(ability: Ability) -> bool:
    """Whether it is there for a ruling to find."""
    if isinstance(ability, Static):
        return bool(ability.effects)
    if isinstance(ability, Stackable):
        return any(part.requirements or part.effects or part.unread for part in ability.parts)
    return True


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
        [a for a in printed.abilities_of(face) if _bears(a)] for face in (ours, real)
    )
    for ability in summary:
        if _meaning(ability) not in map(_meaning, oracle):
            yield f"{real.name}: “{ability.words}” reads differently from its Oracle text."
    for ability in oracle:
        if _meaning(ability) not in map(_meaning, summary) and (
            not abridged or _always_matters(ability)
        ):
            yield (
                f"{real.name}: an ability in its Oracle text is missing or reads differently:"
                f" “{ability.words}”"
            )


def differences(summary: Card, oracle: Card) -> list[str]:
    if (summary.layout, len(summary.faces)) != (oracle.layout, len(oracle.faces)):
        return [f"{oracle.name}: its layout is {summary.layout}, but Oracle has {oracle.layout}."]
    pairs = zip(summary.faces, oracle.faces, strict=True)
    return [fault for ours, real in pairs for fault in _of_faces(ours, real, summary.abridged)]
