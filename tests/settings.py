"""The product's settings, with a throwaway FIZZLE_HOME. They load before any conftest does."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="fizzle-tests-")
os.environ["FIZZLE_HOME"] = _home.name
# No test may reach the real publishers; those of `data sync` name their own mock.
os.environ["FIZZLE_RULES_URL"] = os.environ["FIZZLE_CARDS_URL"] = "nowhere:"

from quiz.site.settings import *  # noqa: E402, F403
from quiz.site.settings import DATABASES, HOME  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, so that each thread of the live server has its own connection, as in production.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
