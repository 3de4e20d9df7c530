"""A `Record` as text in the format's own layout."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from records import statements as s

_Word = str | int | bool | None  # False and None are left out


def write(record: s.Record) -> str:
    """Reading the text gives the same statements. What an excerpt leaves out stays out."""
    return "\n".join("".join(f"{row}\n" for row in _rows(game)) for game in record.games)


def _rows(game: s.Game) -> Iterator[str]:
    yield from (f"[{name} {quote(value)}]" for name, value in game.tags.items())
    if game.tags:
        yield ""
    for line, level in zip(game.lines, _levels(game.lines), strict=True):
        time = "-" if line.variation else line.time
        yield f"{time + ' ' if time else ''}{'  ' * (level + line.variation)}{write_line(line)}"
    if game.result:
        yield game.result


def _levels(lines: Iterable[s.Line]) -> Iterator[int]:
    """How deeply each line is nested, less its variations."""
    turn = events = 0  # the levels of a step and of an event, so far as an excerpt has parents
    for line in lines:
        statement = line.statement
        day = line.cause is None and (line.marks("day") or line.marks("night"))
        if isinstance(statement, s.TurnStart) or line.marks("pregame"):
            turn = events = 1
            yield 0
        elif isinstance(statement, s.Deck | s.DeckEntry):
            yield int(isinstance(statement, s.DeckEntry))
        elif isinstance(statement, s.StepStart):
            events = turn + 1
            yield turn
        elif line.marks("keyframe"):
            yield turn
        elif day or isinstance(statement, s.KeyframeEntry):
            yield turn + 1
        elif line.marks("stack") or isinstance(statement, s.StackEntry):
            yield events + 1 + isinstance(statement, s.StackEntry)
        else:
            yield events - (line.marks("(") or line.marks(")"))


def write_line(line: s.Line) -> str:
    """Without its time or indentation."""
    codes, comment, remark = line.notes
    return _join(
        write_statement(line.statement, line.cause),
        *(f"${code}" for code in codes),
        comment is not None and f"{{{comment}}}",
        remark is not None and f"; {remark}".rstrip(),
    )


def write_statement(statement: s.Statement, cause: s.Cause | None) -> str:
    return _join(_statement(statement), _cause(cause) if cause else None)


def quote(text: str | None) -> str:
    if text is None:
        return "?"
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _join(*words: _Word) -> str:
    return " ".join(
        str(word) for word in words if word is not None and word is not False and word != ""
    )


def _who(who: s.Who) -> str:
    if isinstance(who, str):
        return quote(who)
    return who.id if who.name is None else f"{who.id} {quote(who.name)}"


def _named(word: str, text: str | None) -> _Word:
    return text is not None and f"{word} {quote(text)}"


def _bare(word: str, value: str | int | None) -> _Word:
    return value is not None and f"{word} {value}"


def _area(area: s.Area) -> str:
    return _join(area.zone, area.label is not None and quote(area.label))


def _depth(depth: s.Depth | None, moving: bool = False) -> _Word:
    if depth is None:
        return None
    if moving and depth.number == 1:
        return depth.end
    return _join(depth.end, "?" if depth.number is None else depth.number)


def _types(types: s.Types) -> str:
    return " ".join(types) or "?"


def _pt(pt: s.PT) -> str:
    return pt if isinstance(pt, str) else f"{pt[0]}/{pt[1]}"


def _enter(enter: s.Enter, tapped_last: bool = False) -> str:
    return _join(
        _named("face", enter.face),
        enter.tapped and not tapped_last and "tapped",
        enter.attacking is not None and f"attacking {_who(enter.attacking)}",
        enter.types is not None and f"types {_types(enter.types)}",
        enter.pt is not None and f"pt {_pt(enter.pt)}",
        enter.tapped and tapped_last and "tapped",
    )


def _meta(meta: s.Meta) -> str:
    printing = _join("print", *map(quote, meta.printing)) if meta.printing else None
    return _join(printing, *(f"src {source}" for source in meta.sources))


def _counts(counts: s.Counts) -> str:
    return _join(*(f"counters {quote(kind)} {count}" for kind, count in counts))


def _item(item: s.Chosen | s.Aim) -> str:
    if isinstance(item, s.Aim):
        return _join("target", _who(item.who), _bare("amount", item.amount))
    if isinstance(item.value, s.Obj | str) and item.kind not in ("color", "symbol"):
        return _join(item.kind, _who(item.value))
    return _join(item.kind, None if item.value is None else str(item.value))


def _of(source: s.Obj, text: str | None, controller: str) -> str:
    return _join("of", _who(source), quote(text), _named("controller", controller))


def _cause(cause: s.Cause) -> str:
    plain = {"object": cause.value, "player": quote(cause.value), "unknown": "?"}
    written = plain.get(cause.kind, f"{cause.kind}:{cause.value}")
    return _join("by", written, *(f"replacement {id_}" for id_ in cause.replacements))


def _statement(statement: s.Statement) -> str:
    if isinstance(statement, s.New):
        return _join("new", *_new(statement))
    if isinstance(statement, s.ObjectEvent):
        return _join(_who(statement.subject), *_object_event(statement))
    if isinstance(statement, s.PlayerEvent):
        return _join(quote(statement.player), *_player_event(statement))
    if isinstance(statement, s.KeyframeEntry | s.StackEntry):
        return _join(*_entry(statement))
    return _join(*_structure(statement))


def _structure(statement: s.Structure) -> tuple[_Word, ...]:
    match statement:
        case s.Marker(word) | s.StepStart(word):
            return (word,)
        case s.Deck(player, name, unknown):
            return "deck", quote(player), _named("name", name), unknown and "unknown"
        case s.DeckEntry(part, copies, name, source):
            return part, copies, quote(name), _bare("src", source)
        case s.TurnStart(number, player):
            return "turn", number, quote(player)
        case s.Incomplete(reason):
            return "incomplete", quote(reason)
        case s.Extension(name, words):
            return name, *words
    assert_never(statement)


def _new(new: s.New) -> tuple[_Word, ...]:
    match new:
        case s.NewObject():
            return (
                *(new.kind, new.id, new.original is not None and f"of {_who(new.original)}"),
                *(new.kind != "hidden" and quote(new.name), "owner", quote(new.owner)),
                *("in", _area(new.area), _depth(new.depth), _enter(new.enter), _meta(new.meta)),
            )
        case s.NewAbility(id_, kind, source, text, controller, effect):
            place = kind != "mana" and "in stack"
            return "ability", id_, kind, _of(source, text, controller), place, _bare("from", effect)
        case s.NewAbilityCopy(id_, original, controller):
            return "copy", id_, "of", _who(original), "controller", quote(controller), "in stack"
        case s.NewEffect(id_, source, text, controller):
            return "effect", id_, _of(source, text, controller)
        case s.NewEmblem(id_, text, owner):
            return "emblem", id_, quote(text), "owner", quote(owner)
    assert_never(new)


def _object_event(event: s.ObjectEvent) -> tuple[_Word, ...]:
    match event:
        case s.Play(_, origin, enter):
            return "play from", _area(origin), _enter(enter)
        case s.Cast(_, origin, face, fused):
            return "cast from", _area(origin), _named("face", face), fused and "fused"
        case s.Move(_, origin, destination, action, depth, enter, link):
            return (
                *("move", _area(origin), "->", _area(destination), _bare("as", action)),
                *(_depth(depth, moving=True), _enter(enter), _bare("with", link)),
            )
        case s.Choose(_, chosen):
            return "choose", _item(chosen)
        case s.Targeting(_, aim):
            return (_item(aim),)
        case s.Act(_, verb, other):
            return verb, other is not None and _who(other)
        case s.Special(_, action):
            return "special", action
        case s.Counters(_, kind, old, new):
            return "counters", quote(kind), old, "->", new
        case s.PtChange():
            return "pt", _pt(event.old), "->", _pt(event.new)
        case s.TypesChange():
            return "types", _types(event.old), "->", _types(event.new)
        case s.CostChange():
            return "cost", event.old, "->", event.new
        case s.Identify(_, name, meta):
            return "identify", quote(name), _meta(meta)
        case s.Damage(_, recipient, amount, prevented):
            return "damage", _who(recipient), amount, prevented and "prevented"
    assert_never(event)


def _player_event(event: s.PlayerEvent) -> tuple[_Word, ...]:
    match event:
        case s.PlayerAct(_, verb, other):
            return verb, other is not None and quote(other)
        case s.Total(_, which, old, new):
            return which, old, "->", new
        case s.Mana(_, verb, symbols, restricted, restriction):
            return verb, symbols, restricted and f"restriction {quote(restriction)}"
        case s.Search(_, area, whose):
            return "search", _area(area), whose is not None and quote(whose)
        case s.Priority(_, clocks):
            times = (f"{quote(player)} {time}" for player, time in clocks)
            return "priority", bool(clocks) and "clock", *times
        case s.Roll(_, sides, result):
            return "roll", sides is not None and f"d{sides}", result
    assert_never(event)


def _entry(entry: s.KeyframeEntry | s.StackEntry) -> tuple[_Word, ...]:
    match entry:
        case s.PlayerEntry(player, life, poison, library, counters, clock):
            totals = ("life", life, "poison", poison, "library", library)
            return "player", quote(player), *totals, _counts(counters), _bare("clock", clock)
        case s.RoundClock(time):
            return "round-clock", time
        case s.ObjectEntry():
            return (
                *(_who(entry.subject), _area(entry.area)),
                entry.player is not None and quote(entry.player),
                _enter(entry.enter, tapped_last=True),
                *(_bare("attached", entry.attached), _bare("with", entry.exiled_with)),
                *(_named("adventure", entry.adventure), entry.companion and "companion"),
                *(_named("goaded", player) for player in entry.goaded),
                *(_counts(entry.counters), _depth(entry.depth)),
                entry.emblem and f"emblem {quote(entry.text)}",
            )
        case s.EffectEntry(subject, source, text, controller):
            return _who(subject), "effect", _of(source, text, controller)
        case s.StackEntry(subject, controller, items, face, fused, kind, origin, text):
            if origin:
                return _who(subject), kind, _of(origin, text, controller), *map(_item, items)
            shape = (_named("face", face), fused and "fused", _named("controller", controller))
            return _who(subject), *shape, *map(_item, items)
    assert_never(entry)
