"""Packs of rows: the form in which rulesets and homebrew are stored and sent."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from rules import limits
from rules.datatypes import Json
from rules.documents import check_size, check_storable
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

LAYERING = ("each", "having", "extends", "removed")


@dataclass(frozen=True)
class Row:
    kind: str
    key: str
    name: str
    data: Json
    file: str = field(default="", compare=False)

    @cached_property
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
        data = {key: value for key, value in self.data.items() if key not in LAYERING}
        with self.blamed():
            return STRUCTURE.get(self.kind, catalogue.Entry).model_validate(
                {**data, "key": self.key, "name": self.name or self.key}
            )

    def to_json(self) -> Json:
        return {"kind": self.kind, "key": self.key, "name": self.name, "data": self.data}


def sane_data(data: Json) -> Json:
    """Checks the keys that are read before a row's own schema is."""
    for key, wanted in (("each", str), ("having", str), ("fields", dict), ("assumed_fields", dict)):
        if not isinstance(data.get(key, wanted()), wanted):
            raise ValueError(f"“{key}” must be {'text' if wanted is str else 'an object'}")
    return data


class RowFile(Model):
    kind: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$", max_length=50)]
    key: Annotated[str, Field(pattern=r"^[a-z0-9_{}.-]+$", max_length=100)]
    name: Name = ""
    data: Annotated[Json, AfterValidator(sane_data)] = {}


class PackFile(Model):
    key: Key
    name: Name
    data: Json = {}
    entries: Annotated[list[RowFile], Field(max_length=limits.PACK_ENTRIES, fail_fast=True)] = []


@dataclass(frozen=True)
class Pack:
    key: str
    name: str
    data: Json
    rows: tuple[Row, ...]

    @classmethod
    def from_json(cls, content: Any) -> "Pack":
        check_size(content)
        try:
            pack = PackFile.model_validate(content)
        except ValidationError as error:
            raise from_validation(error) from error
        check_storable(pack.data)
        rows = tuple(Row(row.kind, row.key, row.name, row.data) for row in pack.entries)
        for row in rows:
            with row.blamed():
                check_storable(row.data)
        return cls(pack.key, pack.name, pack.data, rows)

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
