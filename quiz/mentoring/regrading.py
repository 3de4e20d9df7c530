"""When a frozen key is in doubt. Nothing changes until a mentor regrades or drops its question."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from quiz.bank.models import AnswerKey
from quiz.mentoring.models import Answer, Assignment, Item, Task
from quiz.mentoring.rechecking import recheck
from quiz.mentoring.remarking import Remarking, Upheld
from quiz.mentoring.sharing import as_given


@dataclass
class Flag:
    item: Item
    reasons: list[str] = field(default_factory=list)
    serious: bool = False  # whether a mark may be wrong
    replacements: dict[int, int] = field(default_factory=dict)  # of keys, by id


class Review(NamedTuple):
    flags: list[Flag]
    complete: bool  # if not, asking again checks more


def review(assignments: Iterable[Assignment]) -> Review:
    """They are all one group's."""
    items = Item.objects.filter(assignment__in=assignments, dropped=False)
    fixed, dealt = (
        items.filter(varied=False),
        Task.objects.filter(item__in=items.filter(varied=True)),
    )
    in_use = Q(pk__in=fixed.values("key")) | Q(pk__in=dealt.values("key"))
    complete = recheck(AnswerKey.objects.filter(in_use))

    columns = ("key", "key__recheck__problem", "key__recheck__replacement")
    doubts = [
        *fixed.filter(key__recheck__problem__gt="").values_list("pk", *columns),
        *dealt.filter(key__recheck__problem__gt="").values_list("item", *columns),
    ]
    edited = Q(varied=False) & ~Q(question__version=F("key__version"))
    concerned = items.filter(edited | Q(pk__in={item for item, *_ in doubts}))
    related = concerned.select_related("key__version", "question__key__version")
    flags = {item.pk: Flag(item) for item in related}
    as_given([item.question for item in related], items.values("assignment__group"))
    for item, key, problem, replacement in doubts:
        flag = flags[item]
        flag.serious = True
        if problem not in flag.reasons:
            flag.reasons.append(problem)
        if replacement:
            flag.replacements[key] = replacement
    for flag in flags.values():
        _note_edit(flag)
    return Review([flag for flag in flags.values() if flag.reasons], complete)


def regrading(flag: Flag) -> Remarking:
    """Its answers as the new keys would mark them. What was upheld stays right."""
    answers = Answer.objects.filter(task__item=flag.item, task__key__in=flag.replacements)
    return Remarking.of(flag.item, answers, Upheld.of(flag.item.pk), flag.replacements)


@transaction.atomic
def regrade(flag: Flag) -> None:
    item = flag.item
    regrading(flag).save()
    for old, new in flag.replacements.items():
        item.tasks.filter(key=old).update(key=new)
    item.key_id = flag.replacements.get(item.key_id, item.key_id)
    item.regraded_at = timezone.now()
    item.save(update_fields=["key", "regraded_at"])


def _note_edit(flag: Flag) -> None:
    old, new = flag.item.key, flag.item.question.key
    if flag.item.varied or not new or new.version_id == old.version_id:
        return
    news = f"Version {new.version.number} has been published"
    if not new.version.content.takes_answers_to(old.version.content):
        flag.reasons.append(f"{news}. It asks something else, so it can’t mark these answers.")
        return
    differs = set(new.marking.right) != set(old.marking.right)
    flag.reasons.append(f"{news}, with {'another' if differs else 'the same'} answer.")
    flag.serious |= differs
    flag.replacements[old.pk] = new.pk
