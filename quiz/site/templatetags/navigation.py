"""The site's sections, for the header and the footer."""

from functools import cache
from typing import Any, NamedTuple

from django import template
from django.urls import reverse

register = template.Library()

_IN_THE_HEADER = 5  # as many as fit on a phone
_SECTIONS = {
    "Study": "review:study",
    "Progress": "review:progress",
    "Lab": "lab:lab",
    "Groups": "mentoring:groups",
    "Search": "lookup:search",
    "Questions": "study:questions",
    "Variations": "variations:concepts",
    "Mock exam": "review:mocks",
    "Games": "games:uploads",
    "Write": "authoring:questions",
    "Primer": "boards:primer",
    "Rules": "reference:contents",
}


class Link(NamedTuple):
    label: str
    address: str


@register.inclusion_tag("site/nav.html", takes_context=True)
def navigation(context: template.Context, rest: bool = False) -> dict[str, Any]:
    """An error page may be drawn without a request."""
    path = getattr(context.get("request"), "path", "")
    links = _links()
    return {
        "links": links[_IN_THE_HEADER:] if rest else links[:_IN_THE_HEADER],
        "here": next((link for link in links if path.startswith(link.address)), None),
    }


@cache
def _links() -> list[Link]:
    return [Link(label, reverse(name)) for label, name in _SECTIONS.items()]
