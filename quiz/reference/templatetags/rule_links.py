"""`{% load rule_links %}`, then `{{ step.text|link_rules }}` or `{{ step.rule|link_rules }}`."""

import re

from django import template
from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rules.caching import bounded

register = template.Library()

_RULE = r"(?<![\w.$€£])[1-9][0-9]{2}\.[0-9]{1,3}[a-z]{0,2}"
_SECTION = r"(?<=\b[Rr]ule )[1-9][0-9]{2}|(?<=\bCR )[1-9][0-9]{2}"
# Text that is already HTML may have numbers in its tags and links, which are left alone.
_MARKUP_OR_NUMBER = re.compile(
    rf"<a\b.*?</a>|<[^>]*>|(?P<number>{_RULE}|{_SECTION})(?![\w%]|\.[0-9])", re.DOTALL
)


@register.filter
def link_rules(text: object) -> SafeString:
    """Escape the text, and make each rule number in it open that rule in place."""

    def link(match: re.Match[str]) -> str:
        return rule_link(match["number"]) if match["number"] else match[0]

    escaped = conditional_escape(text if isinstance(text, str) else str(text))
    return mark_safe(_MARKUP_OR_NUMBER.sub(link, escaped))


@bounded(1024, size=100_000)
def rule_link(number: str) -> SafeString:
    address = reverse("reference:rule", args=[number])
    return format_html('<a class="rule-link" href="{}">{}</a>', address, number)
