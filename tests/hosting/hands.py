"""Clients that work on one character, and what a careful reader checks afterwards."""

import io
import json
import os
import uuid
from zipfile import ZipFile

import httpx

from tests.conftest import KESSA

FULL = bool(os.environ.get("STATWRIGHT_FULL_TESTS"))
"""Set it for the long forms of the load and crash runs."""


class Player:
    """An account on a real server, with one character."""

    def __init__(self, server):
        self.server, self.account = server, server.add_user()
        self.api = server.api(self.account)
        made = self.api.post("characters/", json=KESSA)
        assert made.status_code == 201, made.text
        self.id, self.url = made.json()["id"], made.json()["url"]

    def send(self, command):
        return self.api.post(f"characters/{self.id}/commands/", json=command)

    def earn(self):
        return self.send(earning(1))

    def export(self):
        return self.api.get(f"characters/{self.id}/export/").json()

    def money(self):
        return self.export()["inputs"].get("money.metz", 0)

    def revision(self):
        return self.api.get(f"characters/{self.id}/sheet/").json()["revision"]

    def signed_in(self):
        """A client with the browser's cookies. It uses up the account's link."""
        client = httpx.Client(base_url=self.server.url, timeout=30, trust_env=False)
        client.get(self.account["sign_in_url"])
        done = client.post(self.account["sign_in_url"], headers={"X-CSRFToken": client.cookies["csrftoken"]})
        assert done.status_code == 302
        return client

    def history(self):
        """Each change in words, oldest first."""
        archive = ZipFile(io.BytesIO(self.signed_in().get("/account/data/").content))
        (name,) = (name for name in archive.namelist() if name.endswith("history.json"))
        return [line["what"] for line in reversed(json.loads(archive.read(name)))]


def command(name, /, **fields):
    return {"command": name, "request_id": str(uuid.uuid4()), "revision": 1, **fields}


def earning(amount):
    return command("adjust", key="money.metz", by=amount)


def events(response):
    return (json.loads(line.removeprefix("data:")) for line in response.iter_lines() if line.startswith("data:"))
