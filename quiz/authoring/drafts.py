"""Beginning a draft, and giving it the engine's proposal."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from quiz.authoring.models import Draft
from quiz.authoring.proposing import propose
from quiz.authoring.staging import Stage, request_in, stage
from quiz.bank.content import Form, QuestionContent
from quiz.bank.models import Question, stored
from quiz.bank.storing import token_of
from quiz.boards.files import storable
from quiz.reference.cards import card_source
from quiz.site.throttles import SAVES
from quiz.study.learners import learner_of, remember
from records.requests import RequestError

EXAMPLE = """\
turn 3 "Anya"
new card #1 "Grizzly Bears" owner "Nico" in battlefield
new card #2 "Gladecover Scout" owner "Nico" in battlefield
new card #3 "Craw Wurm" owner "Anya" in battlefield
new card #4 "Murder" owner "Anya" in hand
#4 "Murder" cast from hand
"""

_OWN_WORDS = ("title", "topic", "level", "prompt", "lesson")


def start(
    request: HttpRequest,
    record: str,
    ask: str = "",
    object_id: str = "",
    *,
    how: str | None = None,
    to: Sequence[str] | None = None,
    amounts: Sequence[int | None] | None = None,
) -> HttpResponse:
    """Store a draft and go to the editor. A guest's draft becomes theirs when they log in."""
    SAVES.spend(request)
    learner, staged = learner_of(request), stage(record, card_source())
    wanted = {"ask": ask, "object": object_id, "how": how, "to": to, "amounts": amounts}
    draft = Draft.objects.create(
        user_id=learner.user_id,
        guest=learner.guest,
        source=storable(record) if staged.problems or staged.rewound else staged.record,
        asking=staged.settle(wanted),
    )
    return remember(learner, redirect(draft))


def copy_of(content: QuestionContent, user_id: int) -> Draft:
    return Draft.objects.create(user_id=user_id, **_holding(content))


def revision_of(question: Question) -> Draft:
    """The edit that is under way, or a new one."""
    owned = {"user_id": question.author_id, "token": token_of(question)}
    defaults = owned | _holding(question.current.content)
    return Draft.objects.get_or_create(question=question, defaults=defaults)[0]


def word(draft: Draft, staged: Stage, *, afresh: bool = False) -> None:
    """Bring its wording up to its position. Raises `RequestError` if that can't be asked.

    The options last until something else is asked; words that the author changed last even then.
    """
    asked = _asked(draft.asking)
    draft.change(asking=asked | {"line": draft.asking.get("line")})  # it is no longer a guess
    if draft.data and not afresh and draft.proposed["asked"] == asked:
        data = draft.data | {"record": staged.record}
        if not staged.game.position.player(data.get("viewpoint", "")):
            data.pop("viewpoint", None)
        draft.change(data=data)
        return
    if not asked:
        raise RequestError("Add something to ask about first.")
    proposal = propose(staged.record, request_in(asked), Form(asked["form"]), staged.cards)
    data = stored(proposal)[0]
    edited = {
        name: draft.data[name]
        for name in _OWN_WORDS
        if draft.data.get(name) and draft.data[name] != draft.proposed.get(name)
    }
    proposed = {"asked": asked} | {name: data[name] for name in (*_OWN_WORDS, "options")}
    draft.change(data=data | edited, proposed=proposed)


def _asked(asking: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in asking.items() if name not in ("line", "guessed")}


def _holding(content: QuestionContent) -> dict[str, Any]:
    first = next(iter(content.requests.values()))
    wanted = first.about("") | ({"ask": "options"} if first.then else {}) | {"form": content.form}
    asking = stage(content.record, card_source(), shared=content.record).settle(wanted)
    asking = _asked(asking)
    return {
        "source": content.record,
        "asking": asking,
        "data": stored(content)[0],
        "proposed": {"asked": asking},
    }
