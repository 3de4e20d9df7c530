"""The data that comes with Fizzle: a folder for each kind, with a file for each topic."""

import tomllib
from pathlib import Path
from typing import Any


def files(kind: str) -> list[Path]:
    return sorted((Path(__file__).parent / "data" / kind).glob("*.toml"))


def entries(kind: str) -> dict[str, Any]:
    """The files are read as one, so that an entry given twice is an error."""
    return tomllib.loads("\n".join(path.read_text("utf-8") for path in files(kind)))
