"""Scryfall's files, read an object at a time: JSON Lines or one array, gzipped or not."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from rules.cards import Card, from_scryfall, name_key

NOT_CARDS = frozenset({"token", "double_faced_token", "emblem", "art_series", "front_card"})
GZIP_MAGIC = b"\x1f\x8b"
_CHUNK = 1 << 16


class CardFileError(ValueError):
    """The file isn't a whole file of Scryfall cards."""


def read_cards(file: IO[bytes]) -> Iterator[Card]:
    """Every card in a seekable file, duplicates included. Tokens and the like are skipped."""
    return (card for place, data in read_objects(file) if (card := as_card(data, place)))


def read_objects(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """Each JSON value, with words for its place in the file."""
    try:
        yield from _objects(file)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise CardFileError("the gzip data is cut off or damaged") from error
    except UnicodeDecodeError as error:
        raise CardFileError("it isn't UTF-8 text, as Scryfall's files are") from error


def _objects(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    zipped = file.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    file.seek(0)
    text = io.TextIOWrapper(gzip.GzipFile(fileobj=file) if zipped else file, encoding="utf-8-sig")
    try:
        is_array = text.read(_CHUNK).lstrip().startswith("[")
        text.seek(0)
        yield from _array_items(text) if is_array else _lines(text)
    finally:
        if not file.closed:
            text.detach()  # the file stays the caller's to close


def _lines(text: IO[str]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(text, 1):
        if line.strip():
            try:
                yield f"line {number}", json.loads(line)
            except (ValueError, RecursionError) as error:
                raise CardFileError(f"line {number} is cut off or isn't JSON") from error


def _array_items(text: IO[str]) -> Iterator[tuple[str, Any]]:
    import ijson  # only arrays need it

    chunks = ijson.from_iter(map(str.encode, iter(lambda: text.read(_CHUNK), "")))
    number = 0
    try:
        for number, item in enumerate(ijson.items(chunks, "item", use_float=True), 1):
            yield f"item {number}", item
    except ijson.JSONError as error:
        raise CardFileError(f"the array is cut off or isn't JSON after item {number}") from error


def as_card(data: Any, place: str) -> Card | None:
    fault = f"{place} isn't a Scryfall card"
    try:
        if data.get("object", "card") != "card":
            raise CardFileError(fault)
        if data.get("layout") in NOT_CARDS:
            return None
        card = from_scryfall(data)
    except (AttributeError, KeyError, TypeError) as error:
        raise CardFileError(fault) from error
    described = "layout" in data or card.faces[0].type_line
    key = name_key(card.name)
    if not (described and key and key.isprintable() and all(map(_is_text, _words(card)))):
        raise CardFileError(fault)
    return card


def _words(card: Card) -> Iterator[object]:
    return chain(
        [card.layout],
        *(
            (f.name, f.mana_cost, f.type_line, f.text, f.power, f.toughness, f.loyalty)
            for f in card.faces
        ),
    )


def _is_text(value: object) -> bool:
    return value is None or isinstance(value, str)
