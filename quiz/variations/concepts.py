"""Every track's concepts, by the slug of the question that each stands for."""

from importlib import import_module
from pathlib import Path
from typing import TypeVar

from quiz.bank.files import read_index
from quiz.common.tracks import INDEX, folders
from quiz.variations.cards.kinds import Kind
from quiz.variations.drafts import Concept

T = TypeVar("T")


def find_concepts() -> dict[str, Concept]:
    """In the order of the tracks and their questions."""
    return {each.slug: each for folder in folders().values() for each in _in_order(folder)}


def _in_order(folder: Path) -> list[Concept]:
    index = folder / INDEX
    slugs = read_index(index.read_bytes(), str(index)).questions
    return sorted(_defined_in(folder, Concept), key=lambda each: slugs.index(each.slug))


def _defined_in(folder: Path, kind: type[T]) -> set[T]:
    paths = (*folder.glob("concepts.py"), *folder.glob("concepts/[!_]*.py"))
    names = (".".join(path.relative_to(folder.parent).with_suffix("").parts) for path in paths)
    modules = (import_module(f"quiz.tracks.{name}") for name in names)
    return {each for module in modules for each in vars(module).values() if isinstance(each, kind)}


CONCEPTS = find_concepts()
KINDS = {each for folder in folders().values() for each in _defined_in(folder, Kind)}
