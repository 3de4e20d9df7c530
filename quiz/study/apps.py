from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models import Model
from django.http import HttpRequest


class StudyConfig(AppConfig):
    name = "quiz.study"

    def ready(self) -> None:
        user_logged_in.connect(_keep_guest_progress)


def _keep_guest_progress(request: HttpRequest, user: Model, **kwargs: object) -> None:
    from quiz.study.learners import guest_of
    from quiz.study.models import Attempt

    if guest := guest_of(request):
        Attempt.objects.hand_over(guest, user.pk)
