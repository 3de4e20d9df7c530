from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from quiz.accounts.models import User


@admin.register(User)
class Accounts(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "date_joined", "last_login", "is_active", "is_superuser"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username"]
    readonly_fields = ["date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "date_joined", "last_login"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser"]}),
    ]
