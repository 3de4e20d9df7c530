"""Any text, on a permanent or a spell, gets a ruling in every ask and never an exception."""

import re
from collections.abc import Iterator
from pathlib import Path

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["rules"]):
    from records import judge
    from rules.cards import Card, Face
    from rules.sources import CardList, starter_pool

BEARS = starter_pool().get("Grizzly Bears")
RECORD = """
turn 3 "A"
new card #1 "Grizzly Bears" owner "N" in battlefield
new card #2 "Standing" owner "A" in battlefield
#2 attach #1 by ?
new ability #3 activated of #2 "Standing" ? controller "A" in stack
#3 target #1
#3 resolve
new token #7 "Standing" owner "A" in battlefield by #3
#3 cease by rule:resolve
new ability #4 triggered of #2 "Standing" ? controller "A" in stack
#4 target #1
new card #5 "Passing" owner "A" in hand
new card #6 "Passing" owner "A" in hand
#5 cast from hand
#5 target #1
#5 target "N"
"""
ASKS = [
    *({"ask": ask, "object": it} for ask in ("options", "resolution") for it in ("#4", "#5")),
    *({"ask": ask, "object": "#5"} for ask in ("targeted", "choice", "ward")),
    {"ask": "attachment", "object": "#2"},
    {"ask": "change", "object": "#5", "how": "change-a-target", "to": ["#1", "N"]},
    {"ask": "characteristics", "object": "#2"},
    {"ask": "activate", "object": "#2", "ability": 1},
    {"ask": "cast", "object": "#6"},
    *({"ask": ask} for ask in ("triggers", "attack", "block", "outcome")),
    {"ask": "outcome", "until": "upkeep"},
]


def target(data: bytes) -> None:
    text = data.decode(errors="ignore")[:4000]  # a record's longest line
    made = (("Standing", "Artifact — Equipment"), ("Passing", "Instant"))
    cards = CardList(
        [BEARS, *(Card(name, (Face(name, "{1}", kind, text),)) for name, kind in made)]
    )
    request = {"record": RECORD} | ASKS[len(data) % len(ASKS)]
    reply = judge(request, cards)
    assert "verdict" in reply or request["ask"] == "activate", reply  # it may have no such ability


def seeds() -> Iterator[bytes]:
    pool = starter_pool()
    for name in pool.names():
        yield from (face.text.encode() for face in pool.get(name).faces if face.text)
    for module in ("qualifiers", "amounts", "conditions", "changes", "verbs"):  # their phrases
        source = Path(f"rules/text/{module}.py").read_text("utf-8")
        yield " ".join(re.findall(r"""\("([a-zA-Z' ]{4,})""", source)).encode()


fuzz(target, seeds())
