from functools import cache

import pytest

from combat.attacks import build_attack, quick_target, resolve
from combat.mechanics import defense_pool
from combat.mechanics.base import Result
from rules.errors import Refused
from tests.combat.brute_force import Scripted, assert_odds_match, resolve_with
from tests.combat.pool_games import acted, applied, item, oru

PIERCER = oru(item("medium-weapon", mods=["adamantine"]))
GUARD = oru(item("medium-armor", "worn", "a"), item("light-shield"))


def attack(attacker=PIERCER, target=GUARD, **options):
    return build_attack(attacker, "w", [target], options)


def dice_in(blow):
    roll = Scripted(*[8] * 30)
    defense_pool.resolve(blow, roll)
    return len(roll.asked)


def test_a_pool_of_eight_with_piercing_against_armor_dodge_and_a_shield():
    first = attack()
    assert dice_in(first) == 3
    assert dice_in(attack(target=applied(first, resolve_with(defense_pool, first, 2, 3, 4, 5))[1])) == 4
    assert dice_in(attack(flat_footed=True)) == 8
    assert dice_in(attack(target=oru(*GUARD.character["items"], effects=["flat-footed"]))) == 8


def test_quick_numbers_tire_and_are_caught_out_like_a_sheet():
    numbers = {"armor": 2, "dodge.max": 3, "shield.max": 1, "ap_reduction.max": 1}
    first = attack(target=quick_target(GUARD.ruleset, numbers))
    tired = applied(first, resolve_with(defense_pool, first, 8, 3, 4))[1]
    assert [dice_in(attack(target=tired)), dice_in(attack(target=tired, flat_footed=True))] == [4, 8]


def test_damage_reduction_turns_lethal_damage_non_lethal():
    result = resolve_with(defense_pool, attack(), 8, 9, 8)
    target = applied(attack(), result)[1]
    assert (result.damage, target.values["damage"], target.values["vigor.damage"]) == (3, 2, 1)


def test_four_dice():
    odds = defense_pool.odds(attack(bonus=1))
    assert (odds.any_hit, odds.mean_damage) == pytest.approx((0.7599, 4 / 3), abs=1e-9)


@pytest.mark.parametrize(
    ("faces", "summary"),
    [
        ((10, 10, 8, 10, 2, 9), "5 successes: a critical. A hit for 5 damage."),
        ((7, 2, 1, 1), "No successes: a botch. A miss."),
        ((7, 2, 1, 10), "No successes. A miss."),
    ],
)
def test_criticals_and_botches(faces, summary):
    assert resolve_with(defense_pool, attack(), *faces).summary == summary


def test_the_steps_say_what_each_die_was_for():
    assert resolve_with(defense_pool, attack(), 6, 7, 7, 5).steps == [
        "Physical Defense is 6: armor 2, dodge 3, shield 1.",
        "Armor Piercing 2, less the shield's 1, takes 1 off the armor.",
        "A pool of 8, less 5: 3 dice.",
        "Rolled 6 7 7, then 5 to test for a botch. No successes.",
    ]


def test_ignore_dodge_stops_at_the_dodge_and_piercing_at_the_armor():
    assert dice_in(attack(oru(item("medium-weapon", set={"ignore_dodge": 9, "ap": 9})))) == 7


def test_prone_counts_only_against_ranged_attacks_and_one_die_is_always_rolled():
    prone, crossbow = oru(effects=["prone"]), oru(item("heavy-ranged-weapon"))
    assert dice_in(attack(target=prone)) == 5
    assert [dice_in(attack(crossbow, prone, bonus=bonus)) for bonus in (2, -9)] == [3, 1]


def test_a_crossbow_must_be_reloaded():
    shot = attack(oru(item("tiny-ranged-weapon")))
    attacker = applied(shot, resolve(shot, Scripted(9)))[0]
    with pytest.raises(Refused, match="not loaded"):
        resolve(attack(attacker), Scripted())
    assert resolve(attack(acted(attacker, "reload", "w")), Scripted(9)).hit


@pytest.mark.parametrize(
    ("attacker", "dice"),
    [(PIERCER, 2), (oru(item("large-weapon"), race="faerie"), 2), (oru(item("large-weapon"), effects=["9-again"]), 1)],
)
def test_odds_equal_a_count_of_every_roll(attacker, dice):
    target = quick_target(GUARD.ruleset, {"armor": 0, "dodge.max": 8 - dice, "dr": 2, "hp.max": 2, "vigor.max": 1})
    blow, changes = attack(attacker, target), {}

    @cache
    def goes_down(damage):
        return applied(blow, Result(consequences=changes[damage]))[1].values["hp.state"] != "ok"

    def drops(result):
        changes[result.damage] = result.consequences
        return goes_down(result.damage)

    assert assert_odds_match(defense_pool, blow, drops, tolerance=1e-7, most_dice=11).drop > 0


@pytest.mark.parametrize(
    ("attacker", "why"),
    [
        (oru(item("large-weapon", "carried")), "not in hand"),
        (oru(item("two-handed-weapon", hands=1)), "needs 2 hands"),
        (oru(item("large-weapon"), inputs={"damage": 7}), "unconscious"),
    ],
)
def test_refusals(attacker, why):
    with pytest.raises(Refused, match=why):
        resolve(attack(attacker), Scripted())
