"""What a question cites, as an author types it: rules, and sections of the policy documents."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from quiz.bank.content import RuleNumber
from quiz.reference.book import look_up
from quiz.reference.models import Edition

_MOST = 20
_SECTION = r"[0-9]{1,2}(?:\.[0-9]{1,2}){0,2}|appendix [a-z]"
_POLICY = re.compile(rf"(ipg|mtr|jar)?(?: ?§? ?({_SECTION}))?\.?(?![^\s,;])")
_FILLERS = ("cr", "rule", "rules", "and")


class Cited(NamedTuple):
    rules: list[str]  # and whatever can't be read, for `problems` to name
    policy: list[str]


def read(typed: str) -> Cited:
    """In "IPG 2.5, 2.6", the second section is of the same document."""
    rules, policy, document, rest = [], [], "", typed.lower()
    while rest := rest.lstrip(" ,;"):
        found = _POLICY.match(rest)
        if found and (found[1] or (document and found[2])):
            document = found[1] or document
            policy.append(f"{document.upper()} {(found[2] or '').title()}".strip())
            rest = rest[found.end() :]
            continue
        word = re.split("[ ,;]", rest, maxsplit=1)[0]
        rest = rest[len(word) :]
        if word not in _FILLERS and word.rstrip("."):
            rules.append(word.rstrip("."))
    return Cited(list(dict.fromkeys(rules)), list(dict.fromkeys(policy)))


def problems(numbers: Sequence[str], policy: Sequence[str] = ()) -> Iterator[str]:
    """Without the official text, any well-formed number has to be believed. So has all policy."""
    if max(len(numbers), len(policy)) > _MOST:
        yield f"Cite at most {_MOST} rules."
        return
    for number in numbers:
        try:
            msgspec.convert(number, RuleNumber)
        except msgspec.ValidationError:
            yield f"“{number}” isn’t a rule number such as 608.2b, nor policy such as IPG 2.5."
        else:
            if not look_up(number) and Edition.objects.exists():
                yield f"There is no rule {number}."
