"""Django's settings. Importing them writes nothing; `quiz.site.setup` makes what is missing."""

import os
import re
from pathlib import Path
from typing import Any

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from quiz.site import home

HOME = home.locate()
SECRET_KEY = os.environ.get("FIZZLE_SECRET_KEY") or SimpleLazyObject(lambda: home.secret_key(HOME))
DEBUG = False
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *os.environ.get("FIZZLE_ALLOWED_HOSTS", "").replace(",", " ").split(),
]
LARGEST_UPLOAD = 10_000_000  # bytes, in one request


def _public_host(url: str) -> str:
    if found := re.fullmatch(r"https://([a-z0-9][a-z0-9.-]*)(:[0-9]{1,5})?", url):
        return found[1]
    raise ImproperlyConfigured(
        "FIZZLE_PUBLIC_URL must look like https://judges.example, with no path."
    )


# Setting it says that a proxy of the operator's ends HTTPS and is the only way in.
PUBLIC_URL = os.environ.get("FIZZLE_PUBLIC_URL", "").strip().lower().removesuffix("/")
if PUBLIC_URL:
    ALLOWED_HOSTS.append(_public_host(PUBLIC_URL))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Where `data sync` starts. Nothing else in the product opens an outside connection.
RULES_PAGE_URL = os.environ.get("FIZZLE_RULES_URL", "https://magic.wizards.com/en/rules")
BULK_CARDS_URL = os.environ.get(
    "FIZZLE_CARDS_URL", "https://api.scryfall.com/bulk-data/oracle_cards"
)

INSTALLED_APPS = [
    "quiz.site",
    "quiz.accounts",
    "quiz.reference",
    "quiz.boards",
    "quiz.bank",
    "quiz.study",
    "quiz.lookup",
    "quiz.variations",
    "quiz.exams",
    "quiz.review",
    "quiz.mentoring",
    "quiz.authoring",
    "quiz.lab",
    "quiz.games",
    "quiz.reports",
    "django.contrib.admin.apps.SimpleAdminConfig",  # quiz.site.operating fills it, for pages only
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "quiz.common.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "quiz.common.middleware.refuse_the_unreasonable",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",  # WhiteNoise disowns a gzipped file's ETag
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "quiz.common.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "quiz.site.tabs.OtherTabsMiddleware",
    "quiz.common.middleware.UnstorableMiddleware",
    "quiz.common.throttles.ThrottledMiddleware",
]

ROOT_URLCONF = "quiz.site.urls"
WSGI_APPLICATION = "quiz.site.wsgi.application"


def _database(url: str | None) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": HOME / "fizzle.sqlite3",
            # Readers never wait, and writers queue instead of failing with "database is locked".
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/db")
    import environ

    try:
        found = dict(environ.Env.db_url_config(url))
    except ValueError as error:
        raise ImproperlyConfigured("DATABASE_URL isn't a well-formed address.") from error
    # Planning a join afresh takes PostgreSQL longer than running it.
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    return found | {"OPTIONS": prepared | found.get("OPTIONS", {})}


DATABASES = {
    "default": _database(os.environ.get("DATABASE_URL"))
    | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
}
# Enough for every board of a long exam with varied cards.
CACHES = {"default": global_settings.CACHES["default"] | {"OPTIONS": {"MAX_ENTRIES": 1000}}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries the checkout's top-level templates/ inside the package.
_PACKAGE = Path(__file__).resolve().parent.parent
_PACKAGED = _PACKAGE / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_PACKAGED if _PACKAGED.is_dir() else _PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "quiz.reference.levels.context",
            ],
        },
    }
]

# Served straight from each app's static/ folder, so there is no collecting step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
STORAGES = global_settings.STORAGES | {
    "staticfiles": {"BACKEND": "quiz.site.storage.RememberedAddresses"}
}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
AUTHENTICATION_BACKENDS = [
    "quiz.accounts.sessions.Backend",
    "django.contrib.auth.backends.ModelBackend",
]
SESSION_ENGINE = "quiz.accounts.sessions"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

USE_I18N = False
TIME_ZONE = "UTC"

# With debug off, Django would only try to email its errors.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "loggers": {
        "quiz": {"handlers": ["stderr"], "level": "ERROR"},
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
