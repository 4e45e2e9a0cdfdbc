"""The one exception that bad input raises, and how it is worded."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from heapq import nsmallest

from pydantic import ValidationError


class Refused(Exception):
    """Input that cannot be taken. The message is for the user; `field` names where it came from."""

    status = 400

    def __init__(self, message: str, field: str = "") -> None:
        self.message, self.field = _printable(message), _printable(field)
        super().__init__(self.message)

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


def _printable(text: str) -> str:
    """A message may quote bad input, and must still reach a terminal, a page or a log."""
    return text.encode(errors="replace").decode().replace("\x00", "?")


def unknown(what: str, name: str, known: Iterable[str], field: str = "") -> Refused:
    letters = set(name[:80])
    likely = nsmallest(30, known, key=lambda key: len(letters ^ set(key)) + abs(len(key) - len(name)))
    close = get_close_matches(name[:80], likely, n=1, cutoff=0.75)
    hint = f" Did you mean “{close[0]}”?" if close else ""
    return Refused(f"There is no {what} “{name[:80]}”.{hint}", field)


def need(what: str, key: str, known: Collection[str], field: str) -> None:
    if key not in known:
        raise unknown(what, key, known, field)


def failure(what: str, error: ArithmeticError | RecursionError) -> Refused:
    """Words a formula's failure at run time."""
    if isinstance(error, RecursionError):
        return Refused(f"{what} rests on too long a chain of other formulas.")
    return Refused(f"{what} {'divides by zero' if isinstance(error, ZeroDivisionError) else error}.")


def from_validation(error: ValidationError) -> Refused:
    first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    field = ".".join(str(part)[:80] for part in first["loc"])
    if first["type"] == "extra_forbidden":
        return Refused("This key is not known.", field)
    return Refused(first["msg"].removeprefix("Value error, ").rstrip(".") + ".", field)
