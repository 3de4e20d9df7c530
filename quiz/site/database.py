"""The few things that SQLite and PostgreSQL do differently, and what schema a database has."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import connection, models, transaction

if TYPE_CHECKING:
    from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]  # an app, and the name of one of its migrations

_LOCK = int.from_bytes(b"fizzle")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Waits for any other set-up, import or restore of this database, on any machine."""
    if connection.vendor == "sqlite":
        from filelock import FileLock

        with FileLock(settings.HOME / "setup.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads see the database as it was at one moment, and nobody's write has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def migrations() -> "MigrationLoader":
    from django.db.migrations.loader import MigrationLoader

    return MigrationLoader(connection)


def unknown(applied: Iterable[Migration]) -> list[str]:
    """Those that only a newer Fizzle has."""
    on_disk = migrations().disk_migrations
    replaced = {old for migration in on_disk.values() for old in migration.replaces}
    return [".".join(each) for each in applied if each not in on_disk and each not in replaced]


def models_after(applied: Iterable[Migration]) -> list[type[models.Model]]:
    """Every table as those migrations left it, which may not be as this code expects it."""
    loader: Any = migrations()
    state = loader.project_state([each for each in applied if each in loader.graph.nodes])
    found = state.apps.get_models(include_auto_created=True)
    return [model for model in found if not model._meta.proxy]
