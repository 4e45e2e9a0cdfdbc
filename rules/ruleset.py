"""A ruleset: layered packs, indexed for the engine. Formulas are compiled as they are first used."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, wraps
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from pydantic import ValidationError

from rules import limits
from rules.builtin import BUILTIN, MEMBER_FACTS
from rules.compiled import Lookup, Part, Rules, Traits
from rules.datatypes import Type, from_json
from rules.documents import check_size
from rules.errors import Refused, from_validation, unknown
from rules.formula.compiler import Compiled, compile_formula
from rules.layers import Layers
from rules.packs import STRUCTURE, Pack, Row
from rules.plan import Plan
from rules.schema.actions import Action
from rules.schema.catalogue import Kind, Kit, Slot
from rules.schema.layout import About, Section
from rules.schema.numbers import Check, Field, Input, Roll, Table, Value

T = TypeVar("T")
_bases: "WeakValueDictionary[tuple[int, ...], Ruleset]" = WeakValueDictionary()
"""The rulesets without homebrew that are still in use, by the identity of their packs."""


def _from_rows(*kinds: str) -> "Callable[[Callable[[Ruleset], T]], cached_property[T]]":
    """A cached property that is the base's own, unless homebrew changes rows of these kinds."""

    def decorate(make: "Callable[[Ruleset], T]") -> "cached_property[T]":
        @wraps(make)
        def shared(self: "Ruleset") -> Any:
            return getattr(self.base, make.__name__) if self.keeps(*kinds) else make(self)

        return cached_property(shared)

    return decorate


class Ruleset:
    """With homebrew, it shares all that the homebrew leaves alone with a live ruleset of the same `packs`."""

    def __init__(self, packs: Sequence[Pack], homebrew: Sequence[Pack] = ()) -> None:
        self.packs, self.homebrew = tuple(packs), tuple(homebrew)
        self.key, self.name = packs[-1].key, packs[-1].name
        self.about = _about([*packs, *homebrew])
        identity = tuple(map(id, packs))
        self.base: Ruleset | None = (_bases.get(identity) or Ruleset(packs)) if homebrew else None
        if self.base:
            check_size([pack.to_json() for pack in homebrew])
        self.layers: Layers = Layers(homebrew, self.base.layers) if self.base else Layers([BUILTIN, *packs])
        self.rows = self.layers.rows
        self.entries = {ref: row for ref, row in self.rows.items() if row.kind not in STRUCTURE}
        self.by_kind: dict[str, dict[str, Row]] = {}
        for row in self.rows.values():
            self.by_kind.setdefault(row.kind, {})[row.key] = row
        for kind, rows in self.base.by_kind.items() if self.base else ():
            if self.by_kind.get(kind) == rows:
                self.by_kind[kind] = rows
        if len(self.by_kind.get("field", ())) > limits.FIELDS:
            raise Refused(f"A ruleset can have at most {limits.FIELDS} fields.")

        self.kinds: dict[str, Kind] = self._defined("kind")
        self.fields: dict[str, Field] = self._defined("field")
        self.inputs: dict[str, Input] = self._defined("input")
        self.tables: dict[str, Table] = self._defined("table")
        self.checks: dict[str, Check] = self._defined("check")
        self.slots: dict[str, Slot] = self._defined("slot")
        values: dict[str, Value] = self._defined("value")
        self.values = {key: value for key, value in values.items() if not key.startswith("item.")}
        self.item_values = {key[5:]: value for key, value in values.items() if key.startswith("item.")}
        self.rules: Rules = Rules(self.values, self.base.rules if self.base else None)
        self.item_rules: Rules = Rules(self.item_values, self.base.item_rules if self.base else None)
        self.part = cache(self._part)
        self.option = lru_cache(maxsize=4096)(self._option)
        self._traits: dict[str, Traits] = {}
        if not homebrew:
            _bases[identity] = self

    def keeps(self, *kinds: str) -> bool:
        """Whether it has a base, and the very same rows of these kinds."""
        base = self.base
        return base is not None and all(self.by_kind.get(kind) is base.by_kind.get(kind) for kind in kinds)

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

    @_from_rows("input", "value")
    def name_types(self) -> dict[str, Type]:
        """Every name that a formula can read on the character."""
        inputs = {key: input_.type for key, input_ in self.inputs.items() if not input_.prose}
        return {"name": "text", **inputs, **{key: value.type for key, value in self.values.items()}}

    @_from_rows("field")
    def member_types(self) -> dict[str, Type]:
        return {key: field.type for key, field in self.fields.items()} | MEMBER_FACTS

    @_from_rows("table")
    def columns(self) -> dict[str, Lookup]:
        """Each table's columns as TABLE.COLUMN. The table's own key stands for its second column."""
        columns = {}
        for key, table in self.tables.items():
            for index, column in enumerate(table.columns[1:], 1):
                columns[f"{key}.{column.key}"] = Lookup(table, index)
            columns[key] = columns[f"{key}.{table.columns[1].key}"]
        return columns

    @_from_rows("field")
    def field_defaults(self) -> dict[str, Any]:
        return {key: from_json(field.default, field.type) for key, field in self.fields.items()}

    @_from_rows("input", "value", "check")
    def plan(self) -> Plan:
        return Plan(self)

    @cached_property
    def automatic(self) -> dict[str, tuple[Compiled | None, list[str]]]:
        """Each entry that can come by itself: its own formula if it has one, and those among them that grant it."""
        waiting = [ref for ref, row in self.entries.items() if row.data.get("automatic") is not None]
        found: dict[str, tuple[Compiled | None, list[str]]] = {
            ref: (compile_formula(self.entries[ref].definition.automatic), []) for ref in waiting
        }
        for ref in waiting:
            for granted in self.entries[ref].definition.granted:
                if granted not in found:
                    found[granted] = None, []
                    waiting.append(granted)
                found[granted][1].append(ref)
        return found

    @cached_property
    def automatic_parts(self) -> list[Part]:
        """Those of them that have modifiers."""
        return [part for part in map(self.part, self.automatic) if part.bonuses]

    @cached_property
    def _keeps_traits(self) -> bool:
        return (
            self.base is not None and self.keeps("kind", "field", "check") and self.item_values == self.base.item_values
        )

    def traits(self, kind: str) -> Traits:
        if kind not in self._traits:
            self._traits[kind] = self.base.traits(kind) if self.base and self._keeps_traits else Traits(self, kind)
        return self._traits[kind]

    def _part(self, ref: str) -> Part:
        """The compiled entry KIND.KEY. With an empty key, a custom entry of that kind."""
        kind, _, key = ref.partition(".")
        row, base = self.entries[ref] if key else None, self.base
        shared = base and self._keeps_traits and base.entries.get(ref) is row
        return base.part(ref) if base and shared else Part(self, kind, row)

    def kinds_in_role(self, role: str) -> list[str]:
        return [key for key, kind in self.kinds.items() if kind.role == role or (role == "mod" and kind.attaches)]

    @cached_property
    def refs(self) -> dict[str, dict[str, str]]:
        """For each role, KIND.KEY by the bare key that a character file uses."""
        return {
            role: {key: row.ref for kind in self.kinds_in_role(role) for key, row in self.by_kind.get(kind, {}).items()}
            for role in ("item", "mod", "effect", "level")
        }

    def _option(self, slot: str, key: str) -> str | None:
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
    if known := _spellings(" ".join(refs)).get(_letters(key)):
        return known
    raise unknown(what, key, refs, field)


@lru_cache(maxsize=32)
def _spellings(keys: str) -> dict[str, str]:
    return {_letters(key): key for key in reversed(keys.split())}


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
