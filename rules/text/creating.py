"""Creating tokens (CR 111, 701.7)."""

from rules.abilities.continuous import ChangeTraits, Rename
from rules.abilities.instructions import Arrival, Create, Either, Selection, Steps, Token, TokenCopy
from rules.abilities.terms import Amount, Aspect
from rules.text import changes, copying, moving, selections
from rules.text.cursor import Cursor
from rules.text.vocabulary import NAME

_THAT_IS = r"that(?:'s| are| is)"


def _token(cursor: Cursor) -> Token | TokenCopy | None:
    if cursor.context.token and cursor.take("of those tokens"):
        return cursor.context.token
    if cursor.take(rf"tokens? {_THAT_IS} (?:a copy|copies) of"):
        original = selections.object_(cursor)
        return original and TokenCopy(original, copying.exceptions_after(cursor))
    if known := cursor.take(r"((?:[A-Z]\w+ )+)tokens?"):
        return Token(name=known[1].strip())
    found = changes.become(cursor, token=True)
    if not found or not any(
        isinstance(each, ChangeTraits) and each.aspect is Aspect.TYPE for each in found
    ):
        return None
    name = next((each.name for each in found if isinstance(each, Rename)), None)
    return Token(tuple(each for each in found if not isinstance(each, Rename)), name)


def _lot(cursor: Cursor, who: Selection) -> Create | None:
    named = cursor.take(rf"(?!X )({NAME}|~),(?= an? legendary)")
    count: Amount | None = selections.quantity(cursor)
    arrival = moving.arrival(cursor, Arrival())
    token = _token(cursor)
    if count is None or not token:
        return None
    if named and isinstance(token, Token):
        token = token.but(name=named[1])
    cursor.take(rf"(?:and )?{_THAT_IS}(?= tapped| attacking)")
    return Create(token, count, who, moving.arrival(cursor, arrival))


def create(cursor: Cursor, who: Selection) -> Steps | None:
    cursor.take("your choice of")
    first = _lot(cursor, who)
    if not first:
        return None
    found, joiner = [first], "and"
    while True:
        start = cursor.at
        link = cursor.take(",? ?(and|or)|,")
        if not link or not (more := _lot(cursor, who)):
            cursor.at = start
            break
        found.append(more)
        joiner = link[1]
    return (Either(who, tuple((each,) for each in found)),) if joiner == "or" else tuple(found)
