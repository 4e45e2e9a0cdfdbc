from copy import deepcopy
from uuid import uuid4

import pytest

from rules.errors import Refused
from rules.fixtures import folders
from rules.offline import examples, ruleset_named, sheet_of
from rules.play.actions import perform
from rules.play.draft import Draft
from tests.combat.pool_games import item, warned
from tests.rulesets.heroes import hero

SRD = ruleset_named("srd5")
PLATE, LEATHER = item("plate-armor", "worn", "a"), item("leather-armor", "worn", "a")
SHIELD = item("shield", id="s")
DOWN = {"damage": 12}


def after(sheet, action, item_id="", rolls=3, **params):
    draft = Draft(SRD, deepcopy(sheet.character), roll=lambda dice: rolls + dice.flat, new_id=lambda: uuid4().hex)
    perform(draft, action, params, item_id)
    return sheet_of(draft.character)


def shows(sheet, expected):
    assert {key: sheet.values.get(key) for key in expected} == expected


def test_the_examples_break_no_rule():
    assert [sheet_of(example["document"]).warnings for example in examples(folders()["srd5"], SRD)] == [[], [], []]


@pytest.mark.parametrize("subclass", SRD.by_kind["subclass"])
def test_every_class_reaches_level_20_with_all_its_features(subclass):
    key = SRD.by_kind["subclass"][subclass].data["fields"]["class"]
    own = {row.ref: row.data["fields"] for row in SRD.by_kind["feature"].values() if row.data["fields"]["class"] == key}
    for level in range(3, 21):
        sheet = hero(picks={"subclass": subclass}, **{key: level})
        assert not sheet.warnings
        had = {ref for ref in sheet.scope.held if ref.startswith("feature.")}
        assert had == {ref for ref, fields in own.items() if fields["level"] <= level}


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ({"barbarian": 5, "items": [SHIELD]}, {"ac": 16, "speed": 40, "attacks": 2, "hp.max": 50, "uses.rage": 3}),
        ({"barbarian": 5, "items": [PLATE]}, {"ac": 18, "speed": 30}),
        ({"barbarian": 20}, {"str.score": 20, "ac": 16, "critical.dice": 3, "proficiency": 6}),
        ({"monk": 6}, {"ac": 15, "speed": 45, "unarmed.damage": "1d6+3", "uses.ki": 6, "ki.dc": 14}),
        ({"monk": 6, "items": [SHIELD]}, {"ac": 14, "speed": 30, "unarmed.damage": 4}),
        ({"monk": 14}, {"save.int": 6, "save.dex": 7}),
        ({"monk": 1, "inputs": {"wis.base": 8}}, {"ac": 12}),
        ({"fighter": 1, "barbarian": 1, "monk": 1}, {"ac": 14}),
        ({"fighter": 1, "monk": 1, "barbarian": 1}, {"ac": 15}),
        ({"sorcerer": 3, "picks": {"subclass": "draconic"}, "effects": ["mage-armor"]}, {"ac": 15, "hp.max": 23}),
        ({"fighter": 4, "picks": {"race": "hill-dwarf"}}, {"hp.max": 44, "wis.score": 17, "darkvision": 60}),
        ({"bard": 5, "picks": {"skills": "stealth"}}, {"skill.stealth": 5, "initiative": 3, "passive_perception": 14}),
        ({"fighter": 7, "bard": 2, "picks": {"subclass": "champion"}}, {"initiative": 4, "skill.arcana": 3}),
        ({"fighter": 7, "picks": {"subclass": "champion"}}, {"skill.athletics": 5, "skill.arcana": 1}),
        ({"paladin": 6}, {"save.str": 5, "save.wis": 8, "uses.lay-on-hands": 30, "spell.paladin.prepared": 5}),
        ({"rogue": 15, "picks": {"skills": "stealth", "expertise": "stealth"}}, {"skill.stealth": 12, "save.wis": 8}),
        ({"picks": {"race": "high-elf", "skills": "perception"}}, {"skill.perception": 5, "dex.score": 16}),
        ({"picks": {"race": "half-elf", "half-elf-abilities": "str con"}}, {"str.score": 17, "cha.score": 16}),
        ({"fighter": 4, "picks": {"ability-increases": "con con"}}, {"con.score": 16, "hp.max": 40}),
        ({"wizard": 1, "fighter": 1}, {"save.str": 3, "save.int": 3, "hp.max": 16}),
        ({"fighter": 5, "ranger": 5}, {"attacks": 2}),
        ({"inputs": {"str.base": 14}, "items": [PLATE]}, {"speed": 20}),
        ({"inputs": {"str.base": 14}, "items": [PLATE], "picks": {"race": "hill-dwarf"}}, {"speed": 25}),
        ({"inputs": {"dex.base": 18}, "items": [item("breastplate", "worn")]}, {"ac": 16}),
        ({"inputs": {"dex.base": 8}, "items": [item("breastplate", "worn")]}, {"ac": 13}),
        ({"items": [LEATHER], "picks": {"fighting-style": "defense"}}, {"ac": 14}),
        ({"picks": {"fighting-style": "defense"}}, {"ac": 12}),
        (
            {"picks": {"race": "dwarf"}, "inputs": {"exhaustion": 4}},
            {"speed": 12, "hp.max": 6, "passive_perception": 8},
        ),
        ({"effects": ["grappled", "longstrider"]}, {"speed": 0}),
        ({"inputs": {"money.gp": 60, "money.cp": 15}}, {"load.carried": 1.5, "load.capacity": 240}),
        ({"items": [item("warhorse", "carried"), item("chest", "carried", "c", inside="w")]}, {"load.carried": 0}),
    ],
)
def test_features_change_the_sheet(file, expected):
    shows(hero(**file), expected)


@pytest.mark.parametrize(
    ("file", "weapon", "attack", "damage"),
    [
        ({}, item("longsword", hands=2), 5, "1d10+3"),
        ({"wizard": 1}, item("longsword"), 3, "1d8+3"),
        ({"wizard": 1, "picks": {"race": "high-elf"}}, item("longsword", set={"magic": 1}), 6, "1d8+4"),
        ({"inputs": {"dex.base": 18}}, item("rapier"), 6, "1d8+4"),
        ({"picks": {"fighting-style": "archery"}}, item("longbow"), 6, "1d8+2"),
        ({"picks": {"fighting-style": "dueling"}}, item("longsword"), 5, "1d8+5"),
        ({"picks": {"fighting-style": "dueling"}}, item("longsword", hands=2), 5, "1d10+3"),
        ({"monk": 11, "inputs": {"dex.base": 20}}, item("club"), 9, "1d8+5"),
        ({"barbarian": 9, "effects": ["raging"]}, item("greataxe"), 7, "1d12+6"),
    ],
)
def test_weapons(file, weapon, attack, damage):
    shows(hero(items=[weapon], **file), {"item.w.attack": attack, "item.w.damage": damage})


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ({"paladin": 1}, []),
        ({"paladin": 5}, [4, 2]),
        ({"paladin": 5, "ranger": 1}, [4, 2]),
        ({"paladin": 5, "warlock": 3}, [4, 2]),
        ({"paladin": 3, "sorcerer": 1}, [3]),
        ({"ranger": 4, "wizard": 3}, [4, 3, 2]),
        ({"wizard": 20}, [4, 3, 3, 3, 3, 2, 2, 1, 1]),
    ],
)
def test_spell_slots(classes, slots):
    values = hero(**classes).values
    assert [values[key] for level in range(1, 10) if (key := f"uses.slot-{level}") in values] == slots


@pytest.mark.parametrize(
    ("file", "key"),
    [
        ({"fighter": 1, "wizard": 1}, "levels"),
        ({"fighter": 20, "rogue": 1}, "levels"),
        ({"picks": {"subclass": "champion"}}, "subclass"),
        ({"picks": {"skills": "arcana nature religion medicine"}}, "skills"),
        ({"rogue": 1, "picks": {"expertise": "stealth"}}, "expertise"),
        ({"cleric": 1, "picks": {"cleric-spells": "revivify"}}, "cleric-spells"),
        ({"cleric": 1, "picks": {"cleric-spells": "magic-missile"}}, "cleric-spells"),
        ({"warlock": 2, "picks": {"invocations": "eldritch-invocation-lifedrinker"}}, "invocations"),
        ({"fighter": 4, "picks": {"feats": "grappler", "ability-increases": "str"}}, "ability-increases"),
        ({"inputs": {"str.base": 20}, "picks": {"race": "human"}}, "str.base"),
        ({"wizard": 1, "items": [LEATHER]}, "item.a"),
        ({"inputs": {"str.base": 14}, "items": [PLATE]}, "item.a"),
        ({"items": [item("greatsword"), SHIELD]}, "hands.free"),
    ],
)
def test_breaking_a_rule_warns(file, key):
    assert set(warned(hero(**file))) == {key}


def test_variant_encumbrance_is_a_house_rule():
    rule = {"kind": "input", "key": "rule.variant_encumbrance", "data": {"extends": True, "default": True}}
    packs = [{"key": "house", "name": "House rules", "entries": [rule]}]
    laden = [hero(items=[{"id": "x", "name": "Load", "set": {"weight": lb}}]) for lb in (80, 81, 161)]
    assert [sheet_of({**sheet.character, "packs": packs}).values["speed"] for sheet in laden] == [30, 20, 10]
    assert [sheet.values["speed"] for sheet in laden] == [30, 30, 30]


def test_hit_points_stop_at_zero_and_heal_from_there():
    down = after(hero(inputs={"hp.temp": 2}), "damage", amount=18)
    shows(down, {"hp.current": 0, "hp.temp": 0, "hp.state": "dying", "speed": 0})
    hurt = after(down, "damage", amount=1)
    shows(hurt, {"death.failures": 1})
    shows(after(hurt, "heal", amount=3), {"hp.current": 3, "hp.state": "ok", "death.failures": 0})


def test_massive_damage_kills():
    assert [after(hero(), "damage", amount=amount).values["hp.state"] for amount in (23, 24)] == ["dying", "dead"]


def test_typed_damage_meets_resistance():
    shows(after(hero(picks={"race": "tiefling"}), "damage", amount=7, type="fire"), {"damage": 3})


@pytest.mark.parametrize(
    ("rolls", "state", "hp"),
    [([10, 9, 10, 10], "stable", 0), ([9, 1], "dead", 0), ([1, 20], "ok", 1), ([1, 10, 10], "dying", 0)],
)
def test_death_saves(rolls, state, hp):
    sheet = hero(inputs=DOWN)
    for roll in rolls:
        sheet = after(sheet, "death-save", rolls=roll)
    shows(sheet, {"hp.state": state, "hp.current": hp})


def test_hit_dice_heal_and_run_out():
    sheet = after(hero(inputs={"damage": 9}), "hit-die-d10", rolls=4)
    shows(sheet, {"damage": 3, "uses.d10": 0})
    with pytest.raises(Refused, match="a hit die left"):
        after(sheet, "hit-die-d10")


def test_each_rest_refills_its_own():
    spent = {"second-wind": 1, "rage": 1, "d12": 2, "d10": 3, "pact-slot": 1}
    inputs = {f"uses.{key}.spent": count for key, count in spent.items()} | {"damage": 9, "exhaustion": 2}
    tired = hero(fighter=3, barbarian=2, warlock=1, inputs=inputs)
    shows(after(tired, "short-rest"), {"uses.second-wind": 1, "uses.pact-slot": 1, "uses.rage": 1, "damage": 9})
    shows(after(tired, "long-rest"), {"uses.rage": 2, "damage": 0, "uses.d12": 2, "uses.d10": 1, "exhaustion": 1})


@pytest.mark.parametrize(("level", "left"), [(4, 1), (5, 2)])
def test_font_of_inspiration(level, left):
    bard = hero(bard=level, inputs={"uses.bardic-inspiration.spent": 1})
    shows(after(bard, "short-rest"), {"uses.bardic-inspiration": left})


def test_casting_spends_slots_and_holds_concentration():
    cleric = after(hero(cleric=3, picks={"subclass": "life"}), "cast", spell="bless", level=2)
    shows(cleric, {"uses.slot-1": 4, "uses.slot-2": 1, "concentrating": "Bless", "spell.cleric.dc": 13})
    cleric = after(cleric, "cast", spell="spiritual-weapon")
    with pytest.raises(Refused, match="a slot of level 2"):
        after(cleric, "cast", spell="lesser-restoration")
    with pytest.raises(Refused, match="choose one that fits"):
        after(cleric, "cast", spell="guiding-bolt")
    shows(after(cleric, "damage", amount=30), {"concentrating": ""})


def test_a_warlock_casts_from_pact_slots():
    warlock = hero(warlock=5, picks={"subclass": "fiend", "warlock-spells": "fireball"})
    assert not warlock.warnings
    shows(after(warlock, "cast", spell="fireball"), {"uses.pact-slot": 1})


def test_a_sorcerer_makes_a_slot_that_a_long_rest_takes_away():
    sorcerer = after(hero(sorcerer=6), "create-slot", level=4)
    shows(sorcerer, {"uses.slot-4": 1, "uses.sorcery-points": 0})
    shows(after(sorcerer, "convert-slot", level=3), {"uses.slot-3": 2, "uses.sorcery-points": 3})
    shows(after(sorcerer, "long-rest"), {"uses.slot-4": None, "uses.sorcery-points": 6})


def test_arcane_recovery():
    wizard = after(hero(wizard=5, inputs={"uses.slot-2.spent": 2}), "arcane-recovery", level=2)
    shows(wizard, {"uses.slot-2": 2, "uses.arcane-recovery": 1})
    with pytest.raises(Refused, match="2 left; there are 1"):
        after(wizard, "arcane-recovery", level=2)


@pytest.mark.parametrize(
    ("file", "action", "expected"),
    [
        ({"fighter": 2}, "second-wind", {"damage": 5, "uses.second-wind": 0}),
        ({"monk": 6, "picks": {"subclass": "open-hand"}}, "wholeness-of-body", {"damage": 0}),
        ({"barbarian": 2}, "rage", {"uses.rage": 1, "unarmed.damage": 6}),
        ({"warlock": 3, "picks": {"subclass": "fiend"}}, "dark-ones-blessing", {"hp.temp": 5}),
        ({"warlock": 20, "inputs": {"uses.pact-slot.spent": 3}}, "eldritch-master", {"uses.pact-slot": 4}),
        ({"fighter": 18, "picks": {"subclass": "champion"}, "inputs": {"damage": 99}}, "survivor", {"damage": 92}),
        ({"picks": {"race": "half-orc"}, "inputs": {"damage": 13}}, "relentless-endurance", {"hp.current": 1}),
    ],
)
def test_features_that_act(file, action, expected):
    shows(after(hero(**{"inputs": {"damage": 10}, **file}), action), expected)


def test_consumables():
    things = [item("potion-of-healing", "carried", "potion", quantity=2), item("healers-kit", "carried", "kit")]
    sheet = after(after(hero(inputs={"damage": 9}, items=things), "use", "potion"), "use", "kit")
    shows(sheet, {"damage": 4, "item.kit.charges_left": 9, "load.carried": 3.5})


def test_three_items_can_be_attuned():
    ring = {"kind": "magic-item", "name": "Ring", "state": "worn", "set": {"attunement": True}}
    sheet = hero(items=[{**ring, "id": key, "modifiers": [{"target": "ac", "add": 1}]} for key in "abcd"])
    for key in "abc":
        sheet = after(sheet, "attune", key)
    assert warned(sheet) == ["item.d"]
    shows(sheet, {"attuned": 3, "ac": 15})
    with pytest.raises(Refused, match="attunements to be free"):
        after(sheet, "attune", "d")
    shows(after(sheet, "end-attunement", "a"), {"attuned": 2, "ac": 14})


def test_a_wizard_prepares_from_the_spellbook():
    books = [{"wizard-spellbook": book, "wizard-spells": "sleep"} for book in ("sleep", "shield")]
    assert [warned(hero(wizard=1, picks=picks)) for picks in books] == [[], ["wizard-spells"]]
