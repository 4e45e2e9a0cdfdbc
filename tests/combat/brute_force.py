"""Dice for testing a mechanic: given ones for a worked example, or every possible sequence for exact odds."""

from collections import defaultdict

import pytest


class Scripted:
    """A Roller that shows the given faces in order. `asked` keeps each die's sides and purpose."""

    def __init__(self, *faces):
        self.left = list(faces)
        self.asked = []

    def __call__(self, sides, purpose):
        assert self.left, f"No face is left for the d{sides} of “{purpose}”"
        assert 1 <= self.left[0] <= sides, f"The d{sides} of “{purpose}” cannot show {self.left[0]}"
        self.asked.append((sides, purpose))
        return self.left.pop(0)


def resolve_with(mechanic, attack, *faces):
    """The result of an attack that must use exactly these dice."""
    roll = Scripted(*faces)
    result = mechanic.resolve(attack, roll)
    assert not roll.left, f"The faces {roll.left} were never asked for"
    return result


class _Odometer:
    """A Roller that shows one sequence of faces after another, until it has shown them all."""

    def __init__(self):
        self.wheels = []
        self.position = 0
        self.chance = 1.0

    def __call__(self, sides, purpose):
        if self.position == len(self.wheels):
            self.wheels.append([1, sides])
        self.position += 1
        self.chance /= sides
        return self.wheels[self.position - 1][0]

    def advance(self, most_dice):
        del self.wheels[most_dice:]
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        self.position, self.chance = 0, 1.0
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def every_roll(play, most_dice=100, most_runs=300_000):
    """Yields the chance and the result of `play(roll)` for every sequence of dice that it asks for.

    Dice after the first `most_dice` all show 1, which ends a run of exploding dice.
    """
    roll = _Odometer()
    for _ in range(most_runs):
        result = play(roll)
        chance = roll.chance
        for _face, sides in roll.wheels[most_dice:]:
            chance *= sides
        yield chance, result
        if not roll.advance(most_dice):
            return
    pytest.fail(f"There are more than {most_runs:,} sequences of dice; use fewer or smaller dice")


def assert_odds_match(mechanic, attack, drops=None, tolerance=1e-9, most_dice=100):
    """Compares `odds` with a count over `resolve`. `drops(result)` says whether the target went down."""
    damage, any_hit, drop = defaultdict(float), 0.0, 0.0
    for chance, result in every_roll(lambda roll: mechanic.resolve(attack, roll), most_dice):
        damage[result.damage] += chance
        any_hit += chance * result.hit
        drop += chance * bool(drops and drops(result))
    odds = mechanic.odds(attack)
    amounts = sorted({*damage, *odds.damage})
    counted = {amount: damage[amount] for amount in amounts}
    assert {amount: odds.damage.get(amount, 0) for amount in amounts} == pytest.approx(counted, abs=tolerance)
    assert odds.any_hit == pytest.approx(any_hit, abs=tolerance)
    if drops:
        assert odds.drop == pytest.approx(drop, abs=tolerance)
    return odds
