"""Made-up files in the publishers' formats, for tests that need no official text."""

import gzip
import json

RULES = """\
Magic: The Gathering Comprehensive Rules

These rules are effective as of {effective}.

Contents

1. Basics
115. Aiming
7. Extras
702. Keywords

Glossary

Credits

1. Basics

115. Aiming

115.1. Some things aim at others. See rule 702.11.

115.1a A player’s “aim” is chosen first.
Example: Ann aims at <b>Nick</b>.
Example: Nick aims back.

115.1b. This one has a stray dot.
     And a second paragraph.
\x20
115.2 This one has no dot.

115.10.This one has no space.

7. Extras

702. Keywords

702.11. Hexproof

702.11a It is a keyword.

702.11b {hexproof}

Glossary

Aim
1. To point.
2. What is pointed at.

Café
A place — for games.

Credits

Nobody in particular.
"""


def rules_text(effective="March 3, 2027", hexproof="Opponents can’t aim at it."):
    return RULES.format(effective=effective, hexproof=hexproof)


def card(name, text="", *, paper=True, **fields):
    return {
        "object": "card",
        "name": name,
        "layout": "normal",
        "mana_cost": "{R}",
        "type_line": "Instant",
        "oracle_text": text,
        "colors": ["R"],
        "legalities": {"vintage": "legal" if paper else "not_legal"},
    } | fields


def two_faced(front, back, layout="split", **fields):
    faces = [{"name": name, "mana_cost": "{U}", "type_line": "Instant"} for name in (front, back)]
    return card(f"{front} // {back}", layout=layout, card_faces=faces, **fields)


def json_lines(*cards):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in cards).encode()


def bulk_file(*cards):
    return gzip.compress(json_lines(*cards))


# Cards whose names collide, and which card each typed name must mean in any source.
NAMESAKES = [
    two_faced("Scholar", "Zap", "prepare"),
    card("Zap"),
    two_faced("Alpha", "Ebb"),
    two_faced("Ebb", "Flow"),
    two_faced("Start", "Again", paper=False),
    two_faced("Start", "Stop"),
    card("Herring", "The real one."),
    card("Herring", "The playtest card.", paper=False),
    two_faced("Regent", "Claim", "adventure"),
    two_faced("Regent", "Claim", "reversible_card"),
    card("Séance’s End", layout="not_invented_yet"),
    card("Soldier", layout="token"),
]
MEANINGS = {
    "Zap": {"name": "Zap"},
    "scholar": {"name": "Scholar // Zap"},
    "Ebb": {"name": "Ebb // Flow"},
    "Flow": {"name": "Ebb // Flow"},
    "ebb//FLOW": {"name": "Ebb // Flow"},
    "Start": {"name": "Start // Stop"},
    "Herring": {"paper": True},
    "Regent": {"layout": "adventure"},
    " seance's  end": {"layout": "not_invented_yet"},
}
