"""All that a compiled formula can call, and what it costs."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from rules import dice, limits
from rules.datatypes import to_text
from rules.dice import Dice
from rules.formula.syntax import Node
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


def rank(amount: Any) -> tuple[Any, str]:
    """Orders any amounts, dice of one mean too, so that the order of a character's lists changes nothing."""
    if isinstance(amount, str | tuple):
        return 0, str(amount)
    return (amount.mean, str(amount)) if type(amount) is Dice else (amount, "")


def sum_of(amounts: list[Any]) -> Any:
    whole = 0
    for amount in amounts:
        if type(amount) is not int:
            return add_up(sorted(amounts, key=rank, reverse=True) if Dice in map(type, amounts) else amounts)
        whole += amount
    return whole


def extreme(choose: Callable[..., Any], amounts: list[Any]) -> Any:
    if len(amounts) == 1:
        return amounts[0]
    return choose(amounts, key=rank) if Dice in map(type, amounts) else choose(amounts)


def text(*parts: Any) -> str:
    joined = "".join([to_text(part) for part in parts])
    if len(joined) > limits.TEXT_LENGTH:
        raise OverflowError("gives text that is too long")
    return joined


def words(*parts: str | Iterable[str]) -> tuple[str, ...]:
    """A list without blanks or repeats, from words and other lists."""
    found: dict[str, None] = {}
    for part in parts:
        for word in (part,) if isinstance(part, str) else part:
            if word:
                found[word] = None
    if len(found) > limits.LIST_WORDS:
        raise OverflowError(f"gives a list of more than {limits.LIST_WORDS} words")
    return tuple(found)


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
OPERATORS: dict[str, Any] = {
    "add_up": add_up,
    "any": any,
    "divide": divide,
    "extreme": extreme,
    "list_of": lambda members: tuple(sorted(words(*members))) if members else (),
    "multiply": multiply,
    "sum_of": sum_of,
}

_STEPS_FOR_EACH_PART = {"if": 0, "either": 0, "both": 0, "not": 0, "labelled": 0, "compare": 4, "member": 10}
_STEPS_FOR_EACH_ARGUMENT = {"has": 1, "levels": 1, "picked": 1, "text": 30, "list": 100}


def cost_of(node: Node) -> int:
    """Its steps, with loops run once. An operation is charged as if on its slowest type, such as dice."""
    if not node.parts:
        return 1
    if node.op == "call" or node.op == "loop":
        each = _STEPS_FOR_EACH_ARGUMENT.get(node.value if node.op == "call" else node.value[0], 12)
    else:
        each = _STEPS_FOR_EACH_PART.get(node.op, 12)
    return 1 + each * len(node.parts) + sum(map(cost_of, node.parts))
