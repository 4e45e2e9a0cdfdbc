"""The one exception that bad input raises, and how it is worded."""

from collections.abc import Iterable
from difflib import get_close_matches

from pydantic import ValidationError


class Refused(Exception):
    """Input that cannot be taken. The message is for the user; `field` names where it came from."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


def unknown(what: str, name: str, known: Iterable[str], field: str = "") -> Refused:
    close = get_close_matches(name[:80], list(known), n=1, cutoff=0.75)
    hint = f" Did you mean “{close[0]}”?" if close else ""
    return Refused(f"There is no {what} “{name[:80]}”.{hint}", field)


def from_validation(error: ValidationError) -> Refused:
    first = error.errors(include_url=False)[0]
    field = ".".join(str(part)[:80] for part in first["loc"])
    if first["type"] == "extra_forbidden":
        return Refused("This key is not known.", field)
    return Refused(first["msg"].removeprefix("Value error, ").rstrip(".") + ".", field)
