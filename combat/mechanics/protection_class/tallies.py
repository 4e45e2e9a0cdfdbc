"""Turns the chances of the rounds that land into the chances of damage, which is rounded down once."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import numpy
from numpy.typing import NDArray

from combat.mechanics.chances import NEGLIGIBLE, branched, chances_of_dice, check_size, largest, mapped
from combat.mechanics.protection_class.arms import Weapon
from combat.mechanics.protection_class.defenses import Defense
from combat.mechanics.protection_class.steps import Shares
from combat.mechanics.protection_class.volleys import Volley
from rules.numbers import Number

Damage = NDArray[numpy.float64]
"""The chance of each amount, from 0 up."""
Tally = int
"""The rounds that land with each share, as the digits of one number, so that tallies add quickly."""

_CRITICAL = 1024
"""What a critical hit adds to a digit: more than the rounds of any volley."""
_BASE = 2 * _CRITICAL
_FEW = 20
_HIGHEST_ROUND, _HIGHEST_TOTAL = 500, 15_000


def check_countable(volleys: list[Volley], defense: Defense) -> None:
    """Tallies cost more than plain sums, so they stop sooner. No catalogue weapon comes near."""
    highest = [largest(roll.amount) for volley in volleys for roll in volley.weapon.rolls * volley.rounds]
    check_size(max(highest), _HIGHEST_ROUND)
    check_size(sum(highest), _HIGHEST_TOTAL)
    # A negative resistance multiplies the damage without end.
    layers = filter(None, (defense.armor, defense.shield))
    check_size(sum(highest) * volleys[0].weapon.potency * math.prod(max(1, *each.passes.values()) for each in layers))


def total(parts: list[Damage]) -> Damage:
    summed = numpy.zeros(max(map(len, parts)))
    for part in parts:
        summed[: len(part)] += part
    return summed


class Tallies:
    def __init__(self, weapon: Weapon) -> None:
        self.weapon = weapon
        self.shares: list[Shares] = [(0,) * len(weapon.rolls)]
        self.rolled, self.rounded = cache(self._rolled), cache(self._rounded)

    def number(self, shares: Shares) -> int:
        if shares not in self.shares:
            self.shares.append(shares)
        return self.shares.index(shares)

    def increments(self, share: int, critical: bool) -> tuple[int, int]:
        """What each round, and a critical hit, add to a tally. Rounds that do no damage add nothing."""
        one: int = _BASE ** (share - 1) if share else 0
        return one, one * _CRITICAL * critical

    def damage(self, tallies: Mapping[Tally, float]) -> Damage:
        if len(tallies) < _FEW or len(self.weapon.rolls) > 1:
            return total([self.rounded(tally) * chance for tally, chance in tallies.items()])
        # Long strings differ mostly in the rounds that get through, so those are mixed before the rest is added.
        widest = max(range(1, len(self.shares)), key=self.shares.__getitem__)
        one, groups = self.increments(widest, False)[0], defaultdict(list)
        for tally, chance in tallies.items():
            if chance > NEGLIGIBLE:
                digit = tally // one % _BASE
                groups[tally - digit * one].append(self.rolled(0, digit) * chance)
        share = self.shares[widest][0]
        return total([_floored([(share, total(parts)), *self._terms(rest)]) for rest, parts in groups.items()])

    def _terms(self, tally: Tally) -> list[tuple[Number, Damage]]:
        terms = []
        for shares in self.shares[1:]:
            tally, digit = divmod(tally, _BASE)
            terms += [(share, self.rolled(roll, digit)) for roll, share in enumerate(shares) if digit and share]
        return terms

    def _rounded(self, tally: Tally) -> Damage:
        return _floored(self._terms(tally))

    def _rolled(self, roll: int, digit: int) -> Damage:
        """The sum of one of the weapon's damage rolls, over the rounds of a digit."""
        critical, rounds = divmod(digit, _CRITICAL)
        if rounds == 0:
            return numpy.ones(1)
        if rounds > 1:
            return numpy.convolve(self.rolled(roll, rounds - 1), self.rolled(roll, digit - rounds + 1))
        damage_roll = self.weapon.rolls[roll]
        once = chances_of_dice(damage_roll.of_round(bool(critical)))
        if not damage_roll.edge:
            dealt = mapped(once, damage_roll.dealt)
        else:
            dealt = branched(once, lambda first: mapped(once, lambda second: damage_roll.dealt(first, second)))
        return numpy.bincount(list(dealt), list(dealt.values())).astype(numpy.float64)


def _floored(terms: list[tuple[Number, Damage]]) -> Damage:
    """The chances of the sum of independent amounts, each times its share, rounded down."""
    scale = math.lcm(*(share.denominator for share, _ in terms))
    sums, weights = numpy.zeros(1, numpy.int64), numpy.ones(1)
    for share, chances in terms:
        if len(sums) > len(chances) * _FEW:
            sums, places = numpy.unique(sums, return_inverse=True)
            weights = numpy.bincount(places, weights).astype(numpy.float64)
        amounts = numpy.flatnonzero(chances > NEGLIGIBLE)
        sums = numpy.add.outer(sums, amounts * int(share * scale)).ravel()
        weights = numpy.multiply.outer(weights, chances[amounts]).ravel()
    return numpy.bincount(sums // scale, weights, minlength=1).astype(numpy.float64)
