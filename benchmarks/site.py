"""The real server on a scratch database, with the floor added, and what several parts need on it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.characters import character
from benchmarks.client import Client, Player
from benchmarks.timing import Run, Timer
from rules.fixtures import folders
from rules.offline import ruleset_named
from tests.live import Server, scratch_database

COUNT_QUERIES = {"Count-Queries": "yes"}
_WITH_FLOOR = {"DJANGO_SETTINGS_MODULE": "benchmarks.floor.settings", "PYTHONPATH": str(Path(__file__).parents[1])}


def databases() -> list[str]:
    return ["SQLite", "PostgreSQL"] if os.environ.get("DATABASE_URL") else ["SQLite"]


@contextmanager
def new_server(database: str, **variables: str) -> Iterator[Server]:
    """It has not been started, and has no data yet."""
    with TemporaryDirectory() as folder, scratch_database() if database == "PostgreSQL" else nullcontext() as url:
        yield Server(folder, url, **variables)


class Site:
    def __init__(self, run: Run, database: str, server: Server) -> None:
        self.run, self.database, self.server = run, database, server
        account = server.add_user()
        self.client = Client(server.port, account["token"])
        self.client.sign_in(account["sign_in_url"])

    def player(self, ruleset: str, size: str = "typical", number: int = 0) -> Player:
        return Player(self.client, character(ruleset_named(ruleset), size, self.run.seed + number))

    def players(self, size: str = "typical", each: int = 1) -> list[Player]:
        """From all the rulesets in turn, with their pages open."""
        players = [self.player(ruleset, size, number) for number in range(each) for ruleset in folders()]
        for player in players:
            player.open()
        return players

    def campaign(self, ruleset: str, size: int) -> tuple[str, list[Player]]:
        made = self.client.post("/api/v1/campaigns/", {"name": "The table", "ruleset": ruleset}).json
        party = [self.player(ruleset, number=number) for number in range(size)]
        for player in party:
            self.client.post("/api/v1/campaigns/join/", {"invite": made["invite"], "character": player.id})
            player.revision = self.client.get(f"{player.api}sheet/").json["revision"]
        return made["id"], party

    def floors(self) -> dict[str, Timer]:
        client = self.client
        return {
            "page": lambda: client.get("/floor/").ms,
            "page write": lambda: client.post("/floor/", {}).ms,
            "REST": lambda: client.get("/api/v1/floor/").ms,
            "REST write": lambda: client.post("/api/v1/floor/", {}).ms,
        }

    def with_workers(self, count: int) -> Server:
        """Another server on the same data."""
        url = self.server.env["DATABASE_URL"]
        return Server(self.server.log.parent, url, "--workers", str(count), **_WITH_FLOOR)

    def megabytes(self) -> float:
        return float(psutil.Process(self.server.process.pid).memory_info().rss / 1e6)


@contextmanager
def running_site(run: Run, database: str) -> Iterator[Site]:
    with new_server(database, **_WITH_FLOOR) as server, server:
        try:
            yield Site(run, database, server)
        except Exception as error:
            error.add_note(f"The server's log ends:\n{server.log.read_text()[-3000:]}")
            raise
