"""A draft's words, when its position changes: the engine's follow it, and the author's are flagged.

The engine's are whatever is the same as its proposal for the position that they were written for.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from quiz.bank.content import Form
from records.reading import read
from records.replaying import replay
from rules.cards import CardSource

Data = dict[str, Any]  # a question file's tables, or one of its options

_OWN_WORDS = ("title", "topic", "level", "prompt", "lesson")
_PROSE = {"title": "The title", "prompt": "The question", "lesson": "“To remember”"}
_OPTION_PROSE = {"text": "words", "why": "explanation"}


def names_in(record: str, cards: CardSource) -> dict[str, str]:
    """Of its cards and tokens, by id."""
    played = replay(read(record).games[0], cards)
    positions = [*(frame.position for frame in played.frames), played.end]
    return {id_: it.name for each in positions for id_, it in each.objects.items() if it.name}


@dataclass(frozen=True)
class Change:
    """The engine's proposals for the old position and the new. Either is empty if it has none."""

    old: Data
    new: Data
    swapped: dict[str, str]  # the names of cards that took others' places, by the old names

    def words(self, data: Data, fields: tuple[str, ...] = _OWN_WORDS) -> Data:
        """Of those fields, the ones that the author changed."""
        filled = (name for name in fields if data.get(name))
        return {name: data[name] for name in filled if data[name] != self.old.get(name)}

    def applied_to(self, data: Data) -> Data:
        fields = (*_OWN_WORDS, "rules")
        words = {name: self.new.get(name, data[name]) for name in fields} | self.words(data, fields)
        requests = dict(self.new.get("requests", {}))
        options = [
            self._renaming_requests(option, source, requests)
            for option, source in self._options(data)
        ]
        if not any(option.get("claims") for option in options):
            requests = {name: self._labelled(each) for name, each in data["requests"].items()}
        if "tap" in data and "tap" in self.new and data["tap"] == self.old.get("tap"):
            words["tap"] = self.new["tap"]
        return data | words | {"options": options, "requests": requests}

    def _options(self, data: Data) -> Iterator[tuple[Data, Data]]:
        """Each with the tables that hold the requests which it names."""
        olds, news = self.old.get("options", []), self.new.get("options", [])
        origins, successors = _pairs(data, self.old), _pairs(self.old, self.new)
        # Where there is one answer, the author's stands, and the preview says if it is contested.
        is_keyed = Form(data["form"]).has_one_answer and any(
            option["right"] and (index not in origins or _is_own(option, olds[origins[index]]))
            for index, option in enumerate(data["options"])
        )
        news = [each | {"right": each["right"] and not is_keyed} for each in news]
        for index, option in enumerate(data["options"]):
            old = olds[origins[index]] if index in origins else {}
            heir = successors.get(origins.get(index, -1))
            if heir is not None:
                yield _merged(option, old, news[heir]), data
            elif not old or _is_own(option, old) or not news:
                yield self._orphaned(option, old), data
        for index, option in enumerate(news if origins else ()):
            if index not in successors.values():
                yield option, self.new

    def _orphaned(self, option: Data, old: Data) -> Data:
        """The engine no longer proposes it, so its explanation may no longer be true."""
        kept = {name: it for name, it in option.items() if name != "why" or it != old.get("why")}
        if "text" in kept and kept["text"] == old.get("text"):
            kept["text"] = self._renamed(kept["text"])
        return kept

    def _renaming_requests(self, option: Data, source: Data, requests: Data) -> Data:
        """Adds to `requests` those that it needs. A new proposal may number them differently."""
        claims = []
        for claim in option.get("claims", ()):
            name = claim["request"]
            request = self._labelled(source["requests"][name])
            same = [each for each in requests if _asked(requests[each]) == _asked(request)]
            while not same and name in requests:
                name += "-kept"
            name = same[0] if same else name
            requests[name] = request
            claims.append(claim | {"request": name})
        return option | {"claims": claims} if claims else option

    def _labelled(self, request: Data) -> Data:
        """The editor has no field for a label, so even one from a file has to follow."""
        old, new = (
            [it for it in each.get("requests", {}).values() if _asked(it) == _asked(request)]
            for each in (self.old, self.new)
        )
        if new and request in (*old, *new):
            return dict(new[0])
        return request | {"label": self._renamed(request["label"])[:200]}

    def _renamed(self, text: str) -> str:
        names = "|".join(map(re.escape, sorted(self.swapped, key=len, reverse=True)))
        return re.sub(names, lambda found: self.swapped[found[0]], text) if names else text


def _asked(request: Data) -> Data:
    return request | {"label": ""}


def _meaning(option: Data, data: Data) -> object:
    claims = option.get("claims", ())
    asked = [each | {"request": _asked(data["requests"][each["request"]])} for each in claims]
    return option.get("target"), option.get("value"), asked


def _pairs(ours: Data, theirs: Data) -> dict[int, int]:
    """The places of options that mean the same. Where several do, the most alike are paired."""
    found = [
        (-sum(mine.get(name) == value for name, value in other.items()), here, there)
        for here, mine in enumerate(ours.get("options", ()))
        for there, other in enumerate(theirs.get("options", ()))
        if _meaning(mine, ours) == _meaning(other, theirs)
    ]
    pairs: dict[int, int] = {}
    for _, here, there in sorted(found):
        if here not in pairs and there not in pairs.values():
            pairs[here] = there
    return pairs


def _is_own(mine: Data, old: Data) -> bool:
    """An author who changed an option has said what they expect of it."""
    return any(mine.get(name) != old.get(name) for name in ("text", "why", "right"))


def _merged(mine: Data, old: Data, new: Data) -> Data:
    merged = dict(mine)
    for name in ("text", "why", "misconception"):
        if mine.get(name) == old.get(name):
            merged[name] = new.get(name)
    if not _is_own(mine, old):
        merged["right"] = new["right"]
    return {name: value for name, value in merged.items() if value is not None}


class Flag(NamedTuple):
    """Words that were written for another position, and haven't been changed since."""

    option: int | None
    field: str
    gone: list[str]  # the cards that they name, and that it no longer has

    @property
    def place(self) -> str:
        if self.option is None:
            return _PROSE[self.field]
        return f"Option {self.option + 1}’s {_OPTION_PROSE[self.field]}"


def _prose(data: Data) -> Iterator[tuple[int | None, str, str]]:
    yield from ((None, name, data[name]) for name in _PROSE if data.get(name))
    for index, option in enumerate(data.get("options", ())):
        yield from ((index, name, option[name]) for name in _OPTION_PROSE if option.get(name))


def own_words(data: Data, proposal: Data) -> list[str]:
    """Its words that aren't the proposal's."""
    proposed = {text for _, _, text in _prose(proposal)}
    return [text for _, _, text in _prose(data) if text not in proposed]


def flags(data: Data, outdated: Data) -> list[Flag]:
    """Words that name a card which has gone stay flagged, however else they are changed."""
    found = []
    for option, field, text in _prose(data):
        rest = text
        for name in outdated.get("here", ()):  # "Shock" has gone, but "Shock Troops" hasn't
            if any(gone in name for gone in outdated["gone"]):
                rest = rest.replace(name, "")
        named = outdated.get("gone", ())
        gone = [each for each in named if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", rest)]
        if gone or text in outdated.get("words", ()):
            found.append(Flag(option, field, gone))
    return found
