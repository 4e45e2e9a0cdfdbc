"""Streams and races, against the real server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from threading import Barrier

import httpx
import psycopg
import pytest

from tests.campaigns.served import Table, add_accounts
from tests.live import Server


@pytest.fixture(scope="module")
def accounts(server):
    return add_accounts(server)


@pytest.fixture(scope="module")
def pages(server, accounts):
    """For each role, a client that is signed in as a browser is."""
    with ExitStack() as stack:
        clients = {}
        for role, account in accounts.items():
            client = clients[role] = stack.enter_context(httpx.Client(base_url=server.url, timeout=15, trust_env=False))
            client.get(account["sign_in_url"])
            press(client, account["sign_in_url"])
        yield clients


@pytest.fixture
def table(server, accounts):
    with closing(Table(server, accounts)) as made:
        yield made


def press(client, path, **fields):
    answer = client.post(path, data=fields, headers={"X-CSRFToken": client.cookies["csrftoken"]})
    assert answer.status_code < 400, answer.text
    return answer


@contextmanager
def listening(client, *topics, at=""):
    """The events that follow the opening ones, as (topic, revision)."""
    with client.stream("GET", f"{at}/live/", params={"topic": topics}) as response:
        assert response.headers["content-type"] == "text/event-stream"
        data = (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line.startswith("data: "))
        events = (tuple(event.values()) for event in data)
        assert [next(events)[0] for _ in topics] == list(topics)
        yield events


def test_an_edit_reaches_the_sheets_and_the_rosters_listeners(table, pages):
    sheet, roster = f"character:{table.kessa}", f"campaign:{table.id}"
    with listening(pages["owner"], sheet) as own, listening(pages["fellow"], roster) as party:
        revision = table.run("gm", table.kessa, "damage", amount=1)["revision"]
        assert (next(own), next(party)) == ((sheet, revision), (roster, revision))


def test_a_stream_opens_with_the_revision_that_was_missed(table, pages):
    revision = table.run("gm", table.kessa, "damage", amount=1)["revision"]
    with pages["owner"].stream("GET", "/live/", params={"topic": f"character:{table.kessa}"}) as response:
        assert json.loads(next(response.iter_lines()).removeprefix("data: "))["revision"] == revision


def test_nobody_listens_to_what_they_may_not_see(table, pages):
    closed, roster = f"character:{table.kessa}", f"campaign:{table.id}"
    for topic in (closed, "campaign:nonsense", "rights"):
        assert pages["fellow"].get("/live/", params={"topic": topic}).status_code == 404
    with pages["fellow"].stream("GET", "/live/", params={"topic": [closed, roster]}) as response:
        table.run("gm", table.kessa, "damage", amount=1)
        lines = filter(None, response.iter_lines())
        assert all(roster in next(lines) for _ in range(2))


def test_players_hear_nothing_of_secrets_but_a_number_that_moved(table, pages):
    sheet, roster = f"character:{table.kessa}", f"campaign:{table.id}"
    with listening(pages["owner"], sheet, roster) as players, listening(pages["gm"], sheet) as gms:
        noted = table.run("gm", table.kessa, "set_gm_notes", value="A spy")["revision"]
        assert next(gms) == (sheet, noted)
        table.run("gm", table.kessa, "set_secret", item="rifle", name="Oathbreaker")
        press(pages["gm"], f"{table.url}npcs/new/", name="Vex", start="blank", count="1", hidden="on")
        cursed = table.run("gm", table.kessa, "set_secret", item="rifle", modifiers=[{"target": "td", "add": -1}])
        assert {next(players), next(players)} == {(sheet, cursed["revision"]), (roster, cursed["revision"])}


def test_a_stream_from_before_a_character_joined_does_not_hear_its_secrets(table, pages):
    loose = table.api["owner"].post(f"characters/{table.kessa}/copy/").json()["id"]
    with listening(pages["owner"], sheet := f"character:{loose}") as events:
        table.api["owner"].put(f"campaigns/{table.id}/characters/{loose}/").raise_for_status()
        noted = table.run("gm", loose, "set_gm_notes", value="A spy")["revision"]
        assert (sheet, noted) not in events


def test_a_removed_players_stream_ends_at_once(table, pages):
    roster, fellow = f"campaign:{table.id}", table.api["fellow"].get("me/").json()["id"]
    with listening(pages["fellow"], roster) as events:
        press(pages["gm"], f"{table.url}members/{fellow}/", do="remove")
        revision = table.run("gm", table.kessa, "damage", amount=1)["revision"]
        assert (roster, revision) not in list(events)
    assert pages["fellow"].get("/live/", params={"topic": roster}).status_code == 404


def test_streams_hold_no_thread_and_no_database_connection(server, table, pages):
    roster, more_than_the_pools = f"campaign:{table.id}", 40
    with ExitStack() as stack:
        streams = [stack.enter_context(listening(pages["owner"], roster)) for _ in range(more_than_the_pools)]
        revision = table.run("gm", table.kessa, "damage", amount=1)["revision"]
        assert {next(events) for events in streams} == {(roster, revision)}
        if url := server.env.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                others = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                assert database.execute(others).fetchone()[0] < more_than_the_pools / 2


@pytest.mark.postgresql
def test_an_edit_and_a_removal_reach_the_streams_of_another_process(server, table, pages):
    roster, fellow = f"campaign:{table.id}", table.api["fellow"].get("me/").json()["id"]
    with (
        Server(server.log.parent, server.env["DATABASE_URL"]) as second,
        listening(pages["fellow"], roster, at=second.url) as events,
    ):
        revision = table.run("gm", table.kessa, "damage", amount=1)["revision"]
        assert next(events) == (roster, revision)
        press(pages["gm"], f"{table.url}members/{fellow}/", do="remove")
        assert {topic for topic, _ in events} <= {roster}


@pytest.mark.postgresql
def test_streams_end_when_the_listener_loses_the_database_and_work_again(server, table, pages):
    roster = f"campaign:{table.id}"
    with listening(pages["owner"], roster) as events, psycopg.connect(server.env["DATABASE_URL"]) as database:
        listener = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
        database.execute(f"SELECT pg_terminate_backend(pid) {listener}")
        assert list(events) == []
    with listening(pages["owner"], roster) as events:
        revision = table.run("gm", table.kessa, "damage", amount=1)["revision"]
        assert next(events) == (roster, revision)


def test_of_two_who_take_the_last_potion_together_one_gets_it(table, pages):
    takers, together = {"owner": table.kessa, "fellow": table.brann}, Barrier(2)

    def take(role, path):
        client = pages[role]
        together.wait()
        return client.post(path, data={"to": takers[role]}, headers={"X-CSRFToken": client.cookies["csrftoken"]})

    with ThreadPoolExecutor(2) as pool:
        for _ in range(8):
            press(pages["gm"], f"{table.url}stash/loot/", name="Potion")
            (path,) = re.findall(r"/characters/\S+/give/", pages["owner"].get(f"{table.url}stash/").text)
            assert sorted(answer.status_code for answer in pool.map(take, takers, [path] * 2)) == [204, 400]
    assert sum(i["quantity"] for each in takers.values() for i in table.items(each) if i["name"] == "Potion") == 8
