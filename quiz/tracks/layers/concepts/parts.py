"""The kinds of card and the arithmetic that the track's concepts share."""

from typing import Unpack

from quiz.variations.cards.kinds import like, named
from quiz.variations.choosing import Player
from quiz.variations.drafts import Draft, More, Wrong, size
from quiz.variations.scenarios import Object, Scenario, names
from rules.abilities.continuous import ModifyPT, SetPT

Size = tuple[int, int]

ANTHEM = like("Glorious Anthem")
MARSHAL = like("Benalish Marshal")
GROWTH = like("Giant Growth")
STRENGTH = like("Holy Strength")
SETTER = like("Diminish")
SILENCER = like("Humble")
SWITCH = like("About Face")
LACE = named("Deathlace", "Purelace", "Thoughtlace")


def printed(it: Object) -> Size:
    return it.card.power, it.card.toughness


def gives(s: Scenario, it: Object) -> Size:
    """The numbers in its effect on power and toughness."""
    text = s.printed(it)
    change = next(text.each(SetPT), None) or next(text.each(ModifyPT))
    assert isinstance(change.power, int)
    assert isinstance(change.toughness, int)
    return change.power, change.toughness


def total(*sizes: Size) -> str:
    return "/".join(str(sum(each)) for each in zip(*sizes, strict=True))


def controls(s: Scenario, player: Player, *things: Object | str) -> None:
    s.tell(f"{player} controls {names(things)}.")


def enchant(s: Scenario, creature: Object) -> Object:
    """With a boost, as the scenario begins."""
    aura = s.put(creature.owner, STRENGTH)
    s.attach(aura, creature)
    s.tell(f"{creature.whose} has {aura} on it.")
    return aura


def add_counters(s: Scenario, creature: Object) -> Size:
    count, word = s.one_of((1, "a"), (2, "two"), (3, "three"))
    s.counters(creature, "+1/+1", count)
    s.tell(f"{creature.whose} has {word} +1/+1 counter{'s' * (count > 1)}.")
    return count, count


def size_of(s: Scenario, it: Object, wrong: Wrong, words: str = "", **more: Unpack[More]) -> Draft:
    prompt = f"{s.story} What are the power and toughness of {words or it}?"
    return size(prompt, s.ask("characteristics", it), "size", wrong, **more)
