from django.urls import path

from quiz.reference import views

app_name = "reference"
urlpatterns = [
    path("", views.contents, name="contents"),
    path("glossary/", views.glossary, name="glossary"),
    path("<str:number>/", views.rule, name="rule"),
]
