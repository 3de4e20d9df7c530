"""May a player activate this ability, and what does it cost? (CR 602, 606)"""

from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.terms import Aspect
from rules.asks import announcing, options
from rules.asks.ask import Ask, Field
from rules.asks.common import RequestError
from rules.game.position import Choice, GameObject, Kind, Zone
from rules.play.announcing import abilities, moment, paying, permissions, totalling
from rules.play.announcing.attempt import Attempt
from rules.play.announcing.choosing import Chosen
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict
from rules.state import plans, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.text import plain
from rules.truth import Doubt, any_of


def activate(
    game: Game, object_id: str, ability: int = 1, player: str | None = None, x: int = 0
) -> Ruling:
    game = game.as_shown()
    source = game.entities[object_id]
    who = announcing.player(game, player or source.controller or source.obj.owner, x)
    held = abilities.activated(source)
    if not 0 < ability <= len(held):
        return announcing.conclude([_missing(source, ability, len(held))])
    chosen, certain = held[ability - 1]
    attempt = _attempt(game, source, who, chosen, x)
    words = plain.readable(chosen.words.replace("~", source.label))
    steps = [Step(Reason.ACTIVATED_ABILITY, certain, f"The ability is “{words}”", attempt.ids)]
    steps += (*moment.priority(attempt), *abilities.limits(attempt, chosen))
    steps += permissions.prohibitions(attempt)
    scope = plans.scope_of(attempt.after, attempt.it, attempt.it.obj.choices)
    steps += announcing.targets(options.of_ability(chosen, attempt.it, scope), attempt)
    if chosen.cost:
        steps += paying.payable([chosen.cost], attempt)
    total = totalling.total(attempt, Chosen())
    if not chosen.cost:
        total.doubt(scope.unread(chosen.words), "Its cost isn't known.")
    return announcing.conclude([*steps, *total.steps], total)


def _missing(source: Entity, number: int, held: int) -> Step:
    """It may have lost the ability, or gained one that the engine can't read."""
    printed = abilities.activated(Entity(source.obj, source.base, source.place))
    blur = source.doubts.get(Aspect.KEYWORD)
    gained = any_of(() if blur is None else (blur.leaning(False),))
    has = f"{source.label} has {wording.counted(held, 'activated ability').replace('tys', 'ties')}"
    if number < 1 or (number > len(printed) and not isinstance(gained, Doubt)):
        raise RequestError(f"{has}, so `ability` can't be {number}.")
    return Step(Reason.ABILITY_LOST, gained, f"{has} just now.", (source.id,))


def _attempt(game: Game, source: Entity, who: Entity, ability: Stackable, x: int) -> Attempt:
    """CR 602.2a."""
    position = game.position
    obj = GameObject(
        source.id,  # for its steps to point at
        Kind.ABILITY,
        zone=Zone.STACK,
        owner=who.id,
        controller=who.id,
        timestamp=position.time + 1,
        choices=(Choice("x", x),),
        stack_unseen=any(part.requirements or part.unread for part in ability.parts),
        ability_kind=ability.kind,
        source=source.obj,
    )
    it = Entity(obj, game.copiable(obj, position), Zone.STACK)
    return Attempt(Action.ACTIVATE, who, source, game, it, game, x=x, ability=ability)


ASK = Ask(
    "activate",
    "May {}'s ability be activated?",
    (Verdict.LEGAL, Verdict.ILLEGAL),
    activate,
    about=lambda game, id_: bool(abilities.activated(game.entities[id_])),
    fields=(
        Field("ability", "which of its activated abilities, counted from 1", int),
        Field("player", "who activates it, if not its controller"),
        announcing.X,
    ),
    values=announcing.VALUES,
)
