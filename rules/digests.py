"""Our own short statement of each rule that the engine or a question cites.

After adding a digest to a file in data/digests/, stamp it with the hash of the wording it was
written from: `python -m rules.digests MagicCompRules-20260619.txt`.
"""

import re
import sys
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules import built_in
from rules.comprehensive import Edition, read_edition, sort_key
from rules.ruling import REFERENCE_EDITION


@dataclass(frozen=True, slots=True)
class Digest:
    number: str
    title: str
    text: str
    sha256: str = ""  # of the reference edition's wording; empty until stamped


@cache
def digests() -> Mapping[str, Digest]:
    """Every digest by its rule's number, in the book's order."""
    entries = built_in.entries("digests")
    return {number: Digest(number, **entries[number]) for number in sorted(entries, key=sort_key)}


def stamp(source: str, edition: Edition) -> str:
    """The digests' source with each missing hash filled in. A hash already there is kept."""
    if edition.effective.isoformat() != REFERENCE_EDITION:
        raise ValueError(f"digests are of the {REFERENCE_EDITION} edition, not {edition.effective}")
    fingerprints = edition.fingerprints()
    for number, entry in tomllib.loads(source).items():
        if number not in fingerprints:
            raise ValueError(f"the {REFERENCE_EDITION} edition has no rule {number}")
        if "sha256" not in entry:
            header = rf'(?m)^\["{re.escape(number)}"\].*$'
            source = re.sub(header, rf'\g<0>\nsha256 = "{fingerprints[number]}"', source)
    return source


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        reference = read_edition(Path(sys.argv[1]).read_bytes())
        stamped = {p: stamp(p.read_text("utf-8"), reference) for p in built_in.files("digests")}
        for path, source in stamped.items():
            path.write_text(source, "utf-8")
    except (OSError, ValueError) as error:
        sys.exit(f"Nothing was stamped: {error}")
