"""What every mechanic's odds are built from. Only odds modules import it, since numpy loads slowly."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache, reduce
from operator import neg
from typing import TypeVar

import numpy

from combat.mechanics.base import Odds
from rules.dice import Dice
from rules.errors import Refused
from rules.numbers import Number

Chances = Mapping[int, float]
"""The chance of each whole number."""

CERTAIN_ZERO: Chances = {0: 1.0}
# Outcomes rarer than this are dropped, which keeps long bursts short and the total error far below 1e-6.
NEGLIGIBLE = 1e-15
# Sums are arrays with a place for every amount, so their time and memory grow with the damage.
MOST_DAMAGE = 20_000

Before = TypeVar("Before", bound=Hashable)
After = TypeVar("After", bound=Hashable)


def check_size(highest: Number, most: int = MOST_DAMAGE) -> None:
    if highest > most:
        raise Refused("This attack's damage is too large to work out its odds.", "weapon")


def largest(amount: Dice | int) -> int:
    """How far from 0 it can come."""
    if not isinstance(amount, Dice):
        return abs(amount)
    return abs(amount.flat) + sum(abs(count) * sides for count, sides in amount.groups)


@lru_cache(maxsize=64)
def chances_of_die(sides: int, edge: int = 0) -> Chances:
    faces = range(1, sides + 1)
    if not edge:
        return dict.fromkeys(faces, 1 / sides)
    # Of two dice, the higher is k in 2k - 1 ways.
    return {face: (2 * (face if edge > 0 else sides + 1 - face) - 1) / sides**2 for face in faces}


@lru_cache(maxsize=512)
def chances_of_dice(amount: Dice | int) -> Chances:
    if not isinstance(amount, Dice):
        return {amount: 1.0}
    return added({amount.flat: 1.0}, *(repeated(chances_of_die(sides), count) for count, sides in amount.groups))


def mapped(chances: Mapping[Before, float], step: Callable[[Before], After]) -> dict[After, float]:
    """The chances of what `step` makes of each outcome."""
    results: defaultdict[After, float] = defaultdict(float)
    for outcome, chance in chances.items():
        results[step(outcome)] += chance
    return dict(results)


def branched(chances: Mapping[Before, float], then: Callable[[Before], Mapping[After, float]]) -> dict[After, float]:
    """The chances at the end, where each outcome leads to the chances that `then` gives for it."""
    results: defaultdict[After, float] = defaultdict(float)
    for outcome, chance in chances.items():
        for result, further in then(outcome).items():
            results[result] += chance * further
    return dict(results)


def added(*parts: Chances) -> Chances:
    """The sum of independent amounts."""
    return reduce(_convolved, parts) if parts else CERTAIN_ZERO


def repeated(chances: Chances, times: int) -> Chances:
    """The sum of `times` independent tries, which are subtracted if `times` is negative."""
    if times < 0:
        return repeated(mapped(chances, neg), -times)
    if times <= 1:
        return chances if times == 1 else CERTAIN_ZERO
    half = repeated(chances, times // 2)
    return added(half, half, chances) if times % 2 else added(half, half)


def chance_that(chances: Mapping[Before, float], holds: Callable[[Before], bool]) -> float:
    return min(1.0, sum((chance for outcome, chance in chances.items() if holds(outcome)), 0.0))


def odds_of(damage: Chances, any_hit: float, drops: Callable[[int], bool]) -> Odds:
    """`drops` says whether an amount of damage takes the target down."""
    possible = {amount: chance for amount, chance in sorted(damage.items()) if chance > NEGLIGIBLE}
    return Odds(min(1.0, max(0.0, any_hit)), possible, chance_that(possible, drops))


def _convolved(first: Chances, second: Chances) -> Chances:
    sums = numpy.convolve(_dense(first), _dense(second))
    kept = numpy.flatnonzero(sums > NEGLIGIBLE)
    amounts: Iterable[int] = (kept + min(first) + min(second)).tolist()
    return dict(zip(amounts, sums[kept].tolist(), strict=True))


def _dense(chances: Chances) -> numpy.typing.NDArray[numpy.float64]:
    return numpy.bincount(numpy.array(list(chances)) - min(chances), list(chances.values())).astype(numpy.float64)
