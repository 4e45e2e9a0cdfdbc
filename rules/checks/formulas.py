"""Checks one formula, or one modifier, against a ruleset."""

from collections.abc import Mapping
from typing import Any

from rules.compiled import operation_of
from rules.datatypes import Type
from rules.errors import Refused, unknown
from rules.formula.checker import Checker
from rules.formula.compiler import Source
from rules.ruleset import Ruleset
from rules.schema.numbers import Value

ITEM = frozenset({"item", "base"})
THIS = frozenset({"this"})


def check_formula(
    ruleset: Ruleset,
    source: Source,
    wanted: Type | None,
    field: str,
    subjects: frozenset[str] = frozenset(),
    local: dict[str, Type] | None = None,
) -> None:
    try:
        Checker(ruleset, subjects, local or {}).check(source, wanted)
    except Refused as error:
        raise Refused(error.message, field) from error


def check_modifier(
    ruleset: Ruleset, modifier: Mapping[str, Any], field: str, on_item: bool, value: Value | None = None
) -> None:
    """`value` is given for a value's own modifier, which has no target."""
    subjects = frozenset() if value else THIS
    if value is None:
        value = _target(ruleset, modifier.get("target", ""), on_item, f"{field}.target")
    elif "target" in modifier:
        raise Refused("A value's own modifier takes no target.", field)
    if value.key.startswith("item."):
        subjects |= ITEM
    operation = operation_of(modifier)
    numeric = value.type in ("number", "dice")
    if not (numeric or operation == "set" or (operation, value.type) == ("add", "list")):
        raise Refused(f"{value.name} is not a number, so it can only be set.", f"{field}.{operation}")
    wanted: Type = "number" if operation == "multiply" else value.type
    check_formula(ruleset, modifier[operation], wanted, f"{field}.{operation}", subjects)
    if "when" in modifier:
        check_formula(ruleset, modifier["when"], "truth", f"{field}.when", subjects)


def _target(ruleset: Ruleset, target: str, on_item: bool, field: str) -> Value:
    head, _, name = target.partition(".")
    if head == "this" and not on_item:
        raise Refused("Only an item or a mod can target “this”.", field)
    value = ruleset.item_values.get(name) if head in ("item", "this") else ruleset.values.get(target)
    if value is None:
        if not target:
            raise Refused("A modifier needs a target.", field)
        if target in ruleset.inputs:
            raise Refused(f"“{target}” is typed in, not worked out, so a modifier cannot change it.", field)
        raise unknown("value", target, [*ruleset.values, *(f"{head}.{key}" for key in ruleset.item_values)], field)
    return value
