import pytest

from rules.fixtures import folders
from rules.offline import examples, ruleset_named, sheet_of
from tests.combat.pool_games import acted, dean, homebrew, item, warned

CALIBERS = {"holdout": 18, "small": 12, "medium": 6, "large": -6, "very-large": -12, "stupidly-large": -18}
ARMORS = {"ultra-light": 18, "light": 12, "medium": 0, "heavy": -6, "ultra-heavy": -12, "tank": -18}


def figures(sheet, *names):
    return tuple(sheet.values[f"item.w.{name}"] for name in names)


def test_the_examples_break_no_rule():
    found = examples(folders()["etherole"], ruleset_named("etherole"))
    assert [sheet_of(example["document"]).warnings for example in found] == [[], [], []]


@pytest.mark.parametrize(("rating", "caliber"), list(enumerate(CALIBERS, 1)))
def test_a_caliber_gives_its_figures_to_listed_and_custom_weapons(rating, caliber):
    custom = {"id": "w", "kind": "weapon", "name": "Thing", "set": {"caliber": caliber.replace("-", " ")}}
    for weapon in (item(f"{caliber}-melee-weapon"), item(f"{caliber}-ranged-weapon"), custom):
        assert figures(dean(weapon), "rating", "concealability") == (rating, CALIBERS[caliber])


@pytest.mark.parametrize(("rating", "armor"), list(enumerate(ARMORS, 1)))
def test_armor(rating, armor):
    sheet = dean(item(f"{armor}-armor", "worn"))
    assert (sheet.values["dodge"], *figures(sheet, "conceal_pool")) == (3 + rating, 3 + ARMORS[armor])


@pytest.mark.parametrize(
    ("weapon", "mods", "expected"),
    [
        ("empty-hand", [], (1, 12, 0)),
        ("short-bow-and-arrow", [], (3, 6, 0)),
        ("long-bow-and-arrow", ["concealed-2", "deadly-3"], (7, 12, 13)),
        ("combat-knife", ["concealed-3"], (2, 18, 5)),
        ("combat-knife", ["grappling", "disarming"], (2, 6, 2)),
        ("long-sword", ["fantastical-weapon", "spirit-slayer", "grappling", "deadly-1"], (4, 6, 8)),
    ],
)
def test_mods_and_their_cost(weapon, mods, expected):
    assert figures(dean(item(weapon, mods=mods)), "rating", "concealability", "asset_cost") == expected


def test_two_levels_of_a_mod_do_not_stack_and_warn():
    sheet = dean(item("assault-rifle", mods=["deadly-1", "deadly-2", "concealed-1", "concealed-2"]))
    assert figures(sheet, "rating", "concealability") == (6, 12)
    assert warned(sheet) == ["item.w", "item.w"]


def test_a_shield_takes_only_the_fantastical_mod():
    assert warned(dean(item("shield", mods=["fantastical-weapon"]))) == []
    assert warned(dean(item("shield", mods=["disarming"]))) == ["item.w"]


@pytest.mark.parametrize(
    ("others", "spent"),
    [
        ([["grappling", "deadly-1"]], 5),
        ([["deadly-1"]], 7),
        ([["deadly-1", "non-lethal"]], 10),
        ([["deadly-1", "grappling"]] * 2, 10),
    ],
)
def test_a_matched_pair_pays_once(others, spent):
    swords = [item("long-sword", id=f"s{n}", mods=mods) for n, mods in enumerate([["deadly-1", "grappling"], *others])]
    assert dean(*swords).values["asset_points.spent"] == spent


@pytest.mark.parametrize(("states", "spent"), [("held held", 2), ("held carried", 4), ("held held carried", 4)])
def test_only_a_pair_that_is_wielded_together_pays_once(states, spent):
    swords = [item("long-sword", state, f"s{n}", mods=["deadly-1"]) for n, state in enumerate(states.split())]
    assert dean(*swords).values["asset_points.spent"] == spent


def test_dual_wielding_needs_both_in_hand_and_counts_once():
    assert figures(dean(item("long-sword"), item("long-sword", "carried", "b")), "pool") == (10,)
    assert figures(dean(item("long-sword", quantity=2)), "pool") == (12,)
    three = dean(item("long-sword", quantity=3), picks={"powers": ["triple-wield"]})
    assert (figures(three, "pool"), warned(three)) == ((12,), [])
    assert warned(dean(item("long-sword", quantity=3))) == ["hands.free"]


def test_an_empty_hand_keeps_its_free_mods_to_itself():
    sheet = dean(item("long-sword"))
    assert (sheet.values["unarmed.pool"], sheet.values["unarmed.disarm_pool"]) == (8, 8)
    assert figures(sheet, "pool", "disarm_pool", "grapple_pool") == (10, 7, 7)
    assert figures(dean(item("empty-hand")), "pool", "nonlethal_pool") == (10, 10)


def test_a_budget_counts_only_once_a_campaign_sets_it():
    sword = item("long-sword", mods=["deadly-3"])
    assert warned(dean(sword)) == []
    assert warned(dean(sword, packs=homebrew("input", "rule.asset_points", default=6))) == ["asset_points.left"]


def test_non_lethal_damage_knocks_out_until_healed():
    out = acted(dean(), "damage", amount=13, type="non-lethal")
    assert out.values["hp.state"] == "knocked out"
    assert acted(out, "damage", amount=1).values["hp.state"] == "down"
    rested = acted(out, "rest", health=20)
    assert (rested.values["hp.current"], rested.character["effects"]) == (13, [])
