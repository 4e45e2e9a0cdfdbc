import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.hosting.hands import FULL, Player, earning

KILLS = 20 if FULL else 2
CLIENTS = 4

DIE_AT = """
import os, signal, sys
from django.db.backends.utils import CursorWrapper
from sheets.site.cli import main

execute, words, countdown = CursorWrapper._execute, sys.argv.pop(1), int(sys.argv.pop(1))

def execute_or_die(self, sql, *rest):
    global countdown
    countdown -= words in sql
    if not countdown:
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(self, sql, *rest)

CursorWrapper._execute = execute_or_die
main()
"""
MOMENTS = [
    ("CREATE TABLE", 8),
    ('INSERT INTO "django_migrations"', 1),
    ('INSERT INTO "django_migrations"', 16),
    ('INSERT INTO "rules_entry"', 2),
    ('INSERT INTO "sheets_example"', 3),
]


def test_a_first_start_can_be_killed_at_any_step(installation):
    server = installation()
    for words, count in MOMENTS if FULL else MOMENTS[2:4]:
        arguments = [sys.executable, "-c", DIE_AT, words, str(count), "serve", "--port", str(server.port)]
        died = subprocess.run(arguments, env=server.env, capture_output=True, text=True, timeout=120)
        assert died.returncode == -9, died.stderr
    player = Player(server.start())
    assert player.earn().status_code == 200
    assert len(player.api.get("rulesets/").json()["results"]) >= 5


def _earn_until_cut_off(player, acknowledged):
    """Gives the number of commands that were acknowledged, and the one that was not."""
    for count in range(100_000):
        command = earning(1)
        try:
            assert player.send(command).status_code == 200
        except httpx.TransportError:
            return count, command
        acknowledged.release()
    pytest.fail("The server was not killed.")


def test_acknowledged_changes_outlive_sigkill(installation):
    server = installation().start()
    player, dice, expected = Player(server), random.Random(7), 0
    for _ in range(KILLS):
        acknowledged = threading.Semaphore(0)
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(_earn_until_cut_off, player, acknowledged) for _ in range(CLIENTS)]
            was_busy = all(acknowledged.acquire(timeout=60) for _ in range(dice.randint(5, 60)))
            server.process.kill()
            server.process.wait()
        counts, unanswered = zip(*(client.result() for client in clients), strict=True)
        assert was_busy
        server.start()
        expected += sum(counts)
        assert expected <= player.money() <= expected + CLIENTS
        # A page sends again what had no answer. It then counts once, whether or not it had been saved.
        assert {player.send(command).status_code for command in unanswered} == {200}
        expected += CLIENTS
        assert (player.money(), player.revision()) == (expected, expected + 1)
    assert len(player.history()) == expected + 1


@pytest.mark.postgresql
def test_workers_give_up_the_port_when_the_server_is_killed(installation):
    server = installation("--workers", "2").start()
    server.process.kill()
    with pytest.raises(httpx.ConnectError):
        for _ in range(600):
            with suppress(httpx.ReadError, httpx.RemoteProtocolError):
                httpx.get(f"{server.url}/health/", timeout=60, trust_env=False)
            time.sleep(0.1)
    assert Player(server.start()).earn().status_code == 200
