from django.urls import path

from quiz.variations import views

app_name = "variations"
urlpatterns = [
    path("", views.concepts, name="concepts"),
    path("<slug:concept>/", views.next_unseen, name="next"),
    path("<slug:concept>/<int:seed>/", views.question, name="question"),
]
