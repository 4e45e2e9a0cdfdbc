"""All that a compiled formula can call."""

import math
from collections.abc import Iterable
from typing import Any

from rules import dice, limits
from rules.datatypes import to_text
from rules.dice import Dice
from rules.numbers import Fraction, Number, bounded


def multiply(left: Any, right: Any) -> Any:
    product = left * right
    if type(product) is Dice or (type(product) is int and -limits.NUMBER < product < limits.NUMBER):
        return product
    return bounded(product)


def divide(left: Number, right: Number) -> Number:
    return bounded(Fraction(left, right))


def add_up(amounts: list[Any]) -> Any:
    total: Any = 0
    for amount in amounts:
        total += amount
        if type(total) is Fraction and total.denominator > limits.DENOMINATOR:
            bounded(total)
    return total


def text(*parts: Any) -> str:
    joined = "".join([to_text(part) for part in parts])
    if len(joined) > limits.TEXT_LENGTH:
        raise OverflowError("gives text that is too long")
    return joined


def words(*parts: str | Iterable[str]) -> tuple[str, ...]:
    """A list without blanks or repeats, from words and other lists."""
    flat = (word for part in parts for word in ([part] if isinstance(part, str) else part))
    return tuple(dict.fromkeys(filter(None, flat)))


FUNCTIONS: dict[str, Any] = {
    "abs": abs,
    "ceil": math.ceil,
    "dice": lambda count, sides: dice.make([(math.floor(count), math.floor(sides))]),
    "floor": math.floor,
    "list": words,
    "max": max,
    "mean": dice.mean,
    "min": min,
    "sides": lambda amount: amount.groups[0][1] if isinstance(amount, Dice) else 0,
    "size": len,
    "text": text,
}
OPERATORS: dict[str, Any] = {"add_up": add_up, "any": any, "divide": divide, "multiply": multiply}
