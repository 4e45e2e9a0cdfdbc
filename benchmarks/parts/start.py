"""From `statwright serve` to its first answered page."""

import subprocess
import sys
from collections.abc import Iterator
from time import sleep

from benchmarks.client import Client
from benchmarks.figures import Figure, at_most
from benchmarks.site import Site, new_server
from benchmarks.timing import timer
from tests.live import Server

_LOAD_AFRESH = """
import time, django
django.setup()
from django.core.management import call_command
from rules import loading
call_command("migrate", verbosity=0, skip_checks=True)
start = time.perf_counter()
loading.load_rulesets()
print(time.perf_counter() - start)
"""


def measure(site: Site) -> Iterator[Figure]:
    with new_server(site.database) as server:
        first, *later = (_seconds_to_start(server) for _ in range(1 + site.run.rounds(1)))
    with new_server(site.database) as server:
        env = {**server.env, "DJANGO_SETTINGS_MODULE": "sheets.site.settings"}
        loading = float(subprocess.check_output([sys.executable, "-c", _LOAD_AFRESH], env=env))
    yield at_most("First start", [first], "s", 8)
    yield at_most("Loading every ruleset into an empty database", [loading], "s", 3)
    yield at_most("Later start", later, "s", 1.5)


def _seconds_to_start(server: Server) -> float:
    def start() -> None:
        server.start(wait=False)
        while server.process.poll() is None:
            try:
                Client(server.port, "").get("/sign-in/")
                return
            except ConnectionError:
                sleep(0.02)
        raise RuntimeError(server.log.read_text())

    try:
        return timer(start)() / 1000
    finally:
        server.stop()
