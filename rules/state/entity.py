"""An object or a player with its current characteristics, any of which may be in doubt."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rules.abilities.ability import Ability, Keyword, Stackable, Static
from rules.abilities.continuous import Change, SetPT
from rules.abilities.terms import Aspect, Place, Sort
from rules.game.position import GameObject, Kind, Player, Ref, Zone
from rules.state.values import Span, Value, presumed
from rules.text import vocabulary
from rules.text.vocabulary import EVERY_CREATURE_TYPE
from rules.truth import Doubt, Truth, any_of

if TYPE_CHECKING:
    from rules.state.layers import Active
    from rules.state.scope import Scope

# A blurred aspect or a doubtful word. A word mapped to None is sure although its aspect is blurred.
Doubts: TypeAlias = Mapping[Aspect | str, Doubt | None]
NO_DOUBTS: Doubts = MappingProxyType({})
CHARACTERISTICS = (
    Aspect.TYPE,
    Aspect.SUBTYPE,
    Aspect.SUPERTYPE,
    Aspect.COLOR,
    Aspect.KEYWORD,
    Aspect.SHIELD,
    Aspect.WARD,
    Aspect.COUNTERING,
    Aspect.ATTACHING,
)


def aspect_of(word: str) -> Aspect:
    if word in vocabulary.CARD_TYPES:
        return Aspect.TYPE
    if word in vocabulary.COLORS:
        return Aspect.COLOR
    return Aspect.SUPERTYPE if word in vocabulary.SUPERTYPES else Aspect.SUBTYPE


def keyword_aspect(name: str) -> Aspect:
    if name in vocabulary.SHIELDS:
        return Aspect.SHIELD
    return Aspect.WARD if name == "ward" else Aspect.KEYWORD


class Held(NamedTuple):
    """An ability that something has."""

    ability: Ability
    giver: Scope | None = None  # None if it is its own
    certain: Truth = True
    time: int = 0


class Copiable(NamedTuple):
    """The values that the layers start from (CR 613.1, 707.2)."""

    names: tuple[str, ...] = ()
    traits: frozenset[str] = frozenset()  # types, subtypes, supertypes and colours
    abilities: tuple[Held, ...] = ()
    mana_cost: str = ""
    mana_value: Value = 0
    power: Value | None = None
    toughness: Value | None = None
    doubts: Doubts = NO_DOUBTS
    unknown: Doubt | None = None  # its text is unknown, so it may do anything
    face_down: bool = False
    plain_token: bool = False  # nothing says what it is, so it is taken to have no abilities
    has_statics: bool = False
    type_line: str = ""  # as printed, for the order of its words


def defines(ability: Ability) -> Iterator[Change]:
    """What it sets as a characteristic-defining ability (CR 604.3)."""
    for static in statics_of(ability):
        for effect in static.effects if static.zone is None else ():
            yield from effect.changes


def statics_of(ability: Ability) -> tuple[Static, ...]:
    found = ability.means if isinstance(ability, Keyword) else (ability,)
    return tuple(each for each in found if isinstance(each, Static) and each.effects)


class Entity:
    """The layers change one while its game is being built; after that it is only read."""

    __slots__ = (
        "abilities",
        "base",
        "changed_by",
        "controller",
        "doubts",
        "id",
        "left_combat",
        "lost",
        "lost_all",
        "obj",
        "phased_out",
        "place",
        "power",
        "toughness",
        "traits",
    )

    def __init__(self, obj: GameObject, base: Copiable, place: Place | None) -> None:
        self.id = obj.id
        self.obj = obj
        self.base = base
        self.place = place
        self.controller = obj.controller
        self.traits = base.traits
        self.abilities = base.abilities
        self.power = base.power
        self.toughness = base.toughness
        self.doubts = base.doubts
        self.lost: tuple[tuple[Held, str], ...] = ()  # with what took each away
        self.lost_all: Truth = False  # in layer 6
        self.phased_out: Truth = False
        self.left_combat: Truth = False
        self.changed_by: tuple[Active, ...] = ()  # the effects that were applied to it

    def start_from(self, base: Copiable) -> None:
        self.base, self.traits, self.abilities = base, base.traits, base.abilities
        self.power, self.toughness, self.doubts = base.power, base.toughness, base.doubts

    def forget_definitions(self, lost: Iterable[Held]) -> None:
        """CR 208.2a, 208.5: a star that nothing defines any more is 0."""
        if any(isinstance(each, SetPT) for held in lost for each in defines(held.ability)):
            if self.power is self.base.power:
                self.power = presumed(self.power)
            if self.toughness is self.base.toughness:
                self.toughness = presumed(self.toughness)

    def saved(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__slots__)

    def restore(self, saved: tuple[object, ...]) -> None:
        for name, value in zip(self.__slots__, saved, strict=True):
            setattr(self, name, value)

    @classmethod
    def player(cls, player: Player) -> Entity:
        name, damaged = player.name, player.last_damaged
        counters = tuple((kind, count, 0) for kind, count in player.counters)
        obj = GameObject(
            name, Kind.UNSTATED, name, controller=name, counters=counters, last_damaged=damaged
        )
        return cls(obj, _PLAYER, Sort.PLAYER)

    @property
    def ref(self) -> Ref:
        return self.obj.ref

    @property
    def is_player(self) -> bool:
        return self.place is Sort.PLAYER

    @property
    def label(self) -> str:
        obj = self.obj
        if self.is_player:
            return self.id
        if obj.kind is Kind.ABILITY:
            source = obj.source.name if obj.source else None
            if obj.source and source:
                return f"{obj.source.face or source.split(' // ')[0]}'s ability"
            return f"ability {self.id}"
        if self.base.face_down:
            return f"the face-down {'spell' if obj.zone is Zone.STACK else 'creature'} {self.id}"
        name = " // ".join(self.base.names) or obj.name
        if obj.kind is Kind.COPY and name:
            return f"the copy of {name}"
        return name or f"{'object' if obj.kind is Kind.UNSTATED else obj.kind} {self.id}"

    def has(self, word: str, aspect: Aspect) -> Truth:
        """Whether it has this type, subtype, supertype or colour."""
        sure = word in self.traits
        if aspect is Aspect.SUBTYPE and not sure and vocabulary.type_of(word) == "creature":
            every = EVERY_CREATURE_TYPE in self.traits
            if every or EVERY_CREATURE_TYPE in self.doubts:
                return self._doubted(EVERY_CREATURE_TYPE, aspect, every)
        return self._doubted(word, aspect, sure) if self.doubts else sure

    def _doubted(self, word: str, aspect: Aspect, sure: bool) -> Truth:
        doubt = self.doubts[word] if word in self.doubts else self.doubts.get(aspect)
        return sure if doubt is None else doubt.leaning(sure)

    def words(self, aspect: Aspect) -> list[str]:
        return sorted(word for word in self.traits if aspect_of(word) is aspect)

    def doubt_about(self, aspect: Aspect) -> Doubt | None:
        """Any doubt about the aspect as a whole, or about a word of it."""
        for key, doubt in self.doubts.items():
            own = key if isinstance(key, Aspect) else aspect_of(key)
            if doubt is not None and own is aspect:
                return doubt
        return None

    def keywords(self, name: str) -> Iterator[tuple[Keyword, Held]]:
        for held in self.abilities:
            if isinstance(held.ability, Keyword) and held.ability.name == name:
                yield held.ability, held

    def has_keyword(self, name: str) -> Truth:
        """ "Cycling" also finds typecycling (CR 702.29f), and "morph" megamorph (CR 702.37b)."""
        family = {"landwalk": "walk", "cycling": "cycling", "morph": "morph", "kicker": "kicker"}
        found = [
            held.certain
            for held in self.abilities
            if isinstance(held.ability, Keyword)
            and (held.ability.name == name or held.ability.name.endswith(family.get(name, "?")))
        ]
        if (blur := self.doubts.get(keyword_aspect(name))) is not None:
            found.append(blur.leaning(False))
        return any_of(found)

    def stackables(self) -> Iterator[Stackable]:
        for held in self.abilities:
            ability = held.ability
            for each in ability.means if isinstance(ability, Keyword) else (ability,):
                if isinstance(each, Stackable):
                    yield each

    def blur(self, aspect: Aspect, doubt: Doubt) -> None:
        if aspect is Aspect.PT:
            self.power = Span(doubt, presumed=presumed(self.power))
            self.toughness = Span(doubt, presumed=presumed(self.toughness))
            return
        kept = {
            key: value
            for key, value in self.doubts.items()
            if isinstance(key, Aspect) or aspect_of(key) is not aspect
        }
        self.doubts = kept | {aspect: doubt}

    def blur_all(self, doubt: Doubt) -> None:
        self.doubts = {**self.doubts, **dict.fromkeys(CHARACTERISTICS, doubt)}
        self.doubts = {key: value for key, value in self.doubts.items() if value is not None}
        self.abilities = tuple(
            held._replace(certain=doubt.leaning(True)) if held.certain is True else held
            for held in self.abilities
        )
        if self.is_player:
            self.doubts = dict.fromkeys((Aspect.SHIELD, Aspect.ATTACHING), doubt)
        else:
            self.blur(Aspect.PT, doubt)

    def __repr__(self) -> str:
        return f"<{self.id} {self.label}>"


_PLAYER = Copiable()
