from django.urls import path

from quiz.games import views

app_name = "games"
urlpatterns = [
    path("", views.uploads, name="uploads"),
    path("<uuid:token>/", views.match, name="match"),
    path("<uuid:token>/delete/", views.delete, name="delete"),
    path("<uuid:token>/<int:number>/", views.game, name="game"),
]
