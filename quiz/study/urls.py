from django.urls import path

from quiz.study import views

app_name = "study"
urlpatterns = [
    path("questions/", views.questions, name="questions"),
    path("questions/<slug:slug>/", views.question, name="question"),
    path("questions/<slug:slug>/attempts/<uuid:token>/", views.attempt, name="attempt"),
    path("questions/<slug:slug>/attempts/<uuid:token>/guessed/", views.guessed, name="guessed"),
]
