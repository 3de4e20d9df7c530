"""What today's engine, cards and rules make of a key that was frozen earlier."""

import time

from django.db.models import QuerySet

from quiz.bank.examining import examine
from quiz.bank.marking import Keyed
from quiz.bank.models import AnswerKey, stored
from quiz.mentoring.models import Recheck
from quiz.reference.cards import card_source
from quiz.reference.wording import Wording, check_wording
from rules.cards import CardSource
from rules.ruling import Verdict

_PATIENCE = 1.0  # seconds that one page may spend on rechecking
_BATCH = 200


def recheck(frozen: QuerySet[AnswerKey]) -> bool:
    """Whether all of them now have their `Recheck`. If not, asking again checks more."""
    keys = list(frozen.filter(recheck=None).select_related("version")[:_BATCH])
    if not keys:
        return True
    cards, deadline, done = card_source(), time.monotonic() + _PATIENCE, []
    for key in keys:
        done.append(_rechecked(key, cards))
        if time.monotonic() > deadline:
            break
    Recheck.objects.bulk_create(done, ignore_conflicts=True)
    return len(done) == len(keys) < _BATCH


def _rechecked(key: AnswerKey, cards: CardSource) -> Recheck:
    content = key.version.content
    found = examine(content, cards)
    marking = found.marking
    if marking is None or found.flaws:
        return Recheck(key=key, problem=" ".join(found.flaws))
    if not marking.is_authors and any(
        ruling.verdict is Verdict.UNKNOWN for ruling in marking.rulings.values()
    ):
        return Recheck(key=key, problem=" ".join(found.objections))
    if (key.marking.keyed, marking.keyed) == (Keyed.MENTOR, Keyed.OVERRIDDEN):
        problem = "The engine couldn’t tell before, and now disagrees with its author."
        return Recheck(key=key, problem=" ".join([problem, *found.objections]))
    if set(marking.right) == set(key.marking.right):
        wording = check_wording(found.cited)
        changed = [number for number, state in wording.items() if state is Wording.CHANGED]
        return Recheck(key=key, problem=" ".join(f"Rule {n} has been reworded." for n in changed))
    problem = " ".join(["The engine now gives another answer.", *found.objections])
    if not marking.right or (content.form.has_one_answer and len(marking.right) > 1):
        return Recheck(key=key, problem=f"{problem} No answer on offer would be right.")
    data, digest = stored(marking)
    new, _ = key.version.keys.get_or_create(digest=digest, defaults={"data": data})
    return Recheck(key=key, problem=problem, replacement=new)
