from django.urls import path

from quiz.boards import views

app_name = "boards"
urlpatterns = [
    path("primer/", views.primer, name="primer"),
    path("primer/<slug:track>/", views.primer, name="track-primer"),
    path("boards/step/", views.step, name="step"),
]
