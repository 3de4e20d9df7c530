"""Costs (CR 118): "{2}, {T}, Sacrifice a creature"."""

import re

from rules.abilities.actions import Action
from rules.abilities.instructions import Cost, Do, Either, Instruction, PayMana, Steps
from rules.abilities.terms import Amount, Bearing, Referent, Scaled, Unread, X
from rules.text import pronouns, sentences, verbs
from rules.text.cursor import Context
from rules.text.vocabulary import MANA

LOYALTY = re.compile(r"\[?(?:([+−-])(\d{1,4}|X)|0)\]?: ")
_SYMBOLS = {"{T}": Action.TAP, "{Q}": Action.UNTAP}


def loyalty(match: re.Match[str]) -> Cost:
    sign = -1 if match[1] in ("−", "-") else 1
    change: Amount = Scaled(X, sign) if match[2] == "X" else sign * int(match[2] or 0)
    return Cost(loyalty=change)


def items(words: str) -> list[str]:
    """A comma parts two costs only before a symbol or a verb, so lists stay whole."""
    found: list[str] = []
    for part in words.split(", "):
        begins = part.startswith("{") or verbs.is_verb(part.partition(" ")[0].lower())
        if begins or not found:
            found.append(part)
        else:
            found[-1] += f", {part}"
    return found


def read(words: str, context: Context) -> Cost:
    cost = Cost()
    for item in items(words):
        steps: Steps = ()
        if symbol := _SYMBOLS.get(item):
            cost = cost.but(symbol=symbol)
            steps = (Do(symbol, what=Referent.SELF),)
        elif re.fullmatch(MANA, item):
            cost = cost.but(mana=cost.mana + item)
        elif options := re.fullmatch(rf"({MANA}) or ({MANA})", item):
            steps = (Either(Referent.YOU, tuple((PayMana(each),) for each in options.groups())),)
        else:
            unread = Unread(item, frozenset({Bearing.CASTING}))
            steps = sentences.command(item, context) or (unread,)
        cost = cost.but(steps=cost.steps + steps)
    pronouns.after_cost(cost, context)
    return cost


def of(steps: Steps) -> Cost:
    """Instructions that are a cost."""

    def is_mana(step: Instruction) -> bool:
        return isinstance(step, PayMana) and step.amount == 1

    mana = "".join(each.symbols for each in steps if isinstance(each, PayMana) and is_mana(each))
    return Cost(mana, tuple(each for each in steps if not is_mana(each)))
