from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from quiz.bank.models import Question
from quiz.bank.selfcheck import check_and_withhold
from quiz.reports.models import Report


@admin.register(Report)
class Reports(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["title", "message", "user", "created_at", "withheld"]
    list_select_related = ["user", "question"]
    readonly_fields = ("title", "message", "user", "question", "position", "requests")
    fields = ("title", "message", "user", "question", "position", "requests")
    search_fields = ["title", "message"]
    ordering = ["-pk"]
    actions = ["withhold"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(boolean=True)
    def withheld(self, report: Report) -> bool:
        return bool(report.question and report.question.held_back)

    def position(self, report: Report) -> str:
        return format_html("<pre>{}</pre>", report.record)

    @admin.action(description="Withhold their questions", permissions=["change"])
    def withhold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        _hold(request, Question.objects.filter(pk__in=reports.values("question")), True)


@admin.register(Question)
class Questions(admin.ModelAdmin):  # type: ignore[type-arg]
    """Nothing of a question can be edited here, since others' answers hang on it."""

    list_display = ["slug", "track", "origin", "held_back"]
    list_filter = ["held_back", "origin"]
    list_select_related = ["track"]
    readonly_fields = [each.name for each in Question._meta.fields]
    search_fields = ["slug"]
    ordering = ["-held_back", "pk"]
    actions = ["withhold", "let_back"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    @admin.action(description="Withhold them", permissions=["change"])
    def withhold(self, request: HttpRequest, questions: QuerySet[Question]) -> None:
        _hold(request, questions, True)

    @admin.action(description="Let them back", permissions=["change"])
    def let_back(self, request: HttpRequest, questions: QuerySet[Question]) -> None:
        _hold(request, questions, False)


@transaction.atomic
def _hold(request: HttpRequest, questions: QuerySet[Question], held: bool) -> None:
    count = questions.filter(track__isnull=False).update(held_back=held)
    check_and_withhold()
    done = "withheld" if held else "no longer held back"
    messages.info(request, f"{count} built-in question{pluralize(count, ' is,s are')} {done}.")
