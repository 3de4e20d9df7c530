from django.urls import path

from quiz.bank import views

app_name = "bank"
urlpatterns = [
    path("selfcheck/", views.selfcheck, name="selfcheck"),
    path("changes/", views.changes, name="changes"),
]
