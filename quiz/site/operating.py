"""Django's admin, for whoever runs the site. An app's own admin.py comes first."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, path

# Rebuilt from files, or else what others' answers hang on.
_NOT_USERS_WORK = {"bank", "reference", "variations"}
# These hold secrets and bookkeeping, so only what their admin.py lists is shown.
_OWN_PAGES = {"accounts", "site"}


class Records(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows can be read and deleted but not edited, which would skip the site's own checks."""

    ordering = ["-pk"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        deletable = self.opts.app_label not in _NOT_USERS_WORK
        return deletable and super().has_delete_permission(request, obj)


def log_in(request: HttpRequest) -> HttpResponse:
    """By the site's own form, which is throttled."""
    if request.user.is_authenticated and not request.user.is_staff:
        raise PermissionDenied
    return redirect_to_login(request.GET.get("next", "/admin/"))


def urls() -> list[URLPattern | URLResolver]:
    site = admin.site
    admin.autodiscover()
    if site.is_registered(Group):
        site.unregister(Group)  # Django's, of permissions, which would be taken for a mentor's
    site.site_header = site.site_title = "Fizzle"
    site.index_title = "Running the site"
    for model in apps.get_models():
        ours = model.__module__.startswith("quiz.") and model._meta.app_label not in _OWN_PAGES
        if ours and not site.is_registered(model):
            _register(model)
    return [path("admin/login/", log_in, name="admin-login"), path("admin/", site.urls)]


def _register(model: type[models.Model]) -> None:
    fields = model._meta.fields
    dates = [each.name for each in fields if isinstance(each, models.DateField)]
    words = [each.name for each in fields if isinstance(each, models.CharField | models.TextField)]
    people = [each.name for each in fields if each.related_model is apps.get_model("accounts.User")]
    admin.site.register(
        model,
        Records,
        list_display=["__str__", *people, *dates],
        list_select_related=people,
        search_fields=[*words, *(f"{name}__username" for name in people)],
    )
