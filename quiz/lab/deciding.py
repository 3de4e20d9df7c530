"""The buttons for where play has stopped: a player's decision, or what the engine can't tell."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from quiz.boards.pieces import sentence_case
from quiz.lab import playing
from quiz.lab.bench import Bench, Group, Offer
from quiz.lab.state import Asking, State
from records.log import STEP_NAMES
from records.transcribing import transcribe
from records.writing import quote
from rules.asks.outcome import Played
from rules.game import events as e
from rules.game.position import Zone
from rules.play import resolving, vouching
from rules.play.outcome import Answer, Decision
from rules.play.outcome import Asking as Kind
from rules.ruling import Verdict
from rules.state.timing import STEPS

_MOST_TRIED = 16  # answers that are put to the engine before they are offered
_MOST_SHARES = 40


class Deciding:
    """An answer with several parts is built up in `picked`, a tap at a time."""

    def __init__(self, bench: Bench, played: Played, decision: Decision) -> None:
        assert bench.state.doing
        self.bench, self.played, self.decision = bench, played, decision
        self.doing = bench.state.doing
        self.picked = self.doing.picked
        self.ids = [str(each) for each in decision.options]

    @property
    def is_typed(self) -> bool:
        """Whether there may be answers that no button gives."""
        decision = self.decision
        if decision.kind is Kind.NUMBER:
            return decision.most - decision.least >= len(decision.options)
        return decision.kind is Kind.WORD and not decision.options

    def typed(self, text: str) -> State | None:
        """None if it isn't an answer."""
        is_number = self.decision.kind is Kind.NUMBER and text.isascii() and text.isdecimal()
        answer = int(text[:9]) if is_number else " ".join(text.split())[:200]
        fit = self.is_typed and answer != "" and str(answer).isprintable() and self._allows(answer)
        return playing.decide(self.bench, answer) if fit else None

    @property
    def group(self) -> Group:
        kind, title = self.decision.kind, f"{self.decision.player} decides"
        if kind is Kind.ORDER:
            so_far = ", then ".join(map(self._name, map(str, self.picked)))
            title += f": {so_far}, then…" if so_far else ". Tap them in order"
        build = {Kind.PICK: self._picks, Kind.ORDER: self._orders, Kind.DIVIDE: self._shares}
        offers = list(build.get(kind, self._words)())
        if len(offers) <= _MOST_TRIED and kind in build:
            whole = (each for each in offers if each.move is playing.decide)
            barred = [each for each in whole if not self._allows(each.args[0])]
            offers = [each for each in offers if each not in barred]
        if self.picked and kind is not Kind.PICK:
            offers.append(Offer("Start again", pick))
        return Group(title, offers)

    def _allows(self, answer: Answer | None) -> bool:
        assert answer is not None
        played = self.bench.played(self.doing.subject, (*self.doing.answers, answer))
        return played.verdict is not Verdict.ILLEGAL

    def _name(self, id_: str) -> str:
        game = self.played.after
        it = game.entities.get(id_)
        if it is None or it.is_player:
            return self.bench.label(id_)
        others = (game.entities.get(each) for each in self.ids if each != id_)
        twin = any(each and each.label == it.label for each in others)
        return sentence_case(f"{it.label} ({id_})" if twin else it.label)

    def _words(self) -> Iterator[Offer]:
        for each in self.decision.options:
            label = ("Yes" if each else "No") if isinstance(each, bool) else str(each)
            yield Offer(label[:1].upper() + label[1:], playing.decide, (each,))

    def _picks(self) -> Iterator[Offer]:
        decision, picked = self.decision, tuple(map(str, self.picked))
        for id_ in self.ids:
            if id_ in picked:
                yield Offer(self._name(id_), pick, tuple(it for it in picked if it != id_), True)
            elif len(picked) + 1 == decision.most:
                yield Offer(self._name(id_), playing.decide, ((*picked, id_),))
            else:
                yield Offer(self._name(id_), pick, (*picked, id_), False)
        if len(picked) >= decision.least:
            yield Offer("That’s all" if picked else "None", playing.decide, (picked,))

    def _orders(self) -> Iterator[Offer]:
        picked, left = tuple(map(str, self.picked)), self.ids.copy()
        for id_ in picked:
            left.remove(id_)
        for id_ in dict.fromkeys(left):
            rest = left.copy()
            rest.remove(id_)
            if len(set(rest)) > 1:
                yield Offer(self._name(id_), pick, (*picked, id_))
            else:
                yield Offer(self._name(id_), playing.decide, ((*picked, id_, *rest),))

    def _shares(self) -> Iterator[Offer]:
        """Each in turn is given a share, and the last has what is left."""
        given = [int(each) for each in self.picked]
        left, least = self.decision.most - sum(given), self.decision.least
        shares = dict.fromkeys((0, *range(least, min(left, _MOST_SHARES) + 1), left))
        for share in shares:
            if len(given) + 2 < len(self.ids) and share < left:
                label = self._division({self.ids[len(given)]: share})
                yield Offer(label, pick, (*given, share))
            else:
                division = dict(zip(self.ids, (*given, share, left - share), strict=False))
                whole = {whose: n for whose, n in division.items() if n}
                yield Offer(self._division(whole), playing.decide, (whole,))

    def _division(self, shares: Mapping[str, int]) -> str:
        return ", ".join(f"{share} to {self._name(whose)}" for whose, share in shares.items())


def pick(bench: Bench, *picked: str | int) -> State:
    assert bench.state.doing
    return replace(bench.state, doing=replace(bench.state.doing, picked=picked))


# What the user vouches for.


def by_hand(bench: Bench, until: str) -> Iterator[Offer]:
    for obj in bench.stack[:1]:
        yield Offer("Resolve it by hand", begin_by_hand, (obj.id,))
        verdict = bench.ask(Asking("resolution", obj.id)).verdict
        if obj.targets and verdict in (Verdict.UNKNOWN, Verdict.FIZZLES):
            yield Offer("It doesn’t resolve", fizzle, (obj.id,))
    if until in STEPS and not bench.stack:
        yield Offer(f"Go to the {STEP_NAMES[until]} by hand", skip, (until,))


def _then(bench: Bench, *events: e.Event) -> str:
    return bench.excerpt.then(*transcribe(bench.end, events))


def begin_by_hand(bench: Bench, id_: str) -> State:
    note = f"{bench.name(id_)} resolves, by your ruling."
    return bench.did(_then(bench, e.Resolve(id_)), note, id_)


def finish(bench: Bench) -> State:
    obj = bench.resolving
    assert obj
    record = _then(bench, *resolving.finish(bench.end, bench.cards, obj.id).events)
    note = f"{bench.name(obj.id)} is finished by hand, so the engine hasn’t checked the result."
    return playing.begin(bench, bench.did(record, note, obj.id), playing.SETTLING)


def fizzle(bench: Bench, id_: str) -> State:
    leaving = vouching.leaving(bench.game, id_, Zone.GRAVEYARD, e.FIZZLING)
    note = f"{bench.name(id_)} doesn’t resolve, by your ruling."
    state = bench.did(_then(bench, e.Fizzle(id_), *leaving), note)
    return playing.begin(bench, state, playing.SETTLING)


def counter(bench: Bench, id_: str) -> State:
    record = _then(bench, *vouching.countering(bench.game, id_, bench.why))
    state = bench.did(record, f"{bench.name(id_)} is countered.")
    return playing.begin(bench, state, playing.SETTLING)


def skip(bench: Bench, step: str) -> State:
    turn, players, rows = bench.end.turn, bench.players, [step]
    if bench.end.step and STEPS.index(step) <= STEPS.index(bench.end.step):
        seat = players.index(turn.player) + 1 if turn.player else 0
        rows.insert(0, f"turn {turn.number + 1} {quote(players[seat % len(players)])}")
    note = f"It is the {STEP_NAMES[step]}. What happens on the way there is up to you."
    return playing.begin(bench, bench.did(bench.excerpt.then(*rows), note))
