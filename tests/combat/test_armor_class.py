import pytest

from combat.attacks import build_attack, quick_target, resolve
from combat.mechanics import armor_class
from rules.errors import Refused
from rules.offline import ruleset_named
from tests.combat.brute_force import Scripted, assert_odds_match, resolve_with
from tests.combat.pool_games import applied, item
from tests.rulesets.heroes import hero

SWORD = item("longsword")
ARROWS = item("arrow", "carried", "arrows", quantity=3)
TINY = {"damage": "1d2", "versatile": "1d3"}


def dummy(ac=15, hp=20):
    return quick_target(ruleset_named("srd5"), {"ac": ac, "hp.max": hp})


def attack(attacker, target=None, weapon="w", **options):
    return build_attack(attacker, weapon, [target or dummy()], options)


def rolled(made, *faces):
    return resolve_with(armor_class, made, *faces)


@pytest.mark.parametrize(
    ("ac", "faces", "damage"),
    [(15, (9,), 0), (15, (10, 4), 7), (2, (1,), 0), (40, (20, 4, 5), 12), (40, (19,), 0)],
)
def test_meeting_armor_class_hits_and_only_dice_double(ac, faces, damage):
    result = rolled(attack(hero(items=[SWORD]), dummy(ac)), *faces)
    assert (result.damage, result.hit) == (damage, damage > 0)


def test_the_steps_are_plain_words():
    result = rolled(attack(hero(items=[SWORD]), edge="advantage", cover="half", takes="resistant"), 3, 12, 4)
    assert result.steps == [
        "Advantage: the situation.",
        "Cover adds 2 to AC.",
        "Attack: 12 (of 3 and 12) +5 = 17 against AC 17, a hit.",
        "Longsword 1d8+3 (4): 7 slashing.",
        "The target is resistant to slashing, so 7 becomes 3.",
    ]
    assert result.summary == "A hit for 3 damage."


@pytest.mark.parametrize(
    ("weapon", "own", "theirs", "options", "edge"),
    [
        ("longsword", [], ["prone"], {}, 1),
        ("longbow", [], ["prone"], {}, -1),
        ("longbow", [], [], {"distance": 5}, -1),
        ("longbow", [], ["incapacitated"], {"distance": 5}, 0),
        ("longbow", [], [], {"distance": 151}, -1),
        ("handaxe", [], [], {"distance": 21}, -1),
        ("lance", [], [], {}, 0),
        ("lance", [], [], {"distance": 5}, -1),
        ("longsword", ["poisoned", "prone"], ["stunned"], {}, 0),
        ("longsword", ["invisible", "poisoned"], [], {"edge": "advantage"}, 0),
        ("longsword", [], ["dodging"], {}, -1),
        ("longsword", ["reckless"], [], {}, 1),
        ("handaxe", ["reckless"], [], {"distance": 20}, 0),
    ],
)
def test_advantage_and_disadvantage(weapon, own, theirs, options, edge):
    made = attack(hero(items=[item(weapon)], effects=own), hero(effects=theirs), **options)
    assert armor_class.plan(made).d20.edge == edge


def test_nothing_has_advantage_against_an_elusive_rogue():
    assert armor_class.plan(attack(hero(items=[SWORD]), hero(rogue=18), edge="advantage")).d20.edge == 0


def test_a_champion_is_critical_on_19_and_attacks_twice():
    champion = hero(fighter=5, picks={"subclass": "champion"}, items=[SWORD])
    assert rolled(attack(champion, dummy(40)), 19, 1, 2, 18).summary == "1 hit (1 critical) in 2 attacks, for 6 damage."


def test_brutal_critical_and_savage_attacks_each_add_one_die():
    brute = hero(barbarian=9, picks={"race": "half-orc"}, items=[item("greatsword")], effects=["raging"])
    assert rolled(attack(brute, attacks=1), 20, *[1] * 6).damage == 6 + 4 + 3


def test_rage_does_not_reach_a_thrown_axe_which_leaves_the_hand():
    made = attack(hero(barbarian=5, items=[item("handaxe")], effects=["raging"]), distance=20)
    result = rolled(made, 15, 2)
    assert result.damage == 5
    assert applied(made, result)[0].values["hands.free"] == 2


def test_sneak_attack_needs_an_opening():
    rogue = hero(rogue=3, items=[item("rapier")])
    assert rolled(attack(rogue), 15, 1).damage == 4
    assert rolled(attack(rogue, ally=True), 15, 1, 6, 6).damage == 16
    assert rolled(attack(rogue, ally=True, edge="disadvantage"), 15, 15, 1).damage == 4
    assert rolled(attack(rogue, ally=True, once_a_turn=False), 15, 1).damage == 4


def test_a_smite_spends_its_slot_on_the_first_hit_alone():
    made = attack(hero(paladin=5, items=[SWORD]), smite="2", unholy=True, takes="resistant")
    result = rolled(made, 15, 2, 1, 1, 1, 1, 15, 2)
    assert result.damage == 2 + 4 + 2
    assert applied(made, result)[0].values["uses.slot-2"] == 1
    assert applied(made, rolled(made, 1, 1))[0].values["uses.slot-2"] == 2


@pytest.mark.parametrize(("style", "damage"), [("defense", 2), ("two-weapon-fighting", 5)])
def test_the_second_weapon(style, damage):
    fighter = hero(fighter=5, picks={"fighting-style": style}, items=[item("handaxe", quantity=2)])
    assert rolled(attack(fighter, off_hand=True), 15, 2).damage == damage


def test_resistance_counts_once_and_temporary_hit_points_go_first():
    made = attack(hero(items=[SWORD]), hero(barbarian=1, effects=["raging"], inputs={"hp.temp": 2}))
    after = applied(made, rolled(made, 15, 8))[1].values
    assert (after["hp.temp"], after["damage"]) == (0, 3)


def test_a_blow_on_the_dying_is_critical_and_fails_two_death_saves():
    made = attack(hero(items=[SWORD]), hero(inputs={"damage": 12}))
    assert applied(made, rolled(made, 2, 15, 1, 1))[1].values["death.failures"] == 2


def test_each_shot_uses_an_arrow():
    made = attack(hero(fighter=5, items=[item("longbow"), ARROWS]))
    assert applied(made, rolled(made, 1, 1))[0].scope.things["arrows"]["quantity"] == 1


def test_a_crossbow_shoots_once():
    assert attack(hero(fighter=5, items=[item("crossbow-light")])).options["attacks"] == 1


def test_a_net_restrains():
    made = attack(hero(items=[item("net")]), hero())
    after = applied(made, rolled(made, 15, 15))[1].values
    assert (after["speed"], after["damage"]) == (0, 0)


def test_a_spell_attack():
    made = attack(hero(wizard=5), hero(picks={"race": "tiefling"}), "spell.wizard", damage="2d10")
    assert rolled(made, 15, 4, 5).damage == 4


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ({"items": [item("longsword", "carried")]}, {}, "not in hand"),
        ({"items": [item("greatsword", hands=1)]}, {}, "needs 2 hands"),
        ({"items": [item("longbow")]}, {}, "needs 1 × arrow; 0 at hand"),
        ({"items": [item("longbow"), {**ARROWS, "state": "left"}]}, {}, "0 at hand"),
        ({"items": [item("longbow"), ARROWS]}, {"distance": 601}, "reaches 600 feet"),
        ({"items": [SWORD]}, {"distance": 10}, "reaches 5 feet"),
        ({"items": [SWORD], "effects": ["stunned"]}, {}, "incapacitated"),
        ({"items": [item("dagger")]}, {"off_hand": True}, "in each hand"),
        ({"items": [SWORD], "paladin": 2, "inputs": {"uses.slot-1.spent": 2}}, {"smite": "1"}, "no such slot"),
        ({"wizard": 1}, {"weapon": "spell.wizard", "damage": "1000000d6"}, "more than 1,000 dice"),
    ],
)
def test_refusals_come_before_any_die(file, options, message):
    with pytest.raises(Refused, match=message):
        resolve(attack(hero(**file), **options), Scripted())


def test_odds_refuse_a_heap_of_dice():
    with pytest.raises(Refused, match="too large"):
        armor_class.odds(attack(hero(wizard=1), weapon="spell.wizard", damage="1000d1000"))


@pytest.mark.parametrize(
    ("file", "options"),
    [
        ({"fighter": 5, "picks": {"subclass": "champion"}}, {"takes": "vulnerable"}),
        ({"picks": {"race": "halfling"}}, {"edge": "disadvantage"}),
        ({"picks": {"race": "half-orc", "fighting-style": "great-weapon-fighting"}}, {"takes": "resistant"}),
        ({"rogue": 1, "overrides": {"sneak_attack": {"value": "1d2"}}}, {"ally": True, "attacks": 2}),
        ({"cleric": 8, "picks": {"subclass": "life"}, "inputs": {"str.base": 4, "dex.base": 4}}, {}),
    ],
)
def test_odds_equal_a_count_of_every_roll(file, options):
    hands = 1 if "attacks" in options or "fighter" in file else 2
    blade = item("longsword", hands=hands, set={**TINY, "properties": ["versatile", "finesse"]})
    made = attack(hero(items=[blade], **file), dummy(hp=5), **options)
    assert 0 < assert_odds_match(armor_class, made, drops=lambda result: result.damage >= 5).drop < 1


def test_each_thrown_piece_leaves_the_hand():
    made = attack(hero(fighter=5, items=[item("dart", quantity=3)]))
    thrower = applied(made, rolled(made, 1, 1))[0]
    assert [(each["quantity"], each["held"]) for each in thrower.scope.things.values()] == [(1, True), (2, False)]
