import csv
import io

import pytest

from sheets.commands import writer
from sheets.models import Character
from tests.conftest import KESSA


@pytest.fixture
def rows(client_of):
    def rows(user, path):
        content = client_of(user).get(f"/api/v1/{path}/csv/").content
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))

    return rows


def test_an_inventory(make, owner, rows):
    notes = 'From "Żółć",\nwith love'
    idol = {"id": "idol", "name": "Idol", "quantity": 2, "inside": "pack", "set": {"weight": 1.5}, "notes": notes}
    character = make("srd5", items=[idol, {"id": "pack", "entry": "backpack", "state": "worn"}])
    pack, content = rows(owner, f"characters/{character.id}/inventory")
    assert list(pack.values()) == ["Backpack", "gear", "1", "worn", "", "5", "2", "", ""]
    assert [content[key] for key in ("Quantity", "Inside", "Weight each (lb)", "Notes")] == [
        "2",
        "Backpack",
        "1.5",
        notes,
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1", " =1+1", "＝1+1"])
def test_text_is_never_a_formula(name, campaign, owner, rows):
    items = [{"id": "a", "name": name, "notes": name}]
    character = writer.create({**KESSA, "name": name, "items": items}, campaign.release_id, owner, campaign=campaign)
    (item,) = rows(owner, f"characters/{character.id}/inventory")
    (row,) = rows(owner, f"campaigns/{campaign.id}/roster")
    assert item["Name"] == item["Notes"] == row["Name"] == f"'{name}"


def test_a_negative_number_stays_a_number(kessa, campaign, owner, run, rows):
    run(kessa, "damage", amount=15)
    (row,) = rows(owner, f"campaigns/{campaign.id}/roster")
    assert list(row.values())[:5] == ["Kessa", "owner", "player", "-2", "13"]


def test_a_player_gets_only_what_the_roster_shows(campaign, gm, fellow, rows):
    for name, hidden in (("Guard", False), ("Spy", True)):
        standing = {"campaign": campaign, "owner": None, "role": Character.Role.NPC, "hidden": hidden}
        writer.create({**KESSA, "name": name}, campaign.release_id, gm, **standing)

    def seen_by(user):
        return [(row["Name"], row["Hit points"]) for row in rows(user, f"campaigns/{campaign.id}/roster")]

    assert seen_by(gm) == [("Guard", "13"), ("Spy", "13")]
    assert seen_by(fellow) == [("Guard", "")]
