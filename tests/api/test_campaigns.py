from uuid import uuid4

import pytest

from tests.conftest import KESSA


def test_make_join_and_read_the_roster(api, gm, owner):
    made = api(gm).post("campaigns/", {"name": "Red Dust", "ruleset": "source-code-lite"})
    assert made.status_code == 201
    invite, character = made.json()["invite"], api(owner).post("characters/", KESSA).json()["id"]
    preview = api(owner).get(f"characters/{character}/join-preview/", invite=invite).json()
    assert preview == {"campaign": "Red Dust", "differences": []}
    for _ in range(2):
        joined = api(owner).post("campaigns/join/", {"invite": invite, "character": character})
        assert (joined.status_code, joined.json()["invite"]) == (200, None)
    (row,) = api(gm).get(f"campaigns/{made.json()['id']}/roster/").json()["results"]
    assert (row["id"], row["name"], row["values"]["td"], row["values"]["hp.current"]) == (character, "Kessa", 21, 13)


def test_a_refused_character_does_not_leave_its_owner_a_member(api, campaign, stranger, kessa):
    client = api(stranger)
    other = client.post("characters/", {"format": 1, "ruleset": "srd5", "name": "Tam"}).json()["id"]
    wrong = client.post("campaigns/join/", {"invite": campaign.invite, "character": other})
    assert (wrong.status_code, wrong.json()["field"]) == (400, "character")
    assert client.post("campaigns/join/", {"invite": campaign.invite, "character": str(kessa.id)}).status_code == 404
    assert client.get("campaigns/").json()["count"] == 0


@pytest.mark.parametrize("part", ["", "roster/", "members/", "history/", "stash/", "export/", "entries/"])
def test_only_members_read_a_campaign(api, campaign, fellow, stranger, part):
    assert [api(user).get(f"campaigns/{campaign.id}/{part}").status_code for user in (fellow, stranger)] == [200, 404]


@pytest.mark.parametrize(
    ("method", "part", "body"),
    [
        ("patch", "", {"name": "Mine"}),
        ("delete", "", ""),
        ("post", "invitation/", ""),
        ("delete", "invitation/", ""),
        ("get", "notes/", None),
        ("put", "notes/", {"notes": "", "version": ""}),
        ("post", "npcs/", {"name": "Guard"}),
        ("post", "commands/", {"characters": [str(uuid4())], "command": {"command": "heal", "amount": 1}}),
        ("post", "stash/share-out/", {}),
    ],
)
def test_what_only_a_gm_may_do(api, campaign, fellow, stranger, method, part, body):
    path = f"campaigns/{campaign.id}/{part}"
    assert [getattr(api(user), method)(path, body).status_code for user in (fellow, stranger)] == [403, 404]


def test_rename_list_and_delete(api, campaign, gm, owner, kessa):
    path = f"campaigns/{campaign.id}/"
    assert api(gm).patch(path, {"name": "Blue Dust"}).json()["name"] == "Blue Dust"
    counts = [api(owner).get("campaigns/", **q).json()["count"] for q in ({"search": "blue"}, {"ruleset": "srd5"})]
    assert counts == [1, 0]
    assert "Blue Dust" in api(owner).get(path + "history/").json()["results"][0]["summary"]
    assert api(gm).delete(path).status_code == 204
    assert api(owner).get("campaigns/").json()["count"] == 0
    assert api(owner).get(f"characters/{kessa.id}/").json()["campaign"] is None
    assert api(gm).get("campaigns/deleted/").json()["results"][0]["name"] == "Blue Dust"
    assert [api(user).post(path + "restore/").status_code for user in (owner, gm)] == [404, 204]
    assert api(owner).get("campaigns/").json()["count"] == 1


def test_only_the_newest_invitation_works(api, campaign, gm, stranger):
    path = f"campaigns/{campaign.id}/invitation/"
    invite = api(gm).post(path).json()["invite"]
    assert api(stranger).post("campaigns/join/", {"invite": campaign.invite}).status_code == 404
    assert api(stranger).post("campaigns/join/", {"invite": invite}).status_code == 200
    assert api(gm).delete(path).status_code == 204
    assert api(stranger).post("campaigns/join/", {"invite": invite}).status_code == 404


def test_members_are_appointed_and_removed(api, campaign, gm, owner, fellow):
    path = f"campaigns/{campaign.id}/members/"
    assert api(owner).patch(f"{path}{owner.pk}/", {"is_gm": True}).status_code == 403
    assert api(gm).patch(f"{path}{owner.pk}/", {"is_gm": True}).status_code == 204
    assert [row["name"] for row in api(fellow).get(path, is_gm="true").json()["results"]] == ["gm", "owner"]
    assert api(owner).delete(f"{path}{2**70}/").status_code == 404
    assert api(owner).delete(f"{path}{fellow.pk}/").status_code == 204
    assert api(fellow).get(path).status_code == 404


def test_stale_notes_conflict(api, campaign, gm):
    path = f"campaigns/{campaign.id}/notes/"
    version = api(gm).get(path).json()["version"]
    assert api(gm).put(path, {"notes": "The mayor did it", "version": version}).json()["notes"] == "The mayor did it"
    assert api(gm).put(path, {"notes": "The butler", "version": version}).status_code == 409


def test_players_learn_of_an_npc_when_it_is_shown(api, campaign, gm, fellow, kessa):
    path = f"campaigns/{campaign.id}/"
    guards = api(gm).post(path + "npcs/", {"name": "Guard", "copy_of": str(kessa.id), "count": 2}).json()["results"]

    def npcs(user):
        return [row["name"] for row in api(user).get(path + "roster/", role="npc").json()["results"]]

    assert (npcs(gm), npcs(fellow)) == (["Guard 1", "Guard 2"], [])
    api(gm).patch(f"characters/{guards[1]['id']}/", {"hidden": False})
    assert npcs(fellow) == ["Guard 2"]


def test_a_member_adds_characters_and_the_gm_hurts_them_all(api, campaign, gm, owner, fellow, make):
    path = f"campaigns/{campaign.id}/"
    brought = api(owner).put(f"{path}characters/{make(**KESSA).id}/").json()
    made = api(fellow).post(path + "characters/", {"name": "Bo"}).json()
    assert brought["campaign"] == made["campaign"] == str(campaign.id)
    body = {"characters": [brought["id"], made["id"]], "command": {"command": "damage", "amount": 3}}
    sheets = api(gm).post(path + "commands/", body).json()["sheets"]
    assert sheets.keys() == {brought["id"], made["id"]}
    assert sheets[brought["id"]]["values"]["hp.current"] == 10


def test_the_stash_takes_gifts_and_is_shared_out(api, campaign, gm, owner, fellow, kessa):
    path = f"campaigns/{campaign.id}/stash/"
    stash = api(owner).get(path).json()["id"]
    api(owner).post(f"characters/{kessa.id}/commands/", {"command": "give", "item": "pack", "to": stash})
    assert [item["entry"] for item in api(fellow).get(f"characters/{stash}/items/").json()["results"]] == ["backpack"]
    api(gm).post(f"characters/{stash}/commands/", {"command": "adjust", "key": "money.metz", "by": 40})
    assert api(gm).post(path + "share-out/", {}).status_code == 200
    assert api(owner).get(f"characters/{kessa.id}/export/").json()["inputs"]["money.metz"] == 40


def test_an_example_campaign_comes_filled_and_lists_the_retired_on_request(api, gm):
    made = api(gm).post("campaigns/example/", {"ruleset": "etherole"})
    assert made.status_code == 201

    def roster(**query):
        return api(gm).get(f"campaigns/{made.json()['id']}/roster/", **query).json()["results"]

    (npc,) = roster(role="npc")
    api(gm).patch(f"characters/{npc['id']}/", {"retired": True})
    assert roster(role="npc") == [] and roster(retired="true") == [npc]
