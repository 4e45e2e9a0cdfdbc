"""The fields that requests for rolls, attacks and encounters share. Pages and REST fill in the same shapes."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from combat.mechanics.base import Option
from rules.errors import from_validation
from rules.schema.base import Key, Name
from sheets.typed import TYPED_NUMBER, read_typed

M = TypeVar("M", bound=BaseModel)


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("A name is needed")
    return text.strip()


Whole = Annotated[int, Field(strict=True, ge=-1000, le=1000), TYPED_NUMBER]
Title = Annotated[Name, AfterValidator(_filled)]
Options = Annotated[dict[Key, bool | int | Name], Field(max_length=100)]


def read(shape: type[M], fields: Any) -> M:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise from_validation(error) from error


def typed_options(options: Iterable[Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """With the numbers among them read as the user's language writes them."""
    numbers = {option.key for option in options if type(option.default) is int}
    return {
        key: read_typed(value, "number", key) if key in numbers and value != "" else value
        for key, value in given.items()
    }
