"""Novence Eternal's sheet and actions, beyond the shared cases."""

from itertools import count

import pytest

from rules.engine.explain import Explainer
from rules.errors import Refused
from rules.fixtures import folders
from rules.offline import examples, ruleset_named, sheet_of
from rules.play.actions import perform
from rules.play.draft import Draft

KEY = "novence-eternal"
SCORES = {"str.base": 16, "dex.base": 18, "con.base": 14, "wis.base": 13}


def character(*items, levels=("fighter",), inputs=None, **more):
    listed = {"levels": [{"entry": level} for level in levels], "items": list(items)}
    return {"format": 1, "ruleset": KEY, "name": "Ayla", "inputs": SCORES | (inputs or {}), **listed, **more}


def item(entry, state="carried", item_id="", **more):
    return {"id": item_id or entry, "entry": entry, "state": state, **more}


def sheet(*items, **more):
    return sheet_of(character(*items, **more))


def values(*items, **more):
    return sheet(*items, **more).values


def warned(*items, **more):
    return [warning.key for warning in sheet(*items, **more).warnings]


def roll_setting(of, key, setting):
    value, thing = of.locate(key)
    return of.read(getattr(value, setting), thing)


def after(before, action, item_id="", **params):
    ids = (f"{action}-{n}" for n in count())
    draft = Draft(ruleset_named(KEY), before, None, ids.__next__)
    perform(draft, action, params, item_id)
    return sheet_of(draft.character)


def stock(of):
    return {(thing["key"], thing["rarity"]): thing["quantity"] for thing in of.scope.things.values()}


def test_the_catalogue_is_the_book_s():
    ruleset = ruleset_named(KEY)
    ranged = [ruleset.part(row.ref).base["ranged"] for row in ruleset.by_kind["weapon"].values()]
    assert (ranged.count(False), ranged.count(True)) == (37, 27)
    assert (len(ruleset.by_kind["shield"]), len(ruleset.by_kind["armor"])) == (5, 4)


def test_the_examples_have_no_warnings():
    found = examples(folders()[KEY], ruleset_named(KEY))
    assert [sheet_of(example["document"]).warnings for example in found] == [[], [], []]


def test_medium_armor_rounds_a_penalty_down_and_light_armor_ends_unarmored_defense():
    assert values(item("medium-armor", "worn"), inputs={"dex.base": 8})["ac"] == 9
    assert values(item("light-armor", "worn"), levels=["barbarian"])["ac"] == 14
    assert values(item("very-light-armor", "worn"), levels=["barbarian"])["ac"] == 16
    assert warned(item("very-light-armor", "worn"), levels=["wizard"]) == []
    assert warned(item("light-armor", "worn"), levels=["wizard"]) == ["item.light-armor"]


def test_heavy_armor_cuts_dexterity_rolls_alone():
    plated = sheet(item("heavy-armor", "worn"), item("rapier"), item("mace"), item("shortsword"))
    cut = ["check.dex", "save.dex", "skill.stealth", "initiative", "dodge", "item.rapier.attack"]
    assert {roll_setting(plated, key, "cut") for key in [*cut, "item.shortsword.attack"]} == {42}
    assert {roll_setting(plated, key, "cut") for key in ("save.str", "skill.athletics", "item.mace.attack")} == {0}


def test_a_campaign_can_use_the_strength_score():
    rule = {"kind": "input", "key": "rule.dex_penalty_strength", "data": {"extends": True, "default": "score"}}
    packs = [{"key": "house", "name": "House rules", "entries": [rule]}]
    assert values(item("heavy-armor", "worn"), packs=packs)["dex_penalty"] == 0
    assert values(item("heavy-armor", "worn"), packs=packs, inputs={"str.base": 8})["dex_penalty"] == 12


def test_levels_go_on_to_sixty():
    sixty = sheet(levels=["fighter"] * 20 + ["rogue"] * 20 + ["barbarian"] * 20)
    assert (sixty.values["proficiency"], sixty.values["accessory_slots"], sixty.warnings) == (16, 6, [])
    assert warned(levels=["fighter"] * 21) == ["levels"]


def test_which_ability_and_proficiency_a_weapon_takes():
    found = values(*map(item, ["axestaff", "spear", "longsword", "greatclub", "light-crossbow"]), levels=["wizard"])
    attacks = {key[5:-7]: value for key, value in found.items() if key.startswith("item.") and key.endswith(".attack")}
    assert attacks == {"axestaff": 2, "spear": 6, "longsword": 3, "greatclub": 5, "light-crossbow": 6}
    assert (found["item.longsword.damage"], found["item.spear.damage"]) == ("1d10+3", "1d8+4")


def test_untrained_martial_and_small_heavy_attacks_have_disadvantage():
    assert roll_setting(sheet(item("longsword"), levels=["wizard"]), "item.longsword.attack", "edge") == -1
    assert roll_setting(sheet(item("maul"), picks={"race": ["halfling"]}), "item.maul.attack", "edge") == -1
    assert roll_setting(sheet(item("maul")), "item.maul.attack", "edge") == 0


def test_four_arms_dual_wield_without_penalty_but_never_heavy_weapons():
    katanas = [item("katana", "held", "a"), item("katana", "held", "b")]
    assert warned(*katanas) == ["hands.free"]
    four = sheet(*katanas, inputs={"arms": 4})
    assert (four.warnings, roll_setting(four, "item.a.attack", "edge")) == ([], 0)
    maces = sheet(item("mace", "held", "a"), item("mace", "held", "b", hands=2), inputs={"arms": 4})
    assert [roll_setting(maces, f"item.{key}.damage", "edge") for key in "ab"] == [-1, 0]
    assert warned(item("maul", "held"), katanas[0], inputs={"arms": 4}) == ["item.maul"]


@pytest.mark.parametrize(
    ("held", "bonus"),
    [
        (["heavy-crossbow"], -4),
        (["dagger", "dagger"], 9),
        (["buckler-shield", "mace"], 7),
        (["tower-shield", "club"], -1),
        (["light-pistol"], 6),
    ],
)
def test_the_dodge_bonus(held, bonus):
    assert values(*(item(entry, "held", f"i{n}") for n, entry in enumerate(held)))["dodge_action"] == bonus


def test_a_ranged_weapon_parries_only_with_a_bayonet():
    assert "item.assault-rifle.parry_roll" not in values(item("assault-rifle", "held"))
    assert values(item("assault-rifle", "held", mods=["bayonet"]))["item.assault-rifle.parry_roll"] == 4


def test_mods_need_slots():
    assert warned(item("rapier", mods=["keen-edge"])) == ["item.rapier"]
    assert warned(item("rapier", mods=["keen-edge"], set={"rarity": "rare"})) == []
    assert values(item("rapier", set={"rarity": "aberrant", "mod_slots": 5}))["item.rapier.mod_slots"] == 5


def test_accessories():
    ring = item("ring", "worn", set={"boosts": "AC", "magic": 2})
    assert (values(ring)["ac"], values({**ring, "state": "carried"})["ac"]) == (16, 14)
    assert warned(ring, item("ring", "worn", "other")) == ["item.other", "item.ring"]
    assert warned(ring, *(item(entry, "worn") for entry in ("necklace", "belt", "circlet"))) == ["accessory_slots"]


def test_weaponskills_last_while_the_weapon_is_held():
    flail = item("flail", "held", set={"weaponskills": ["Whirl"]})
    assert values(flail)["weaponskills"] == ["Chain Disarm", "Whirl"]
    assert values({**flail, "state": "carried"})["weaponskills"] == []


def test_typed_damage_meets_the_armor_s_resistance():
    armor = item("light-armor", "worn", set={"resistance.kinetic": 30, "resistance.fire": -50})
    taken = [
        after(character(armor), "damage", amount=5, type=type_).values["damage"] for type_ in ("kinetic", "fire", "")
    ]
    assert taken == [3, 7, 5]


def test_repair():
    worn = character(item("heavy-armor", "worn", set={"wear": 3}), inputs={"money.gp": 10})
    assert sheet_of(worn).values["pc"] == 4
    repaired = after(worn, "repair", "heavy-armor", fee=4).values
    assert (repaired["pc"], repaired["money.gp"]) == (7, 6)


def test_enhancing_uses_materials_of_the_item_s_rarity_up_to_a_limit():
    rare = item("material", item_id="rare", set={"rarity": "rare"})
    enhanced = after(character(item("mace"), rare, item("material", quantity=3)), "enhance", "mace")
    assert (enhanced.values["item.mace.attack"], enhanced.values["item.mace.damage"]) == (6, "1d6+4")
    assert stock(enhanced) == {("mace", "basic"): 1, ("material", "rare"): 1, ("material", "basic"): 2}
    with pytest.raises(Refused, match="can take more"):
        after(enhanced.character, "enhance", "mace")
    with pytest.raises(Refused, match="1 × basic Material; 0 at hand"):
        after(character(item("mace"), rare), "enhance", "mace")


def test_evolving_takes_the_essence_of_the_next_rarity():
    before = character(item("mace", set={"rarity": "uncommon"}), item("whip", set={"rarity": "rare"}))
    with pytest.raises(Refused, match="rare Essence"):
        after(before, "evolve", "mace")
    evolved = after(after(before, "dismantle", "whip").character, "evolve", "mace")
    assert (stock(evolved), evolved.values["item.mace.mod_slots"]) == ({("mace", "rare"): 1}, 1)


def test_melding_passes_on_half_and_fills_a_slot():
    host = item("light-armor", "worn", set={"rarity": "legendary"})
    donor = item("heavy-armor", set={"resistance.fire": 25}, modifiers=[{"target": "hp.max", "add": 5}])
    melded = after(
        character(host, donor, item("medium-armor"), item("mace")), "meld", "light-armor", donor="heavy-armor"
    )
    assert (melded.values["hp.max"], melded.values["resistance.fire"]) == (14, 12)
    assert "heavy-armor" not in melded.scope.things
    with pytest.raises(Refused, match="choose one that fits"):
        after(melded.character, "meld", "light-armor", donor="mace")
    with pytest.raises(Refused, match="free meld slots"):
        after(melded.character, "meld", "light-armor", donor="medium-armor")


def test_crafting_costs_fragments_by_rarity():
    def bench():
        return character(item("weapon-billet"), item("weapon-fragment", quantity=25))

    crafted = after(bench(), "craft-weapon", what="katana", rarity="rare")
    assert stock(crafted) == {("weapon-fragment", "basic"): 5, ("katana", "rare"): 1}
    with pytest.raises(Refused, match="40 × Weapon Fragment; 25 at hand"):
        after(bench(), "craft-weapon", what="katana", rarity="legendary")
    with pytest.raises(Refused, match="Armor Frame"):
        after(bench(), "craft-armor", what="kite-shield")


def reloaded(entry, ammunition, *more, **fields):
    before = character(item(entry, "held", "gun", set=fields), item(ammunition, "carried", "ammo", quantity=300), *more)
    return after(before, "reload", "gun", ammo="ammo")


@pytest.mark.parametrize(
    ("entry", "ammunition", "fields", "loaded", "rof_left", "ammunition_left"),
    [
        ("longbow", "arrow", {"spent": 1}, 1, None, 299),
        ("assault-rifle", "rifle-round", {"spent": 12, "fired": 12}, 30, 48, 288),
        ("revolver", "pistol-round", {"spent": 6, "fired": 1}, 4, 0, 296),
        ("pump-action-shotgun", "shotgun-slug", {"spent": 2}, 6, 4, 298),
    ],
)
def test_reloading(entry, ammunition, fields, loaded, rof_left, ammunition_left):
    found = reloaded(entry, ammunition, **fields)
    assert (found.values["item.gun.loaded"], found.values.get("item.gun.rof_left")) == (loaded, rof_left)
    assert found.scope.things["ammo"]["quantity"] == ammunition_left
    assert found.scope.things["gun"]["slugs"] == (ammunition == "shotgun-slug")


def test_slow_quick_and_refused_reloads():
    assert reloaded("revolver", "pistol-round", item("speedloader"), spent=6).values["item.gun.rof_left"] == 2
    assert reloaded("heavy-machine-gun", "heavy-round", spent=200).character["effects"][0]["seconds"] == 12
    with pytest.raises(Refused, match="2 of the Rate of Fire, and 1 is left"):
        reloaded("light-pistol", "pistol-round", spent=5, fired=5)
    with pytest.raises(Refused, match="choose one that fits"):
        reloaded("light-pistol", "arrow", spent=5)


def test_clearing_a_jam_takes_the_turn():
    cleared = after(character(item("light-pistol", "held", "gun", set={"jammed": True})), "unjam", "gun")
    assert (cleared.warnings, cleared.values["item.gun.rof_left"]) == ([], 0)
    assert after(cleared.character, "new-turn").values["item.gun.rof_left"] == 6


def test_what_the_book_leaves_open_is_marked():
    explainer = Explainer(sheet(item("katana"), item("greataxe"), item("light-armor", "worn")))
    assert all(explainer.assumption(key) for key in ("item.katana.damage", "item.greataxe.bv", "pc"))
    assert not any(explainer.assumption(key) for key in ("item.katana.bv", "item.katana.parry", "ac"))
