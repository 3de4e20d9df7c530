from django.urls import path

from quiz.boards import views

app_name = "boards"
urlpatterns = [
    path("boards/step/", views.step, name="step"),
]
