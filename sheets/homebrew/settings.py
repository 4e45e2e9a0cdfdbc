"""The parts of a row that a GM can type, each named by its path in the row's data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.checks.parts import check_editable
from rules.datatypes import BLANK, Json, to_json
from rules.errors import Refused
from rules.packs import STRUCTURE, Row
from rules.ruleset import Ruleset
from rules.schema.base import OPERATIONS
from rules.schema.numbers import Column, Editable, Field
from sheets.homebrew import tables
from sheets.typed import as_typed, read_typed

Path = tuple[str | int, ...]

OPERATION_NAMES = dict(zip(OPERATIONS, ("add", "multiply by", "at least", "at most", "set to"), strict=True))
_FORMULA_KEYS = frozenset(
    "formula when automatic works count allows edge cut sides success again least critical up_to "  # noqa: SIM905
    "be to by where quantity pay pass_hours scale rounds hours".split()
)
_WITHOUT_FORMULAS = ("rows", "items", "contents", "assumed_fields")
_NAMING_KEYS = ("label", "target", "text", "name", "let", "set", "adjust", "take", "give", "run", "add_effect", "entry")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,9}")


@dataclass
class Setting:
    path: Path
    label: str
    value: Any
    assumed: str = ""
    editable: Editable | None = None
    """For a value that is typed as it is. With neither this nor `columns`, the setting is a formula."""
    columns: list[Column] | None = None

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))

    @property
    def type(self) -> str:
        return "table" if self.columns else self.editable.type if self.editable else "formula"

    @property
    def text(self) -> str:
        return tables.as_text(self.value) if self.columns else formula_text(self.value, typed=bool(self.editable))

    @property
    def cells(self) -> list[list[str]]:
        return [[as_typed(cell) for cell in row] for row in self.value]

    def read(self, given: Any) -> Any:
        """The stored form of what was typed, or sent as JSON."""
        if self.columns:
            return tables.read_table(given, self.columns, self.name) if isinstance(given, str) else given
        if self.editable is None:
            return self.value if given == self.text else read_formula(given, self.name)
        stored = read_typed(given, self.editable.type, self.name)
        check_editable(self.editable, stored, self.name)
        return stored


def formula_text(value: Any, typed: bool = False) -> str:
    """A formula's decimal mark is a full stop in every language; that of a `typed` value is the user's."""
    return as_typed(value) if typed or isinstance(value, bool) else str(value)


def read_formula(given: Any, field: str) -> Any:
    if not isinstance(given, str):
        return given
    if not (text := " ".join(given.strip().splitlines())):
        raise Refused("Type a number or a formula.", field)
    return int(text) if _PLAIN_NUMBER.fullmatch(text) else text


def settings_of(ruleset: Ruleset, row: Row) -> list[Setting]:
    return [*_values(ruleset, row), *_formulas(row, row.data, (), row.data, "")]


def _values(ruleset: Ruleset, row: Row) -> Iterator[Setting]:
    data = row.data
    if row.kind == "table":
        yield Setting(("rows",), "Rows", data["rows"], columns=[Column(**column) for column in data["columns"]])
    elif row.kind in ("input", "field"):
        # A template has no definition of its own, but those of its copies differ only in name.
        editable = Row(row.kind, "default", "This", data).definition
        yield Setting(("default",), "Value" if data.get("option") else "Default", _default(editable), "", editable)
    elif row.kind == "slot" and "count" not in data:
        yield Setting(("count",), "Count", 1)
    elif row.kind not in STRUCTURE:
        given, assumed = data.get("fields", {}), data.get("assumed_fields", {})
        for key in given | assumed:
            if field := ruleset.fields.get(key):
                value = _default(field) if given.get(key) is None else given[key]
                yield Setting(("fields", key), field.name, value, assumed.get(key, ""), field)
        for index, grant in enumerate(data.get("grants", ())):
            if isinstance(grant, dict) and grant.get("assumed"):
                granted = ruleset.entries.get(grant["entry"])
                level = Field(key="level", name=f"Level of {granted.name if granted else grant['entry']}", min=0)
                yield Setting(("grants", index, "level"), level.name, grant.get("level", 0), grant["assumed"], level)


def _default(editable: Editable) -> Any:
    return to_json(BLANK[editable.type]) if editable.default is None else editable.default


def _formulas(row: Row, content: Any, path: Path, holder: Json, context: str) -> Iterator[Setting]:
    if isinstance(content, list):
        for index, part in enumerate(content):
            if isinstance(part, dict):
                named = next((part[key] for key in _NAMING_KEYS if isinstance(part.get(key), str)), None)
                yield from _formulas(row, part, (*path, index), part, named or f"{_worded(path[-1])} {index + 1}")
    elif isinstance(content, dict):
        for key, part in content.items():
            if key not in _WITHOUT_FORMULAS and (path or key != "fields"):
                yield from _formulas(row, part, (*path, key), holder, context)
    elif content is not None and _is_formula(path):
        what = OPERATION_NAMES.get(str(path[-1]), " ".join(map(str, path[-2:])) if path[0] == "uses" else path[-1])
        label = f"{context}: {_worded(what).lower()}" if context else _worded(what)
        yield Setting(path, label, content, holder.get("assumed", "") if holder is not row.data else "")


def _is_formula(path: Path) -> bool:
    key = path[-1]
    in_change = path[0] == "changes" and path[-2] in ("params", "fields")
    return (
        key in _FORMULA_KEYS or (path[0] == "modifiers" and key in OPERATIONS) or path == ("uses", "max") or in_change
    )


def _worded(key: object) -> str:
    return str(key).replace("_", " ").capitalize()
