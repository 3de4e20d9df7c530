from django.contrib.auth.views import LogoutView
from django.urls import path

from quiz.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("download/", views.download, name="download"),
    path("delete/", views.delete, name="delete"),
    path("password/", views.change_password, name="password"),
    path("signup/", views.sign_up, name="signup"),
    path("login/", views.LogIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
]
