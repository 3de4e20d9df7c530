"""What "it", "that creature" and "that player" go on to mean, once something has been read."""

from rules.abilities.actions import Action
from rules.abilities.continuous import Effect
from rules.abilities.events import Becomes, Begins, Does, Event, Moves
from rules.abilities.game_rules import RuleEffect
from rules.abilities.instructions import (
    Cast,
    Copy,
    Cost,
    Create,
    DealDamage,
    Do,
    Either,
    Instruction,
    Move,
    PutCounters,
    RemoveCounters,
    Search,
    Selection,
    Several,
    Some,
    Top,
)
from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    Aspect,
    DamagedPlayer,
    Designation,
    IsTarget,
    Referent,
    Related,
    Relation,
    Sort,
    Test,
    ThisWay,
    Trait,
    Triggering,
    TriggeringPlayer,
    Unread,
    Unrecorded,
    conjuncts,
    controller_of,
    every,
    places,
    some,
)
from rules.abilities.value import parts
from rules.game.position import Zone
from rules.text.cursor import Context

UNCLEAR = Unrecorded("which object “it” is")
_DAMAGE = (Action.DEAL_DAMAGE, Action.DEAL_COMBAT_DAMAGE, Action.DEAL_NONCOMBAT_DAMAGE)
_PUT_ONTO_BATTLEFIELD = (
    Action.MANIFEST,
    Action.MANIFEST_DREAD,
    Action.CLOAK,
    Action.POPULATE,
    Action.INCUBATE,
    Action.AMASS,
)
_OF_CARDS = (Action.DRAW, Action.DISCARD, Action.MILL, Action.REVEAL, Action.LOOK, Action.SEARCH)
_STAY_PUT = (Action.TAP, Action.UNTAP, Action.PUT_COUNTERS, Action.REMOVE_COUNTERS, Action.GOAD)


def _particular(test: Selection) -> Test | None:
    """The one object or set that was named, without where it was said to be."""
    if isinstance(test, Some | Top | Several):
        return None
    named = (Referent, IsTarget, Triggering, ThisWay)
    return next((each for each in conjuncts(test) if isinstance(each, named)), None)


def _is_player(test: Test) -> bool:
    return places(test) == {Sort.PLAYER}


def mention(what: object, context: Context) -> None:
    """A target that is, or that has, a player makes it "that player"."""
    for part in parts(what) if context.players else ():
        if isinstance(part, IsTarget) and part.index in context.players:
            context.player = context.players[part.index]


def _arrived(context: Context) -> None:
    context.it = context.that = context.doer = Referent.ARRIVED
    context.moved = True


def _acted_on(what: Selection, action: Action, context: Context) -> None:
    if isinstance(what, Some) and _is_player(what.test):
        context.player = every(Sort.PLAYER, Referent.CHOSEN)
    elif not isinstance(what, Some | Top | Several) and _is_player(what):
        pass
    elif named := _particular(what):
        if not isinstance(named, IsTarget) or named.index not in context.player_targets:
            context.name(named)
    elif action is Action.CHOOSE and isinstance(what, Some):
        kept = (each for each in conjuncts(what.test) if Referent.ACTOR not in parts(each))
        context.it = context.that = context.card = every(*kept, Referent.CHOSEN)
    elif action in _STAY_PUT and not isinstance(what, Top | Several):
        kind = every(what.test, ThisWay(action)) if isinstance(what, Some) else what
        context.it = context.that = context.doer = kind
    elif (
        not isinstance(what, Some | Top | Several)
        and any(isinstance(part, IsTarget) for part in parts(what))
        and places(what) != {Zone.HAND}
        and action not in (*_OF_CARDS, Action.EXILE, Action.MOVE, Action.DESTROY)
    ):
        context.it = context.that = context.doer = what
    else:
        context.it = context.card = ThisWay(action)
        if action not in _OF_CARDS:
            context.that = context.it
        among_pile = context.pile is not None and context.pile in parts(what)
        if not among_pile and action is not Action.MOVE:
            context.pile = context.it
        if isinstance(what, Top) and what.until:  # "that card" is the one that was looked for
            context.it = context.card = every(what.until, context.it)


def _has_designation(test: Test) -> bool:
    return any(isinstance(each, Designation) for each in conjuncts(test))


def after_step(step: Instruction, context: Context) -> None:
    match step:
        case Create(token):
            context.token = token
            _arrived(context)
        case Move(to=Zone.BATTLEFIELD):
            _arrived(context)
        case Do(action) if action in _PUT_ONTO_BATTLEFIELD:
            _arrived(context)
        case Move(what, to):
            context.exiled = context.exiled or to is Zone.EXILE
            _acted_on(what, Action.EXILE if to is Zone.EXILE else Action.MOVE, context)
        case Search():
            context.it = context.card = context.pile = ThisWay(Action.SEARCH)
        case Do(Action.DRAW | Action.MILL as action):
            context.card = ThisWay(action)
            if action is Action.MILL:
                context.it = context.pile = context.card
        case Copy(what):
            _acted_on(what, Action.COPY, context)
            context.card = ThisWay(Action.COPY)
        case Do(Action.ATTACH, to=to) if to:
            _acted_on(to, Action.ATTACH, context)
        case Do(action, what=what) if what:
            _acted_on(what, action, context)
        case Cast(what):
            _acted_on(what, Action.CAST, context)
        case RemoveCounters(onto=onto) if onto:
            _acted_on(onto, Action.PUT_COUNTERS, context)
        case PutCounters(on=on) | RemoveCounters(on=on):
            _acted_on(on, Action.PUT_COUNTERS, context)
        case DealDamage(source, _, to):
            doer = context.doer
            _acted_on(to, Action.DEAL_DAMAGE, context)
            context.recipient, context.dealer = to, source
            context.doer = (
                doer if context.it == context.doer and not _particular(to) else context.doer
            )
        case Effect(_, subject):
            context.speak_of(subject)
            if not _particular(subject) and not _has_designation(subject):
                context.it = context.that = subject  # "Gain control of all... They gain haste."
        case RuleEffect(rule):
            named = {each for each in parts(rule) if isinstance(each, IsTarget)}
            if len(named) == 1:
                _acted_on(named.pop(), Action.CHOOSE, context)
        case Either(_, options):
            after_step(options[-1][-1], context)
    mention(step, context)


def after_cost(cost: Cost, context: Context) -> None:
    """An effect that begins with "it" means the source, whatever the cost acted on."""
    context.it = context.doer = context.other = Referent.SELF


def after_condition(words: str, context: Context) -> None:
    if words.startswith("~ "):
        context.speak_of(Referent.SELF)


def _could_be_creature(test: Test) -> bool:
    traits = [part for part in parts(test) if isinstance(part, Trait)]
    return not isinstance(test, Referent) and (
        not traits or any(each == CREATURE or each.aspect is Aspect.SUBTYPE for each in traits)
    )


def _entering(event: Event) -> bool | None:
    """Whether the record shows the event as an entering or a leaving, if it is either."""
    match event:
        case Moves(_, origin, to, None):
            return True if to is Zone.BATTLEFIELD else False if origin is Zone.BATTLEFIELD else None
        case Does(Action.CAST | Action.SACRIFICE as action, at_least=None):
            return action is Action.CAST
    return None


def _parties(event: Event) -> tuple[list[Test], list[Test]]:
    """The objects in an event, its subject first, and the players."""
    found: list[Test | None] = []
    match event:
        case Moves(what) | Becomes(what):
            found = [what]
        case Does(_, who, what):
            found = [who, event.using, what]
        case Begins(_, whose):
            found = [whose]
    tests = [each for each in found if each and each not in (ANYTHING, Referent.THE_MANA)]
    return [e for e in tests if not _is_player(e)], [e for e in tests if _is_player(e)]


def _about(tests: list[Test], entering: bool | None, second: bool = False) -> Test:
    kind = some(*tests)
    return _particular(kind) or Triggering(kind, entering, second)


def after_events(events: tuple[Event, ...], context: Context) -> None:
    found = [_parties(each) for each in events]
    firsts = [objects[0] for objects, _ in found if objects]
    seconds = [objects[1] for objects, _ in found if len(objects) > 1]
    if isinstance(events[0], Unread):
        _after_unread(events[0].words, context)
    if firsts:
        ways = set(map(_entering, events))
        about = _about(firsts, ways.pop() if len(ways) == 1 else None)
        context.it = context.doer = about
        if about is not Referent.SELF:
            context.that = context.card = about
        if about is Referent.HOST:
            context.other = about
        elif _could_be_creature(about) and places(about) != {Zone.STACK}:
            unsure = every(Referent.SELF, Unrecorded("what “another” is other than"))
            context.other = some(about, unsure)
    if seconds:
        other = _about(seconds, None, second=True)
        if other is not Referent.SELF:
            context.parties = tuple(e for e in (other, context.it) if e is not Referent.SELF)
            context.that = other
            if places(other) != {Zone.STACK}:
                context.it = every(some(context.it, other), UNCLEAR)
    _that_player(events, [each for _, players in found for each in players], context)


def _that_player(events: tuple[Event, ...], players: list[Test], context: Context) -> None:
    first = events[0]
    others = [each for each in players if each is not Referent.YOU]
    who: Test | None = None
    if isinstance(first, Begins):
        if Referent.OPPONENT in conjuncts(first.whose):
            who = Referent.THE_OPPONENT
        elif first.whose is not Referent.YOU:
            who = Referent.ACTIVE if first.whose in (ANYTHING, Sort.PLAYER) else first.whose
    elif isinstance(first, Does) and first.action in _DAMAGE and first.what:
        context.recipient = Triggering(first.what, None, second=first.who is not None)
        if Sort.PLAYER in places(first.what) and first.what is not Referent.YOU:
            by = first.who if isinstance(first.who, Referent) else ANYTHING
            opposed = Referent.OPPONENT in parts(first.what)
            who = DamagedPlayer(by, opposed or first.action is Action.DEAL_COMBAT_DAMAGE)
    elif isinstance(first, Does) and first.action is Action.BECOME_TARGET and first.who:
        who = TriggeringPlayer(Related(Relation.TARGETS, first.who))
    elif all(isinstance(each, Does) and each.action is Action.CAST for each in events) and others:
        who = TriggeringPlayer(Sort.SPELL)
    if who:
        pass
    elif others and Referent.HOST in conjuncts(others[0]):
        who = Referent.HOST
    elif Referent.OPPONENT in parts(events) or (
        others and isinstance(first, Does) and first.action is Action.ATTACK and first.what
    ):
        who = Referent.THE_OPPONENT
    elif others:
        who = Referent.EVENT_PLAYER
    elif places(context.that) == {Zone.STACK}:
        who = controller_of(context.that)
    if who:
        context.player = every(Sort.PLAYER, who)


def _after_unread(words: str, context: Context) -> None:
    subject = words.split(" ", 1)[-1]
    if subject.startswith(("enchanted ", "equipped ")) and not subject.startswith("enchanted pl"):
        context.it = context.doer = context.other = Referent.HOST
    elif not subject.startswith("~ ") or subject.startswith(("~ or ", "~ and ")):
        context.it = context.doer = UNCLEAR
        context.other = (
            every(Unrecorded("what “another” is other than"))
            if subject.startswith(("a ", "an ", "another "))
            else context.other
        )
    if "opponent" in words:
        context.player = every(Sort.PLAYER, Referent.THE_OPPONENT)
