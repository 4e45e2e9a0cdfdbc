"""A ruleset: layered packs, indexed for the engine. Formulas are compiled as they are first used."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from rules.builtin import BUILTIN, MEMBER_FACTS, counter_rows
from rules.compiled import Lookup, Part, Rule
from rules.datatypes import Type, from_json
from rules.errors import Refused, from_validation, unknown
from rules.packs import STRUCTURE, Pack, Row, layer
from rules.schema.actions import Action
from rules.schema.catalogue import Kind, Kit, Slot
from rules.schema.layout import About, Section
from rules.schema.numbers import Check, Field, Input, Roll, Table, Value


class Ruleset:
    def __init__(self, packs: Sequence[Pack], homebrew: Sequence[Pack] = ()) -> None:
        self.packs, self.homebrew = tuple(packs), tuple(homebrew)
        self.key, self.name = packs[-1].key, packs[-1].name
        layers = [BUILTIN, *packs, *homebrew]
        self.about = _about(layers)
        self.rows = layer(layers)
        for row in [row for row in self.rows.values() if row.kind not in STRUCTURE and row.data.get("uses")]:
            for counter in counter_rows(row):
                self.rows.setdefault(counter.ref, counter)

        self.entries: dict[str, Row] = {}
        self.by_kind: dict[str, dict[str, Row]] = {}
        for ref, row in self.rows.items():
            self.by_kind.setdefault(row.kind, {})[row.key] = row
            if row.kind not in STRUCTURE:
                self.entries[ref] = row

        self.kinds: dict[str, Kind] = self._defined("kind")
        self.fields: dict[str, Field] = self._defined("field")
        self.inputs: dict[str, Input] = self._defined("input")
        self.tables: dict[str, Table] = self._defined("table")
        self.checks: dict[str, Check] = self._defined("check")
        self.slots: dict[str, Slot] = self._defined("slot")
        values: dict[str, Value] = self._defined("value")
        self.values = {key: value for key, value in values.items() if not key.startswith("item.")}
        self.item_values = {key[5:]: value for key, value in values.items() if key.startswith("item.")}
        self._parts: dict[str, Part] = {}

    def _defined(self, kind: str) -> dict[str, Any]:
        return {key: row.definition for key, row in self.by_kind.get(kind, {}).items()}

    @cached_property
    def actions(self) -> dict[str, Action]:
        return self._defined("action")

    @cached_property
    def rolls(self) -> dict[str, Roll]:
        return self._defined("roll")

    @cached_property
    def kits(self) -> dict[str, Kit]:
        return self._defined("kit")

    @cached_property
    def sections(self) -> list[Section]:
        return sorted(self._defined("section").values(), key=lambda section: section.order)

    @cached_property
    def name_types(self) -> dict[str, Type]:
        """Every name that a formula can read on the character."""
        inputs = {key: input_.type for key, input_ in self.inputs.items() if not input_.prose}
        return {"name": "text", **inputs, **{key: value.type for key, value in self.values.items()}}

    @cached_property
    def member_types(self) -> dict[str, Type]:
        return {key: field.type for key, field in self.fields.items()} | MEMBER_FACTS

    @cached_property
    def columns(self) -> dict[str, Lookup]:
        """Each table's columns as TABLE.COLUMN. The table's own key stands for its second column."""
        columns = {}
        for key, table in self.tables.items():
            for index, column in enumerate(table.columns[1:], 1):
                columns[f"{key}.{column.key}"] = Lookup(table, index)
            columns[key] = columns[f"{key}.{table.columns[1].key}"]
        return columns

    @cached_property
    def defaults(self) -> dict[str, Any]:
        shown = (input_ for input_ in self.inputs.values() if not input_.prose and not input_.needs)
        return {input_.key: from_json(input_.default, input_.type) for input_ in shown}

    @cached_property
    def field_defaults(self) -> dict[str, Any]:
        return {key: from_json(field.default, field.type) for key, field in self.fields.items()}

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {key: Rule(value) for key, value in self.values.items()}

    @cached_property
    def item_rules(self) -> dict[str, Rule]:
        return {key: Rule(value) for key, value in self.item_values.items()}

    @cached_property
    def rules_needing(self) -> dict[str, list[Rule]]:
        """The character's rules by the entry that they need; those under "" need none."""
        needing: dict[str, list[Rule]] = {"": []}
        for rule in self.rules.values():
            needing.setdefault(rule.value.needs, []).append(rule)
        return needing

    @cached_property
    def automatic(self) -> dict[str, list[Part]]:
        """For each entry that can come by itself, the automatic entries that bring it."""
        bringers: dict[str, list[Part]] = {}
        for ref, row in self.entries.items():
            waiting = [ref] if row.data.get("automatic") is not None else []
            while waiting:
                brought = self.part(waiting.pop())
                if self.part(ref) not in bringers.setdefault(brought.ref, []):
                    bringers[brought.ref].append(self.part(ref))
                    waiting += [grant.entry for grant in brought.grants]
        return bringers

    def part(self, ref: str) -> Part:
        """The compiled entry KIND.KEY. With an empty key, a custom entry of that kind."""
        if ref not in self._parts:
            kind, _, key = ref.partition(".")
            self._parts[ref] = Part(self, kind, self.entries[ref] if key else None)
        return self._parts[ref]

    def kinds_in_role(self, role: str) -> list[str]:
        return [key for key, kind in self.kinds.items() if kind.role == role or (role == "mod" and kind.attaches)]

    @cached_property
    def refs(self) -> dict[str, dict[str, str]]:
        """For each role, KIND.KEY by the bare key that a character file uses."""
        return {
            role: {key: row.ref for kind in self.kinds_in_role(role) for key, row in self.by_kind.get(kind, {}).items()}
            for role in ("item", "mod", "effect", "level")
        }

    def option(self, slot: str, key: str) -> str | None:
        for kind in self.slots[slot].kinds:
            if (ref := f"{kind}.{key}") in self.entries:
                return ref
        return None

    def options(self, slot: str) -> dict[str, str]:
        kinds = self.slots[slot].kinds
        return {key: row.ref for kind in kinds for key, row in self.by_kind.get(kind, {}).items()}


def known_key(key: str, refs: dict[str, str], what: str, field: str) -> str:
    """The entry's own key. Names such as "12.8mm SMG" can be hyphenated in several ways, and all are taken."""
    if key in refs:
        return key
    for known in refs:
        if _letters(known) == _letters(key):
            return known
    raise unknown(what, key, refs, field)


def _letters(key: str) -> str:
    return re.sub(r"[\W_]", "", key.lower())


def _about(packs: Sequence[Pack]) -> About:
    merged: dict[str, Any] = {}
    for pack in packs:
        merged |= pack.data
        try:
            about = About.model_validate(merged)
        except ValidationError as error:
            raise Refused(str(from_validation(error)), f"{pack.key}/pack.json") from error
    return about
