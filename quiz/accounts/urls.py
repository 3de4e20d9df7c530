from django.contrib.auth.views import LogoutView
from django.urls import path

from quiz.accounts import recovery, views, zones

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("download/", views.download, name="download"),
    path("delete/", views.delete, name="delete"),
    path("password/", views.change_password, name="password"),
    path("recovery-code/", recovery.replace_code, name="recovery-code"),
    path("recover/", recovery.recover, name="recover"),
    path("recover/<uidb64>/<token>/", recovery.Reset.as_view(), name="reset"),
    path("time-zone/", zones.choose, name="time-zone"),
    path("signup/", views.sign_up, name="signup"),
    path("login/", views.LogIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
]
