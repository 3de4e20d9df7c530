"""The site's sections, for the header."""

from functools import cache
from typing import Any, NamedTuple

from django import template
from django.urls import reverse

register = template.Library()

_ALWAYS_IN_VIEW = 4  # as many as fit beside "More" on a phone
_SECTIONS = {
    "Study": "review:study",
    "Progress": "review:progress",
    "Lab": "lab:lab",
    "Groups": "mentoring:groups",
    "Questions": "study:questions",
    "Variations": "variations:concepts",
    "Mock exam": "review:mocks",
    "Games": "games:uploads",
    "Write": "authoring:questions",
    "Primer": "boards:primer",
    "Rules": "reference:contents",
    "Search": "lookup:search",
}


class Link(NamedTuple):
    label: str
    address: str


@register.inclusion_tag("site/nav.html", takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    """An error page may be drawn without a request."""
    path = getattr(context.get("request"), "path", "")
    links = _links()
    return {
        "first": links[:_ALWAYS_IN_VIEW],
        "rest": links[_ALWAYS_IN_VIEW:],
        "here": next((link for link in links if path.startswith(link.address)), None),
    }


@cache
def _links() -> list[Link]:
    return [Link(label, reverse(name)) for label, name in _SECTIONS.items()]
