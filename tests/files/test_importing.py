import json
from base64 import b64encode
from copy import deepcopy
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from rules import limits
from rules.errors import Refused
from rules.models import Release
from sheets.characters.campaign_files import FILE_BYTES, CampaignArrival
from sheets.characters.importing import read_character
from sheets.models import Campaign, Character
from tests.conftest import KESSA
from tests.files.conftest import HOMEBREW, actor, as_bytes

NAMED = {**KESSA, "name": "Żółć Ωμέγα"}
TEXT = json.dumps(NAMED, indent=2, ensure_ascii=False)
CAMPAIGN = {
    "format": 1,
    "ruleset": KESSA["ruleset"],
    "name": "Red Dust",
    "packs": HOMEBREW,
    "characters": [{"role": "player", "character": KESSA}, {"role": "npc", "character": {**KESSA, "name": "Spy"}}],
}


def backwards(content):
    if isinstance(content, dict):
        return {key: backwards(content[key]) for key in reversed(content)}
    return [backwards(each) for each in content] if isinstance(content, list) else content


def exported(client, content):
    made = client.upload("characters/import/", as_bytes(content))
    assert made.status_code == 201, made.json()
    return client.get(f"characters/{made.json()['id']}/export/").content


def bags(depth):
    bag = {"name": "Bag", "set": {"container": True}}
    return [{"id": f"b{n}", **bag, **({"inside": f"b{n - 1}"} if n else {})} for n in range(depth)]


def pebbles(count):
    return [{"id": f"p{n}", "name": "Pebble"} for n in range(count)]


SAVED_OTHERWISE = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "key order": backwards(NAMED),
}


@pytest.mark.parametrize("way", SAVED_OTHERWISE)
def test_a_file_saved_otherwise_imports_like_a_clean_one(api, owner, way):
    assert exported(api(owner), SAVED_OTHERWISE[way]) == exported(api(owner), TEXT.encode())


@pytest.mark.parametrize("name", ["randal-2.4.1", "akra-3.3.1", "riswynn-4.3.9"])
def test_an_actors_key_order_does_not_matter(api, owner, name):
    assert exported(api(owner), backwards(actor(name))) == exported(api(owner), actor(name))


def test_a_file_at_the_limits_imports(api, owner):
    items = bags(limits.NESTING) + pebbles(limits.ITEMS - limits.NESTING)
    content = as_bytes({**KESSA, "items": items}).ljust(limits.FILE_BYTES)
    assert len(json.loads(exported(api(owner), content))["items"]) == limits.ITEMS


def test_the_export_of_a_nearly_full_character_imports(api, owner):
    items = [{**pebble, "notes": "x" * 2440} for pebble in pebbles(limits.ITEMS)]
    file = exported(api(owner), {**KESSA, "items": items})
    assert exported(api(owner), file) == file


def test_portraits_travel_with_a_campaign(api, owner):
    Image.new("RGB", (9, 9), "teal").save(picture := BytesIO(), "PNG")
    file = deepcopy(CAMPAIGN)
    file["characters"][1]["character"]["portrait"] = b64encode(picture.getvalue()).decode()
    made = api(owner).upload("campaigns/import/", as_bytes(file)).json()
    cast = api(owner).get(f"campaigns/{made['id']}/export/").json()["characters"]
    assert ["portrait" in each["character"] for each in cast] == [False, True]


REFUSED = {
    "empty": (b"", "empty"),
    "not a JSON file": (b"%PDF-1.7\n\xff\xfe", "not a JSON file"),
    "cut short": (TEXT.encode()[:90], "not a JSON file"),
    "a list": ([], "not a character file"),
    "another program's": ({"name": "left-pad"}, "not a character file"),
    "a campaign": (CAMPAIGN, "campaign file"),
    "newer": ({**KESSA, "format": 2, "runes": []}, "newer Statwright"),
    "an unknown ruleset": ({**KESSA, "ruleset": "chess"}, "no ruleset “chess”"),
    "an unknown key": ({**KESSA, "colour": "red"}, "not known"),
    "NaN": ({**KESSA, "inputs": {"damage": float("nan")}}, "must be a number"),
    "too large": (as_bytes(KESSA).ljust(limits.FILE_BYTES + 1), "5 MB"),
    "far too large": (as_bytes(KESSA).ljust(FILE_BYTES + 1), "5 MB"),
    "too many items": ({**KESSA, "items": pebbles(limits.ITEMS + 1)}, "2000 items"),
    "too deep": ({**KESSA, "items": bags(limits.NESTING + 2)}, "20 deep"),
    "a bag in itself": ({**KESSA, "items": [{**bags(1)[0], "inside": "b0"}]}, "inside itself"),
    "good homebrew, a bad item": ({**KESSA, "packs": HOMEBREW, "items": [{"id": "a", "entry": "zz"}]}, "“zz”"),
    "bad homebrew": ({**KESSA, "packs": [{"key": "a", "name": "A", "entries": [{"kind": "zz", "key": "a"}]}]}, "zz"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refused_file_names_the_cause_and_leaves_nothing(api, owner, case):
    content, cause = REFUSED[case]
    answer = api(owner).upload("characters/import/", as_bytes(content))
    assert answer.status_code == 400
    assert cause in answer.json()["error"].replace(",", "")
    assert not Character.with_deleted.exists() and not Release.objects.filter(homebrew=True).exists()


def test_one_bad_character_stops_a_whole_campaign(api, owner):
    file = deepcopy(CAMPAIGN)
    file["characters"][1]["character"]["levels"] = [{"entry": "jester"}]
    answer = api(owner).upload("campaigns/import/", as_bytes(file)).json()
    assert answer["error"].startswith("Spy: ")
    assert answer["field"] == "characters.1.character.levels.0.entry"
    assert not Campaign.with_deleted.exists() and not Character.with_deleted.exists()


def test_a_release_that_the_server_lacks_is_noticed(api, owner):
    made = api(owner).upload("characters/import/", as_bytes({**KESSA, "release": "0" * 20})).json()
    assert "lacks the file's release" in made["notices"][0]


def test_a_players_campaign_file_leaves_out_what_is_not_theirs_to_know(api, gm, owner, fellow, campaign, kessa, run):
    path = f"campaigns/{campaign.id}/"
    run(kessa, "set_secret", gm, item="rifle", name="Hush 1")
    run(kessa, "set_gm_notes", gm, value="Hush 2")
    api(gm).post(path + "npcs/", {"name": "Hush 3"})
    api(gm).put(path + "notes/", api(gm).get(path + "notes/").json() | {"notes": "Hush 4"})
    files = [api(user).get(path + "export/").content for user in (gm, owner, fellow)]
    assert [file.count(b"Hush") for file in files] == [4, 0, 0]
    assert [b"Kessa" in file for file in files] == [True, True, False]
    assert all(campaign.invite.encode() not in file for file in files)


ODD = [None, True, 0, -1, 2.5, 10**30, float("nan"), "", "x", "\0", "\ud800", "9" * 5000, [], [None], {}, {"value": []}]


def places(content):
    if isinstance(content, dict | list):
        for key in content if isinstance(content, dict) else range(len(content)):
            yield content, key
            yield from places(content[key])


def damaged(content, random):
    content = json.loads(json.dumps(content))
    found = list(places(content))
    for holder, key in random.sample(found, 1 + len(found) // 1000):
        holder[key] = deepcopy(random.choice([*ODD, random.choice(found)[1]]))
    return content


@pytest.mark.parametrize("name", ["character", "campaign", "randal-2.4.1", "akra-3.3.1", "riswynn-4.3.9"])
def test_a_damaged_file_is_imported_or_refused(owner, name):
    ours = {"character": {**KESSA, "packs": HOMEBREW}, "campaign": CAMPAIGN}
    content, random, outcomes = ours.get(name) or actor(name), Random(name), set()
    for _ in range(60):
        try:
            (CampaignArrival.read if name == "campaign" else read_character)(damaged(content, random)).save(owner)
            outcomes.add("imported")
        except Refused:
            outcomes.add("refused")
    assert outcomes == {"imported", "refused"}


@pytest.mark.parametrize(("role", "flag"), [("player", "hidden"), ("stash", "hidden"), ("stash", "retired")])
def test_a_standing_that_no_page_could_take_back_is_refused(api, owner, role, flag):
    file = {**CAMPAIGN, "characters": [{"role": role, flag: True, "character": KESSA}]}
    answer = api(owner).upload("campaigns/import/", as_bytes(file))
    assert (answer.status_code, answer.json()["field"]) == (400, f"characters.0.{flag}")


def test_a_file_is_previewed_over_rest_and_nothing_is_saved(api, owner):
    def preview(file):
        return api(owner, read_only=True).upload("import/preview/", as_bytes(file)).json()

    alone, together = preview({**KESSA, "release": "0" * 20}), preview(CAMPAIGN)
    assert (alone["campaign"], alone["characters"][0]["sheet"]["values"]["td"]) == (None, 21)
    assert "lacks the file's release" in alone["notices"][0]
    assert (together["campaign"], together["characters"][1]["name"]) == (CAMPAIGN["name"], "Spy")
    assert not Campaign.with_deleted.exists() and not Character.with_deleted.exists()


def test_armor_that_arrives_worn_counts_as_armor_that_is_put_on(api, owner, kessa, run):
    run(kessa, "set_item", item="armor", key="state", value="carried")
    put_on = run(kessa, "set_item", item="armor", key="state", value="worn").to_json()
    imported = api(owner).upload("characters/import/", as_bytes(KESSA)).json()["id"]
    assert api(owner).get(f"characters/{imported}/sheet/").json() == put_on | {"revision": 1}
