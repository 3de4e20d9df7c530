"""Names and plain statements of fact, for the sentences of steps."""

from collections.abc import Iterable
from dataclasses import replace

from rules.abilities import terms
from rules.abilities.terms import Aspect, Referent, Relation, Sort, Status, Test
from rules.cards import COLORS
from rules.characteristics import Characteristics
from rules.game.position import Kind, Zone
from rules.state import matching, measuring, relations
from rules.state.entity import Entity, Held
from rules.state.game import Game
from rules.state.scope import Scope
from rules.text import vocabulary

_PLACES: dict[terms.Place | None, str] = {
    None: "somewhere unknown",
    Sort.PLAYER: "a player",
    Zone.BATTLEFIELD: "on the battlefield",
    Zone.STACK: "on the stack",
    Zone.GRAVEYARD: "in a graveyard",
    Zone.HAND: "in a hand",
    Zone.LIBRARY: "in a library",
    Zone.EXILE: "in exile",
    Zone.COMMAND: "in the command zone",
    Zone.ANTE: "in the ante",
    Zone.OUTSIDE: "outside the game",
}
_PAST = {
    Status.ATTACKED: ("attacked this turn", "didn't attack this turn"),
    Status.HAS_BLOCKED: ("blocked this turn", "didn't block this turn"),
    Status.DAMAGED: ("was dealt damage this turn", "wasn't dealt damage this turn"),
    Status.DEALT_DAMAGE: ("dealt damage this turn", "dealt no damage this turn"),
    Status.HAS_DEALT_DAMAGE: ("has dealt damage", "has dealt no damage"),
    Status.CAST: ("was cast", "wasn't cast"),
    Status.X_IN_COST: ("has {X} in its mana cost", "has no {X} in its mana cost"),
    Status.NO_ABILITIES: ("has no abilities", "has an ability"),
}
_MANY = 20  # among so many of one name, only an id tells them apart
_NUMBERS = {value: word for word, value in vocabulary.NUMBERS.items()}


def name(it: Entity, game: Game) -> str:
    """Its name, with whose it is or its id if another on show has the same."""
    label = it.label
    twins = [each for each in game.namesakes.get(label, [])[:_MANY] if each.id != it.id]
    if not twins:
        return label
    if (
        it.controller
        and len(twins) < _MANY - 1
        and all(each.controller != it.controller for each in twins)
    ):
        return (
            f"{it.controller}'s {label}"
            if it.obj.kind is Kind.CARD
            else f"{label} ({it.controller}'s)"
        )
    return f"{label} ({it.id})"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(items) or ["nothing"]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def token_noun(name: str) -> str:
    """A token's name may itself end in "Token" (CR 111.4)."""
    return f"{name.removesuffix('Token').strip()} token".strip()


def counted(number: int, noun: str) -> str:
    word = "no" if number == 0 else _NUMBERS.get(number, str(number))
    return f"{word} {noun}{'' if number == 1 else 's'}"


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"


def place(where: terms.Place | None) -> str:
    return _PLACES[where]


def colors(it: Entity) -> str:
    order = ("white", "blue", "black", "red", "green")
    return listed([color for color in order if color in it.traits] or ["colorless"])


def color_words(now: Characteristics) -> str:
    return listed([COLORS[letter] for letter in now.colors] or ["colorless"])


def described(now: Characteristics) -> str:
    """ "A white 4/4 Creature — Angel with flying and vigilance"."""
    keywords = f" with {listed(now.keywords)}" if now.keywords else ""
    return a(f"{color_words(now)} {now.summary}{keywords}")


def kind(it: Entity) -> str:
    """ "An artifact creature", "an instant spell", "a land card"."""
    if it.is_player or it.obj.kind is Kind.ABILITY:
        return "a player" if it.is_player else a(f"{it.obj.ability_kind or ''} ability".strip())
    types = sorted(it.words(Aspect.TYPE), key=lambda word: word == "creature")
    noun = "" if it.place is Zone.BATTLEFIELD else "spell" if it.place is Zone.STACK else "card"
    return a(" ".join((*types, noun)).strip() or "permanent")


def with_origin(held: Held, bearer: Entity, words: str) -> str:
    """An ability, and what gave it."""
    giver = held.giver
    if giver is None or (giver.source.ref == bearer.ref and not giver.origin):
        return words
    return f"{words} (from {giver.origin or giver.source.label})"


def why_not(test: Test, it: Entity, scope: Scope) -> str:
    """The facts by which it fails the test."""
    return listed(dict.fromkeys(_facts(test, it, scope, wanted=False)))


def _facts(test: Test, it: Entity, scope: Scope, wanted: bool) -> list[str]:
    if isinstance(test, terms.Not):
        return _facts(test.test, it, scope, not wanted)
    if isinstance(test, terms.Itself):
        return _facts(test.test, it, replace(scope, each=it), wanted)
    if isinstance(test, terms.AllOf | terms.AnyOf):
        parts = [part for part in test.tests if matching.fits(part, it, scope) is wanted]
        parts = [part for part in parts if part is not Sort.CARD or not wanted] or parts
        if isinstance(test, terms.AnyOf) and not wanted:  # leave out what is meant for elsewhere
            parts = [part for part in parts if it.place in terms.places(part)] or parts
        return [fact for part in parts for fact in _facts(part, it, scope, wanted)]
    return [_fact(test, it, scope, wanted)]


def _fact(test: Test, it: Entity, scope: Scope, holds: bool) -> str:
    verb = "is" if holds else "isn't"
    match test:
        case Sort.CARD | Sort.TOKEN:
            return f"it {verb} {test.value}"
        case terms.Trait(Aspect.TYPE) | Sort():
            return f"it is {kind(it)}"
        case terms.Trait(Aspect.COLOR) | terms.Compare(terms.Stat(terms.Measure.COLORS)):
            return f"it is {colors(it)}"
        case terms.Trait(Aspect.KEYWORD, word):
            return f"it {'has' if holds else 'does not have'} {word}"
        case terms.Trait(aspect, word):
            return f"it {verb} {a(word) if aspect is Aspect.SUBTYPE else word}"
        case terms.InZone():
            return f"it is {place(it.place)}"
        case terms.Compare(terms.Stat(measure, None), _, right):
            value = measuring.stat(measure, it, scope)
            if value is None:
                return f"it has no {measure.value}"
            fact = f"its {measure.value} is {value if isinstance(value, int) else 'out of range'}"
            limit = None if isinstance(right, int) else measuring.value(right, it, scope)
            return f"{fact} (the number to compare is {limit})" if isinstance(limit, int) else fact
        case terms.Shares(aspect):
            shared = {Aspect.TYPE: "card type", Aspect.SUBTYPE: "creature type"}.get(aspect, aspect)
            return f"it {'has' if holds else 'does not have'} the same {shared}"
        case terms.CameFrom(zone):
            return f"it {'came' if holds else 'did not come'} from {place(zone).split(' ', 1)[1]}"
        case terms.Compare(terms.Counters(counter, None)):
            number = sum(n for each, n, _ in it.obj.counters if counter in (None, each))
            return f"it has {counted(number, f'{counter} counter' if counter else 'counter')}"
        case terms.Related(Relation.CONTROLLER):
            return f"{it.controller} controls it"
        case terms.Related(Relation.OWNER):
            return f"it is {it.obj.owner}'s card"
        case terms.Related(Relation.TARGETS | Relation.ONLY_TARGET):
            ties = relations.related(Relation.TARGETS, it, scope.game)
            names = [each.label for each, _ in ties if each]
            return f"it targets {listed(names or ['nothing that is still there'])}"
        case Status() if test in _PAST:
            return f"it {_PAST[test][not holds]}"
        case Status():
            return f"it {verb} {test.value}"
        case Referent.SELF:
            return f"it {verb} {scope.source.label} itself"
        case Referent.YOU | Referent.OPPONENT | Referent.THE_OPPONENT:
            side = "controls" if it.id == scope.you else "is an opponent of the controller of"
            return f"{it.id} {side} the spell or ability"
        case Referent():
            return f"it {verb} {test.value}"
    return "it doesn't meet the rest of the description"
