"""Finding a card by a part of its name, and what can be done with it."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple, cast

from rapidfuzz import fuzz, process

from quiz.lab import announcing, facts
from quiz.lab.bench import Bench, Group, Offer
from records import statements as s
from rules.cards import Card, CardSource, name_key
from rules.game.position import Zone
from rules.sources import starter_pool
from rules.state.printed import is_spell

MOST_FOUND = 8
_LONGEST_QUERY = 60
_MOST_OPPOSED = 3
_EITHER_FACE = ("split", "adventure", "modal_dfc")


class Found(NamedTuple):
    card: Card
    groups: list[Group]


def _key(name: str) -> str:
    """Nobody types a name's punctuation on a phone."""
    return " ".join(re.sub(r"[^\w ]", " ", name_key(name).replace("'", "")).split())


@lru_cache(maxsize=1)
def _index(cards: CardSource) -> dict[str, str]:
    """Shortest first, so that a name comes before those that merely begin with it."""
    return {_key(name): name for name in sorted(cards.names(), key=len)}


def search(query: str, cards: CardSource) -> list[Card]:
    wanted = _key(query[:_LONGEST_QUERY])
    if not wanted:
        return []
    index, words = _index(cast(Hashable, cards)), wanted.split()
    keys = [key for key in index if words[0] in key]
    keys = [key for key in keys if all(word in key for word in words[1:])]
    keys.sort(key=lambda key: (not key.startswith(wanted), f" {wanted}" not in key))
    names = [index[key] for key in keys]
    starter = starter_pool()
    names.sort(
        key=lambda name: (
            _key(name) != wanted,
            starter.get(name) is None or wanted not in _key(name),
        )
    )
    names = names[: 3 * MOST_FOUND] + list(_described(words))
    if not names:
        near = process.extract(wanted, list(index), scorer=fuzz.ratio, score_cutoff=70, limit=3)
        names = [index[key] for key, _, _ in near]
    found = sorted(filter(None, map(cards.get, dict.fromkeys(names))), key=lambda c: not c.paper)
    return found[:MOST_FOUND]


def _described(words: list[str]) -> Iterator[str]:
    """Starter cards with such words on them, for someone who wants anything with hexproof."""
    pool = starter_pool()
    for card in filter(None, map(pool.get, pool.names())):
        text = _key(" ".join(f"{face.type_line} {face.text}" for face in card.faces))
        if all(f" {word}" in f" {text}" for word in words):
            yield card.name


def castable_faces(card: Card) -> list[str | None]:
    """None stands for the front."""
    faces = card.faces if card.layout in _EITHER_FACE else card.faces[:1]
    return [
        None if face is card.faces[0] and card.layout != "split" else face.name
        for face in faces
        if "Land" not in face.type_line
    ]


def uses(bench: Bench, card: Card) -> list[Group]:
    doing = bench.state.doing
    if doing and doing.verb == "swap":
        return _swaps(bench, card, doing.subject)
    return [Group(player, list(_placings(bench, card, player))) for player in bench.players]


def _placings(bench: Bench, card: Card, player: str) -> Iterator[Offer]:
    spell, faces = is_spell(card.faces[0]), castable_faces(card)
    if not spell:
        yield Offer("Battlefield", facts.add, (card.name, player, Zone.BATTLEFIELD), primary=True)
    for face in faces:
        label = f"Cast {face or card.faces[0].name}" if len(faces) > 1 else "Cast"
        yield Offer(label, announcing.add_and_cast, (card.name, player, face), primary=spell)
    if "Creature" in card.faces[0].type_line:
        whom = list(facts.opposing(bench, player).items())
        for id_, words in whom[:_MOST_OPPOSED]:
            label = words if len(whom) > 1 else words.split()[0]
            yield Offer(label, facts.add_to_combat, (card.name, player, id_))
    for zone in (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE):
        yield Offer(zone.capitalize(), facts.add, (card.name, player, zone))


def _swaps(bench: Bench, card: Card, id_: str) -> list[Group]:
    """Only for a card that could have been where it was put, and cast or played as it was."""
    excerpt, is_land = bench.excerpt, "Land" in card.faces[0].type_line
    first = excerpt.replay.at(excerpt.opening).objects.get(id_)
    if first and first.zone is Zone.BATTLEFIELD and is_spell(card.faces[0]):
        return []
    for event in (line.statement for line in excerpt.lines):
        if isinstance(event, s.Cast if is_land else s.Play) and event.subject.id == id_:
            return []
    return [Group("", [Offer("Swap it in", facts.swap, (id_, card.name), primary=True)])]


def found(bench: Bench, query: str) -> list[Found]:
    return [Found(card, uses(bench, card)) for card in search(query, bench.cards)]
