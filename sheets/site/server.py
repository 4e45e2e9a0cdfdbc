"""Prepares the database and serves."""

import logging
import socket
import threading
import time
from contextlib import closing

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection, connections

from rules.errors import Refused
from rules.loading import load_rulesets
from rules.releases import newest_releases
from sheets.accounts.deleted import erase_expired
from sheets.models import SignInLink, User
from sheets.site.addresses import urls_for
from sheets.site.backups import back_up_before
from sheets.site.schema import Schema, alone, migrate

STOP_SECONDS = 10
_TIDY_SECONDS = 3600
log = logging.getLogger(__name__)


def prepare() -> None:
    database = connections["default"]
    schema = Schema(database)
    if schema.pending:
        if schema.applied:
            log.info("Upgrading the database. It is backed up in %s", back_up_before("upgrade"))
        migrate(database)
    try:
        with alone(database):
            load_rulesets()
    except Refused as error:
        if not newest_releases():
            raise
        log.error("A ruleset was refused, so the last releases keep serving. %s", error)


def serve(host: str, port: int, workers: int) -> None:
    if workers < 1 or (workers > 1 and connection.vendor == "sqlite"):
        raise Refused("SQLite takes one worker. With DATABASE_URL, PostgreSQL takes one or more.", "--workers")
    _check_free(host, port)
    with closing(connection):
        prepare()
        _greet(host, port)
    threading.Thread(target=_keep_tidy, daemon=True).start()
    uvicorn.run(
        "sheets.site.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=130,  # Longer than a proxy's, so that it never sends into a closing connection.
        timeout_graceful_shutdown=STOP_SECONDS,
        timeout_worker_healthcheck=60,
    )


def _check_free(host: str, port: int) -> None:
    """Before anything else, so that a second start does not replace the link that the first one printed."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise Refused(f"Cannot listen on {host}, port {port}. Try another --host or --port. {error}") from error


def _greet(host: str, port: int) -> None:
    url, *others = [settings.PUBLIC_URL] if settings.PUBLIC_URL else urls_for(host, port)
    lines = [f"Statwright is at {url}/", *(f"It is also at {other}/" for other in others)]
    if host == "0.0.0.0" and not settings.PUBLIC_URL:
        lines.append("Phones on the same network can open that address. Use it here too, so your invitations work.")
    if not User.objects.exists():
        lines.append(f"Make the first account at {url}{SignInLink.issue(None)}")
    print("\n".join(lines), flush=True)


def _keep_tidy() -> None:
    while True:
        try:
            with closing(connection):
                erase_expired()
                call_command("clearsessions")
        except Error:
            log.exception("Could not erase what has expired")
        time.sleep(_TIDY_SECONDS)
