"""The whole database in one file that doesn't depend on which kind of database it was.

It is gzipped JSON Lines: a heading, then each table's name and columns followed by its rows. The
heading names the migrations that shaped those tables, so any later Fizzle can build them again and
migrate from there.
"""

import gzip
import json
import os
import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import msgspec
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from quiz.common import database

FORMAT = 1
# Everything else is kept, so a new model is backed up without anyone's having to think of it.
DERIVED = {"sessions.Session", "site.Receipt", "site.Setup", "site.Tally"}
_BATCH = 500
_NULL = re.compile(rb"(\\\\)|\\u0000")  # in JSON, and not the end of an escaped backslash


class BackupError(ValueError):
    """The message names the file and says what is wrong with it."""


class Heading(msgspec.Struct):
    fizzle_backup: int
    made_at: datetime
    migrations: list[database.Migration]


def write(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=".fizzle-", delete=False) as file:
            try:
                with gzip.open(file, "wt", 6, "ascii") as text, database.snapshot():
                    for line in _contents():
                        text.write(json.dumps(line, default=msgspec.to_builtins) + "\n")
                file.flush()
                os.fsync(file.fileno())
                file.close()
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"{path} can't be written: {error.strerror}.") from error


def write_before(event: str) -> Path:
    folder = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-before-{event}.jsonl.gz"
    write(path)
    return path


def _contents() -> Iterator[object]:
    applied = sorted(database.migrations().applied_migrations)
    yield Heading(FORMAT, timezone.now(), applied)
    for model in database.models_after(applied):
        if model._meta.label not in DERIVED:
            columns = [field.attname for field in _stored_fields(model)]
            yield {"table": model._meta.label, "columns": columns}
            yield from model._base_manager.order_by("pk").values_list(*columns).iterator(_BATCH)


def _stored_fields(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def heading_of(path: Path) -> Heading:
    try:
        heading = msgspec.convert(next(_lines(path), None), Heading)
    except msgspec.ValidationError as error:
        raise BackupError(f"{path} isn't a Fizzle backup.") from error
    if heading.fizzle_backup != FORMAT or database.unknown(heading.migrations):
        raise BackupError(f"{path} was made by a newer Fizzle. Upgrade this one first.")
    return heading


def _lines(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rb") as file:
            yield from (json.loads(_without_nulls(line)) for line in file)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise BackupError(f"{path} isn't a Fizzle backup, or is cut off or damaged.") from error
    except OSError as error:
        raise BackupError(f"{path} can't be read: {error.strerror}.") from error


def _without_nulls(line: bytes) -> bytes:
    """SQLite may have stored one, which would keep the whole site from moving to PostgreSQL."""
    return _NULL.sub(lambda found: found[1] or rb"\ufffd", line)


def replace_database(path: Path) -> None:
    """Call it in a transaction begun with constraint checks disabled, as SQLite's schema needs."""
    _drop_tables()
    load(path)
    _migrate(database.migrations().graph.leaf_nodes())


def load(path: Path) -> None:
    """Give an empty database the tables and rows that it had under the Fizzle that saved it."""
    applied = heading_of(path).migrations
    _migrate(applied)
    try:
        _fill({model._meta.label: model for model in database.models_after(applied)}, path)
    except BackupError:
        raise
    except (
        ArithmeticError,
        LookupError,
        TypeError,
        ValueError,
        ValidationError,
        IntegrityError,
        DataError,
    ) as error:
        reason = str(error).partition("\n")[0]
        raise BackupError(f"{path} holds data that can't be stored: {reason}.") from error


def _drop_tables() -> None:
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    with connection.schema_editor() as editor:
        for table in {*tables, "django_migrations"} & set(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _migrate(wanted: list[database.Migration]) -> None:
    # PostgreSQL won't alter a table while checks on its rows are pending.
    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    graph, done = executor.loader.graph, executor.loader.applied_migrations
    steps = dict.fromkeys(
        step for target in wanted if target in graph.nodes for step in graph.forwards_plan(target)
    )
    executor.migrate(wanted, [(graph.nodes[step], False) for step in steps if step not in done])


def _fill(tables: dict[str, type[models.Model]], path: Path) -> None:
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in tables.values():  # of whatever a migration put there
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        for table, rows in _batches(path):
            model = tables[table["table"]]
            by_name = {field.attname: field for field in _stored_fields(model)}
            fields = [by_name[column] for column in table["columns"]]
            # Not through the models, which would stamp each row with today's date.
            insert = "INSERT INTO {} ({}) VALUES ({})".format(
                quote(model._meta.db_table),
                ", ".join(quote(field.column or "") for field in fields),
                ", ".join(["%s"] * len(fields)),
            )
            values = [[_stored(*pair) for pair in zip(fields, row, strict=True)] for row in rows]
            cursor.executemany(insert, values)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    connection.check_constraints()


def _batches(path: Path) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    table: dict[str, Any] = {}
    rows: list[Any] = []
    for line in islice(_lines(path), 1, None):
        if rows and (isinstance(line, dict) or len(rows) == _BATCH):
            yield table, rows
            rows = []
        if isinstance(line, dict):
            table = line
        else:
            rows.append(line)
    if rows:
        yield table, rows


def _stored(field: "models.Field[Any, Any]", value: object) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)
