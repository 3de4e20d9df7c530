"""Every track's concepts, by the slug of the question that each stands for."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from quiz.bank.files import read_index
from quiz.common.tracks import INDEX, folders
from quiz.variations.drafts import Concept


def find_concepts() -> dict[str, Concept]:
    """In the order of the tracks and their questions."""
    return {each.slug: each for folder in folders().values() for each in _in_order(folder)}


def _in_order(folder: Path) -> list[Concept]:
    index = folder / INDEX
    slugs = read_index(index.read_bytes(), str(index)).questions
    return sorted(_defined_in(folder), key=lambda each: slugs.index(each.slug))


def _defined_in(folder: Path) -> Iterator[Concept]:
    for path in (*folder.glob("concepts.py"), *folder.glob("concepts/[!_]*.py")):
        name = ".".join(path.relative_to(folder.parent).with_suffix("").parts)
        values = vars(import_module(f"quiz.tracks.{name}")).values()
        yield from (each for each in values if isinstance(each, Concept))


CONCEPTS = find_concepts()
