"""Modifiers as the forms that write them need them: in words, and with what they can change."""

from typing import Any

from rules.compiled import operation_of
from rules.datatypes import Json, to_text
from rules.engine.things import Thing
from rules.ruleset import Ruleset


def describe_modifier(ruleset: Ruleset, modifier: Json) -> str:
    head, _, name = modifier["target"].partition(".")
    value = ruleset.item_values[name] if head in ("item", "this") else ruleset.values[modifier["target"]]
    whose = {"item": " of every item", "this": " of this item"}.get(head, "")
    operation = operation_of(modifier)
    words = f"{value.name}{whose}: {operation.replace('_', ' ')} {to_text(modifier[operation])}"
    return f"{words} ({modifier['type']})" if modifier.get("type") else words


def modifier_targets(ruleset: Ruleset, item: Thing | None = None) -> list[tuple[str, list[tuple[str, str]]]]:
    """What a modifier can change, in groups, each as its key and name."""
    groups: dict[str, dict[str, Any]] = {
        "This item": {f"this.{key}": rule.value for key, rule in item.part.rules.items()} if item else {},
        "Most used": {key: ruleset.values[key] for key in ("hp.max", *ruleset.about.headline) if key in ruleset.values},
        "The character": ruleset.values,
        "Every item": {value.key: value for value in ruleset.item_values.values()},
    }
    groups["Most used"].pop("hp.current", None)
    named = (
        (label, sorted(((k, v.name) for k, v in values.items()), key=lambda pair: pair[1]))
        for label, values in groups.items()
    )
    return [(label, targets) for label, targets in named if targets]
