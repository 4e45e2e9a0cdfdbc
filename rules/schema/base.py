"""What the schemas of rulesets and characters share."""

import re
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetPydanticSchema, with_config
from pydantic_core import core_schema
from typing_extensions import TypedDict

from rules import limits

STRICT = ConfigDict(extra="forbid", strict=True, defer_build=True, allow_inf_nan=False)
OPERATIONS = ("add", "multiply", "at_least", "at_most", "set")
_OPERATIONS = frozenset(OPERATIONS)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(value: Any) -> Any:
    """PostgreSQL cannot store a NUL or half a surrogate pair, so neither database takes them."""
    text = "".join(value) if type(value) is list else value
    if type(text) is str and not text.isprintable() and _UNSTORABLE.search(text):
        raise ValueError("This text holds a character that cannot be stored")
    return value


def _one_of(message: str, *choices: core_schema.CoreSchema) -> GetPydanticSchema:
    """A union that fails with one plain message, not one for each member."""
    schema = core_schema.union_schema(list(choices), custom_error_type="type", custom_error_message=message)
    return GetPydanticSchema(lambda _type, _handler: schema)


_SCALARS = (
    core_schema.bool_schema(strict=True),
    core_schema.int_schema(strict=True, ge=-limits.NUMBER + 1, le=limits.NUMBER - 1),
    core_schema.float_schema(strict=True, allow_inf_nan=False, gt=-limits.NUMBER, lt=limits.NUMBER),
    core_schema.str_schema(strict=True),
)
Formula = Annotated[
    str | int | float | bool,
    _one_of("This must be a number or a formula", *_SCALARS),
    AfterValidator(storable),
]
Stored = Annotated[
    Any,
    _one_of(
        "This must be a number of sensible size, text, true, false or a list of words",
        *_SCALARS,
        core_schema.list_schema(core_schema.str_schema(strict=True)),
    ),
    AfterValidator(storable),
]
Key = Annotated[str, Field(pattern=r"^[a-z0-9_]+([.-][a-z0-9_]+)*$", max_length=100)]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(storable)]
Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH), AfterValidator(storable)]
Prose = Annotated[str, Field(max_length=limits.PROSE_LENGTH), AfterValidator(storable)]
State = Literal["carried", "worn", "held", "left"]


class Model(BaseModel):
    model_config = ConfigDict(**STRICT, frozen=True, use_attribute_docstrings=True)


class Definition(Model):
    key: Key
    name: Name = ""
    summary: Prose = ""
    assumed: Text = ""
    """Why this is not the book's own rule. The mark follows it into every explanation."""


class Requirement(Model):
    formula: Formula
    text: Text
    """What is needed, to follow the word "needs": "5 ranks in Firearms"."""


@with_config(STRICT)
class _Modifier(TypedDict):
    target: NotRequired[Key]
    add: NotRequired[Formula]
    multiply: NotRequired[Formula]
    at_least: NotRequired[Formula]
    at_most: NotRequired[Formula]
    set: NotRequired[Formula]
    type: NotRequired[Name]
    when: NotRequired[Formula]
    only: NotRequired[Text]
    label: NotRequired[Name]
    assumed: NotRequired[Text]


def _one_operation(modifier: _Modifier) -> _Modifier:
    if len(_OPERATIONS.intersection(modifier)) != 1:
        raise ValueError(f"A modifier needs exactly one of {', '.join(OPERATIONS)}")
    return modifier


Modifier = Annotated[_Modifier, AfterValidator(_one_operation)]
Modifiers = Annotated[list[Modifier], Field(max_length=limits.MODIFIERS)]
