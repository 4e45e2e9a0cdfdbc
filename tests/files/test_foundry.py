"""The three real actors, and what players do to theirs."""

import re

import pytest

from rules.errors import Refused
from sheets.characters.importing import read_character
from tests.files.conftest import actor, foundry_file

pytestmark = pytest.mark.django_db
RANDAL, AKRA, RISWYNN = "randal-2.4.1", "akra-3.3.1", "riswynn-4.3.9"


def named(items, name):
    return next(item for item in items if item["name"] == name)


def thing(arrival, name):
    return named(arrival.sheet.scope.things.values(), name)


def change(key, value, mode=2):
    return {"key": f"system.{key}", "mode": mode, "value": value}


@pytest.mark.parametrize(("name", "stated"), [(RANDAL, (19, 12, 12)), (AKRA, (16, 9, 9)), (RISWYNN, (13, 12, 11))])
def test_the_stated_values(api, owner, name, stated):
    made = api(owner).upload("characters/import/", foundry_file(name).read_bytes())
    assert made.status_code == 201
    path = f"characters/{made.json()['id']}/"
    values, file, source = (
        api(owner).get(path + "sheet/").json()["values"],
        api(owner).get(path + "export/"),
        actor(name),
    )
    assert (values["ac"], values["hp.max"], values["hp.current"]) == stated
    assert "overrides" not in file.json()
    for key, ability in source["system"]["abilities"].items():
        assert values[f"{key}.score"] == ability["value"]
    assert file.json()["inputs"]["money.gp"] == source["system"]["currency"]["gp"]
    assert len(file.json()["items"]) == sum("quantity" in item["system"] for item in source["items"])
    assert all(notice in file.json()["inputs"]["notes"] for notice in made.json()["notices"])


def test_the_preview_shows_the_sheets_numbers(client_of, owner):
    with foundry_file(AKRA).open("rb") as file:
        facts = dict(re.findall(r">([^<]+)</dt><dd>([^<]+)", client_of(owner).post("/import/", {"file": file}).text))
    assert (facts["AC"], facts["Max HP"], facts["Speed"]) == ("16", "9", "30")


def test_skills_and_spells():
    rogue, cleric = read_character(actor(RISWYNN)), read_character(actor(AKRA))
    assert [rogue.sheet.values[f"skill.{key}"] for key in ("stealth", "acrobatics", "arcana")] == [6, 4, 1]
    had = {each["name"] for each in cleric.sheet.entries()}
    for spell in (item["name"] for item in actor(AKRA)["items"] if item["type"] == "spell"):
        assert spell in had or spell in " ".join(cleric.notices)
    assert {"Guidance", "Bless", "Healing Word"} <= had


def test_a_wizard_prepares_from_the_spellbook():
    file = actor(RISWYNN)
    file["items"].append({"name": "Wizard", "type": "class"})
    for name, prepared in (("Mage Hand", False), ("Tasha's Hideous Laughter", True), ("Identify", False)):
        preparation = {"mode": "prepared", "prepared": prepared}
        file["items"].append({"name": name, "type": "spell", "system": {"preparation": preparation}})
    picks = read_character(file).sheet.character["picks"]
    assert picks["wizard-spellbook"] == ["hideous-laughter", "identify"]
    assert (picks["wizard-cantrips"], picks["wizard-spells"]) == (["mage-hand"], ["hideous-laughter"])


@pytest.mark.parametrize("type_", ["loot", "weapon", "equipment", "feat", "spell", "subclass", "class", "facility"])
def test_what_has_no_match_is_kept_and_listed(type_):
    file = actor(AKRA)
    file["items"].append({"_id": "new", "name": "Zyx", "type": type_, "system": {}})
    arrival = read_character(file)
    assert any("“Zyx” has no match" in notice for notice in arrival.notices)
    assert "Zyx" in str([arrival.sheet.character.get(group) for group in ("items", "effects", "packs")])


def test_containers_hold_their_contents_and_coins():
    file = actor(RISWYNN)
    backpack, pouch, hammer = (named(file["items"], name) for name in ("Backpack", "Pouch", "Hammer"))
    pouch["system"] |= {"container": backpack["_id"], "currency": {"gp": 7}}
    hammer["system"]["container"] = pouch["_id"]
    arrival = read_character(file)
    assert thing(arrival, "Hammer").stored["inside"] == thing(arrival, "Pouch")["id"]
    assert thing(arrival, "Pouch").stored["inside"] == thing(arrival, "Backpack")["id"]
    assert arrival.sheet.character["inputs"]["money.gp"] == 12


def test_levels_rolled_hit_points_and_a_second_class():
    file = actor(RANDAL)
    fighter = named(file["items"], "Fighter")["system"]
    fighter["levels"] = 3
    next(each for each in fighter["advancement"] if each["type"] == "HitPoints")["value"] |= {"2": 3, "3": "avg"}
    file["items"].insert(0, named(actor(RISWYNN)["items"], "Rogue"))
    sheet = read_character(file).sheet
    assert [level["entry"] for level in sheet.character["levels"]] == ["fighter"] * 3 + ["rogue"]
    assert (sheet.values["hp.max"], sheet.values["hp.current"]) == (10 + 3 + 6 + 8 + 4 * 2, 12)


@pytest.mark.parametrize(
    ("class_", "features", "method", "ac", "hp"),
    [
        ("Monk", ["Unarmored Defense (Monk)"], "unarmoredMonk", 10 + 2 + 2, 12),
        ("Barbarian", ["Unarmored Defense", "Rage"], "unarmoredBarb", 10 + 2 + 3, 16),
        ("Sorcerer", ["Draconic Resilience"], "draconic", 13 + 2, 11),
        ("Wizard", [], "mage", 13 + 2, 10),
    ],
)
def test_armor_class_without_armor(class_, features, method, ac, hp):
    file = actor(RISWYNN)
    file["items"] = [named(file["items"], "Hill Dwarf"), {"name": class_, "type": "class", "system": {"levels": 1}}]
    file["items"] += [{"name": name, "type": "feat"} for name in features]
    file["system"]["attributes"]["ac"]["calc"] = method
    arrival = read_character(file)
    assert (arrival.sheet.values["ac"], arrival.sheet.values["hp.max"]) == (ac, hp)
    assert not any("feature" in notice for notice in arrival.notices)


@pytest.mark.parametrize(("attuned", "ac"), [(True, 14), (False, 13)])
def test_a_magic_items_effect_needs_its_attunement(attuned, ac):
    file = actor(RISWYNN)
    effect = {"name": "Protection", "transfer": True, "changes": [change("attributes.ac.bonus", "+1")]}
    system = {"equipped": True, "rarity": "uncommon", "attunement": "required", "attuned": attuned}
    file["items"].append({"name": "Cloak of Protection", "type": "equipment", "system": system, "effects": [effect]})
    assert read_character(file).sheet.values["ac"] == ac


def test_a_magic_weapon_keeps_its_bonus():
    file = actor(RISWYNN)
    rapier = named(file["items"], "Rapier")
    rapier["name"], rapier["system"]["magicalBonus"] = "Needle", 1
    arrival = read_character(file)
    key = f"item.{thing(arrival, 'Needle')['id']}"
    assert (arrival.sheet.values[f"{key}.attack"], str(arrival.sheet.values[f"{key}.damage"])) == (5, "1d8+3")


def test_conditions_come_over_and_an_effect_without_a_match_is_noted():
    file = actor(AKRA)
    file["effects"] = [
        {"name": "Poisoned", "statuses": ["poisoned"]},
        {"name": "Luck", "changes": [change("bonuses.mwak.attack", "1d4"), change("attributes.ac.bonus", "2")]},
        {"name": "Off", "disabled": True, "changes": [change("attributes.ac.bonus", "5")]},
    ]
    arrival = read_character(file)
    assert arrival.sheet.values["ac"] == 18 and arrival.sheet.scope.has("condition.poisoned")
    assert any("“Luck” has “1d4”" in notice for notice in arrival.notices)
    assert any("“Off”" in notice for notice in arrival.notices)


def test_a_special_trait_is_noted_unless_a_feature_stands_for_it():
    file = actor(RISWYNN) | {
        "flags": {"dnd5e": {"halflingLucky": True, "initiativeAlert": True, "elvenAccuracy": False}}
    }
    named(file["items"], "Hill Dwarf")["name"] = "Lightfoot Halfling"
    settings = [notice for notice in read_character(file).notices if "setting" in notice]
    assert settings == ['The setting "initiativeAlert": true has no match. It is only noted.']


def test_a_biography_loses_its_markup():
    file = actor(AKRA)
    file["system"]["details"]["biography"]["value"] = "<p>Born in @UUID[a.b]{Vale}</p><script>x</script><p>Tall</p>"
    assert read_character(file).sheet.character["inputs"]["biography"].startswith("Born in Vale\n\nTall")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"type": "npc"}, "Foundry player character"),
        ({"_stats": {"systemId": "pf2e"}}, "pf2e"),
        ({"system": {}}, "no abilities"),
        ({"items": [{}] * 2001}, "2,000 items"),
        ({"items": "many"}, "items: This must be a list"),
    ],
)
def test_other_actors_are_refused(changes, cause):
    with pytest.raises(Refused, match=cause):
        read_character(actor(AKRA) | changes)


def test_a_pasted_picture_does_not_push_out_the_words_after_it():
    file = actor(AKRA)
    file["system"]["details"]["biography"]["value"] = f'<img src="data:image/png;base64,{"A" * 200_000}"><p>Tall</p>'
    assert read_character(file).sheet.character["inputs"]["biography"].startswith("Tall")


@pytest.mark.parametrize("lengths", [{"value": 150_000}, {"value": 60_000, "public": 60_000}])
def test_text_that_is_cut_short_is_listed(lengths):
    file = actor(AKRA)
    file["system"]["details"]["biography"] = {key: "a" * length for key, length in lengths.items()}
    assert any("cut short" in notice for notice in read_character(file).notices)
