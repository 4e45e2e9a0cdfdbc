"""Compiles a formula's tree to a Python function.

The generated source holds only fixed operators, quoted keys and numbered variables, never a user's text as
code. It depends on the formula alone, so every ruleset shares one cache.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rules.formula.functions import FUNCTIONS, OPERATORS
from rules.formula.syntax import Node, parse
from rules.numbers import exact

Source = str | int | float | bool
Compiled = Callable[..., Any]
"""Called with the character's scope and, where they exist, `item`, `this` and `total`."""

_SUBJECTS = {"item": "item", "option": "item", "this": "this", "base": "item.base"}


def tree_of(source: Source) -> Node:
    if isinstance(source, str):
        return parse(source)
    return Node("literal", exact(source) if isinstance(source, float) else source)


@lru_cache(maxsize=8192, typed=True)
def compile_formula(source: Source) -> Compiled:
    return compile_tree(tree_of(source))


def compile_tree(tree: Node) -> Compiled:
    names: dict[str, Any] = {"__builtins__": {}, **FUNCTIONS, **OPERATORS}
    body = _Writer(names).write(tree, {})
    function: Compiled = eval(f"lambda v, item=None, this=None, total=None: {body}", names)
    return function


class _Writer:
    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names

    def write(self, node: Node, loops: dict[str, str]) -> str:
        if node.op == "literal":
            return self.literal(node.value)
        if node.op == "name":
            return self.name(node.value, loops)
        if node.op == "loop":
            return self.loop(node, loops)
        if node.op == "call":
            return self.call(node, loops)
        parts = [self.write(part, loops) for part in node.parts]
        match node.op:
            case "sum":
                rest = zip(node.value[1:], parts[1:], strict=True)
                return f"({parts[0]}{''.join(f' {sign} {part}' for sign, part in rest)})"
            case "either" | "both":
                return "(" + (" or " if node.op == "either" else " and ").join(parts) + ")"
            case "multiply" | "divide":
                return f"{node.op}({parts[0]}, {parts[1]})"
            case "compare":
                return f"({parts[0]} {node.value} {parts[1]})"
            case "member":
                return f"({parts[0]} in {parts[1]})"
            case "if":
                return f"({parts[1]} if {parts[0]} else {parts[2]})"
            case "not":
                return f"(not {parts[0]})"
            case "negative":
                return f"(-{parts[0]})"
        return parts[0]

    def literal(self, value: Any) -> str:
        if type(value) in (int, bool, str):
            return repr(value)
        name = f"constant{len(self.names)}"
        self.names[name] = value
        return name

    def name(self, name: str, loops: dict[str, str]) -> str:
        head, _, rest = name.partition(".")
        if subject := loops.get(head) or _SUBJECTS.get(head):
            return f"{subject}[{rest!r}]"
        if head == "param":
            key, _, field = rest.partition(".")
            return f"v.params[{key!r}][{field!r}]" if field else f"v.params[{key!r}]"
        return "total" if name == "total" else f"v[{name!r}]"

    def call(self, node: Node, loops: dict[str, str]) -> str:
        match node.value, node.parts:
            case "has", [entry]:
                return f"v.has({entry.value!r})"
            case "levels" | "picked", [entry]:
                return f"v.{node.value}.get({entry.value!r}, 0)"
            case "lookup", [table, key]:
                return f"v.ruleset.columns[{table.value!r}][{self.write(key, loops)}]"
            case "floor", [Node(op="divide", parts=(left, right))]:
                return f"({self.write(left, loops)} // {self.write(right, loops)})"
        if node.value not in FUNCTIONS:
            raise ValueError(f"{node.value} is not a function")
        return f"{node.value}({', '.join(self.write(part, loops) for part in node.parts)})"

    def loop(self, node: Node, loops: dict[str, str]) -> str:
        function, variable, collection = node.value
        cost = len(node.walk())
        head, _, rest = collection.partition(".")
        owner = f", {loops.get(head) or _SUBJECTS[head]}" if rest else ""
        inner = {**loops, variable: f"each{len(loops)}_{node.column}"}
        body, condition = (self.write(part, inner) for part in node.parts[:2])
        members = f"{body} for {inner[variable]} in v.each({rest or head!r}, {cost}{owner}) if {condition}"
        otherwise = self.write(node.parts[2], loops) if node.parts[2:] else "0"
        return {
            "sum": f"add_up([{members}])",
            "any": f"any([{members}])",
            "list": f"list(*[{members}])",
            "min": f"min([{members}] or [{otherwise}])",
            "max": f"max([{members}] or [{otherwise}])",
        }[function]
