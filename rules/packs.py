"""Packs of rows, and how they are laid over each other."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from rules import limits
from rules.datatypes import BLANK, Json, to_text
from rules.errors import Refused, from_validation
from rules.schema import actions, catalogue, layout, numbers
from rules.schema.base import Definition, Key, Model, Name

STRUCTURE: dict[str, type[Definition]] = {
    "kind": catalogue.Kind,
    "field": numbers.Field,
    "input": numbers.Input,
    "value": numbers.Value,
    "table": numbers.Table,
    "check": numbers.Check,
    "roll": numbers.Roll,
    "slot": catalogue.Slot,
    "kit": catalogue.Kit,
    "action": actions.Action,
    "section": layout.Section,
}
"""The kinds that give a ruleset its shape. Any other kind is one that the ruleset declares."""

_LAYERING = ("each", "having", "extends", "removed")
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True)
class Row:
    kind: str
    key: str
    name: str
    data: Json
    file: str = field(default="", compare=False)

    @property
    def ref(self) -> str:
        return f"{self.kind}.{self.key}"

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Names this row, and its file, in any refusal."""
        place = ": ".join(filter(None, [self.file, f"{self.kind} {self.key}"]))
        try:
            yield
        except ValidationError as error:
            raise Refused(str(from_validation(error)), place) from error
        except Refused as error:
            raise Refused(str(error), place) from error

    @cached_property
    def definition(self) -> Any:
        data = {key: value for key, value in self.data.items() if key not in _LAYERING}
        with self.blamed():
            return STRUCTURE.get(self.kind, catalogue.Entry).model_validate(
                {**data, "key": self.key, "name": self.name or self.key}
            )

    def to_json(self) -> Json:
        return {"kind": self.kind, "key": self.key, "name": self.name, "data": self.data}


def _sane_data(data: Json) -> Json:
    for key, wanted in (("each", str), ("having", str), ("fields", dict), ("assumed_fields", dict)):
        if not isinstance(data.get(key, wanted()), wanted):
            raise ValueError(f"“{key}” must be {'text' if wanted is str else 'an object'}")
    return data


class RowFile(Model):
    kind: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$", max_length=50)]
    key: Annotated[str, Field(pattern=r"^[a-z0-9_{}.-]+$", max_length=100)]
    name: Name = ""
    data: Annotated[Json, AfterValidator(_sane_data)] = {}


class PackFile(Model):
    key: Key
    name: Name
    data: Json = {}
    entries: Annotated[list[RowFile], Field(max_length=limits.PACK_ENTRIES)] = []


@dataclass(frozen=True)
class Pack:
    key: str
    name: str
    data: Json
    rows: tuple[Row, ...]

    @classmethod
    def from_json(cls, content: Any) -> "Pack":
        try:
            pack = PackFile.model_validate(content)
        except ValidationError as error:
            raise from_validation(error) from error
        return cls(pack.key, pack.name, pack.data, tuple(Row(r.kind, r.key, r.name, r.data) for r in pack.entries))

    def to_json(self) -> Json:
        return {
            "key": self.key,
            "name": self.name,
            "data": self.data,
            "entries": [r.to_json() for r in self.rows],
        }

    def digest(self, base: str = "") -> str:
        """Names the release that this pack makes over the release `base`, alike on every server."""
        return hashlib.sha256((base + json.dumps(self.to_json(), sort_keys=True)).encode()).hexdigest()[:20]


def layer(packs: Sequence[Pack]) -> dict[str, Row]:
    """The rows that are left when each pack is laid over those before it, with templates expanded."""
    rows: dict[str, Row] = {}
    for pack in packs:
        under = rows
        if removes := pack.data.get("removes"):
            rows = {ref: row for ref, row in rows.items() if ref not in removes and row.kind not in removes}
        for row in pack.rows:
            rows[row.ref] = _extended(row, under) if row.data.get("extends") else row
    return _expanded(rows)


def _extended(row: Row, under: dict[str, Row]) -> Row:
    if row.ref not in under:
        return row  # It may extend a row that a template makes.
    base = under[row.ref]
    data = {**base.data, **row.data, "extends": base.data.get("extends", False)}
    if "fields" in row.data and row.kind not in STRUCTURE:
        replaced = row.data["fields"]
        still_assumed = {k: why for k, why in base.data.get("assumed_fields", {}).items() if k not in replaced}
        data["fields"] = {**base.data.get("fields", {}), **replaced}
        data["assumed_fields"] = {**still_assumed, **row.data.get("assumed_fields", {})}
    return Row(row.kind, row.key, row.name or base.name, data, row.file)


def _expanded(rows: dict[str, Row]) -> dict[str, Row]:
    by_kind: dict[str, list[Row]] = {}
    for row in rows.values():
        if not row.data.get("removed"):
            by_kind.setdefault(row.kind, []).append(row)
    templates = _Templates(by_kind)
    result: dict[str, Row] = {}
    for row in rows.values():
        if "each" not in row.data:
            result.setdefault(row.ref, row)
            continue
        with row.blamed():
            for key, name, data in templates.fill([row.key, row.name, row.data], row.data):
                made = Row(row.kind, key, name, data, row.file)
                own = rows.get(made.ref, made)
                result[made.ref] = _extended(own, {made.ref: made}) if own.data.get("extends") else own
    return {ref: templates.with_modifiers(row) for ref, row in result.items() if not row.data.get("removed")}


class _Templates:
    """Repeats a row, or one of its modifiers, for each entry of a kind."""

    def __init__(self, by_kind: dict[str, list[Row]]) -> None:
        self.by_kind = by_kind
        self.kinds = {row.key for row in by_kind.get("kind", [])}
        self.defaults = {
            row.key: BLANK[row.definition.type] if row.definition.default is None else row.definition.default
            for row in by_kind.get("field", [])
            if "each" not in row.data
        }
        self.made = 0

    def fill(self, template: Any, settings: Json) -> Iterator[Any]:
        if not isinstance(kind := settings["each"], str) or kind not in self.kinds:
            raise Refused(f"There is no kind “{kind}”.", "each")
        written = json.dumps(template)
        for entry in self.by_kind.get(kind, []):
            fields = {**self.defaults, **entry.definition.fields, "key": entry.key, "name": entry.name}
            if fields.get(str(settings.get("having", "key"))):
                self.made += 1
                if self.made > limits.DEFINITIONS:
                    raise Refused(f"Templates can make at most {limits.DEFINITIONS:,} definitions.")
                yield json.loads(_filled(written, fields))

    def with_modifiers(self, row: Row) -> Row:
        modifiers = row.data.get("modifiers")
        if not isinstance(modifiers, list) or not any(isinstance(m, dict) and "each" in m for m in modifiers):
            return row
        made = []
        with row.blamed():
            for modifier in modifiers:
                if isinstance(modifier, dict) and "each" in modifier:
                    made += self.fill({k: v for k, v in modifier.items() if k not in _LAYERING}, modifier)
                else:
                    made.append(modifier)
        return Row(row.kind, row.key, row.name, {**row.data, "modifiers": made}, row.file)


def _filled(written: str, fields: Json) -> str:
    def fill(match: re.Match[str]) -> str:
        value = fields.get(match[1])
        if value is None:
            return match[0]
        return json.dumps(value) if isinstance(value, bool) else json.dumps(to_text(value))[1:-1]

    return _PLACEHOLDER.sub(fill, written)
