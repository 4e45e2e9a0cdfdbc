"""The transaction that every write runs in."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """SQLite has one writer at a time, and threads that wait for it there back off slowly; here they queue."""
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield
