"""The grid as CSV."""

import csv
import io

from quiz.mentoring.grid import Row
from quiz.mentoring.models import Item

_STARTS_A_FORMULA = tuple("=+-@\t\r\n＝＋－＠")


def as_csv(items: list[Item], rows: list[Row]) -> bytes:
    """With the byte order mark without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    titles = (f"{item}{' (dropped)' if item.dropped else ''}" for item in items)
    writer.writerow(["Candidate", "Status", "Right", "Answered", "Out of", "Percent", *titles])
    for row in rows:
        outcomes = (cell.outcome.words if cell else "" for cell in row.cells)
        name = _inert(row.paper.member.name)
        writer.writerow([name, row.status, *row.score, row.score.percent, *outcomes])
    return text.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(_STARTS_A_FORMULA) else text
