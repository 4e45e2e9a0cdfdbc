"""Prepares the database and serves."""

import sys

import uvicorn
from django.core.management import call_command

from rules.errors import Refused
from rules.loading import load_rulesets
from rules.releases import newest_releases
from sheets.models import SignInLink, User


def prepare() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
    try:
        load_rulesets()
    except Refused as error:
        if not newest_releases():
            raise
        print(f"A ruleset was refused, so the last releases keep serving. {error}", file=sys.stderr)


def serve(host: str, port: int) -> None:
    prepare()
    address = f"http://{host}:{port}"
    print(f"Statwright is at {address}/", flush=True)
    if not User.objects.exists():
        print(f"Make the first account at {address}{SignInLink.issue(None)}", flush=True)
    uvicorn.run("sheets.site.asgi:application", host=host, port=port, log_level="warning", lifespan="off")
