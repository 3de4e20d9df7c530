from django.urls import include, path

from quiz.site import api, operating, views

urlpatterns = [
    path("groups/", include("quiz.mentoring.urls")),  # first, since an exam is the busiest
    path("", include("quiz.review.urls")),
    path("", include("quiz.study.urls")),
    path("", include("quiz.bank.urls")),
    path("accounts/", include("quiz.accounts.urls")),
    path("rules/", include("quiz.reference.urls")),
    path("", include("quiz.boards.urls")),
    path("", include("quiz.lookup.urls")),
    path("variations/", include("quiz.variations.urls")),
    path("", include("quiz.authoring.urls")),
    path("lab/", include("quiz.lab.urls")),
    path("games/", include("quiz.games.urls")),
    path("reports/", include("quiz.reports.urls")),
    path("api/v1/rulings", api.rulings, name="rulings"),
    path("healthz", views.healthz, name="healthz"),
    *operating.urls(),
]

handler400 = views.bad_request
