"""What each value reads, so that cycles are refused by name before anything is computed."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules import limits
from rules.datatypes import Type
from rules.errors import Refused, unknown
from rules.formula.checker import Checker
from rules.formula.compiler import Source
from rules.ruleset import Ruleset
from rules.schema.base import OPERATIONS
from rules.schema.numbers import Value

Graph = dict[str, set[str]]
ITEM = frozenset({"item", "base"})
THIS = frozenset({"this"})


def reads(
    ruleset: Ruleset,
    source: Source,
    wanted: Type | None,
    field: str,
    subjects: frozenset[str] = frozenset(),
    local: dict[str, Type] | None = None,
) -> set[str]:
    """Checks a formula, and gives the names that it reads."""
    checker = Checker(ruleset, subjects, local or {})
    try:
        checker.check(source, wanted)
    except Refused as error:
        raise Refused(error.message, field) from error
    return checker.reads


def modifier_reads(
    ruleset: Ruleset, modifier: Mapping[str, Any], field: str, on_item: bool, value: Value | None = None
) -> tuple[str, set[str]]:
    """Checks a modifier, and gives its target with the names that it reads. A value's own needs no target."""
    subjects = frozenset() if value else THIS
    if value is None:
        value = _target(ruleset, modifier.get("target", ""), on_item, f"{field}.target")
    elif "target" in modifier:
        raise Refused("A value's own modifier takes no target.", field)
    if value.key.startswith("item."):
        subjects |= ITEM
    operation = next(operation for operation in OPERATIONS if operation in modifier)
    numeric = value.type in ("number", "dice")
    if not (numeric or operation == "set" or (operation, value.type) == ("add", "list")):
        raise Refused(f"{value.name} is not a number, so it can only be set.", f"{field}.{operation}")
    wanted: Type = "number" if operation == "multiply" else value.type
    found = reads(ruleset, modifier[operation], wanted, f"{field}.{operation}", subjects)
    return value.key, found | reads(ruleset, modifier.get("when", True), "truth", f"{field}.when", subjects)


def _target(ruleset: Ruleset, target: str, on_item: bool, field: str) -> Value:
    head, _, name = target.partition(".")
    if head == "this" and not on_item:
        raise Refused("Only an item or a mod can target “this”.", field)
    value = ruleset.item_values.get(name) if head in ("item", "this") else ruleset.values.get(target)
    if value is None:
        if target in ruleset.inputs:
            raise Refused(f"“{target}” is typed in, not worked out, so a modifier cannot change it.", field)
        raise unknown("value", target, [*ruleset.values, *(f"{head}.{key}" for key in ruleset.item_values)], field)
    return value


class Circular(Refused):
    def __init__(self, cycle: list[str]) -> None:
        self.cycle = [name.removeprefix("has:") for name in reversed(cycle)]
        super().__init__(f"These depend on each other in a circle: {' → '.join(self.cycle)}.")


def check_order(graph: Graph) -> None:
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(graph).static_order():
            depths[name] = 1 + max((depths[read] for read in graph.get(name, ())), default=0)
            if depths[name] > limits.DEPENDENCY_DEPTH:
                raise Refused(f"“{name}” rests on a chain of more than {limits.DEPENDENCY_DEPTH} values.")
    except CycleError as error:
        raise Circular(error.args[1]) from error
