"""A ruling in one line, where its verdict's own words would be no answer."""

from collections.abc import Callable

from rules.asks.announcing import WithCost
from rules.asks.outcome import Played
from rules.ruling import Ruling, Verdict
from rules.state.targeting.fizzling import Fizzled
from rules.state.wording import listed

_MOST_NAMED = 6


def headline(ruling: Ruling, name: Callable[[str], str]) -> str:
    """`name` gives the name for an id. There is no full stop."""
    said = _said(ruling, name) or ruling.verdict.words
    return said[:1].upper() + said[1:] if said.startswith(("the ", "any ", "nothing")) else said


def _said(ruling: Ruling, name: Callable[[str], str]) -> str:
    if isinstance(ruling, Played):
        return _played(ruling)
    if ruling.verdict is Verdict.UNKNOWN:
        return ""
    if ruling.characteristics:
        return ruling.characteristics.summary
    if ruling.verdict is Verdict.POSSIBLE and ruling.options:
        return "; next, ".join(_any_of(each, name) for each in dict.fromkeys(ruling.options))
    if isinstance(ruling, Fizzled):
        return f"{ruling.verdict.words}: {ruling.forgone}"
    if isinstance(ruling, WithCost) and ruling.facts["cost"] != "{0}":
        return f"{ruling.verdict.words}, for {ruling.facts['cost']}"
    if ruling.verdict is Verdict.TRIGGERED:
        values = ruling.values
        sources = values["sources"] if isinstance(values["sources"], frozenset) else ()
        times = {id_: values[f"count {id_}"] for id_ in sorted(sources)}
        named = [name(id_) + (f" (×{n})" if n != 1 else "") for id_, n in times.items()]
        return f"{listed(named)} trigger{'s' * (len(named) == 1)}"
    return ""


def _any_of(ids: tuple[str, ...], name: Callable[[str], str]) -> str:
    if len(ids) > _MOST_NAMED:
        return f"any of {len(ids)} objects and players"
    return listed(map(name, ids), "or") if ids else "nothing"


def _played(played: Played) -> str:
    if played.verdict is Verdict.ILLEGAL:
        return ""
    told = played.aftermath.told()
    if len(told) > _MOST_NAMED:
        told[_MOST_NAMED - 1 :] = [f"{len(told) - _MOST_NAMED + 1} more things change"]
    if played.decision:
        told = [each for each in told if not each.endswith("is on the stack")]
        told.append(f"{played.decision.player} has a decision to make")
    elif played.verdict is Verdict.UNKNOWN:
        return f"{'; '.join(told)}; the engine can't tell the rest" if told else ""
    return "; ".join(told) or ("nothing else changes" if played.events else "nothing happens")
