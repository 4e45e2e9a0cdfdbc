import pytest

from rules.fixtures import folders
from rules.offline import examples, ruleset_named, sheet_of
from tests.combat.pool_games import acted, item, oru, warned


def values(sheet, *keys):
    return tuple(sheet.values[key] for key in keys)


def test_the_examples_break_no_rule():
    found = examples(folders()["brilliance-and-shadow"], ruleset_named("brilliance-and-shadow"))
    assert [sheet_of(example["document"]).warnings for example in found] == [[], []]


@pytest.mark.parametrize(
    ("weapon", "pool", "piercing", "strength", "hands"),
    [
        ("tiny", 7, 0, 1, 1),
        ("small", 7, 1, 1, 1),
        ("medium", 8, 1, 2, 1),
        ("large", 8, 0, 2, 1),
        ("two-handed", 10, 0, 3, 2),
        ("tiny-ranged", 4, 0, 1, 1),
        ("small-ranged", 4, 1, 1, 2),
        ("large-ranged", 5, 2, 2, 2),
        ("heavy-ranged", 6, 3, 1, 2),
    ],
)
def test_every_weapon(weapon, pool, piercing, strength, hands):
    found = values(oru(item(f"{weapon}-weapon")), "item.w.pool", "item.w.ap", "item.w.required_strength", "hands.free")
    assert found == (pool, piercing, strength, 2 - hands)


def test_a_bonus_to_a_skill_reaches_its_weapons():
    blessed = {"name": "Blessed", "modifiers": [{"target": "skill.melee", "add": 2}]}
    assert values(oru(item("medium-weapon"), effects=[blessed, "blinded"]), "item.w.pool") == (4,)


def test_untrained_skills_and_the_armor_check_penalty():
    sheet = oru(item("medium-armor", "worn"))
    keys = ("skill.athletics", "skill.climb", "skill.stealth", "skill.medicine", "skill.channeling", "speed")
    assert values(sheet, *keys) == (2, 1, 2, 1, 2, 7)


@pytest.mark.parametrize(
    ("race", "expected"),
    [
        ("human", {"speed": 8, "hp.max": 7, "skill_points.total": 23, "benefits.total": 2, "resistance": 7}),
        ("feran", {"speed": 10, "unarmed.pool": 4, "skill.acrobatics": 4, "skill.athletics": 3}),
        ("faerie", {"speed": 4, "speed.fly": 10, "hp.max": 5, "defense": 5, "str.max": 3}),
        ("troll", {"speed": 6, "hp.max": 9, "dex.max": 3, "skill.swim": -1}),
    ],
)
def test_races(race, expected):
    assert values(oru(race=race), *expected) == tuple(expected.values())


def test_special_materials():
    plate = item("heavy-armor", "worn", mods=["quicksilver", "adamantine", "ironwood"])
    sheet = oru(plate, inputs={"str.base": 2})
    assert (values(sheet, "dodge", "dr"), warned(sheet)) == ((2, 3), [])


def test_experience_pays_for_each_new_rank():
    inputs = {"xp.general": 60, "xp.skill": 20, "str.advances": 2, "skill.melee.advances": 2}
    picks = {"race": ["human"], "benefits": ["improved-background"], "benefits-advanced": ["improved-background"]}
    sheet = oru(inputs=inputs, picks=picks)
    assert values(sheet, "xp.general.left", "xp.skill.left") == (60 - 20 - 25 - 6, 20 - 9 - 12)
    assert warned(sheet) == ["xp.skill.left"]


def test_non_lethal_damage_takes_vigor_first_and_any_other_type_is_lethal():
    hurt = acted(oru(), "non-lethal-damage", amount=6)
    assert values(hurt, "vigor.current", "hp.current") == (0, 5)
    assert values(acted(hurt, "heal", amount=1, type="magic"), "vigor.current", "hp.current") == (0, 6)
    assert values(acted(hurt, "rest"), "vigor.current", "hp.current") == (4, 5)
    assert values(acted(oru(), "damage", amount=2, type="fire"), "vigor.current", "hp.current") == (4, 5)


def test_the_unconscious_fade_until_they_are_dead():
    dying = oru(inputs={"damage": 13})
    assert values(dying, "hp.state") == ("unconscious",)
    assert values(acted(dying, "fade"), "hp.state") == ("dead",)


def test_dodge_falls_after_its_cap_and_returns():
    pressed = oru(item("heavy-armor", "worn"), inputs={"dodge.spent": 2})
    assert values(pressed, "dodge", "defense") == (0, 3)
    assert values(acted(pressed, "recover-dodge"), "dodge") == (1,)
