"""Beginning a draft, and giving it the engine's proposal."""

from collections.abc import Mapping
from secrets import token_hex
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from quiz.authoring import unchecked, valuing
from quiz.authoring.following import Change, Data, names_in, own_words
from quiz.authoring.models import Draft
from quiz.authoring.proposing import MAIN, propose
from quiz.authoring.staging import Stage, request_in, stage
from quiz.bank.content import Form, QuestionContent
from quiz.bank.models import Question, stored
from quiz.bank.storing import token_of
from quiz.boards.files import storable
from quiz.common.throttles import SAVES
from quiz.reference.cards import card_source
from quiz.study.learners import learner_of, remember
from records.errors import RecordError
from records.reading import read
from records.replaying import replay
from records.requests import RequestError
from rules.cards import CardSource
from rules.state.game import Game

EXAMPLE = """\
turn 3 "Anya"
new card #1 "Grizzly Bears" owner "Nico" in battlefield
new card #2 "Gladecover Scout" owner "Nico" in battlefield
new card #3 "Craw Wurm" owner "Anya" in battlefield
new card #4 "Murder" owner "Anya" in hand
#4 "Murder" cast from hand
"""


def start(
    request: HttpRequest, record: str, asked: Mapping[str, Any] | None = None
) -> HttpResponse:
    """Store a draft and go to the editor. A guest's draft becomes theirs when they log in."""
    SAVES.spend(request)
    learner, wanted = learner_of(request), asked or {}
    staged = stage(record, card_source(), ask_name=wanted.get("ask", ""))
    draft = Draft.objects.create(
        user_id=learner.user_id,
        guest=learner.guest,
        source=storable(record) if staged.problems or staged.rewound else staged.record,
        asking=staged.settle(wanted),
    )
    return remember(learner, redirect(draft))


def rebuild(draft: Draft, record: str) -> None:
    """Give it the position from the lab. What it asks is kept, as far as it can still be asked."""
    wanted = _asked(draft.asking)
    staged = stage(record, card_source(), shared=draft.shared, ask_name=wanted.get("ask", ""))
    saves = draft.saves | {"position": token_hex(8)}  # a page of the old one is out of date
    draft.change(source=storable(record), asking=staged.settle(wanted), saves=saves)


def copy_of(content: QuestionContent, user_id: int) -> Draft:
    return Draft.objects.create(user_id=user_id, **_holding(content))


def revision_of(question: Question) -> Draft:
    """The edit that is under way, or a new one."""
    owned = {"user_id": question.author_id, "token": token_of(question)}
    defaults = owned | _holding(question.current.content)
    return Draft.objects.get_or_create(question=question, defaults=defaults)[0]


def word(draft: Draft, staged: Stage, *, afresh: bool = False) -> None:
    """Bring its wording up to its position. Raises `RequestError` if that can't be asked.

    The author's options last until something else is asked; their other words last even then.
    """
    asked, cards, was = _asked(draft.asking), staged.cards, draft.data
    draft.change(asking=asked | {"line": draft.asking.get("line")})  # it is no longer a guess
    keeps_options = bool(was) and not afresh and draft.proposed["asked"] == asked
    has_moved = bool(was) and staged.record != draft.shared
    if keeps_options and not has_moved:
        return
    if not asked:
        raise RequestError("Add something to ask about first.")
    new = (_proposal_if_any if keeps_options else _proposal)(staged.record, asked, cards)
    old = _proposal_if_any(draft.shared, draft.proposed["asked"], cards) if was else {}
    before, now = _names_if_any(draft.shared, cards), _names_if_any(staged.record, cards)
    here = set(now.values())
    swapped = {name: now[id_] for id_, name in before.items() if name not in here and id_ in now}
    change = Change(old, new, swapped)
    if asked["ask"] == unchecked.ASK:
        data = unchecked.reshaped(was, staged.record, Form(asked["form"]))
    elif keeps_options:
        data = change.applied_to(was) | {"record": staged.record}
    else:
        data = new | change.words(was) | {"policy": was.get("policy", [])}
    if not (staged.replay and staged.game.position.player(data.get("viewpoint", ""))):
        data.pop("viewpoint", None)
    outdated = draft.outdated
    if has_moved:
        gone = {*before.values(), *outdated.get("gone", ())} - here
        outdated = {"words": own_words(data, new), "gone": sorted(gone), "here": sorted(here)}
    draft.change(
        data=data,
        proposed={"asked": asked, "options": new.get("options", [])},
        outdated=outdated,
        saves=draft.saves | {"wording": token_hex(8)},  # a page of the old words is out of date
    )


def _proposal(record: str, asked: dict[str, Any], cards: CardSource) -> Data:
    if asked["ask"] == unchecked.ASK:
        return {}
    if valuing.is_valued(asked["ask"]):
        game = Game(replay(read(record).games[0], cards).end, cards)
        form, value = Form(asked["form"]), asked.get("value", "")
        return dict(stored(valuing.propose(game, record, request_in(asked), form, value))[0])
    return dict(stored(propose(record, request_in(asked), Form(asked["form"]), cards))[0])


def _proposal_if_any(record: str, asked: dict[str, Any], cards: CardSource) -> Data:
    """A question from a file may ask what the engine wouldn't, and card data may have changed."""
    try:
        return _proposal(record, asked, cards) if asked else {}
    except (RecordError, RequestError):
        return {}


def _names_if_any(record: str, cards: CardSource) -> dict[str, str]:
    try:
        return names_in(record, cards) if record else {}
    except RecordError:
        return {}


def _asked(asking: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in asking.items() if name not in ("line", "guessed")}


def _holding(content: QuestionContent) -> dict[str, Any]:
    data = stored(content)[0]
    if content.checked:
        asking = _asking_of(content)
    else:
        asking = {"ask": unchecked.ASK, "form": content.form.value}
        data = unchecked.reshaped(data, content.record, content.form)
    return {"source": content.record, "asking": asking, "data": data, "proposed": {"asked": asking}}


def _asking_of(content: QuestionContent) -> dict[str, Any]:
    first = content.requests.get(MAIN) or next(iter(content.requests.values()))
    claims = [content.tap] if content.tap else [c for each in content.options for c in each.claims]
    compared = (name for claim in claims for _, name, _ in claim.comparisons)
    wanted = first.about("") | {"form": content.form, "value": first.value or next(compared, None)}
    if content.tap:
        wanted["object"] = content.expected[0]
    elif first.then and not valuing.is_valued(first.ask):
        wanted["ask"] = "options"
    return _asked(stage(content.record, card_source(), shared=content.record).settle(wanted))
