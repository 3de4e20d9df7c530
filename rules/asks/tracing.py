"""Follow one object through the layers: the rows of its table, and the steps that say the same."""

from collections.abc import Iterator

from rules.abilities import continuous
from rules.asks import misses
from rules.asks.misses import Miss
from rules.characteristics import SIZE_LAYERS, Characteristics, Layer
from rules.game.position import Kind
from rules.reasons import Reason
from rules.ruling import LayerRow, Step
from rules.state import applying, describing, wording
from rules.state.entity import Entity
from rules.state.game import Game
from rules.state.layers import Active, layer_of
from rules.state.ordering import Next
from rules.text import plain, vocabulary
from rules.truth import Truth

_MOST_MISSES = 12
# Why an effect belongs in each layer.
_PLACES = {
    Layer.COPY: (Reason.COPIED, "It changes copiable values."),
    Layer.CONTROL: (Reason.CONTROL_CHANGED, "It changes control."),
    Layer.TEXT: (Reason.TEXT_CHANGED, "It changes text."),
    Layer.TYPE: (Reason.TYPE_CHANGED, "It changes types."),
    Layer.COLOR: (Reason.COLOR_CHANGED, "It changes colour."),
    Layer.ABILITY: (Reason.ABILITIES_CHANGED, "It adds or removes abilities."),
    Layer.DEFINE_SIZE: (Reason.SIZE_DEFINED, "A characteristic-defining ability gives the size."),
    Layer.SET_SIZE: (Reason.SIZE_SET, "It sets power or toughness."),
    Layer.MODIFY_SIZE: (Reason.SIZE_MODIFIED, "It modifies power or toughness."),
    Layer.SWITCH_SIZE: (Reason.SIZE_SWITCHED, "A switch comes after every other change of size."),
}


class Trace:
    """An observer of the layers."""

    game: Game
    it: Entity

    def __init__(self, object_id: str) -> None:
        self.id = object_id
        self.rows: list[LayerRow] = []
        self.steps: list[Step] = []
        self._applied: dict[Layer, list[Active]] = {}
        self._waited: dict[tuple[Active, Layer], list[Active]] = {}
        self._missed: set[object] = set()
        self._ended: list[tuple[Layer, Entity, str, Miss]] = []
        # Of the effect whose turn it is.
        self._truth: Truth = False
        self._notes: list[tuple[Reason, str]] = []

    def began(self, game: Game) -> None:
        self.game, self.it = game, game.entities[self.id]
        self._start()
        for source, effect, miss in misses.ended(self.it, game):
            layer = min(map(layer_of, effect.changes), default=Layer.RULES)
            if layer is not Layer.RULES:
                self._ended.append((layer, source, effect.words, miss))
        self._ended.sort(key=lambda each: each[0])

    def chose(self, turn: Next, layer: Layer) -> None:
        self._list_ended(layer)
        active, it = turn.active, self.it
        for waiting, awaited in turn.waiting:
            self._waited.setdefault((waiting, layer), awaited)
        idle = all(isinstance(each, continuous.LeaveCombat) for each in active.by_layer[layer])
        if idle or it.phased_out is True:
            self._truth = False
            return
        self._truth = active.covers(it)
        self._notes = list(self._order(turn, layer))
        if self._truth is False and (miss := misses.near_miss(active, it)):
            waited = [note for note in self._notes if note[0] is Reason.DEPENDENCY]
            self._miss(layer, active.scope.source, active.effect.words, miss, waited)

    def applied(self, active: Active, layer: Layer) -> None:
        if self._truth is False:
            return
        self._applied.setdefault(layer, []).append(active)
        reason, why = _PLACES[layer]
        notes = self._notes
        if "land" in self.it.traits and any(map(applying.sets_land_type, active.by_layer[layer])):
            text = "It loses its old land types and its own abilities, and taps for the new mana."
            notes.append((Reason.LAND_TYPE_SET, text))
        source, label = active.scope.source.id, self._label(active)
        why = " ".join((why, *(text for _, text in notes)))
        cited = notes[0][0] if notes else reason
        row = self._row(layer, source, label, active.effect.words, why, cited, self._truth)
        quoted = "" if active.scope.origin else f" (“{row.words}”)"
        verb = "Result" if self._truth is True else "It may not apply. If that has no bearing"
        text = f"Layer {layer.number}: {label}{quoted}. {verb}: {row.result}"
        ids = (self.id, source)
        self.steps.append(Step(reason, None, f"{text.rstrip('.')}.", ids))
        self.steps += (Step(code, None, f"{label}: {note}", ids, True) for code, note in notes)

    def finished(self, layer: Layer) -> None:
        """Account for what changed it with no effect's turn."""
        self._list_ended(layer)
        if describing.characteristics(self.it) == self.rows[-1].after:
            return
        if layer is Layer.ABILITY:
            why = "An ability that it can't have isn't gained, whatever the timestamps."
            self._own_row(layer, "“Can't have”", Reason.CANT_HAVE, why)
        else:
            why = "The record states this, and is believed."
            self._own_row(layer, "The record", Reason.AS_RECORDED, why)

    def _start(self) -> None:
        it, game = self.it, self.game
        obj, copying = it.obj, it.obj.copying
        own = copying.own_name if copying and obj.kind is Kind.CARD else None
        if own or (it.base.face_down and obj.name and obj.kind is Kind.CARD):
            card = obj._replace(
                name=own or obj.name, face=None, copying=None, cause=None, choices=()
            )
            self.it = Entity(card, game.copiable(card, game.position), it.place)
        if self.it is not it or not (copying or it.base.face_down):
            why = "As it was made." if obj.kind is Kind.TOKEN else "As printed."
            self._own_row(Layer.START, self.it.label, Reason.STARTING_VALUES, why)
        self.it = it
        if it.base.face_down:
            why = "Face down, it is a 2/2 creature with no name, cost, colour or text of its own."
            self._own_row(Layer.COPY, "Face down", Reason.FACE_DOWN, why)
        elif copying:
            why = "A copy takes the original's copiable values, and no other effect or counter."
            name = copying.original.name or copying.original.id
            if (earlier := copying.original.copying) and earlier.own_name not in (None, name):
                name = f"{earlier.own_name}, itself a copy of {name}"
            self._own_row(Layer.COPY, f"A copy of {name}", Reason.COPIED, why)
            original = game.copiable(copying.original, game.position)
            if original._replace(mana_value=0) != it.base._replace(mana_value=0):
                text = "The copy effect's exceptions become part of its copiable values."
                self.steps.append(Step(Reason.COPY_EXCEPTION, None, text, (it.id,), True))
        if vocabulary.EVERY_CREATURE_TYPE in it.base.traits:
            text = "Changeling defines its types first in layer 4, before any ability can be lost."
            self.steps.append(Step(Reason.CHANGELING, None, text, (it.id,), True))

    def _order(self, turn: Next, layer: Layer) -> Iterator[tuple[Reason, str]]:
        """Why it applies at this point in its layer."""
        active = turn.active
        before = self._applied.get(layer, [])
        if awaited := self._waited.get((active, layer)):
            names = wording.listed(dict.fromkeys(map(self._label, awaited)))
            yield Reason.DEPENDENCY, f"It depends on {names}, so it waits, though it is older."
        elif turn.loop:
            names = wording.listed(dict.fromkeys(map(self._label, turn.loop)))
            yield Reason.DEPENDENCY_LOOP, f"It is in a dependency loop with {names}, and is older."
        elif active.defining and layer not in SIZE_LAYERS:
            yield Reason.DEFINING_FIRST, "A characteristic-defining ability goes first."
        elif before and layer < Layer.MODIFY_SIZE and 0 <= before[-1].time < active.time:
            earlier = self._label(before[-1])
            yield Reason.TIMESTAMP, f"Its timestamp is later than that of {earlier}."
        if active.ability is not None and active.locked is not None and active.exists() is False:
            text = "It began in an earlier layer, so it goes on though its ability has been lost."
            yield Reason.EFFECT_CONTINUES, text

    def _list_ended(self, up_to: Layer) -> None:
        while self._ended and self._ended[0][0] <= up_to:
            self._miss(*self._ended.pop(0), [])

    def _miss(
        self, layer: Layer, source: Entity, words: str, miss: Miss, notes: list[tuple[Reason, str]]
    ) -> None:
        if (source.id, words) in self._missed or len(self._missed) >= _MOST_MISSES:
            return
        self._missed.add((source.id, words))
        label, ids = self._name(source), (self.id, source.id)
        why = " ".join((*(text for _, text in notes), miss.why))
        row = self._row(layer, source.id, label, words, why, miss.reason, False)
        self.steps += (Step(code, None, f"{label}: {note}", ids, True) for code, note in notes)
        text = f"Layer {layer.number}: {label} (“{row.words}”) doesn't apply. {miss.why}"
        self.steps.append(Step(miss.reason, None, text, ids, exception=True))

    def _own_row(self, layer: Layer, label: str, reason: Reason, why: str) -> None:
        row = self._row(layer, self.id, label, "", why, reason, True)
        place = f"Layer {layer.number}" if layer.number else layer.title
        text = f"{place}: {label}. {why} Result: {row.result.rstrip('.')}."
        self.steps.append(Step(reason, None, text, (self.id,)))

    def _row(
        self,
        layer: Layer,
        source: str,
        label: str,
        words: str,
        why: str,
        reason: Reason,
        applies: Truth,
    ) -> LayerRow:
        after = describing.characteristics(self.it)
        words = plain.readable(words).rstrip(".")
        row = LayerRow(
            layer, source, label, words, why, reason, applies, after, _result(layer, after)
        )
        self.rows.append(row)
        return row

    def _label(self, active: Active) -> str:
        return active.scope.origin or self._name(active.scope.source)

    def _name(self, source: Entity) -> str:
        twins = [each for each in self.game.present if each.obj.name == source.obj.name]
        return f"{source.label} ({source.id})" if len(twins) > 1 else source.label


def _result(layer: Layer, after: Characteristics) -> str:
    abilities = "; ".join(dict.fromkeys(e.rstrip(".") for e in after.abilities)) or "no abilities"
    match layer:
        case Layer.START | Layer.COPY:
            return wording.described(after)
        case Layer.CONTROL:
            return f"{after.controller} controls it"
        case Layer.TEXT:
            return f"{after.name or 'no name'}, {after.type_line}, with {abilities}"
        case Layer.TYPE:
            return after.type_line
        case Layer.COLOR:
            return wording.color_words(after)
        case Layer.ABILITY:
            return abilities
    return after.size or "no size, as it isn't a creature"
