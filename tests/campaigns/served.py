"""A table on the real server, set up over REST."""

import uuid

from tests.conftest import KESSA


class Table:
    """A new campaign of the GM's, where the owner plays Kessa and the fellow player Brann."""

    def __init__(self, server, accounts):
        self.api = {role: server.api(account) for role, account in accounts.items()}
        made = self.post("gm", "campaigns/", name="Red Dust", ruleset="source-code-lite")
        self.id, self.url, self.invite = made["id"], made["url"], made["invite"]
        self.kessa, self.brann = self.join("owner", "Kessa"), self.join("fellow", "Brann")

    def post(self, role, path, **body):
        answer = self.api[role].post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def join(self, role, name):
        character = self.post(role, "characters/", **{**KESSA, "name": name})["id"]
        self.post(role, "campaigns/join/", invite=self.invite, character=character)
        return character

    def run(self, role, character, command, **fields):
        path = f"characters/{character}/commands/"
        return self.post(role, path, command=command, request_id=str(uuid.uuid4()), **fields)

    def items(self, character):
        return self.api["gm"].get(f"characters/{character}/items/").json()["results"]

    def close(self):
        for client in self.api.values():
            client.close()


def add_accounts(server):
    return {role: server.add_user(role) for role in ("gm", "owner", "fellow")}
