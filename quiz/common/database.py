"""The few things that SQLite and PostgreSQL do differently, and what schema a database has."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import OperationalError, connection, models, transaction

if TYPE_CHECKING:
    from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]  # an app, and the name of one of its migrations

_LOCK = int.from_bytes(b"fizzle")
_IN_USE = int.from_bytes(b"serving")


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


def mark_in_use() -> None:
    """For as long as this thread's connection lasts, `claim` fails."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA schema_version")  # whoever has read it holds a shared lock
        else:
            cursor.execute("SELECT pg_advisory_lock_shared(%s)", [_IN_USE])


def claim() -> bool:
    """Have the database until this connection closes, unless a server is using it."""
    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [_IN_USE])
            return bool(cursor.fetchone()[0])
        cursor.execute("PRAGMA locking_mode=EXCLUSIVE")
        with unless_busy(), transaction.atomic():
            return True
    return False


@contextmanager
def unless_busy() -> Iterator[None]:
    """Gives up a write that would have to wait for SQLite's one write lock."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout=0")
        try:
            yield
        except OperationalError as error:
            if not getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise
        finally:
            cursor.execute(f"PRAGMA busy_timeout={patience}")


def checkpoint() -> None:
    """Moves what is in SQLite's write-ahead log into its main file."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(FULL)")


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
