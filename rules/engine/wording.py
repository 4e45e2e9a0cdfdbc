"""Words for a part of a formula that its author gave no label."""

from rules.datatypes import to_text
from rules.engine.things import Thing
from rules.formula.syntax import Node
from rules.ruleset import Ruleset

_JOINS = {"multiply": " × ", "divide": " ÷ ", "either": " or ", "both": " and ", "member": " in "}
_CALLS = {
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "min": "the lowest of {}",
    "max": "the highest of {}",
    "mean": "the mean of {}",
}


def describe(node: Node, ruleset: Ruleset, item: Thing | None) -> str:
    words = _words(node, ruleset, item)
    return words[:1].upper() + words[1:]


def _words(node: Node, ruleset: Ruleset, item: Thing | None) -> str:
    if node.op == "literal":
        return to_text(node.value)
    if node.op == "name":
        return _name(node.value, ruleset, item)
    if node.op == "labelled":
        return str(node.value)
    if node.op == "call" and node.value in ("has", "levels"):
        return ruleset.entries[node.parts[0].value].name + (" level" if node.value == "levels" else "")
    if node.op == "call" and node.value == "picked":
        name = node.parts[0].value
        return ruleset.slots[name if name in ruleset.slots else name.rpartition(".")[0]].name
    if node.op == "call" and node.value == "lookup":
        return f"{ruleset.columns[node.parts[0].value].table.name} for {_words(node.parts[1], ruleset, item)}"
    parts = [_words(part, ruleset, item) for part in node.parts]
    if node.op in ("multiply", "divide"):
        parts = [f"({words})" if part.op == "sum" else words for part, words in zip(node.parts, parts, strict=True)]
    match node.op:
        case "sum":
            signed = (f"{'+' if sign == '+' else '−'} {part}" for sign, part in zip(node.value, parts, strict=True))
            return " ".join(signed).removeprefix("+ ")
        case "call":
            return _CALLS.get(node.value, "{}").format(", ".join(parts))
        case "loop":
            return f"{parts[0]} of {node.value[2].rpartition('.')[2]}"
        case "compare":
            return f"{parts[0]} {node.value} {parts[1]}"
        case "if":
            return f"{parts[1]} if {parts[0]}, otherwise {parts[2]}"
        case "not" | "negative":
            return ("not " if node.op == "not" else "−") + parts[0]
    return _JOINS[node.op].join(parts)


def _name(name: str, ruleset: Ruleset, item: Thing | None) -> str:
    if definition := ruleset.values.get(name) or ruleset.inputs.get(name):
        return definition.name
    head, _, key = name.partition(".")
    if head == "base" and item is not None and key in ruleset.item_values:
        return str(item["name"])
    member = ruleset.item_values.get(key) or ruleset.fields.get(key)
    return member.name if member else key or name
