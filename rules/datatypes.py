"""The types that a value can have, and their forms in JSON."""

from typing import Any, Literal

from rules import limits
from rules.dice import Dice, read_dice
from rules.errors import Refused
from rules.numbers import Fraction, exact, plain, show_number

Type = Literal["number", "dice", "text", "truth", "list"]
Json = dict[str, Any]

BLANK: dict[str, Any] = {"number": 0, "dice": 0, "text": "", "truth": False, "list": ()}
_WANTED = {
    "number": "a number",
    "dice": "dice, such as 2d6+3",
    "text": "text",
    "truth": "true or false",
    "list": "a list of words",
}


def from_json(stored: Any, type_: Type) -> Any:
    """The value that formulas see, for a stored value that `check_stored` has passed."""
    if stored is None:
        return BLANK[type_]
    if type(stored) is float:
        return exact(stored)
    if type_ == "dice" and type(stored) is str:
        return read_dice(stored)
    return tuple(stored) if type_ == "list" else stored


def to_json(value: Any) -> Any:
    if type(value) is Fraction:
        return plain(value)
    if type(value) is Dice:
        return str(value)
    return list(value) if type(value) is tuple else value


def to_text(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(value)
    return str(value) if isinstance(value, str | Dice) else show_number(value)


def check_stored(stored: Any, type_: Type, field: str, longest: int = limits.TEXT_LENGTH) -> None:
    if type_ in ("number", "dice") and type(stored) in (int, float):
        if not abs(stored) <= limits.STORED_NUMBER:
            raise Refused(f"A number can be at most {limits.STORED_NUMBER:,}, either side of 0.", field)
        if round(stored, limits.DECIMAL_PLACES) != stored:
            raise Refused(f"A number can have at most {limits.DECIMAL_PLACES} decimal places.", field)
    elif type_ == "dice" and type(stored) is str:
        try:
            read_dice(stored)
        except (ValueError, OverflowError) as error:
            raise Refused(f"“{stored[:40]}” {error}.", field) from error
    elif type_ == "text" and type(stored) is str:
        if len(stored) > longest:
            raise Refused(f"This text can have at most {longest:,} characters.", field)
    elif type_ == "list" and type(stored) is list:
        if len(stored) > limits.LIST_WORDS:
            raise Refused(f"A list can have at most {limits.LIST_WORDS} words.", field)
        for word in stored:
            check_stored(word, "text", field, limits.NAME_LENGTH)
    elif not (type_ == "truth" and type(stored) is bool):
        raise Refused(f"This must be {_WANTED[type_]}.", field)
