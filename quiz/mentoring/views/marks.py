"""A column of the grid and a cell of it: where a mentor changes how answers count."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone

from quiz.bank.models import AnswerKey
from quiz.mentoring.access import for_mentors
from quiz.mentoring.answering import shuffled
from quiz.mentoring.explaining import explained
from quiz.mentoring.forms import sent
from quiz.mentoring.forms.assignments import ReplyForm
from quiz.mentoring.models import Dispute, Membership, Task
from quiz.mentoring.regrading import regrade, regrading, review
from quiz.mentoring.remarking import Remarking
from quiz.mentoring.upholding import Case, Reach
from quiz.mentoring.views import require_form
from quiz.mentoring.views.assignments import assignment_of
from quiz.study.learners import Learner
from quiz.study.pages import explaining

_MOST_NAMED = 10  # in a message


@require_form
@for_mentors
def item(request: HttpRequest, me: Membership, assignment: int, number: int) -> HttpResponse:
    """Its key, and where it is regraded or dropped."""
    found = assignment_of(me, assignment)
    item = get_object_or_404(found.items, number=number)
    flag = next((each for each in review([found]).flags if each.item == item), None)
    if request.method != "POST":
        sitting = shuffled(item.key, "key")
        context = explaining(request, sitting.marked(Learner(), item.key.marking.right))
        context |= {"group": me.group, "assignment": found, "item": item, "flag": flag}
        context["dropping"] = Remarking(item, dropped=not item.dropped)
        if flag and flag.replacements:
            context["regrading"] = regrading(flag)
        if flag and item.key_id in flag.replacements:
            new = AnswerKey.objects.get(pk=flag.replacements[item.key_id])
            context["new_answer"] = list(map(shuffled(new, "key").words, new.marking.right))
        return render(request, "mentoring/results/item.html", context)
    match request.POST.get("do"):
        case "regrade" if flag and flag.replacements:
            change = regrading(flag)
            done = f"Question {number} is regraded, and {_marks(change)}.{_swings(change)}"
            regrade(flag)
            messages.success(request, done)
        case "drop" | "restore" as action:
            change = Remarking(item, dropped=action == "drop")
            counts = "no longer counts" if change.dropped else "counts again"
            done = f"Question {number} {counts}.{_swings(change)}"
            change.save()
            messages.success(request, done)
        case _:
            messages.info(request, "There was nothing to regrade.")
    return redirect(found)


@require_form
@for_mentors
def cell(request: HttpRequest, me: Membership, task: int) -> HttpResponse:
    """A candidate's answer, and where their dispute of it is answered or upheld."""
    tasks = Task.objects.filter(paper__member__in=me.group.members.candidates())
    related = ("paper__member", "paper__assignment", "item", "key__version")
    found = get_object_or_404(tasks.select_related(*related), pk=task)
    answers = list(found.answers.order_by("number"))
    dispute = Dispute.objects.filter(task=found).first()
    case = Case(dispute, answers[0]) if dispute and answers else None
    form = ReplyForm(sent(request), initial={"reply": dispute and dispute.reply})
    if request.method == "POST":
        dispute, wanted = get_object_or_404(Dispute, task=found), request.POST.get("uphold")
        form.fields["reply"].required = not wanted
        if form.is_valid():
            if (reply := form.cleaned_data["reply"]) and (reply != dispute.reply or not wanted):
                dispute.reply, dispute.replied_by, dispute.replied_at = reply, me, timezone.now()
                dispute.save(update_fields=["reply", "replied_by", "replied_at"])
                messages.success(request, f"{found.paper.member} can now read your reply.")
            if case and wanted in case.choices():
                _decide(request, me, case, Reach(wanted))
            return redirect(request.path)
    context = {"group": me.group, "task": found, "form": form, "answers": answers, "case": case}
    if case:
        context["decisions"] = [(each, case.remarking(each)) for each in case.choices()]
    if found.key:  # a concept has no cards until its candidate opens it
        tries = (each for each in answers if str(each.number) == request.GET.get("try"))
        answer = next(tries, answers[0] if answers else None)
        context |= explained(
            request, found, answer, as_shown="regraded" not in request.GET, bare=False
        )
    return render(request, "mentoring/results/cell.html", context)


def _decide(request: HttpRequest, me: Membership, case: Case, reach: Reach) -> None:
    change = case.remarking(reach)
    stands = "no longer upheld" if reach == Reach.NOBODY else "upheld"
    done = f"The dispute is {stands}, and {_marks(change)}.{_swings(change)}"
    case.decide(reach, me)
    messages.success(request, done)


def _marks(change: Remarking) -> str:
    return f"{len(change.marks)} mark{pluralize(len(change.marks))} changed"


def _swings(change: Remarking) -> str:
    """Told again afterwards, since someone may have handed in since the page was drawn."""
    swings = change.swings()
    if len(swings) > _MOST_NAMED:
        return f" Pass or fail changed for {len(swings)} candidates."
    return "".join(f" {after.paper.member}: {after.status.lower()}." for _, after in swings)
