from collections import Counter

import pytest

from combat.mechanics import chances
from combat.mechanics.base import total_of
from rules.dice import read_dice
from tests.combat.brute_force import every_roll


@pytest.mark.parametrize("written", ["4", "1d6", "3d4+2", "2d6-1d4-3"])
def test_the_chances_of_dice_equal_a_count_of_every_roll(written):
    dice, counted = read_dice(written), Counter()
    for chance, total in every_roll(lambda roll: total_of(dice, roll, "Damage")):
        counted[total] += chance
    assert chances.chances_of_dice(dice) == pytest.approx(counted)


@pytest.mark.parametrize(("edge", "twenty"), [(0, 20 / 400), (2, 39 / 400), (-1, 1 / 400)])
def test_advantage_and_disadvantage(edge, twenty):
    assert chances.chances_of_die(20, edge)[20] == pytest.approx(twenty)


def test_a_long_burst_loses_no_chance_worth_counting():
    shot = chances.branched({True: 0.4, False: 0.6}, lambda hit: chances.chances_of_dice(read_dice("2d8") * hit))
    odds = chances.odds_of(chances.repeated(shot, 90), 1 - 0.6**90, lambda damage: damage >= 1)
    assert odds.mean_damage == pytest.approx(90 * 0.4 * 9, abs=1e-8)
    assert odds.drop == pytest.approx(1, abs=1e-10)
