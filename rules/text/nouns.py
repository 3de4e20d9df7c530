"""Noun phrases: "artifact or tapped creature an opponent controls"."""

from dataclasses import dataclass, field

from rules.abilities.terms import (
    CREATURE,
    EVERYWHERE,
    PERMANENT,
    Aspect,
    Compare,
    Measure,
    Referent,
    Related,
    Stat,
    Test,
    ThisWay,
    Trait,
    Unread,
    conjuncts,
    every,
    places,
    some,
)
from rules.abilities.value import parts
from rules.text import qualifiers, vocabulary
from rules.text.cursor import LONGEST_LIST, Cursor
from rules.text.words import NOUNS, Word, word

_PLAYERS = {"player", "opponent"}
_HEADS = {"card", "spell", "ability", "source"} | _PLAYERS  # CR 109.2: these aren't permanents
_OR_QUALIFIER = "or(?= that(?:'s| is| has| have| are)| with)"
# With no "among", it is compared with the others that fit the same description.
_SUPERLATIVE = f"with {vocabulary.EXTREME}(?! among| or)"
NO_ZONE = Unread("in which zone the card must be")
PERMANENT_TYPE = NOUNS["permanent"]
_SIZES = (Stat(Measure.POWER), Stat(Measure.TOUGHNESS))


@dataclass(slots=True)
class _Alternative:
    words: list[Word]
    qualifiers: list[Test] = field(default_factory=list)
    articled: bool = False  # "or a Blood token" says nothing of what came before
    borrowed: bool = False  # its head is the next alternative's

    @property
    def head(self) -> str | None:
        return next((each.text for each in self.words if each.text in _HEADS), None)

    @property
    def has_noun(self) -> bool:
        return self.words[-1].noun

    @property
    def adjectives(self) -> list[Word]:
        return [each for each in self.words if not each.noun]

    def test(self, anywhere: bool) -> Test:
        if self.head or anywhere or any(isinstance(e, ThisWay) for e in self.qualifiers):
            words = [each.test for each in self.words]
        else:
            words = [PERMANENT, *(each.test for each in self.words if each.text != "permanent")]
        test = every(*words, *self.qualifiers)
        if self.head == "card" and not anywhere and not _is_zone(test):
            return every(test, NO_ZONE)
        return test


def _alternative(cursor: Cursor) -> _Alternative | None:
    words: list[Word] = []
    while not (words and (words[-1].plural or words[-1].text in _HEADS)):
        start = cursor.at
        if words and not words[-1].noun:
            cursor.take(r",(?= non)")  # "nonartifact, nonblack creature" is one description
        found = word(cursor)
        # An adjective after the noun begins a qualifier: "creature blocking it".
        if not found or (words and words[-1].noun and not found.noun):
            cursor.at = start
            break
        words.append(found)
    if not words:
        return None
    alternative = _Alternative(words)
    while alternative.has_noun and (test := qualifiers.qualifier(cursor, alternative.head)):
        # "That's an artifact or that has mana value 3 or less."
        other = cursor.attempt(
            lambda c: qualifiers.qualifier(c, alternative.head), after=_OR_QUALIFIER
        )
        alternative.qualifiers.append(some(test, other) if other else test)
    if alternative.has_noun and (best := cursor.take(_SUPERLATIVE)):
        measure, least = Measure(best[2]), best[1] in ("least", "lowest")
        extreme = Stat(measure, alternative.test(anywhere=False), least)
        alternative.qualifiers.append(Compare(Stat(measure), "=", extreme))
    return alternative


def _alternatives(cursor: Cursor, joiner: str) -> list[_Alternative]:
    """The longest list that is properly closed by its conjunction."""
    first = cursor.attempt(_alternative)
    if not first:
        return []
    found = [first]
    closed, end = (1, cursor.at) if first.has_noun else (0, 0)
    while len(found) < LONGEST_LIST and (
        link := cursor.take(rf",? ?({joiner})(?: an?)?|,(?: an?)?")
    ):
        following = _alternative(cursor)
        if not following:
            break
        following.articled = link[0].endswith((" a", " an"))
        found.append(following)
        if link[1] and following.has_noun:
            closed, end = len(found), cursor.at
    cursor.at = end
    return found[:closed]


def _share_words(found: list[_Alternative]) -> None:
    """Spell out the words that a list states once for all its members."""
    first = found[0]
    # "nontoken artifact or creature"; "legendary attacking or blocking creature".
    leading = first.adjectives if first.has_noun else first.words[:-1]
    contrast = 0 if first.has_noun else 1
    for other in found[1:]:
        alike = first.head in (None, other.head) and other.head not in _PLAYERS
        bare = len(other.adjectives) <= contrast and other.words[0].text not in _HEADS
        echo = first.has_noun and first.words[-1].text == other.words[-1].text
        if (
            alike
            and bare
            and not (echo or first.qualifiers or _is_basic_or_subtype(leading, other))
        ):
            other.words[:0] = leading
    for index in range(len(found) - 2, -1, -1):
        this, following = found[index], found[index + 1]
        if not this.has_noun:  # "red or green creature"
            this.words += following.words[len(leading) + 1 :] or following.words[-1:]
        elif this.head or this.qualifiers or this.words[-1].plural:
            continue
        elif _ends_in_creature_type(this) and _is_typed_creature(following):
            this.words += following.words[following.words.index(_creature_word(following)) :]
        elif following.articled and following.words[-1].text == "token":
            continue
        elif this.words[-1].text not in ("permanent", "token"):
            this.words += _shared_head(following)
            this.borrowed = True


def _shared_head(alternative: _Alternative) -> list[Word]:
    """The end of "instant or sorcery card", or of "Bird or Cleric permanent card"."""
    words = [each for each in alternative.words if each.text]
    if len(words) < 2 or words[-1].text not in ("card", "spell", "source", "token"):
        return []
    return words[-2:] if len(words) > 2 and words[-2].text == "permanent" else words[-1:]


def _is_basic_or_subtype(leading: list[Word], other: _Alternative) -> bool:
    """In "basic land or Gate", only the land is basic."""
    name = other.words[0].text
    return [each.text for each in leading] == ["basic"] and name not in vocabulary.BASIC_LAND_TYPES


def _is_creature_type(each: Word) -> bool:
    test = each.test
    return (
        isinstance(test, Trait)
        and test.aspect is Aspect.SUBTYPE
        and vocabulary.type_of(test.word) == "creature"
    )


def _ends_in_creature_type(alternative: _Alternative) -> bool:
    return _is_creature_type(alternative.words[-1])


def _creature_word(alternative: _Alternative) -> Word:
    return next(each for each in alternative.words if each.test == CREATURE)


def _is_typed_creature(alternative: _Alternative) -> bool:
    """The end of "Elf or Goblin creature"."""
    words = alternative.words
    return any(map(_is_creature_type, words)) and any(each.test == CREATURE for each in words)


def _share_qualifiers(found: list[_Alternative]) -> None:
    """A qualifier also governs the alternatives before its own that have none."""
    for index, giver in reversed(list(enumerate(found))):
        if giver.head in _PLAYERS:
            continue
        for other in reversed(found[:index]):
            if other.head in _PLAYERS or (other.head == "card") != (giver.head == "card"):
                continue
            if giver is not found[-1] and other.head != "card":
                continue
            # In "Assassin card or card with flying from your graveyard", only the zone is shared.
            echo = len(giver.words) == 1 and giver.words[0].text == other.words[-1].text
            apart = (
                other.qualifiers
                or echo
                or (other.head and other.head == giver.head and not other.borrowed)
            )
            if other.qualifiers and (other.head != "card" or _is_zone(every(*other.qualifiers))):
                break
            other.words += (
                Word("", test, noun=True)
                for test in giver.qualifiers
                if (_is_zone(test) or isinstance(test, Related) or not apart)
                and (not _is_about_creatures(test) or _can_fight(other) or not _can_fight(giver))
            )


def _is_zone(test: Test) -> bool:
    """Or else it names the very cards: "milled this way"."""
    named = any(isinstance(each, ThisWay) or each is Referent.THE_REST for each in conjuncts(test))
    return named or places(test) != EVERYWHERE


def without(test: Test, part: Test) -> Test:
    return every(*(each for each in conjuncts(test) if each != part))


def _is_about_creatures(test: Test) -> bool:
    """In "artifact, enchantment, or creature with flying", only the creature must fly."""
    return any(
        part in _SIZES or (isinstance(part, Trait) and part.aspect is Aspect.KEYWORD)
        for part in parts(test)
    )


def _can_fight(alternative: _Alternative) -> bool:
    return any(
        each.text in ("creature", "Vehicle", "Spacecraft") or _is_creature_type(each)
        for each in alternative.words
    )


def noun_phrase(cursor: Cursor, *, group: bool = False, anywhere: bool = False) -> Test | None:
    """A description. In a `group`, "and" joins alternatives; one that holds `anywhere` needn't be
    of a permanent (CR 702.16a)."""
    start = cursor.at
    found = _alternatives(cursor, "and/or|or|and" if group else "and/or|or")
    if not found:
        cursor.at = start
        return None
    if len(found) > 1:
        _share_words(found)
        _share_qualifiers(found)
    return some(*(each.test(anywhere) for each in found))


def group(cursor: Cursor) -> Test | None:
    return noun_phrase(cursor, group=True)


def quality(cursor: Cursor) -> Test | None:
    """A description that may be adjectives alone: "white or blue", "a Goblin", "Demons"."""
    start = cursor.at
    cursor.take("an?")
    if test := noun_phrase(cursor, anywhere=True):
        return test
    options: list[Test] = []
    while found := cursor.attempt(_adjectives, after=",? ?(?:and/or|or)|," if options else ""):
        options.append(found)
    if not options:
        cursor.at = start
    return some(*options) if options else None


def _adjectives(cursor: Cursor) -> Test | None:
    found = word(cursor)
    return found.test if found and not found.noun else None
