"""Export, import on an empty server, and export again give the same file and the same sheet."""

import pytest

from benchmarks.characters import character
from rules.fixtures import folders
from rules.offline import ruleset_named
from tests.conftest import KESSA
from tests.files.conftest import HOMEBREW, as_bytes
from tests.live import Server


@pytest.fixture(scope="module")
def there(tmp_path_factory):
    """Always on SQLite, so that with DATABASE_URL set the files cross from one database to the other."""
    with Server(tmp_path_factory.mktemp("empty")) as empty, empty.api(empty.add_user()) as client:
        yield client


@pytest.fixture(scope="module")
def here(server):
    with server.api(server.add_user()) as client:
        yield client


def made(answer):
    assert answer.status_code == 201, answer.text
    return answer.json()


def sheet(client, character_id):
    answer = client.get(f"characters/{character_id}/sheet/?explain=1").json()
    return {key: answer[key] for key in ("values", "warnings", "explain")}


def house_rule(ruleset):
    """A condition that is on no other server."""
    data = {"modifiers": [{"target": "hp.max", "add": "1 + 2"}], "summary": "Żółć"}
    entry = {"kind": ruleset.kinds_in_role("effect")[0], "key": "moon-touched", "name": "Moon-touched", "data": data}
    return [{"key": "house", "name": "House rules", "entries": [entry]}]


@pytest.mark.parametrize("key", folders())
def test_random_characters(here, there, key):
    ruleset = ruleset_named(key)
    for seed, size in enumerate(["new", "typical", "typical", "typical", "typical", "large"]):
        file = character(ruleset, size, seed)
        if seed % 2:
            file |= {"packs": house_rule(ruleset), "effects": [*file["effects"], {"entry": "moon-touched"}]}
        first = made(here.post("characters/", json=file))["id"]
        here.post(f"characters/{first}/commands/", json={"command": "damage", "amount": seed}).raise_for_status()
        exported = here.get(f"characters/{first}/export/")
        second = made(there.post("characters/import/", files={"file": exported.content}))
        assert second["notices"] == []
        assert there.get(f"characters/{second['id']}/export/").content == exported.content
        assert sheet(there, second["id"]) == sheet(here, first)


def test_a_campaign_with_homebrew_npcs_secrets_and_a_stash(here, there):
    ring = {"id": "ring", "name": "Ring"}
    kessa = {**KESSA, "items": [{"id": "plate", "entry": "glass-plate", "state": "worn"}, ring]}
    kessa["secrets"] = {"ring": {"name": "Ring of ruin", "modifiers": [{"target": "td", "add": -1}]}}
    cast = [
        {"role": "player", "open_to_party": True, "character": kessa},
        {"role": "npc", "hidden": True, "character": {**KESSA, "name": "Spy", "gm_notes": "A double agent"}},
        {"role": "stash", "character": {"format": 1, "ruleset": KESSA["ruleset"], "name": "Stash", "items": [ring]}},
    ]
    file = {"format": 1, "ruleset": KESSA["ruleset"], "name": "Red Dust", "gm_notes": "Rain", "characters": cast}
    first = made(here.post("campaigns/import/", files={"file": as_bytes(file | {"packs": HOMEBREW})}))["id"]
    exported = here.get(f"campaigns/{first}/export/")
    assert {key: exported.json()[key] for key in file} == file
    second = made(there.post("campaigns/import/", files={"file": exported.content}))["id"]
    assert there.get(f"campaigns/{second}/export/").content == exported.content
    sheets = [
        [sheet(client, row["id"]) for row in client.get(f"campaigns/{campaign}/roster/").json()["results"]]
        for client, campaign in ((here, first), (there, second))
    ]
    assert len(sheets[0]) == 2 and sheets[0] == sheets[1]
    assert there.get(f"campaigns/{second}/entries/?search=glass+plate").json()["results"][0]["key"] == "glass-plate"
