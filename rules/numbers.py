"""Exact numbers: an int wherever it can be, otherwise a fraction."""

from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from rules import limits

if TYPE_CHECKING:
    from fractions import Fraction
else:
    from quicktions import Fraction  # The standard class, compiled.

__all__ = ["Fraction", "Number", "bounded", "exact", "plain", "read_number", "show_number"]

Number = int | Fraction


@lru_cache(maxsize=4096)
def exact(number: float) -> Number:
    """Read a JSON number as the decimal that was written, so 0.1 is one tenth."""
    return read_number(repr(number))


def read_number(digits: str) -> Number:
    # Through Decimal: given text of one character, quicktions 1.24 overwrites bytes that all of Python shares.
    return bounded(Fraction(Decimal(digits)))


def bounded(number: Number) -> Number:
    if not -limits.NUMBER < number < limits.NUMBER:
        raise OverflowError("gives a number that is too large")
    if number.denominator == 1:
        return number.numerator
    if number.denominator > limits.DENOMINATOR:
        raise OverflowError("gives a fraction that is too fine")
    return number


def plain(number: Number) -> int | float:
    return number.numerator if number.denominator == 1 else number.numerator / number.denominator


def show_number(number: Number | float) -> str:
    if isinstance(number, int):
        return str(number)
    return f"{float(number):z.{limits.DECIMAL_PLACES}f}".rstrip("0").rstrip(".")
