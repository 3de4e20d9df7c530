from django.urls import path

from quiz.lab import views

app_name = "lab"
urlpatterns = [
    path("", views.lab, name="lab"),
    path("open/", views.open_record, name="open"),
    path("positions/", views.positions, name="positions"),
    path("<uuid:token>/", views.lab, name="position"),
    path("<uuid:token>/keep/", views.keep, name="keep"),
    path("<uuid:token>/download/", views.download, name="download"),
    path("shared/<uuid:link>/", views.shared, name="shared"),
    path("shared/<uuid:link>/download/", views.download, name="shared-download"),
]
