"""Modal spells and abilities (CR 700.2)."""

import re
from dataclasses import replace

from rules.abilities.ability import Instructions, Modes
from rules.abilities.instructions import Cost
from rules.abilities.terms import Paid, Test, Unrecorded
from rules.text import conditions, instructions, passages
from rules.text.cursor import Context
from rules.text.vocabulary import MANA, NUMBER, number

BULLET = re.compile(r"•|\+ (?=\{)|((?:\{P\})+) —")
_PRICE = re.compile(rf"(?:[^—]+ — )?({MANA}) — ")
# What else a header may say.
_TERMS = re.compile(
    r" ?(?:—|\.|(?P<unchosen>that hasn't been chosen(?P<turn> this turn)?)|(?P<random>at random)"
    r"|\{P\} worth of modes|You may choose the same mode more than once"
    r"|Each mode must target a different player)"
)
_HOW_MANY = rf"(one or both|one or more|any number|both|up to (?:{NUMBER}|X|that many)|{NUMBER}|X)"
_HEADER = re.compile(rf"\b[Cc]hooses? {_HOW_MANY}(?= —| that| at random|\.| \{{P\}})")


def _range(words: str, available: int) -> tuple[int, int]:
    if words.startswith("one or"):
        return 1, available
    if words == "both":
        return 2, 2
    last = words.split()[-1]
    if last in ("number", "X", "many"):
        return 0, available
    return 0 if words.startswith("up to") else number(last), number(last)


def label_removed(text: str) -> str:
    """Drop an ability word or a flavour word, which has no rules meaning (CR 207.2c, d)."""
    while match := re.match(r"([^—:•§.]{1,48}?|[^—:•§]{1,30}) [—-] (?=\S)", text):
        if re.search(
            r"\b[Cc]hooses? |[Tt]arget [a-z]|choice$|^[{\d]|^When(?:ever)? |^At the ", match[1]
        ):
            break
        text = text[match.end() :]
    return text


def read(
    header: str, bullets: list[str], context: Context, keywords: frozenset[str]
) -> tuple[Instructions, Modes]:
    match = _HEADER.search(header)
    least, most = (1, len(bullets)) if "spree" in keywords else (1, 1)
    wider: tuple[Test, int, int] | None = None
    main, tail = header, ""
    if match:
        least, most = _range(match[1], len(bullets))
        main, tail = header[: match.start()], header[match.end() :]
        if more := re.search(rf"If ([^.]+), (you may )?choose {_HOW_MANY} instead", tail):
            low, high = _range(more[3], len(bullets))
            test = conditions.condition(more[1].removesuffix(" as you cast ~"), replace(context))
            wider = (test, least if more[2] else low, high)
            tail = tail.replace(more[0], "")
        elif re.search("X|that many", match[1]):
            wider, (least, most) = (Unrecorded("how many modes it has"), least, most), (0, 0)
        main = re.sub(r"(?:^|, )(?:[Yy]ou )?$|\bthen $", "", main)
    if "entwine" in keywords:
        wider = (Paid("entwine"), len(bullets), len(bullets))
    said = {
        key: True for each in _TERMS.finditer(tail) for key, on in each.groupdict().items() if on
    }
    shared = instructions.read(f"{main}\n{_TERMS.sub('', tail).strip()}".strip(), context)
    options = []
    for bullet in bullets:
        mark = BULLET.match(bullet)
        assert mark
        own = replace(context)
        text = bullet[mark.end() :].strip()
        price = _PRICE.match(text)
        option = instructions.read(label_removed(text[price.end() if price else 0 :]), own)
        context.next_target, context.moved = own.next_target, own.moved
        words = passages.unmarked(
            text[price.end() :] if price and "+" in mark[0] else text, context
        )
        weight, cost = len(mark[1] or "{P}") // 3, Cost(price[1]) if price else None
        options.append(option.but(words=words, weight=weight, cost=cost))
    return shared, Modes(
        tuple(options),
        least,
        most,
        repeat="same mode more than once" in header,
        wider=wider,
        different_players="must target a different player" in header,
        unchosen="this turn" if "turn" in said else "ever" if "unchosen" in said else None,
        random="random" in said,
    )
