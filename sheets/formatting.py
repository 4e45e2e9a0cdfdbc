"""A sheet's values as a person reads them."""

from typing import Any

from rules.datatypes import to_text
from rules.engine.sheet import Sheet
from rules.schema.numbers import Shown


def definition_of(sheet: Sheet, key: str) -> Shown | None:
    return sheet.ruleset.inputs.get(key) or sheet.locate(key)[0]


def written(value: Any, signed: bool = False) -> str:
    text = to_text(value)
    if isinstance(value, str | bool | list | tuple):
        return text or "–"
    return "−" + text[1:] if text[0] == "-" else "+" + text if signed else text


def shown(sheet: Sheet, key: str) -> str:
    """A value with its sign, but without its unit. A dash if the sheet has no such value."""
    definition = definition_of(sheet, key)
    return written(sheet.values.get(key, ""), definition is not None and definition.signed)
