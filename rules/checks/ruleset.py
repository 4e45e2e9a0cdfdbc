"""Checks a whole ruleset before it is published: names, types, references and cycles."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Sequence
from typing import Any
from weakref import WeakSet

from rules import limits
from rules.builtin import ENGINE_FIELDS, MEMBER_FACTS
from rules.checks.actions import check_action
from rules.checks.dependencies import Circular, check_links, check_order
from rules.checks.formulas import ITEM, THIS, check_formula, check_modifier
from rules.checks.parts import check_items, check_kinds, check_message, check_requirements
from rules.compiled import target_of
from rules.datatypes import check_stored
from rules.documents import count_words
from rules.engine.sheet import evaluate
from rules.errors import Refused, need
from rules.formula.checker import COLLECTIONS, RESERVED
from rules.formula.compiler import tree_of
from rules.formula.syntax import Node
from rules.packs import STRUCTURE, Row
from rules.ruleset import Ruleset
from rules.schema.base import Modifiers
from rules.schema.catalogue import Entry, Kind, Kit, Slot
from rules.schema.layout import Section
from rules.schema.numbers import Check, Editable, Field, Input, Roll, Table, Value

_checked: WeakSet[Ruleset] = WeakSet()
_WITHOUT_FORMULAS = ("summary", "assumed", "assumed_fields", "fields", "rows")


def check_ruleset(ruleset: Ruleset) -> None:
    """Raises `Refused`, naming the file and key of the first fault. Under homebrew, the packs are taken as sound."""
    if ruleset in _checked:
        return
    changed = ruleset.layers.changed
    formulas = [part for row in changed for key, part in row.data.items() if key not in _WITHOUT_FORMULAS]
    if count_words(formulas) + len(changed) > limits.HOMEBREW_FORMULA_WORDS:
        most = f"{limits.HOMEBREW_FORMULA_WORDS:,} names, numbers and signs"
        raise Refused(f"Homebrew can have at most {most} in its formulas and modifiers.")
    _RulesetCheck(ruleset).run(changed if _only_adds(ruleset) else list(ruleset.rows.values()))
    _checked.add(ruleset)


def _only_adds(ruleset: Ruleset) -> bool:
    """Whether every name of its base still means what it did, so that only the homebrew's own rows can be at fault."""
    base = ruleset.base
    if base is None or not base.rows.keys() <= ruleset.rows.keys():
        return False
    for row in ruleset.layers.changed:
        earlier = base.rows.get(row.ref)
        if row.kind in ("input", "value") and earlier:
            if _signature(row.definition) != _signature(earlier.definition):
                return False
        elif row.kind in ("field", "kind", "slot", "table", "action") and (earlier or "." in row.key):
            return False
    return True


def _signature(shown: Input | Value) -> tuple[object, ...]:
    return (shown.type, shown.prose, shown.option) if isinstance(shown, Input) else (shown.type,)


def _reads_only_fields(node: Node) -> bool:
    return (
        node.value.startswith("base.")
        if node.op == "name"
        else node.op != "loop" and all(map(_reads_only_fields, node.parts))
    )


def _touched(rows: list[Row]) -> Iterator[str]:
    """The names that a new circle would have to pass through."""
    for row in rows:
        if row.kind == "value":
            yield row.key
        elif row.kind == "kind" or row.kind not in STRUCTURE:
            yield from map(target_of, row.definition.modifiers)
        if row.kind not in STRUCTURE:
            yield from (f"has:{ref}" for ref in (row.ref, *row.definition.granted))


class _RulesetCheck:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def run(self, rows: list[Row]) -> None:
        ruleset = self.ruleset
        # Formulas rest on the types of the rest, so those are checked first.
        for row in sorted(rows, key=lambda row: (row.kind not in ("table", "field", "input"), row.kind != "kind")):
            definition = row.definition
            with row.blamed():
                if row.kind == "action":
                    check_action(ruleset, definition)
                elif row.ref in ruleset.entries:
                    self.entry(row, definition)
                else:
                    getattr(self, row.kind)(definition)
        self.about()
        try:
            check_links(ruleset, [row.ref for row in rows if row.ref in ruleset.entries])
            check_order(ruleset, _touched(rows))
        except Circular as error:
            circle = error.rows(ruleset)
            with next((row for row in circle if row in ruleset.layers.changed), circle[0]).blamed():
                raise
        evaluate(ruleset, {"name": "New character"})

    def modifiers(self, modifiers: Modifiers, on_item: bool, field: str = "modifiers") -> None:
        for index, modifier in enumerate(modifiers):
            check_modifier(self.ruleset, modifier, f"{field}.{index}", on_item)

    def items(self, items: Sequence[Any], field: str) -> None:
        """They are copied into characters as they stand, so their keys must be spelt exactly."""
        for index, item in enumerate(items):
            for role, keys in (("item", [item["entry"]] if "entry" in item else []), ("mod", item.get("mods", []))):
                for key in keys:
                    need(role, key, self.ruleset.refs[role], f"{field}.{index}")
            self.modifiers(item.get("modifiers", []), True, f"{field}.{index}.modifiers")
        check_items(self.ruleset, [dict(item) for item in items], field)

    def input(self, input_: Input) -> None:
        if input_.key.partition(".")[0] in RESERVED or input_.key == "name":
            raise Refused("This name is reserved.")
        if input_.key in self.ruleset.values:
            raise Refused("A value has the same key.")
        if input_.needs:
            need("entry", input_.needs, self.ruleset.entries, "needs")
        if input_.prose and input_.type != "text":
            raise Refused("Only text can be prose.", "prose")
        self.default(input_)

    def default(self, editable: Editable) -> None:
        if editable.default is not None:
            check_stored(editable.default, editable.type, "default")

    def field(self, field: Field) -> None:
        if field.key in MEMBER_FACTS:
            raise Refused("This name is reserved.")
        if ENGINE_FIELDS.get(field.key, field.type) != field.type:
            raise Refused(f"This field's type must be {ENGINE_FIELDS[field.key]}.", "type")
        if (value := self.ruleset.item_values.get(field.key)) and value.type != field.type:
            raise Refused("It must have the same type as the item value of that name.", "type")
        check_kinds(self.ruleset, field.kinds)
        self.default(field)

    def table(self, table: Table) -> None:
        if table.columns[0].type not in ("number", "text"):
            raise Refused("The first column holds numbers or text.", "columns.0")
        for index, row in enumerate(table.rows):
            if len(row) != len(table.columns):
                raise Refused(f"This row needs {len(table.columns)} cells.", f"rows.{index}")
            for cell, column in zip(row, table.columns, strict=True):
                check_stored(cell, column.type, f"rows.{index}")
        if len({row[0] for row in table.rows}) < len(table.rows):
            raise Refused("Two rows start alike.", "rows")

    def value(self, value: Value) -> None:
        ruleset, of_item = self.ruleset, value.key.startswith("item.")
        head = value.key.partition(".")[0]
        if value.key[5:] in MEMBER_FACTS if of_item else head in RESERVED or value.key == "name":
            raise Refused("This name is reserved.")
        if value.key in ruleset.inputs:
            raise Refused("An input has the same key.")
        if of_item and value.needs:
            raise Refused("An item's value takes “when”, not “needs”.")
        if not of_item and (value.kinds or value.when is not None):
            raise Refused("Only an item's value takes “kinds” or “when”.")
        if of_item and (field := ruleset.fields.get(value.key[5:])) and field.type != value.type:
            raise Refused("It must have the same type as the field of that name.", "type")
        subjects = ITEM if of_item else frozenset()
        check_formula(ruleset, value.formula, value.type, "formula", subjects)
        check_formula(ruleset, value.when is None or value.when, "truth", "when", subjects)
        for index, modifier in enumerate(value.modifiers):
            check_modifier(ruleset, modifier, f"modifiers.{index}", of_item, value)
        for index, step in enumerate(value.then):
            check_formula(ruleset, step.when, "truth", f"then.{index}.when", subjects, {"total": value.type})
            check_formula(ruleset, step.formula, value.type, f"then.{index}", subjects, {"total": value.type})
        check_formula(ruleset, value.edge, "number", "edge", subjects)
        check_formula(ruleset, value.cut, "number", "cut", subjects)
        check_kinds(ruleset, value.kinds)
        if value.spends:
            if not of_item or value.type != "number":
                raise Refused("Only a number of an item can count down.", "spends")
            numbers = [key for key, field in ruleset.fields.items() if field.type == "number"]
            need("number field", value.spends, numbers, "spends")
        if value.roll:
            need("roll", value.roll, ruleset.rolls, "roll")
        if value.needs:
            need("entry", value.needs, ruleset.entries, "needs")

    def check(self, check: Check) -> None:
        subjects = ITEM | THIS if check.kinds else frozenset()
        check_kinds(self.ruleset, check.kinds)
        check_formula(self.ruleset, check.when, "truth", "when", subjects)
        check_message(self.ruleset, check.message, "message", subjects)

    def roll(self, roll: Roll) -> None:
        for name in ("sides", "success", "again", "least", "critical"):
            check_formula(self.ruleset, getattr(roll, name), "number", name)

    def kind(self, kind: Kind) -> None:
        if kind.key in (*STRUCTURE, *COLLECTIONS, *RESERVED) or "." in kind.key:
            raise Refused("This name is reserved, or has a full stop.")
        if kind.attaches and kind.role != "item":
            raise Refused("Only a kind of item can attach.", "attaches")
        if kind.works is not None:
            check_formula(self.ruleset, kind.works, "truth", "works", frozenset({"base"}))
            if not _reads_only_fields(tree_of(kind.works)):
                raise Refused("This can read only the item's own fields, as base.FIELD.", "works")
        self.modifiers(kind.modifiers, kind.role in ("item", "mod"))
        check_requirements(self.ruleset, kind.requires, THIS)
        for key in (*kind.columns, *kind.filters):
            need("field", key, self.ruleset.fields, "columns")

    def slot(self, slot: Slot) -> None:
        check_kinds(self.ruleset, slot.kinds)
        check_formula(self.ruleset, slot.count, "number", "count")
        check_requirements(self.ruleset, slot.allows, frozenset({"option"}))

    def kit(self, kit: Kit) -> None:
        check_formula(self.ruleset, kit.when, "truth", "when")
        self.items(kit.items, "items")
        for key, amount in kit.inputs.items():
            self.number_input(key, "inputs")
            check_stored(amount, "number", f"inputs.{key}")

    def number_input(self, key: str, field: str) -> None:
        need("input", key, self.ruleset.inputs, field)
        if self.ruleset.inputs[key].type != "number" or self.ruleset.inputs[key].option:
            raise Refused(f"“{key}” must be a number that a player types.", field)

    def section(self, section: Section) -> None:
        ruleset = self.ruleset
        check_kinds(ruleset, section.kinds)
        check_formula(ruleset, section.when, "truth", "when")
        names: ChainMap[str, Any] = ChainMap[str, Any](ruleset.inputs, ruleset.values)
        listed: dict[str, Collection[str]] = {"picks": ruleset.slots, "actions": ruleset.actions}
        for key in section.keys:
            need("key", key, listed.get(section.style, names), "keys")
        for key in section.budgets:
            need("value", key, ruleset.values, "budgets")
        for band in section.bands:
            check_formula(ruleset, band.up_to, "number", "bands")
            check_formula(ruleset, band.when, "truth", "bands")
        for template in filter(None, [section.usable, *(cell.key for cell in section.cells)]):
            if section.style == "attacks":
                need("item value or field", template, ChainMap[str, Any](ruleset.item_values, ruleset.fields), "cells")
                continue
            rows = [key for kind in section.kinds for key in ruleset.by_kind.get(kind, {})]
            if rows and not any(template.replace("{key}", key) in names for key in rows):
                raise Refused(f"“{template}” names no value or input.", "cells")

    def entry(self, row: Row, entry: Entry) -> None:
        ruleset = self.ruleset
        need("kind", row.kind, ruleset.kinds, "kind")
        kind = ruleset.kinds[row.kind]
        for role in {kind.role, *(["mod"] if kind.attaches else [])} & ruleset.refs.keys():
            twins = [ruleset.refs[role][row.key], ruleset.base.refs[role].get(row.key) if ruleset.base else None]
            for twin in twins:
                if twin != row.ref and twin in ruleset.entries:
                    raise Refused(f"A character file could not tell this from {twin}.")
        for key in (*entry.fields, *entry.assumed_fields):
            need("field", key, ruleset.fields, "fields")
            if ruleset.fields[key].kinds and row.kind not in ruleset.fields[key].kinds:
                raise Refused(f"The kind “{row.kind}” does not have this field.", f"fields.{key}")
            if entry.fields.get(key) is not None:
                check_stored(entry.fields[key], ruleset.fields[key].type, f"fields.{key}")
        self.modifiers(entry.modifiers, kind.role in ("item", "mod"))
        check_requirements(ruleset, entry.requires, THIS)
        if entry.automatic is not None:
            check_formula(ruleset, entry.automatic, "truth", "automatic")
        if entry.follows:
            need("entry", entry.follows, ruleset.entries, "follows")
        for ref in entry.granted:
            need("entry", ref, ruleset.entries, "grants")
        if entry.contents:
            self.items(entry.contents, "contents")

    def about(self) -> None:
        ruleset, about = self.ruleset, self.ruleset.about
        place = f"{ruleset.key}/pack.json"
        for key in filter(None, ["hp.max", "hp.current", about.defense, about.initiative, *about.headline]):
            need("value", key, ruleset.name_types, place)
        for key in filter(None, ["damage", about.experience, *(coin.input for coin in about.coins)]):
            self.number_input(key, place)
        for coin in about.coins:
            check_stored(coin.worth, "number", place)
        if len({coin.input for coin in about.coins}) < len(about.coins):
            raise Refused("Two coins have the same input.", place)
        for key in ("hp.max", "hp.current"):
            if ruleset.name_types[key] != "number":
                raise Refused(f"“{key}” must be a number.", place)
        for key in ENGINE_FIELDS.keys() - {"hit_die"}:
            need("field", key, ruleset.fields, place)
        for key in ("damage", "heal"):
            need("action", key, ruleset.actions, place)
        for key in about.byline:
            need("kind", key, ruleset.kinds, place)
        need("kind of item", about.custom_kind, ruleset.kinds_in_role("item"), place)
