"""Which migrations a database has had, and applying more of them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps

from rules.errors import Refused

_LOCK_NUMBER = 0x57A7


@contextmanager
def alone(database: BaseDatabaseWrapper) -> Iterator[None]:
    """A transaction for which other starting processes wait. On SQLite, every transaction is one."""
    with transaction.atomic(database.alias):
        if database.vendor == "postgresql":
            with database.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_NUMBER])
        yield


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.executor = MigrationExecutor(database)
        loader = self.executor.loader
        if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys()):
            raise Refused(
                f"This data is from a newer Statwright: it has had the migration {'.'.join(unknown[-1])}. "
                "Upgrade Statwright, or restore an older backup into an empty data folder or database."
            )
        known = [each for each, _ in self.executor.migration_plan(loader.graph.leaf_nodes(), clean_start=True)]
        self.applied = [each for each in known if (each.app_label, each.name) in loader.applied_migrations]
        self.pending = [each for each in known if each not in self.applied]


def migrate(database: BaseDatabaseWrapper, only: list[Migration] | None = None) -> StateApps:
    """All or nothing, and gives the models as they then are.

    Django alone commits a migration's tables before it records the migration, and a crash between the two is fatal.
    """
    with database.constraint_checks_disabled(), alone(database):
        schema = Schema(database)
        plan = [(each, False) for each in schema.pending if only is None or each in only]
        return schema.executor.migrate([], plan).apps
