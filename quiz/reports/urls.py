from django.urls import path

from quiz.reports import views

app_name = "reports"
urlpatterns = [
    path("question/<str:signed>/", views.question, name="question"),
    path("lab/<uuid:token>/", views.ruling, name="ruling"),
    path("sent/", views.sent, name="sent"),
]
