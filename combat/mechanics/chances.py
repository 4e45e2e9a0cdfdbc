"""What every mechanic's odds are built from. Only odds modules import it, since icepool and numpy load slowly."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache, reduce
from typing import TypeVar

import icepool
import numpy

from combat.mechanics.base import Odds
from rules.dice import Dice

Chances = Mapping[int, float]
"""The chance of each whole number."""

CERTAIN_ZERO: Chances = {0: 1.0}
# Outcomes rarer than this are dropped, which keeps long bursts short and the total error far below 1e-6.
NEGLIGIBLE = 1e-15

Before = TypeVar("Before", bound=Hashable)
After = TypeVar("After", bound=Hashable)


@lru_cache(maxsize=512)
def die_of(amount: Dice | int) -> icepool.Die[int]:
    if not isinstance(amount, Dice):
        return icepool.Die([amount])
    die: icepool.Die[int] = icepool.Die([amount.flat])
    for count, sides in amount.groups:
        die += count @ icepool.d(sides)
    return die


@lru_cache(maxsize=32)
def d20(edge: int = 0) -> icepool.Die[int]:
    """Above 0 with advantage; below 0, disadvantage."""
    die = icepool.d(20)
    if edge == 0:
        return die
    return die.highest(2) if edge > 0 else die.lowest(2)


def chances_of(die: icepool.Die[Before]) -> dict[Before, float]:
    ways = die.denominator()
    return {outcome: count / ways for outcome, count in die.items() if count}


@lru_cache(maxsize=512)
def chances_of_dice(amount: Dice | int) -> Chances:
    """As `chances_of(die_of(amount))`, but quick for any number of dice."""
    if not isinstance(amount, Dice):
        return {amount: 1.0}
    groups = (repeated(chances_of(die_of(Dice(((1 if n > 0 else -1, sides),)))), abs(n)) for n, sides in amount.groups)
    return added({amount.flat: 1.0}, *groups)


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
    """The sum of `times` independent tries."""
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
