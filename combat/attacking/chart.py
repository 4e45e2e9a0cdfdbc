"""The geometry of the small chart of an attack's damage."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

WIDTH, HEIGHT = 320, 64
_MOST_BARS, _MOST_LABELS = 32, 8
_TAIL = 0.002


@dataclass
class Bar:
    amounts: str
    chance: str
    x: float
    y: float
    width: float
    height: float
    middle: float
    label: str
    none: bool


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 1e-9 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1 - 1e-9:
        return ">99.9%"
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


def bars_of(damage: Mapping[int, float]) -> list[Bar]:
    """No damage has a bar of its own. The rest is in equal ranges, of which the last takes the long tail."""
    amounts = sorted(amount for amount, chance in damage.items() if amount > 0 and chance > 0)
    groups = [("0", "0", damage.get(0, 0.0))]
    if amounts:
        top, beyond = len(amounts) - 1, damage[amounts[-1]]
        rare = _TAIL * sum(damage[amount] for amount in amounts)
        while top and beyond < rare:
            top -= 1
            beyond += damage[amounts[top]]
        size = math.ceil((amounts[top] - amounts[0] + 1) / _MOST_BARS)
        for low in range(amounts[0], amounts[top] + 1, size):
            high = amounts[-1] if low + size > amounts[top] else low + size - 1
            chance = sum(damage[amount] for amount in amounts if low <= amount <= high)
            groups.append((str(low), str(low) if low == high else f"{low} to {high}", chance))
    slot, tallest = WIDTH / max(len(groups), _MOST_LABELS), max(chance for *_, chance in groups) or 1
    every, bars = math.ceil(len(groups) / _MOST_LABELS), []
    for index, (label, amounts_text, chance) in enumerate(groups):
        height = max(HEIGHT * chance / tallest, 1) if chance else 0
        box = (index * slot + 1, HEIGHT - height, slot - 2, height, (index + 0.5) * slot)
        x, y, width, height, middle = (round(each, 1) for each in box)
        shown = label if index % every == 0 else ""
        bars.append(Bar(amounts_text, percent(chance), x, y, width, height, middle, shown, none=index == 0))
    return bars
