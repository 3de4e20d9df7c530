from django.urls import path

from quiz.lookup import views

app_name = "lookup"
urlpatterns = [
    path("search/", views.search, name="search"),
    path("cards/<path:name>/", views.card, name="card"),
]
