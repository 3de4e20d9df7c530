"""A question or a track's index as the text of its file. `files` reads it back unchanged."""

import re
from typing import Any

import msgspec

from quiz.bank.content import QuestionContent, TrackContent


def write_question(question: QuestionContent) -> str:
    fields = _plain(question)
    requests, options = fields.pop("requests", {}), fields.pop("options")
    if question.record:
        fields["record"] = fields.pop("record")  # last, since it is long
    first = ("text", "target", "value", "right", "claims", "misconception", "why")
    ordered = ({name: each[name] for name in first if name in each} for each in options)
    return "\n".join(
        [
            _lines(fields),
            *(f"[requests.{name}]\n{_lines(_flat(each))}" for name, each in requests.items()),
            *(f"[[options]]\n{_lines(each)}" for each in ordered),
        ]
    )


def write_index(track: TrackContent) -> str:
    fields = _plain(track)
    misconceptions = fields.pop("misconceptions")
    return f"{_lines(fields)}\n[misconceptions]\n{_lines(misconceptions)}"


def _flat(request: dict[str, Any]) -> dict[str, Any]:
    given: dict[str, Any] = request.pop("given", {})
    return request | given


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _plain(table: msgspec.Struct) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(table), type=dict[str, Any])


def _lines(fields: dict[str, Any]) -> str:
    return "".join(f"{name} = {_value(value)}\n" for name, value in fields.items())


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return (
            f"{{ {', '.join(f'{_key(name)} = {_value(each)}' for name, each in value.items())} }}"
        )
    if isinstance(value, list):
        items = [_value(each) for each in value]
        line = f"[{', '.join(items)}]"
        return line if len(line) < 88 else "".join(["[\n", *(f"    {e},\n" for e in items), "]"])
    # A record reads best as it is, with its quotation marks unescaped.
    if isinstance(value, str) and value.endswith("\n") and _is_literal(value):
        return f"'''\n{value}'''"
    return msgspec.json.encode(value).decode().replace("\x7f", r"\u007f")  # TOML takes JSON's


def _is_literal(text: str) -> bool:
    return "'''" not in text and text.replace("\n", "").isprintable()
