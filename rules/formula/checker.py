"""Checks a formula's names and types against a ruleset."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rules.datatypes import Type
from rules.dice import Dice
from rules.errors import unknown
from rules.formula.compiler import Source, tree_of
from rules.formula.functions import FUNCTIONS
from rules.formula.syntax import Node, fault

if TYPE_CHECKING:
    from rules.ruleset import Ruleset

COLLECTIONS = ("items", "carried", "held", "worn", "levels")
RESERVED = ("item", "this", "base", "option", "param", "total")
_SIGNATURES: dict[str, tuple[tuple[Type, ...], Type]] = {
    "abs": (("number",), "number"),
    "ceil": (("number",), "number"),
    "floor": (("number",), "number"),
    "dice": (("number", "number"), "dice"),
    "mean": (("dice",), "number"),
    "sides": (("dice",), "number"),
    "size": (("list",), "number"),
}
_WORDS = {"number": "a number", "dice": "dice", "text": "text", "truth": "true or false", "list": "a list"}


@dataclass
class Checker:
    ruleset: "Ruleset"
    subjects: frozenset[str] = frozenset()
    """What has fields here: `item`, `this`, `base`, `option`, or a `param.KEY`."""
    local: dict[str, Type] = field(default_factory=dict)

    def check(self, source: Source, wanted: Type | None) -> Type:
        return self.expect(tree_of(source), wanted, self.subjects)

    def expect(self, node: Node, wanted: Type | None, subjects: frozenset[str]) -> Type:
        found = self.type_of(node, subjects)
        if wanted not in (None, found) and (wanted, found) not in (("dice", "number"), ("list", "text")):
            raise fault(f"This gives {_WORDS[found]}, but {_WORDS[str(wanted)]} is needed.", node.column)
        return found

    def type_of(self, node: Node, subjects: frozenset[str]) -> Type:
        def all_are(wanted: Type) -> list[Type]:
            return [self.expect(part, wanted, subjects) for part in node.parts]

        match node.op:
            case "literal":
                return _literal_type(node.value)
            case "name":
                return self.name(node, subjects)
            case "call":
                return self.call(node, subjects)
            case "loop":
                return self.loop(node, subjects)
            case "sum" | "negative":
                return "dice" if "dice" in all_are("dice") else "number"
            case "multiply":
                if (found := all_are("dice")) == ["dice", "dice"]:
                    raise fault("Dice cannot be multiplied by dice.", node.column)
                return "dice" if "dice" in found else "number"
            case "divide":
                return all_are("number")[0]
            case "either" | "both" | "not":
                return all_are("truth")[0]
            case "compare":
                _ = self.alike(node.parts, subjects) if node.value in ("==", "!=") else all_are("number")
                return "truth"
            case "member":
                self.expect(node.parts[0], "text", subjects)
                if self.type_of(node.parts[1], subjects) != "list":
                    raise fault("A list is needed after “in”.", node.parts[1].column)
                return "truth"
            case "if":
                self.expect(node.parts[0], "truth", subjects)
                return self.alike(node.parts[1:], subjects)
        return self.type_of(node.parts[0], subjects)

    def alike(self, nodes: tuple[Node, ...], subjects: frozenset[str]) -> Type:
        return _common([self.type_of(node, subjects) for node in nodes], nodes[-1].column)

    def name(self, node: Node, subjects: frozenset[str]) -> Type:
        name, ruleset = node.value, self.ruleset
        if name in self.local:
            return self.local[name]
        for subject in subjects:
            if name.startswith(subject + "."):
                key = name.removeprefix(subject + ".")
                if subject != "base" and key in ruleset.item_values:
                    return ruleset.item_values[key].type
                if key in (ruleset.fields if subject == "base" else ruleset.member_types):
                    return ruleset.member_types[key]
                raise fault(unknown("field", key, ruleset.member_types).message, node.column)
        if name in ruleset.name_types:
            return ruleset.name_types[name]
        if "-" in name and name.partition("-")[0] in ruleset.name_types:
            raise fault(f"There is no value “{name}”. To subtract, put spaces around the minus.", node.column)
        raise fault(unknown("value", name, [*ruleset.name_types, *self.local]).message, node.column)

    def call(self, node: Node, subjects: frozenset[str]) -> Type:
        function, parts = node.value, node.parts
        if function in ("has", "levels", "picked", "lookup"):
            return self.reference(node, subjects)
        if function not in FUNCTIONS:
            known = [*FUNCTIONS, "has", "levels", "picked", "lookup"]
            raise fault(unknown("function", function, known).message, node.column)
        if function in ("min", "max"):
            if len(parts) < 2:
                raise fault(f"{function} needs two values or more.", node.column)
            return _common([self.expect(part, "dice", subjects) for part in parts], node.column)
        if function in ("text", "list"):
            for part in parts:
                self.expect(part, "list" if function == "list" else None, subjects)
            return "list" if function == "list" else "text"
        wanted, result = _SIGNATURES[function]
        if len(parts) != len(wanted):
            raise fault(f"{function} takes {len(wanted)} value(s).", node.column)
        for part, type_ in zip(parts, wanted, strict=True):
            if (self.expect(part, type_, subjects), type_) == ("text", "list"):
                raise fault(f"{function} needs a list.", part.column)
        return result

    def reference(self, node: Node, subjects: frozenset[str]) -> Type:
        """A function whose first argument names something in the ruleset."""
        function, ruleset = node.value, self.ruleset
        if len(node.parts) not in {"lookup": [2], "picked": [1, 2]}.get(function, [1]) or node.parts[0].op != "name":
            shape = {"lookup": "TABLE, value", "picked": "SLOT.KEY"}.get(function, "KIND.KEY")
            raise fault(f"Write {function}({shape}).", node.column)
        name, column = node.parts[0].value, node.parts[0].column
        if function == "lookup":
            if name not in ruleset.columns:
                raise fault(unknown("table", name, ruleset.columns).message, column)
            self.expect(node.parts[1], ruleset.columns[name].key_type, subjects)
            return ruleset.columns[name].type
        if function == "picked" and node.parts[1:]:
            if name not in ruleset.slots:
                raise fault(unknown("choice", name, ruleset.slots).message, column)
            self.expect(node.parts[1], "text", subjects)
            return "number"
        if function == "picked":
            slot, _, key = name.rpartition(".")
            if name not in ruleset.slots and not (slot in ruleset.slots and ruleset.option(slot, key)):
                raise fault(unknown("choice", name, ruleset.slots).message, column)
            return "number"
        if name not in ruleset.entries:
            raise fault(unknown("entry", name, ruleset.entries).message, column)
        return "truth" if function == "has" else "number"

    def loop(self, node: Node, subjects: frozenset[str]) -> Type:
        function, variable, collection = node.value
        owner, _, part = collection.partition(".")
        owned = owner in subjects - {"base"} and part in ("mods", "contents")
        if not (owned or collection in COLLECTIONS or collection in self.ruleset.kinds):
            raise fault(unknown("collection", collection, [*COLLECTIONS, *self.ruleset.kinds]).message, node.column)
        if variable in RESERVED or "." in variable:
            raise fault(f"“{variable}” cannot name a loop's member.", node.column)
        wanted: dict[str, Type | None] = {"sum": "dice", "min": None, "max": None, "any": "truth", "list": "list"}
        if function not in wanted:
            raise fault("Only sum, min, max, any and list can take a “for”.", node.column)
        if node.parts[2:] and function not in ("min", "max"):
            raise fault("Only min and max can take an “else”.", node.column)
        inner = subjects | {variable}
        self.expect(node.parts[1], "truth", inner)
        found = self.expect(node.parts[0], wanted[function], inner)
        if function in ("min", "max"):
            otherwise = [self.type_of(part, subjects) for part in node.parts[2:]]
            return _common([found, *(otherwise or ["number"])], node.column)
        return "list" if function == "list" else found


def _common(types: list[Type], column: int) -> Type:
    if set(types) == {"number", "dice"}:
        return "dice"
    if len(set(types)) > 1:
        raise fault(f"This mixes {' and '.join(sorted({_WORDS[type_] for type_ in types}))}.", column)
    return types[0]


def _literal_type(value: Any) -> Type:
    types: dict[type, Type] = {bool: "truth", str: "text", Dice: "dice"}
    return types.get(type(value), "number")
