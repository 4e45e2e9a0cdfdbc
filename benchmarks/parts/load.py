"""The server under load: sustained edits, open streams, and memory."""

import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from time import perf_counter

import psycopg

from benchmarks.client import Answer, Client, Player
from benchmarks.figures import Figure, at_most, number
from benchmarks.site import Site
from benchmarks.timing import percentile
from rules.fixtures import folders
from tests.live import Server

_CHARACTERS, _CLIENTS_FOR_A_WORKER, _LISTENERS_EACH = 100, 4, 10


def memory_at_start(site: Site) -> Iterator[Figure]:
    with _streams(site, list(islice(cycle(site.players()), 50))):
        yield at_most("Memory, with every ruleset and 50 streams", [site.megabytes()], "MB", 150)


def measure(site: Site) -> Iterator[Figure]:
    players = site.players(each=-(-_CHARACTERS // len(folders())))[:_CHARACTERS]
    with _streams(site, players[:50]):
        yield at_most("Memory with 50 streams, after all the above", [site.megabytes()], "MB", 150)
    yield from _delivery(site, players[: 200 // _LISTENERS_EACH])

    edits, before = 800 if site.run.quick else 50_000, site.megabytes()
    yield from _sustained(site.server, 1, players, edits)
    yield _flat(f"Memory over {edits:,} edits", before, site.megabytes())
    yield _memory_over_pdfs(site, players[: 10 if site.run.quick else 100])
    if site.database == "PostgreSQL":
        with site.with_workers(2) as server:
            yield from _sustained(server, 2, players, site.run.rounds(800))


def _flat(what: str, before: float, after: float) -> Figure:
    return Figure(what, f"{number(before)} MB, then {number(after)} MB", "flat, within 5%", after <= before * 1.05)


def _memory_over_pdfs(site: Site, players: list[Player]) -> Figure:
    sizes = []
    for player in [players[0], *players]:
        site.client.get(f"{player.api}pdf/")
        sizes.append(site.megabytes())
    return _flat(f"Memory of the server's own process over {len(players)} PDFs", sizes[0], sizes[-1])


def _sustained(server: Server, workers: int, players: list[Player], edits: int) -> Iterator[Figure]:
    clients = _CLIENTS_FOR_A_WORKER * workers

    def together(request: Callable[[Player], Answer], total: int) -> tuple[float, list[float]]:
        """Requests a second, and each one's time. Every client has its own players, and sends without a pause."""

        def send(own: list[Player]) -> list[float]:
            client = own[0].client.twin(server.port)
            for player in own:
                player.client = client
            return [request(player).ms for player in islice(cycle(own), total // clients)]

        start = perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            times = [time for each in pool.map(send, (players[n::clients] for n in range(clients))) for time in each]
        return len(times) / (perf_counter() - start), times

    for _ in range(workers):  # A new worker has yet to compile the rulesets.
        together(Player.edit_on_page, len(players))
    floor, _ = together(lambda player: player.client.post("/floor/", {}), 200)
    rate, times = together(Player.edit_on_page, edits)
    what = f"Sustained edits over {len(players)} characters, {workers} worker{'s' * (workers > 1)}"
    yield Figure(what, f"{number(rate)} a second; the floor does {number(floor)}", "200 a second", rate >= 200)
    yield at_most(f"{what}, 99th percentile", [percentile(times, 99)], "ms", 100)


def _listen(client: Client, player: Player) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", client.port), timeout=30)
    headers = f"Host: 127.0.0.1\r\nCookie: {client.credentials('/')['Cookie']}"
    stream.sendall(f"GET /live/?topic=character:{player.id} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    _hear(stream, player.revision)
    return stream


def _hear(stream: socket.socket, revision: int) -> None:
    heard = b""
    while b'"revision": %d}' % revision not in heard:
        if not (more := stream.recv(4096)):
            raise RuntimeError(f"A stream ended after: {heard[-300:]!r}")
        heard += more


@contextmanager
def _streams(site: Site, players: list[Player]) -> Iterator[list[socket.socket]]:
    with ExitStack() as stack:
        yield [stack.enter_context(_listen(site.client, player)) for player in players]


def _delivery(site: Site, players: list[Player]) -> Iterator[Figure]:
    """From sending an edit until the last of that character's listeners has heard of it."""
    with _streams(site, players * _LISTENERS_EACH) as streams:
        times = []
        for index, player in islice(cycle(enumerate(players)), site.run.rounds(100)):
            start = perf_counter()
            player.edit_on_page()
            for stream in streams[index :: len(players)]:
                _hear(stream, player.revision)
            times.append((perf_counter() - start) * 1000)
        yield at_most("Edit to its listeners with 200 streams, 95th percentile", [percentile(times, 95)], "ms", 100)
        if url := site.server.env.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                others = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
                yield at_most("Database connections with 200 streams", [database.execute(others).rowcount], "in all")
