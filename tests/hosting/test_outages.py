import os
import resource
from contextlib import closing

import httpx
import pytest

from tests.hosting.hands import Player, earning, events
from tests.hosting.relay import Relay


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_refuses_the_edit_until_there_is_room(installation):
    server = installation(sqlite=True).start()
    player, command = Player(server), earning(5)
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))

    refused = player.send(command)
    assert refused.status_code == 503
    assert refused.json()["error"] == "The server's disk is full or failing, so nothing can be saved."
    assert player.money() == 0

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert player.send(command).status_code == 200
    assert player.money() == 5
    assert "disk I/O error" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()


@pytest.mark.postgresql
def test_requests_and_streams_resume_when_postgresql_is_back(installation):
    server = installation()
    with closing(Relay(server.env["DATABASE_URL"])) as relay:
        server.env["DATABASE_URL"] = relay.url
        player, command = Player(server.start()), earning(5)
        browser, topic = player.signed_in(), {"topic": f"character:{player.id}"}
        with browser.stream("GET", "/live/", params=topic) as stream:
            heard = events(stream)
            next(heard)
            relay.cut()
            assert list(heard) == []

        refused = player.send(command)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "3")
        assert "nothing can be saved" in refused.json()["error"]
        page = browser.get(player.url, headers={"Accept": "text/html"})
        assert (page.status_code, "cannot use its database" in page.text) == (503, True)
        assert browser.get("/health/").status_code == 503
        lost = server.command("signin", player.account["name"])
        assert (lost.returncode, lost.stderr[:39]) == (1, "statwright: The database cannot be used")

        relay.mend()
        assert {browser.get("/health/").status_code for _ in range(20)} == {200}
        with browser.stream("GET", "/live/", params=topic) as stream:
            heard = events(stream)
            assert next(heard)["revision"] == 1
            assert player.send(command).status_code == 200
            assert next(heard)["revision"] == 2
        assert player.money() == 5
    assert "Traceback" not in server.log.read_text()


def test_streams_hear_every_worker_and_end_cleanly_at_a_stop(installation):
    server = installation(*(["--workers", "2"] if "DATABASE_URL" in os.environ else [])).start()
    player = Player(server)
    with player.signed_in().stream("GET", "/live/", params={"topic": f"character:{player.id}"}) as stream:
        heard = events(stream)
        assert next(heard)["revision"] == 1
        for revision in range(2, 12):
            player.api = server.api(player.account)  # A new connection, which any worker may take.
            player.earn()
            assert next(heard)["revision"] == revision
        server.stop()
        assert list(heard) == []  # A stream that was cut short would raise.
    assert "ERROR" not in server.log.read_text()
    with pytest.raises(httpx.TransportError):
        player.earn()
