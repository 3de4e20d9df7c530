"""Makes what is missing on first use, and notices in one query when nothing is."""

import hashlib
import sys
from importlib.resources import files
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from quiz.common import database
from quiz.common.signals import load_builtin
from quiz.site import home
from quiz.site.models import Setup

_INPUTS = ("*/migrations/*.py", "**/*.toml", "**/*.mtgr")


def set_up(*, force: bool = False) -> None:
    """Migrate and load the built-in data, if either has changed or `force` is set."""
    home.create(settings.HOME)
    wanted = _fingerprint()
    if not force and _is_set_up(wanted):
        return
    with database.one_at_a_time():
        if not force and _is_set_up(wanted):
            return  # another process did it while this one waited
        if (path := _sqlite_file()) and not path.exists():
            path.touch(mode=0o600)
        str(settings.SECRET_KEY)  # generates it, unless the operator gave one
        _before_migrating()
        bring_up_to_date()


def bring_up_to_date() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    with transaction.atomic():
        load_builtin.send(sender=None)
        Setup.objects.update_or_create(pk=1, defaults={"fingerprint": _fingerprint()})


def _before_migrating() -> None:
    from quiz.site import backups

    loader = database.migrations()
    applied = loader.applied_migrations
    if newer := database.unknown(applied):
        raise CommandError(
            f"A newer Fizzle has changed this database (migration {newer[0]}). Upgrade this one, "
            "or restore a backup from before that into an empty database."
        )
    if _sqlite_file() and applied and loader.graph.nodes.keys() - applied.keys():
        try:
            path = backups.write_before("upgrade")
        except backups.BackupError as error:
            raise CommandError(
                f"The database wasn't upgraded, for want of a backup. {error}"
            ) from error
        print(f"Upgrading the database. It was first backed up to {path}", file=sys.stderr)


def _is_set_up(fingerprint: str) -> bool:
    # Of two processes that open a new file at once, one can fail to switch it to WAL mode.
    if (path := _sqlite_file()) and not (path.exists() and path.stat().st_size):
        return False
    try:
        return Setup.objects.filter(fingerprint=fingerprint).exists()
    except DatabaseError:
        return False  # no table yet; any other fault shows when migrating


def _sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def _fingerprint() -> str:
    digest = hashlib.sha256(f"{django.VERSION[:2]} {settings.INSTALLED_APPS}".encode())
    for package in ("quiz", "rules"):
        folder = Path(str(files(package)))
        for path in sorted(path for pattern in _INPUTS for path in folder.glob(pattern)):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
