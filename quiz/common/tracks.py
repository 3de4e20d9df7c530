"""Where the tracks' folders are. Each app reads its own part of them."""

import tomllib
from functools import cache
from pathlib import Path

from quiz import tracks

INDEX = "track.toml"


@cache
def folders() -> dict[str, Path]:
    """By slug, in the order of their `number`s."""
    indexes = [index for root in tracks.__path__ for index in Path(root).glob(f"*/{INDEX}")]
    indexes.sort(key=lambda index: (tomllib.loads(index.read_text("utf-8"))["number"], index))
    return {index.parent.name: index.parent for index in indexes}
