from collections.abc import Collection
from datetime import datetime
from typing import Any

from django import template
from django.urls import reverse
from django.utils import dateformat
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from quiz.accounts.zones import zone_of
from quiz.mentoring.grid import Row
from quiz.mentoring.models import Group, Paper

register = template.Library()


@register.simple_tag(takes_context=True)
def when(context: template.RequestContext, moment: datetime) -> SafeString:
    """In the visitor's time zone, which it names."""
    zone = zone_of(context.request)
    words = dateformat.format(moment.astimezone(zone), "D j M Y, H:i T")
    if getattr(context.request.user, "time_zone", ""):
        return format_html('<time datetime="{}">{}</time>', moment.isoformat(), words)
    guessed = '<time datetime="{}" data-guessed-zone="{}">{}</time>'
    return format_html(guessed, moment.isoformat(timespec="seconds"), zone.key, words)


@register.inclusion_tag("mentoring/due.html", takes_context=True)
def assignments_due(context: template.RequestContext) -> dict[str, Any]:
    user = context.request.user
    if not user.is_authenticated:
        return {}
    own = Paper.objects.current().filter(member__user=user.pk, assignment__archived=False)
    unfinished = own.filter(submitted_at=None).with_progress()
    return {"due": Paper.still_due(unfinished.select_related("assignment__group"))}


@register.simple_tag(takes_context=True)
def join_link(context: template.RequestContext, group: Group) -> str:
    return context.request.build_absolute_uri(reverse("mentoring:join", args=[group.printed_code]))


@register.simple_tag
def cells(row: Row, disputed: Collection[int]) -> SafeString:
    """A template would spend most of a large grid's time on these."""
    address = reverse("mentoring:cell", args=[row.paper.assignment.group_id, 0]).removesuffix("0/")
    name, drawn = escape(row.paper.member.name), []
    for cell in row.cells:
        if cell is None:
            drawn.append('<td><span class="visually-hidden">not assigned</span></td>')
            continue
        item, task, outcome = cell
        notes = ["dropped"] * item.dropped + ["disputed"] * (task in disputed)
        classes = " is-".join([outcome.classes, *notes])
        label = ", ".join([f"{name}, question {item.number}: {outcome.words}", *notes])
        drawn.append(
            f'<td><a class="mark {classes}" href="{address}{task}/" aria-label="{label}">'
            f"{outcome.sign}</a></td>"
        )
    return mark_safe("".join(drawn))
