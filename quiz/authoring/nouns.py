"""A ruling's values in words, for the prompts and options that the editor proposes."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from quiz.bank.answers import shares
from quiz.bank.content import Claim, Request
from quiz.boards.explanation import VERDICTS
from rules.cards import COLORS
from rules.ruling import Fact
from rules.state.wording import listed

Names: TypeAlias = Callable[[str], str]  # of ids and players

# Each value that isn't called by its name. "{}" is what it is about.
_NOUNS = {
    "colors": "colours",
    "cost": "total cost",
    "mana": "amount of mana to pay",
    "order": "order",
    "count": "number of triggers",
    "most": "most requirements that can be obeyed",
    "obeyed": "number of requirements that are obeyed",
    "decider": "player who has to decide",
    "count {}": "number of triggers of {}",
    "life {}": "life total of {}",
    "poison {}": "number of poison counters that {} has",
    "hand {}": "number of cards in {}’s hand",
    "library {}": "number of cards in {}’s library",
    "drawn {}": "number of cards that {} draws",
    "gained {}": "life that {} gains",
    "tokens {}": "number of new tokens that {} has",
    "dealt {}": "damage dealt to {}",
    "damage {}": "damage marked on {}",
    "counters {}": "number of counters on {}",
    "division {}": "division of the damage that {} deals",
}
# What is true of each in a set of objects, and what is false of the others.
_SETS = {
    "died": ("dies", "doesn’t die"),
    "left": ("leaves the battlefield", "doesn’t leave the battlefield"),
    "remaining": ("ends up on the battlefield", "doesn’t end up on the battlefield"),
    "exiled": ("is exiled", "isn’t exiled"),
    "tapped": ("ends up tapped", "doesn’t end up tapped"),
    "losers": ("loses the game", "doesn’t lose the game"),
    "able": ("can be declared", "can’t be declared"),
    "required": ("has to be declared", "doesn’t have to be declared"),
    "sources": ("is the source of one", "isn’t the source of one"),
}


def noun(value: str, names: Names) -> str:
    head, _, subject = value.partition(" ")
    if head in _SETS:
        return "sources" if head == "sources" else f"set of all that {_SETS[head][0]}"
    if not subject:
        return _NOUNS.get(head, head.replace("_", " "))
    id_, _, kind = subject.partition(" ") if subject.startswith("#") else (subject, "", "")
    words = _NOUNS.get(f"{head} {{}}", f"{head} of {{}}")
    return words.replace(head, f"{kind} {head}".strip()).format(names(id_))


def each_that(value: str) -> str:
    return _SETS[value][0] if value in _SETS else f"is among the {value}"


def parts(fact: Fact) -> list[str]:
    if isinstance(fact, int | str):
        return [str(fact)]
    return sorted(fact) if isinstance(fact, frozenset) else list(fact)


def said(how: str, value: str, fact: Fact, names: Names) -> str:
    """One comparison of a claim, as a sentence without its full stop."""
    words = [_word(value, each, names) for each in parts(fact)]
    all_ = listed(words) if words else "none"
    if value in _SETS and how != "equals":
        return f"{all_[:1].upper()}{all_[1:]} {_SETS[value][how == 'lacks']}"
    whose = f"The {noun(value, names)}"
    if how == "equals":
        return f"{whose}: {all_}"
    return f"{whose} {'include' if how == 'has' else 'don’t include'} {all_}"


def described(claims: Iterable[Claim], requests: Mapping[str, Request], names: Names) -> str:
    """What an option is checked as."""
    told = []
    for claim in claims:
        pieces = [VERDICTS[claim.verdict]] if claim.verdict else []
        words = "; ".join([*pieces, *(said(*each, names) for each in claim.comparisons)])
        if len(requests) > 1:
            words = f"{requests[claim.request].label}: {words}"
        words += f", by rule {claim.reason.rule}" if claim.reason else ""
        words += f", but not by rule {claim.denies.rule}" if claim.denies else ""
        words += f" (illegal: {', '.join(map(names, claim.illegal))})" if claim.illegal else ""
        told.append(words)
    return "; and ".join(told)


def _word(value: str, part: str, names: Names) -> str:
    if value.startswith("division "):
        return "".join(f"{n} to {names(whose)}" for whose, n in shares(part).items())
    return COLORS.get(part, part) if value == "colors" else names(part)
