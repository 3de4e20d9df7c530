"""What is it just now? (CR 613, 707)"""

from collections.abc import Iterator

from rules.asks.ask import Ask
from rules.asks.common import RequestError
from rules.asks.tracing import Trace
from rules.characteristics import Characteristics, Layer
from rules.game.position import Kind, Zone
from rules.reasons import Reason
from rules.ruling import Fact, Form, LayerRow, Ruling, Step, Verdict
from rules.state import describing, wording
from rules.state.entity import Entity
from rules.state.game import Game

_VALUES = {
    "size": Form.SIZE,
    **dict.fromkeys(("power", "toughness", "mana_value"), Form.NUMBER),
    **dict.fromkeys(("name", "controller"), Form.TEXT),
    **dict.fromkeys(("supertypes", "types", "subtypes", "colors", "keywords"), Form.WORDS),
    "sources": Form.OBJECTS,  # of the effects that apply to it
    "order": Form.ORDER,  # those sources, as their effects first apply
}


def characteristics(game: Game, object_id: str) -> Ruling:
    if game.entities[object_id].obj.kind is Kind.ABILITY:
        raise RequestError(f"{object_id} is an ability. Ask about a card, a token or a copy.")
    trace = Trace(object_id)
    # The layers are applied again, so that no other ask pays for the trace.
    it = game.as_shown(trace).entities[object_id]
    now = describing.characteristics(it)
    return Ruling(
        Verdict.UNKNOWN if now.unsure else Verdict.DETERMINED,
        (*trace.steps, *_conclusion(it, now)),
        otherwise=Verdict.DETERMINED if now.unsure else None,
        facts=dict(_facts(now, trace.rows)),
        characteristics=now,
        layers=tuple(trace.rows),
    )


def _conclusion(it: Entity, now: Characteristics) -> Iterator[Step]:
    ids = (it.id,)
    if it.phased_out is True:
        text = f"{it.label} has phased out, so no effect applies to it."
        yield Step(Reason.PHASED_OUT, None, text, ids, exception=True)
    if it.power is not None and not now.size:
        text = f"{it.label} isn't a creature, so it has no power or toughness."
        yield Step(Reason.NONCREATURE_SIZE, None, text, ids, exception=True)
    doubts = describing.doubts(it)
    for text, doubt in {each.text: each for each in doubts.values()}.items():
        fields = (name.replace("_", " ") for name, each in doubts.items() if each.text == text)
        yield Step(Reason.UNREAD, doubt, f"In doubt: its {wording.listed(fields)}.", ids)
    if not doubts:
        text = f"So {it.label} is {wording.described(now)}."
        yield Step(Reason.STARTING_VALUES, True, text, ids)


def _facts(now: Characteristics, rows: list[LayerRow]) -> Iterator[tuple[str, Fact]]:
    for name, value in now.as_reply().items():
        if name in _VALUES and value is not None:
            yield name, frozenset(value) if isinstance(value, list) else value
    if now.size and now.unsure.isdisjoint(("power", "toughness")):
        yield "size", now.size
    effects = [row for row in rows if row.layer > Layer.COPY and row.applies is not False]
    if not now.unsure and all(row.applies is True for row in effects):
        sources = (row.source for row in effects if row.reason is not Reason.AS_RECORDED)
        order = tuple(dict.fromkeys(sources))
        yield from (("order", order), ("sources", frozenset(order)))


ASK = Ask(
    "characteristics",
    "What is {} just now?",
    (Verdict.DETERMINED,),
    characteristics,
    about=lambda game, id_: game.entities[id_].place is Zone.BATTLEFIELD,
    values=_VALUES,
)
