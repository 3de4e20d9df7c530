"""A record as a board that can be stepped through. In a view:

    board = present(request, replay(read(text).games[0], cards), cards, viewpoint="Ann")

and in its template:

    {% block head %}{% include "boards/head.html" %}{% endblock %}
    {% include "boards/board.html" with board=board %}

Stepping is a GET of the same page with `<key>-at` in its query; htmx takes the element whose id
is `key` from the response. So the view needs no code for it, as long as a GET shows the board.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest, QueryDict

from quiz.boards.layout import Table, View, lay_out
from quiz.boards.options import Buttons, Mark, Pick
from quiz.boards.steps import Stop, stops
from records.replaying import Replay
from rules.cards import CardSource


class Control(NamedTuple):
    name: str
    label: str
    to: int


class RawLine(NamedTuple):
    number: int
    text: str
    current: bool


@dataclass(frozen=True, slots=True)
class Board:
    key: str
    table: Table
    stops: list[Stop]
    at: int
    now: int  # the stop that the page is about; any later ones show what comes of it
    address: str  # of the page at some stop, less that stop's number
    pick: Pick | None
    carried: tuple[str, ...]  # the enclosing form's fields that a step keeps
    kept: list[str]  # selected, but with no checkbox at this stop
    folds_log: bool
    raw_lines: list[RawLine]
    missing: list[str]
    buttons: Buttons | None = None

    @property
    def last(self) -> int:
        return len(self.stops) - 1

    @property
    def stop(self) -> Stop:
        return self.stops[self.at]

    @property
    def controls(self) -> list[Control]:
        return [
            Control("first", "Go to the start", 0),
            Control("back", "Step back", max(self.at - 1, 0)),
            Control("forward", "Step forward", min(self.at + 1, self.last)),
            Control("last", "Go to the end", self.last),
        ]


def present(
    request: HttpRequest,
    replay: Replay,
    cards: CardSource,
    *,
    key: str = "board",
    viewpoint: str | None = None,
    pick: Pick | None = None,
    carry: tuple[str, ...] = (),
    marks: Mapping[Mark, Collection[str]] | None = None,
    badges: bool = False,
    as_printed: bool = False,
    raw_lines: bool = True,
    folds_log: bool = False,
    url: str | None = None,
    buttons: Buttons | None = None,
    now: int | None = None,
) -> Board:
    """The board at the stop that the request asks for, by default the end.

    key: the board's element id, which must differ between the boards of one page.
    viewpoint: the player at the bottom; by default the first.
    pick: checkboxes on the final position. The board must then be inside a POST form.
    carry: other fields of that form. Without JavaScript, a step puts their values in the query.
    marks: ids and player names to mark on the final position.
    badges: show abilities gained and lost, targets that have changed zones, and each permanent's
        layers. Without it the HTML holds no trace of them.
    as_printed: show nothing that effects make of a card, for when that is the question.
    raw_lines: offer the record's own lines, comments included.
    url: where a GET shows this board again, if not at the request's own address.
    buttons: things to do with the objects and players of the final position.
    now: the last line of the final position, if the record goes on to show what comes of it.
    """
    moments = stops(replay)
    asked = request.GET.get(f"{key}-at", "")
    later = (stop for stop in moments if now and stop.line and stop.line.number > now)
    at = last = len(moments) - 1 - sum(1 for _ in later)
    if asked.isascii() and asked.isdecimal() and len(asked) < 9:
        at = min(int(asked), len(moments) - 1)
        if pick:
            pick = replace(pick, selected=request.GET.getlist(pick.name))
    stop, players = moments[at], [player.name for player in replay.end.players]
    selected = [each for each in (pick.selected if pick else ()) if _exists(each, replay)]
    view = View(
        key=key,
        viewpoint=viewpoint if viewpoint and viewpoint in players else players[0],
        marks=(marks or {}) if at == last else {Mark.PICKED: selected},
        pick=pick if at == last else None,
        badges=badges,
        layers=badges,
        as_printed=as_printed,
        active=stop.subjects if at != last else (),
        buttons=buttons if at == last else None,
    )
    table = lay_out(stop.position, cards, view)
    carried = tuple(dict.fromkeys((pick.name, *carry))) if pick else carry
    return Board(
        key=key,
        table=table,
        stops=moments,
        at=at,
        now=last,
        address=_address(url or request.get_full_path(), key, carried),
        pick=pick,
        carried=carried,
        folds_log=folds_log,
        kept=[each for each in selected if each not in table.offered],
        raw_lines=_raw_lines(replay, stop) if raw_lines else [],
        missing=[card.name for card in replay.missing],
        buttons=buttons,
    )


def _exists(id_: str, replay: Replay) -> bool:
    return id_ in replay.end.objects or replay.end.player(id_) is not None


def _address(url: str, key: str, carried: tuple[str, ...]) -> str:
    parts = urlsplit(url)
    query = QueryDict(parts.query, mutable=True)
    for name in (f"{key}-at", *carried):
        query.pop(name, None)
    query[f"{key}-at"] = ""
    return f"{parts.path}?{query.urlencode()}"


def _raw_lines(replay: Replay, stop: Stop) -> list[RawLine]:
    current = stop.line.number if stop.line else None
    return [RawLine(line.number, line.text, line.number == current) for line, _ in replay.frames]
