"""What happens while every player passes (CR 117.4, 117.5)."""

from rules.abilities.terms import Designation
from rules.game import events as e
from rules.game.position import Position
from rules.play import resolving, returning, state_based, triggers, turns
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.reasons import Reason
from rules.state import designations

MOST_ROUNDS = 250  # of checks, resolutions or steps in a row
_UNWATCHED = 6  # a loop isn't looked for until there have been this many
_NO_PRIORITY = "untap"  # CR 502.4
_MONARCHY = ("combat-damage", "end")  # CR 725.2


class _Watch:
    """Stops play that goes round and round."""

    def __init__(self, play: Play) -> None:
        self.play, self.rounds = play, 0
        self.seen: set[object] = set()
        self.lowest = len(play.position.stack)

    def round(self) -> None:
        play = self.play
        self.rounds += 1
        if max(self.rounds, len(play.position.stack)) > MOST_ROUNDS:
            raise unplayed("Play goes on for too long for the engine to follow. It may never end.")
        height = len(play.position.stack)
        if height < self.lowest:  # it is getting somewhere
            self.lowest = height
        elif self.rounds > _UNWATCHED and not play.over:
            state = (play.ask.taken, _likeness(play.position), len(play.game.lasting.actives))
            if state in self.seen:
                text = "The same things happen again and again, and nobody has a choice to make."
                play.say(Reason.ENDLESS_LOOP, f"{text} The game is a draw.", deciding=True)
                play.happen([e.Lose(each.id, cause=e.UNKNOWN) for each in play.game.players])
            self.seen.add(state)


def _likeness(position: Position) -> object:
    """All that tells one position from another, but for ids and history."""
    objects = position.objects
    stack = tuple((objects[id_].name, objects[id_].text) for id_ in position.stack)
    states = (
        (
            o.name,
            o.zone,
            o.controller,
            o.face,
            o.tapped,
            o.damage,
            sorted(c[:2] for c in o.counters),
        )
        for o in objects.values()
    )
    players = tuple((p.life, p.poison, p.library, p.counters) for p in position.players)
    return stack, players, tuple(sorted(map(repr, states)))


def settle(play: Play) -> None:
    """CR 117.5."""
    watch = _Watch(play)
    while not play.over and (
        returning.bring_back(play) or state_based.check(play) or triggers.put_on_stack(play)
    ):
        watch.round()


def resolve_one(play: Play) -> None:
    """A resolution that the record has begun is finished first (CR 704.4)."""
    if not resolving.is_under_way(play.position):
        settle(play)
    if play.position.stack and not play.over:
        resolving.resolve_top(play)
        settle(play)


def empty_stack(play: Play) -> None:
    resolve_one(play)
    watch = _Watch(play)
    while play.position.stack and not play.over:
        resolving.resolve_top(play)
        settle(play)
        watch.round()


def reach(play: Play, step: str) -> None:
    """Until that step next begins, and the stack is empty in it."""
    empty_stack(play)
    for _ in range(MOST_ROUNDS):
        if play.over:
            return
        turns.advance(play)
        if play.position.step in _MONARCHY and any(
            designations.giving(Designation.MONARCH, play.game)
        ):
            raise not_yet("the abilities that come with being the monarch")
        if play.position.step != _NO_PRIORITY:
            empty_stack(play)
        if play.position.step == step:
            return
    raise unplayed(f"The {step} step doesn't come soon enough for the engine to follow.")
