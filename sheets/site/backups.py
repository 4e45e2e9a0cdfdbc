"""Backing up and restoring. A backup is a SQLite file, whichever database it came from or goes into."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.state import StateApps
from django.utils import timezone

from rules.errors import Refused
from sheets.models import User
from sheets.site.schema import Schema, alone, migrate


def back_up(file: Path) -> None:
    """The data as it was at one moment, while others go on writing. The file appears whole, or not at all."""
    if file.exists():
        raise Refused("This file exists already. Choose another name.", str(file))
    if not _has_tables(connection):
        raise Refused("There is nothing to back up. Check STATWRIGHT_DATA and DATABASE_URL.")
    with _naming(file), TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "backup"
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _write_from_postgresql(draft)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.rename(file)


def back_up_before(event: str) -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    file = folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-before-{event}.sqlite3"
    back_up(file)
    return file


def restore(file: Path, overwrite: bool) -> Path | None:
    """Replaces all the data in one transaction. Gives the backup of what was there, if there was anything."""
    with _naming(file), TemporaryDirectory(dir=settings.DATA) as folder:
        copy = Path(shutil.copyfile(file, Path(folder) / "backup"))
        with _opened(copy) as source:
            _check(source, file)
            models = migrate(source)
            in_use = _has_tables(connection) and User.objects.exists()
            if in_use and not overwrite:
                raise Refused("This installation has accounts already. To replace all its data, add --overwrite.")
            kept = back_up_before("restore") if in_use else None
            migrate(connections["default"])
            _copy(models, source, connections["default"])
    return kept


def _check(source: BaseDatabaseWrapper, file: Path) -> None:
    try:
        with source.cursor() as cursor:
            is_whole = cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        source.check_constraints()
    except DatabaseError:
        is_whole = False
    if not is_whole or not _has_tables(source):
        raise Refused("This is not a Statwright backup, or it is damaged.", str(file))
    try:
        Schema(source)
    except Refused as error:
        raise Refused(error.message, str(file)) from error


def _has_tables(database: BaseDatabaseWrapper) -> bool:
    return User._meta.db_table in database.introspection.table_names()


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{error.strerror}.", str(file)) from error


@contextmanager
def _opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    described = connections.configure_settings({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}})
    database = connections[str(file)] = SQLite(described["default"], str(file))
    try:
        yield database
    finally:
        database.close()
        del connections[str(file)]


def _write_from_postgresql(file: Path) -> None:
    with _opened(file) as target, transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        source = connections["default"]
        _copy(migrate(target, only=Schema(source).applied), source, target)


def _copy(apps: StateApps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """In SQL, since saving a model would give its `created` today's date."""
    models, quote = apps.get_models(include_auto_created=True), target.ops.quote_name
    with alone(target), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
        for model in models:
            fields = model._meta.concrete_fields
            columns, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join("%s" for _ in fields)
            rows = model._base_manager.using(source.alias).order_by("pk").values_list(*(f.attname for f in fields))
            prepared = (
                [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                for row in rows.iterator(200)
            )
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
            cursor.executemany(insert, prepared)  # type: ignore[arg-type]
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
