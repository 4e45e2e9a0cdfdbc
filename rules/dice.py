"""Dice as a value on a sheet, such as 1d8+6. Rolling them is `combat`'s job."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules import limits
from rules.numbers import Fraction, Number, bounded

_WRITTEN = re.compile(r"[+-]?(\d{0,9}d)?\d{1,9}([+-](\d{0,9}d)?\d{1,9}){0,20}", re.ASCII)
_PARTED = re.compile(r"\d\s+\d")
_PART = re.compile(r"([+-]?)(?:(\d*)d)?(\d+)")


@dataclass(slots=True, unsafe_hash=True)
class Dice:
    groups: tuple[tuple[int, int], ...]
    """Each is a count and a number of sides. A negative count is subtracted."""
    flat: int = 0

    @property
    def mean(self) -> Number:
        return Fraction(sum(count * (sides + 1) for count, sides in self.groups), 2) + self.flat

    def __add__(self, other: "Dice | Number") -> "Dice | int":
        if not isinstance(other, Dice):
            return Dice(self.groups, self.flat + _whole(other)) if other else self
        counts: dict[tuple[int, bool], int] = {}
        for count, sides in self.groups + other.groups:
            counts[sides, count < 0] = counts.get((sides, count < 0), 0) + count
        return make([(count, sides) for (sides, _), count in counts.items()], self.flat + other.flat)

    __radd__ = __add__

    def __mul__(self, times: Number) -> "Dice | int":
        whole = _whole(times)
        return make([(count * whole, sides) for count, sides in self.groups], self.flat * whole)

    __rmul__ = __mul__

    def __neg__(self) -> "Dice | int":
        return self * -1

    def __sub__(self, other: "Dice | Number") -> "Dice | int":
        return self + -other

    def __rsub__(self, other: Number) -> "Dice | Number":
        return -self + other

    def __lt__(self, other: "Dice | Number") -> bool:
        return self.mean < mean(other)

    def __gt__(self, other: "Dice | Number") -> bool:
        return self.mean > mean(other)

    def __str__(self) -> str:
        return _written(self.groups, self.flat)


@lru_cache(maxsize=1024)
def _written(groups: tuple[tuple[int, int], ...], flat: int) -> str:
    dice = "".join([f"{count:+}d{sides}" for count, sides in groups]).removeprefix("+")
    return f"{dice}{flat:+}" if flat else dice


def make(groups: list[tuple[int, int]], flat: int = 0) -> Dice | int:
    kept = tuple((count, sides) for count, sides in groups if count and sides > 0)
    if sum(abs(count) for count, _ in kept) > limits.DICE:
        raise OverflowError(f"has more than {limits.DICE:,} dice")
    if len(kept) > limits.DICE_GROUPS:
        raise OverflowError(f"has more than {limits.DICE_GROUPS} sorts of dice")
    if any(sides > limits.DIE_SIDES for _, sides in kept):
        raise OverflowError(f"has a die with more than {limits.DIE_SIDES:,} sides")
    return Dice(kept, _whole(flat)) if kept else _whole(flat)


def mean(amount: Dice | Number) -> Number:
    return amount.mean if isinstance(amount, Dice) else amount


@lru_cache(maxsize=1024)
def read_dice(text: str) -> Dice | int:
    compact = "".join(text.split()).lower().replace("−", "-")
    if len(text) > limits.NAME_LENGTH or _PARTED.search(text) or not _WRITTEN.fullmatch(compact):
        raise ValueError("is not dice, such as 2d6+3")
    groups, flat = [], 0
    for part in _PART.finditer(compact):
        sign, count, number = part.groups()
        if count is None:
            flat += int(sign + number)
        else:
            groups.append((int(sign + (count or "1")), int(number)))
    return make(groups, flat)


def _whole(number: Number) -> int:
    if type(number) is int and -limits.NUMBER < number < limits.NUMBER:
        return number
    if number.denominator != 1:
        raise OverflowError("joins dice with a fraction; round it first")
    return bounded(number).numerator
