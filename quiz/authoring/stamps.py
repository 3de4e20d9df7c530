"""Keeping a page of the editor from saving over what another has saved since it was drawn.

A draft's `saves` has a name for each step's last save, which begins with that of the page.
"""

from secrets import token_hex

from django.http import HttpRequest

from quiz.authoring.models import Draft


def stamp_of(draft: Draft, step: str) -> str:
    """Travels with a step's form: a name for the page, and the last save that it shows."""
    return f"{token_hex(8)} {draft.saves.get(step, '')}"


def saves_after(request: HttpRequest, draft: Draft, step: str) -> dict[str, str] | None:
    """What `saves` becomes with this request, or None if it mustn't save."""
    if request.method != "POST":
        return None
    page, _, seen = request.POST.get("page", "").partition(" ")
    if not (page.isalnum() and len(page) <= 16):
        page, _, seen = stamp_of(draft, step).partition(" ")
    last, is_autosave = draft.saves.get(step, ""), "HX-Request" in request.headers
    if last != seen and not last.startswith(f"{page}-"):
        return None
    if is_autosave and last == f"{page}-left":
        return None  # it would put back what the page's button removed
    return {**draft.saves, step: f"{page}-{token_hex(4) if is_autosave else 'left'}"}
