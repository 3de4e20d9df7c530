"""Exporting a group's set as files, and importing files as a new set."""

import time
from collections import defaultdict
from itertools import count
from typing import NamedTuple

from django.db import transaction
from django.utils.text import slugify
from msgspec.structs import replace

from quiz.authoring import beliefs, citations
from quiz.authoring.archives import SetFiles, SetFilesError
from quiz.authoring.publishing import Proof, publish
from quiz.bank.content import QuestionContent, TrackContent, Varied
from quiz.bank.models import Misconception, Origin, Question, stored
from quiz.bank.storing import new_written
from quiz.common.tracks import INDEX
from quiz.mentoring.models import Membership, QuestionSet
from quiz.mentoring.models.sets import MOST_QUESTIONS
from quiz.mentoring.sharing import catalogue, items_of
from quiz.reference.cards import card_source

PATIENCE = 20  # seconds of the engine's time, for one import


def file_name(title: str) -> str:
    return slugify(title.replace("_", " "))[:60].strip("-")


def exported(question_set: QuestionSet) -> SetFiles:
    """The versions that its group has. Nothing in it says who wrote or answered one."""
    items = items_of(question_set)
    built_in = {item.question.slug for item in items if item.question.origin == Origin.TRACK}
    order: list[str | Varied] = []
    questions: dict[str, QuestionContent] = {}
    fixed: set[str] = set()
    for item in items:
        slug = item.question.slug
        if item.varied:
            order.append(Varied(slug))
            continue
        if slug in fixed:  # a set that an earlier Fizzle stored can have a repeat
            continue
        fixed.add(slug)
        if slug not in built_in:
            stem = file_name(item.question.title) or "question"
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            slug = next(each for each in names if each not in {*built_in, *questions, "track"})
        order.append(slug)
        questions[slug] = item.question.current.content
    named = {s for each in questions.values() for s in each.misconceptions_behind(each.by_value)}
    rows = Misconception.objects.filter(slug__in=named).order_by("slug")
    misconceptions = dict(rows.values_list("slug", "belief"))
    index = TrackContent(1, question_set.title, "A set from Fizzle.", tuple(order), misconceptions)
    return SetFiles(index, questions)


class Imported(NamedTuple):
    set: QuestionSet
    new: int  # the others were in the group's catalogue already
    repeats: int  # left out
    contested: list[str]  # the titles of new ones whose key is their author's


def import_set(files: SetFiles, mentor: Membership) -> Imported:
    """All or nothing. Raises `SetFilesError` for whatever the editor wouldn't have published."""
    order = files.track.questions
    if len(order) > MOST_QUESTIONS:
        raise SetFilesError([f"A set holds at most {MOST_QUESTIONS} questions."])
    usable = catalogue(mentor)
    concepts = {each.slug: each for each in usable if each.track_id}
    problems = [
        f"{INDEX}: questions: \"{each.vary}\" isn't a built-in question, so it can't be varied."
        for each in order
        if isinstance(each, Varied) and each.vary not in concepts
    ]
    offered = beliefs.on_offer()
    slugs = {
        old: beliefs.slug_of(each, offered) for old, each in files.track.misconceptions.items()
    }
    held = defaultdict(list)
    for question in usable:
        held[question.current.digest].append(question)
    questions: dict[str, Question] = {}
    proofs: dict[str, Proof] = {}
    cards, deadline = card_source(), time.thread_time() + PATIENCE
    for name, written in files.questions.items():
        content = _with_beliefs(written, slugs)
        if same := held[stored(content)[1]]:
            questions[name] = same.pop(0)
            continue
        if time.thread_time() >= deadline:
            raise SetFilesError(["These take too long to check. Import fewer at a time."])
        proofs[name] = Proof.of(content, cards)
        problems += (f"{name}.toml: {each}" for each in _faults(content, proofs[name]))
    if problems:
        raise SetFilesError(problems)

    words = {slugs[old]: each for old, each in files.track.misconceptions.items()}
    with transaction.atomic():
        mentor.group.lock()
        for name, proof in proofs.items():
            named = proof.content.misconceptions_behind(proof.content.by_value)
            questions[name] = new_written(mentor.user_id)
            publish(questions[name], proof, {slug: words[slug] for slug in named})
        made = mentor.group.sets.create(title=files.track.title)
        for each in order:
            varied = isinstance(each, Varied)
            question = concepts[each.vary] if isinstance(each, Varied) else questions[each]
            made.append([question], varied=varied)
    keyed = (each for each in proofs.values() if each.is_contested or not each.content.checked)
    contested = [each.content.title for each in keyed]
    return Imported(made, len(proofs), len(order) - made.items.count(), contested)


def _with_beliefs(content: QuestionContent, slugs: dict[str, str]) -> QuestionContent:
    """A misconception is known by its words, since another site may give a slug other ones."""
    options = (replace(o, misconception=slugs.get(o.misconception or "")) for o in content.options)
    return replace(content, options=tuple(options))


def _faults(content: QuestionContent, proof: Proof) -> list[str]:
    faults = [f"rules: {each}" for each in citations.problems(content.rules)] + proof.found.flaws
    if proof.is_contested and not content.override:
        advice = 'To keep your answer, add `override = "your reason"` near the top of the file.'
        faults.append(" ".join([*proof.found.objections, advice]))
    return faults
