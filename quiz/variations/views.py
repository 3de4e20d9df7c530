from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from quiz.bank.content import LEVELS
from quiz.bank.models import AnswerKey, Question, Version, stored
from quiz.common.once import repeatable
from quiz.common.throttles import GUEST_ANSWERS, metered, throttled
from quiz.reference.cards import card_source
from quiz.study.forms import AnswerForm
from quiz.study.learners import learner_of, remember
from quiz.study.models import Attempt
from quiz.study.pages import answered, asking, out_of_date, page
from quiz.study.sittings import Sitting, Ticket
from quiz.variations.concepts import CONCEPTS
from quiz.variations.drawing import find_unseen, is_offered, store
from quiz.variations.generating import Generated, generate
from quiz.variations.seeds import SEEDS
from quiz.variations.shelves import pool


@require_safe
def concepts(request: HttpRequest) -> HttpResponse:
    questions = Question.objects.for_study().filter(slug__in=CONCEPTS)
    topics = [
        (*heading, [(CONCEPTS[each.slug], LEVELS[each.current.level]) for each in group])
        for heading, group in groupby(questions, lambda each: (each.track, each.current.topic))
    ]
    context = {"topics": topics, "all_cards": card_source().complete}
    return render(request, "variations/concepts.html", context)


@require_safe
@never_cache
@metered
def next_unseen(request: HttpRequest, concept: str) -> HttpResponse:
    seen = Attempt.objects.by(learner_of(request)).values_list("version", flat=True)
    if found := find_unseen(concept, seen):
        return redirect("variations:question", concept, found.seed)
    return _unavailable(request, concept)


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(GUEST_ANSWERS, guests_only=True)
@metered
def question(request: HttpRequest, concept: str, seed: int) -> HttpResponse:
    """It is stored only with an answer."""
    if seed >= SEEDS:
        raise Http404
    found = generate(CONCEPTS[concept], seed, pool()) if is_offered(concept) else None
    if not found:
        return _unavailable(request, concept)
    learner, (key, digest) = learner_of(request), _unstored(found)
    if request.method != "POST":
        order = Ticket.issue(key, learner, 0)
        form = AnswerForm(Sitting(key, order._replace(key_id=0, seed=digest + order.seed)))
    elif (ticket := Ticket.read(request.POST.get("ticket", ""))) and ticket.seed.startswith(digest):
        form = AnswerForm(Sitting(key, ticket), request.POST)
    else:
        return out_of_date(request)
    if form.is_valid():
        return answered(request, learner, Sitting(store(found), form.sitting.ticket), form)
    context = asking(request, form) | {"level": LEVELS[key.version.level]}
    return remember(learner, page(request, "variations/question.html", context))


def _unstored(found: Generated) -> tuple[AnswerKey, str]:
    """Its key, and a digest by which a ticket tells that this is the question that was shown."""
    (content, of_content), (marking, of_marking) = stored(found.content), stored(found.marking)
    version = Version(data=content, level=found.content.level)
    return AnswerKey(version=version, data=marking), of_content[:16] + of_marking[:16]


def _unavailable(request: HttpRequest, concept: str) -> HttpResponse:
    if concept not in CONCEPTS:
        raise Http404
    template = "variations/none.html" if is_offered(concept) else "study/withheld.html"
    return page(request, template, {"concept": CONCEPTS[concept]}, status=404)
