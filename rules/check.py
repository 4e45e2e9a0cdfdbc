"""Checks a whole ruleset before it is published: names, types, references and cycles."""

from collections.abc import Collection, Iterable
from weakref import WeakKeyDictionary

from rules.builtin import MEMBER_FACTS
from rules.check_actions import check_action
from rules.check_parts import check_item, check_kinds, check_message, check_requirements, need
from rules.datatypes import check_stored
from rules.dependencies import ITEM, THIS, Circular, Graph, check_order, modifier_reads, reads
from rules.engine.sheet import evaluate
from rules.errors import Refused
from rules.formula.checker import RESERVED
from rules.packs import Row
from rules.ruleset import Ruleset
from rules.schema.base import Modifiers
from rules.schema.catalogue import Entry, Kind, Kit, Slot
from rules.schema.layout import Section
from rules.schema.numbers import Check, Editable, Field, Roll, Table, Value

_graphs: WeakKeyDictionary[Ruleset, Graph] = WeakKeyDictionary()


def check_ruleset(ruleset: Ruleset) -> Graph:
    """Raises `Refused`, naming the file and key of the first fault. Gives what each value reads."""
    if ruleset not in _graphs:
        _graphs[ruleset] = _RulesetCheck(ruleset).run()
    return _graphs[ruleset]


class _RulesetCheck:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.graph: Graph = {}

    def run(self) -> Graph:
        ruleset = self.ruleset
        # Formulas rest on the types of the rest, so those are checked first.
        first = ("table", "field", "input")
        for row in sorted(ruleset.rows.values(), key=lambda row: row.kind not in first):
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
            check_order(self.graph)
        except Circular as error:
            rows = (ruleset.rows.get(f"value.{name}") or ruleset.rows[name] for name in error.cycle)
            with next(rows).blamed():
                raise
        evaluate(ruleset, {"name": "New character"})
        return self.graph

    def depend(self, name: str, on: Iterable[str]) -> None:
        self.graph.setdefault(name, set()).update(on)

    def modifiers(self, modifiers: Modifiers, on_item: bool, gate: Collection[str] = ()) -> None:
        for index, modifier in enumerate(modifiers):
            target, found = modifier_reads(self.ruleset, modifier, f"modifiers.{index}", on_item)
            self.depend(target, [*found, *gate])

    def input(self, input_: Editable) -> None:
        if input_.key.partition(".")[0] in RESERVED or input_.key == "name":
            raise Refused("This name is reserved.")
        if input_.key in self.ruleset.values:
            raise Refused("A value has the same key.")
        self.default(input_)

    def default(self, editable: Editable) -> None:
        if editable.default is not None:
            check_stored(editable.default, editable.type, "default")

    def field(self, field: Field) -> None:
        if field.key in MEMBER_FACTS:
            raise Refused("This name is reserved.")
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
        if not of_item and (value.kinds or value.when is not None):
            raise Refused("Only an item's value takes “kinds” or “when”.")
        if of_item and (field := ruleset.fields.get(value.key[5:])) and field.type != value.type:
            raise Refused("It must have the same type as the field of that name.", "type")
        subjects = ITEM if of_item else frozenset()
        found = reads(ruleset, value.formula, value.type, "formula", subjects)
        found |= reads(ruleset, value.when or False, "truth", "when", subjects)
        for index, modifier in enumerate(value.modifiers):
            found |= modifier_reads(ruleset, modifier, f"modifiers.{index}", of_item, value)[1]
        for index, step in enumerate(value.then):
            found |= reads(ruleset, step.when, "truth", f"then.{index}.when", subjects, {"total": value.type})
            found |= reads(ruleset, step.formula, value.type, f"then.{index}", subjects, {"total": value.type})
        reads(ruleset, value.edge, "number", "edge", subjects)
        reads(ruleset, value.cut, "number", "cut", subjects)
        check_kinds(ruleset, value.kinds)
        if value.roll:
            need("roll", value.roll, ruleset.rolls, "roll")
        if value.needs:
            need("entry", value.needs, ruleset.entries, "needs")
            found.add(f"has:{value.needs}")
        self.depend(value.key, found)

    def check(self, check: Check) -> None:
        subjects = ITEM | THIS if check.kinds else frozenset()
        check_kinds(self.ruleset, check.kinds)
        reads(self.ruleset, check.when, "truth", "when", subjects)
        check_message(self.ruleset, check.message, "message", subjects)

    def roll(self, roll: Roll) -> None:
        for name in ("sides", "success", "again", "least", "critical"):
            reads(self.ruleset, getattr(roll, name), "number", name)

    def kind(self, kind: Kind) -> None:
        self.modifiers(kind.modifiers, kind.role in ("item", "mod"))
        check_requirements(self.ruleset, kind.requires, THIS)
        for key in (*kind.columns, *kind.filters):
            need("field", key, self.ruleset.fields, "columns")

    def slot(self, slot: Slot) -> None:
        check_kinds(self.ruleset, slot.kinds)
        reads(self.ruleset, slot.count, "number", "count")
        check_requirements(self.ruleset, slot.allows, frozenset({"option"}))

    def kit(self, kit: Kit) -> None:
        reads(self.ruleset, kit.when, "truth", "when")
        for index, item in enumerate(kit.items):
            check_item(self.ruleset, dict(item), f"items.{index}")
        for key in kit.inputs:
            need("input", key, self.ruleset.inputs, "inputs")

    def section(self, section: Section) -> None:
        ruleset = self.ruleset
        check_kinds(ruleset, section.kinds)
        reads(ruleset, section.when, "truth", "when")
        names = {**ruleset.inputs, **ruleset.values}
        for key in section.keys:
            need(
                "key",
                key,
                {"picks": ruleset.slots, "actions": ruleset.actions}.get(section.style, names),
                "keys",
            )
        for key in section.budgets:
            need("value", key, ruleset.values, "budgets")
        for band in section.bands:
            reads(ruleset, band.up_to, "number", "bands")
            reads(ruleset, band.when, "truth", "bands")
        for template in filter(None, [section.usable, *(cell.key for cell in section.cells)]):
            if section.style == "attacks":
                need("item value or field", template, {**ruleset.item_values, **ruleset.fields}, "cells")
                continue
            rows = [key for kind in section.kinds for key in ruleset.by_kind.get(kind, {})]
            if rows and not any(template.replace("{key}", key) in names for key in rows):
                raise Refused(f"“{template}” names no value or input.", "cells")

    def entry(self, row: Row, entry: Entry) -> None:
        ruleset = self.ruleset
        need("kind", row.kind, ruleset.kinds, "kind")
        role = ruleset.kinds[row.kind].role
        if role in ruleset.refs and (twin := ruleset.refs[role][row.key]) != row.ref:
            raise Refused(f"A character file could not tell this from {twin}.")
        for key in (*entry.fields, *entry.assumed_fields):
            need("field", key, ruleset.fields, "fields")
            if ruleset.fields[key].kinds and row.kind not in ruleset.fields[key].kinds:
                raise Refused(f"The kind “{row.kind}” does not have this field.", f"fields.{key}")
            if entry.fields.get(key) is not None:
                check_stored(entry.fields[key], ruleset.fields[key].type, f"fields.{key}")
        gate = f"has:{row.ref}"
        self.modifiers(entry.modifiers, role in ("item", "mod"), [gate])
        check_requirements(ruleset, entry.requires, THIS)
        if entry.automatic is not None:
            self.depend(gate, reads(ruleset, entry.automatic, "truth", "automatic"))
        if entry.follows:
            need("entry", entry.follows, ruleset.entries, "follows")
        for grant in entry.grants:
            ref = grant if isinstance(grant, str) else grant.entry
            need("entry", ref, ruleset.entries, "grants")
            self.depend(f"has:{ref}", [gate])
        for index, item in enumerate(entry.contents):
            check_item(ruleset, dict(item), f"contents.{index}")

    def about(self) -> None:
        ruleset, about = self.ruleset, self.ruleset.about
        place = f"{ruleset.key}/pack.json"
        for key in filter(None, ["hp.max", "hp.current", about.defense, about.initiative, *about.headline]):
            need("value", key, ruleset.name_types, place)
        for key in filter(None, ["damage", about.experience, *(coin.input for coin in about.coins)]):
            need("input", key, ruleset.inputs, place)
        for key in ("damage", "heal"):
            need("action", key, ruleset.actions, place)
        for key in about.byline:
            need("kind", key, ruleset.kinds, place)
        need("kind of item", about.custom_kind, ruleset.kinds_in_role("item"), place)
