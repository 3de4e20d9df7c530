"""Every ask, in the order in which to offer them."""

from collections.abc import Mapping

from rules.asks import (
    activate,
    attachment,
    cast,
    change,
    characteristics,
    choice,
    declaring,
    options,
    outcome,
    resolution,
    targeted,
    triggers,
    ward,
)
from rules.asks.ask import Ask

ASKS: Mapping[str, Ask] = {
    ask.name: ask
    for ask in (
        resolution.ASK,
        choice.ASK,
        options.ASK,
        attachment.ASK,
        targeted.ASK,
        ward.ASK,
        change.ASK,
        characteristics.ASK,
        triggers.ASK,
        outcome.ASK,
        declaring.ATTACK,
        declaring.BLOCK,
        cast.ASK,
        activate.ASK,
    )
}
