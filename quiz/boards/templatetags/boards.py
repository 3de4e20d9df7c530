"""`{% load boards %}` for `{{ text|pips }}`, `{% verdict ruling %}` and `{% checks ruling %}`.

Both tags need boards/head.html. A page may put a block of its own between them.
"""

import re
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from quiz.boards.explanation import VERDICTS, conclusion, grounds, runs
from rules.caching import bounded
from rules.cards import COLORS, Face
from rules.ruling import Ruling, Verdict
from rules.state.wording import described

register = template.Library()

_SYMBOL = re.compile(r"\{([A-Z0-9]{1,7}(?:/[A-Z]){0,2})\}")
_WORDS = COLORS | {"C": "colorless", "S": "snow", "P": "2 life"}
_NOT_MANA = {"T": "tap", "Q": "untap", "E": "energy"}


@register.filter
def pips(text: str) -> SafeString:
    """Escape the text, and draw each symbol in it as a lettered pip."""
    return mark_safe(_SYMBOL.sub(_pip, conditional_escape(text)))


@register.filter
@bounded(1024, size=1_000_000)
def printed(faces: tuple[Face, ...]) -> SafeString:
    """A card's own text, which is the same on every board."""
    return render_to_string("boards/faces.html", {"faces": faces})


def _pip(match: re.Match[str]) -> str:
    symbol = match[1]
    parts = symbol.split("/")
    spoken = _NOT_MANA.get(symbol) or " or ".join(_WORDS.get(part, part) for part in parts)
    colors = [COLORS[part] for part in parts if part in COLORS]
    color = colors[0] if len(colors) == 1 else "gold" if colors else "colorless"
    return format_html(
        '<span class="pip is-{}" role="img" aria-label="{}">{}</span>', color, spoken, symbol
    )


@register.inclusion_tag("boards/verdict.html")
def verdict(ruling: Ruling, headline: str = "", brief: bool = False) -> dict[str, Any]:
    """The verdict in plain words, or as `headline` has it, and the rules that decided it."""
    if ruling.characteristics and ruling.verdict is Verdict.DETERMINED:
        # Its table by layer gives the grounds.
        headline, brief = f"It is {described(ruling.characteristics)}".rstrip("."), True
    return {
        "headline": headline or VERDICTS[ruling.verdict],
        "otherwise": VERDICTS[ruling.otherwise].lower() if ruling.otherwise else "",
        "grounds": [] if brief else grounds(ruling),
    }


@register.inclusion_tag("boards/checks.html")
def checks(ruling: Ruling) -> dict[str, Any]:
    """Every step in order, with the routine passes folded. What an object is goes by layer."""
    return {"ruling": ruling, "runs": runs(ruling)}


@register.inclusion_tag("boards/layers.html")
def layers(ruling: Ruling) -> dict[str, Any]:
    """Each effect in its layer, why it applies there, and the object after it."""
    return {"ruling": ruling, "conclusion": conclusion(ruling)}
