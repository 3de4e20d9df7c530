"""What the harnesses share. `fuzz/run` gives each an empty folder for its corpus."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import atheris


def fuzz(target: Callable[[bytes], None], seeds: Iterable[bytes]) -> None:
    corpus = Path(sys.argv[1])
    if corpus.is_dir():  # or else it is one saved input, to be run again
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
