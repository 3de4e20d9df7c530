"""Makes what is missing on first use, and notices in one query when nothing is."""

import hashlib
from importlib.resources import files
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, transaction

from quiz.site import home
from quiz.site.models import Setup
from quiz.site.signals import load_builtin

_INPUTS = ("*/migrations/*.py", "**/*.toml", "**/*.mtgr")


def set_up(*, force: bool = False) -> None:
    """Migrate and load the built-in data, if either has changed or `force` is set."""
    home.create(settings.HOME)
    wanted = _fingerprint()
    if not force and _is_set_up(wanted):
        return
    from filelock import FileLock

    with FileLock(settings.HOME / "setup.lock"):
        if not force and _is_set_up(wanted):
            return  # another process did it while this one waited
        home.secret_key(settings.HOME)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        with transaction.atomic():
            load_builtin.send(sender=None)
            Setup.objects.update_or_create(pk=1, defaults={"fingerprint": wanted})


def _is_set_up(fingerprint: str) -> bool:
    try:
        return Setup.objects.filter(fingerprint=fingerprint).exists()
    except DatabaseError:
        return False  # no table yet; any other fault shows when migrating


def _fingerprint() -> str:
    digest = hashlib.sha256(f"{django.VERSION[:2]} {settings.INSTALLED_APPS}".encode())
    for package in ("quiz", "rules"):
        folder = Path(str(files(package)))
        for path in sorted(path for pattern in _INPUTS for path in folder.glob(pattern)):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
