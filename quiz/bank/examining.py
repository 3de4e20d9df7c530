"""Putting one question to the engine: its marking, and whatever is wrong with it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from quiz.bank.answers import named_in
from quiz.bank.claims import CardsSeen, true_values
from quiz.bank.content import EACH, Form, QuestionContent, Request
from quiz.bank.headlines import headline
from quiz.bank.marking import KeptRuling, Keyed, Marking
from records.log import title
from records.reading import read
from records.replaying import replay
from records.requests import ASKS, rule_on
from rules.asks.outcome import Played
from rules.cards import CardSource
from rules.comparison import differences
from rules.game.position import Kind, Position, Zone
from rules.ruling import Outcome, Ruling, Verdict
from rules.sources import starter_pool
from rules.state.game import Game

MOST_PERMANENTS = 30  # of a request about each, since each costs a ruling


@dataclass(frozen=True, slots=True)
class Examination:
    marking: Marking | None  # None if the engine couldn't be asked
    cited: tuple[str, ...]
    flaws: list[str]  # which no override excuses
    objections: list[str] = field(default_factory=list)  # the engine's, to the author's answer
    # About the card data, which a mentor can't mend. They are faults only in a track.
    cautions: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[str]:
        """What keeps it from being served."""
        excused = self.marking and self.marking.is_authors
        return [*self.flaws, *(() if excused else self.objections)]


def examine(content: QuestionContent, source: CardSource) -> Examination:
    """Reads and writes no question. An `override` counts only where the engine objects."""
    cards = CardsSeen(source)
    rulings: dict[str, Ruling] = {}
    if not content.record:
        return Examination(_unchecked(content, cards), content.rules, [])
    try:
        played = replay(read(content.record).games[0], cards)
    except ValueError as error:
        return Examination(None, content.rules, [f"The record can't be read. {error}"])
    missing = [f"{card.name} isn't in the card data." for card in played.missing]
    flaws = [f"The record contradicts itself. {problem}" for problem in played.mismatches]
    if content.viewpoint and not played.end.player(content.viewpoint):
        flaws.append(f"The viewpoint, {content.viewpoint}, isn't a player in the record.")
    if not content.checked:
        flaws += _off_the_board(content, played.end)
        return Examination(_unchecked(content, cards), content.rules, flaws, cautions=missing)
    asked = ruling_names(content.requests, Game(played.end, cards))
    if len(asked) > MOST_PERMANENTS:
        flaws.append(f"A request about each object takes at most {MOST_PERMANENTS} of them.")
        return Examination(None, content.rules, flaws, cautions=missing)
    for name in asked:
        try:
            rulings[name] = rule_on(content.request(name).about(content.record), cards)
        except ValueError as error:
            flaws.append(f'The request "{name}" can\'t be read. {error}')
            return Examination(None, content.rules, flaws, cautions=missing)
    flaws += _absent_values(content, rulings)
    right = true_values(content, rulings)
    is_pick = content.form is Form.PICK
    unpickable = list(_pick_faults(content, rulings, played.end)) if is_pick else []
    # Where the engine can't tell, no claim holds, and saying so of each would only mislead.
    objections = unknowns = list(_unknowns(rulings))
    if not unknowns and not unpickable:
        objections = list(_disagreements(content, right, rulings, played.end))
    keyed, names = Keyed.ENGINE, tappable(played.end)
    if content.override and objections:
        keyed = Keyed.MENTOR if unknowns else Keyed.OVERRIDDEN
    marking = Marking(
        right=tuple(right if keyed is Keyed.ENGINE else content.expected),
        rulings={
            name: KeptRuling.of(ruling, lambda id_: names.get(id_, id_))
            for name, ruling in rulings.items()
        },
        cards=cards.in_order(),
        keyed=keyed,
        engine=tuple(right) if keyed is Keyed.OVERRIDDEN else (),
    )
    deciding = (step.rule for ruling in rulings.values() for step in ruling.deciding)
    cited = tuple(dict.fromkeys((*content.rules, *deciding)))
    cautions = [*missing, *_card_faults(cards)]
    return Examination(marking, cited, [*flaws, *unpickable], objections, cautions)


def _unchecked(content: QuestionContent, cards: CardsSeen) -> Marking:
    return Marking(tuple(content.expected), {}, cards.in_order(), Keyed.UNCHECKED)


def permanents(end: Position) -> list[str]:
    return [obj.id for obj in end.in_order() if obj.zone is Zone.BATTLEFIELD]


def each_for(request: Request, game: Game) -> list[str]:
    """What "each" stands for. Lines that name it have a permanent do something."""
    if f"#{EACH}" in (request.then or ""):
        return permanents(game.position)
    shown = (id_ for id_ in tappable(game.position) if id_ in game.entities)
    return [id_ for id_ in shown if ASKS[request.ask].about(game, id_)]


def ruling_names(requests: Mapping[str, Request], game: Game) -> list[str]:
    """As `QuestionContent.request` takes them."""
    return [
        f"{name} {id_}".strip()
        for name, request in requests.items()
        for id_ in (each_for(request, game) if request.object == EACH else [""])
    ]


def tappable(end: Position) -> dict[str, str]:
    """The name of every player and object that a board lets one pick, by what a pick stores."""
    return {player.name: player.name for player in end.players} | {
        obj.id: title(obj)
        for obj in end.in_order()
        if not obj.hidden and obj.kind not in (Kind.EFFECT, Kind.EMBLEM)
    }


def _absent_values(content: QuestionContent, rulings: Mapping[str, Ruling]) -> Iterator[str]:
    """A claim about something that isn't in the game would be false for no good reason."""
    claims = (claim for option in content.options for claim in option.claims)
    named = dict.fromkeys((it.request, name) for it in claims for _, name, _ in it.comparisons)
    for request, name in named:
        ruling, subject = rulings[request], name.partition(" ")[2]
        known = {each.partition(" ")[2] for each in ruling.values}
        if subject and known and known.isdisjoint((subject, subject.partition(" ")[0])):
            yield f'The ruling on the request "{request}" says nothing of {subject}.'


def _unknowns(rulings: Mapping[str, Ruling]) -> Iterator[str]:
    for name, ruling in rulings.items():
        if ruling.verdict is Verdict.UNKNOWN:
            unsure = (step for step in ruling.steps if step.outcome is Outcome.UNKNOWN)
            causes = dict.fromkeys(step.text for step in unsure)
            yield " ".join([f'The engine can\'t rule on the request "{name}".', *causes])


def _disagreements(
    content: QuestionContent, right: list[str], rulings: Mapping[str, Ruling], end: Position
) -> Iterator[str]:
    if content.form is Form.PICK:
        yield from _pick_disagreements(content, right, end)
        return
    if content.form.is_typed:
        if right != content.expected:
            found = right[0] if right else f"no {content.form}"
            yield f"{content.expected[0]} is marked right, but the engine finds {found}."
        return
    for number, (value, option) in enumerate(content.by_value.items(), 1):
        if option.right != (value in right):
            found = "; ".join(_outline(each.request, rulings) for each in option.claims)
            marked, truth = ("right", "false") if option.right else ("wrong", "true")
            yield f"Option {number} is marked {marked}, but the engine finds it {truth} ({found})."


def _outline(name: str, rulings: Mapping[str, Ruling]) -> str:
    ruling = rulings[name]
    reasons = dict.fromkeys(step.code.value for step in ruling.deciding)
    found = ruling.characteristics.summary if ruling.characteristics else ruling.verdict
    if isinstance(ruling, Played):
        found = headline(ruling, str)
    return ", ".join([f"{name}: {found}", *reasons])


def _pick_faults(
    content: QuestionContent, rulings: Mapping[str, Ruling], end: Position
) -> Iterator[str]:
    for ruling in rulings.values() if content.picks_targets else ():
        instances = len(ruling.options or ())
        if instances != 1 and ruling.verdict is not Verdict.UNKNOWN:
            yield f'A pick question needs one instance of the word "target", not {instances}.'
            return
    yield from _off_the_board(content, end)


def _off_the_board(content: QuestionContent, end: Position) -> Iterator[str]:
    named = (each for value in content.by_value for each in named_in(content.form, value))
    shown = tappable(end)
    for value in dict.fromkeys(named):
        if value not in shown:
            yield f"The option {value} isn't on the board."


def _pick_disagreements(content: QuestionContent, right: list[str], end: Position) -> Iterator[str]:
    expected = content.expected
    yes, no = (
        ("a legal target", "an illegal target") if content.picks_targets else ("right", "wrong")
    )
    for value in dict.fromkeys((*content.by_value, *right)):
        obj = end.objects.get(value)
        name = f"{title(obj)} ({value})" if obj else value
        if value in right and value not in expected:
            yield f"{name} isn't marked right, but the engine finds it {yes}."
        elif value in expected and value not in right:
            yield f"{name} is marked right, but the engine finds it {no}."


def _card_faults(cards: CardsSeen) -> Iterator[str]:
    for card in cards.cards.values():
        if not card.summary and (summary := starter_pool().get(card.name)):
            yield from (f"A starter card differs. {each}" for each in differences(summary, card))
