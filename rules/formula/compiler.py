"""Compiles a formula's tree to a Python function.

The generated source holds only fixed operators, quoted keys and numbered variables, never a user's text as
code. It depends on the formula alone, so every ruleset shares one cache.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import count
from typing import Any

from rules import limits
from rules.errors import Refused
from rules.formula.functions import FUNCTIONS, OPERATORS, cost_of, words
from rules.formula.syntax import Node, parse
from rules.numbers import exact

Source = str | int | float | bool
Compiled = Callable[..., Any]
"""Called with the character's scope and, where they exist, `item`, `this` and `total`."""

_SUBJECTS = {"item": "item", "option": "item", "this": "this", "base": "item.base"}
_CALLABLE = {"__builtins__": {}, **FUNCTIONS, **OPERATORS}
_LONG_SUM = 16
_CACHED_CHARACTERS = 400_000


class Formula:
    def __init__(self, tree: Node) -> None:
        self.tree = tree
        self.cost = cost_of(tree)

    @cached_property
    def run(self) -> Compiled:
        return compile_tree(self.tree)

    @cached_property
    def mentions(self) -> tuple[str, ...]:
        """What it may read: a value's key, `item.X` for any thing's X, and `has:KIND.KEY` for an entry."""
        return tuple(dict.fromkeys(_mentions(self.tree, {"item", "this", "option"})))


def _mentions(node: Node, subjects: set[str]) -> list[str]:
    parts = node.parts
    if node.op == "name":
        head, _, rest = node.value.partition(".")
        return [f"item.{rest}" if rest and head in subjects else node.value]
    if node.op == "call" and node.value in ("has", "levels", "picked", "lookup"):
        if node.value == "has":
            return [f"has:{parts[0].value}"]
        parts = parts[1:]
    inner = subjects | {node.value[1]} if node.op == "loop" else subjects
    return [name for index, part in enumerate(parts) for name in _mentions(part, inner if index < 2 else subjects)]


class _Cache(dict[str, Formula]):
    """Bounded by the length of its formulas, which is what their memory grows with."""

    characters = 0

    def __missing__(self, text: str) -> Formula:
        if self.characters > _CACHED_CHARACTERS:
            self.clear()
            self.characters = 0
        self.characters += len(text) + 10
        found = self[text] = Formula(parse(text))
        return found


_written = _Cache()


@lru_cache(maxsize=1024, typed=True)
def _constant(source: int | float | bool) -> Formula:
    try:
        return Formula(Node("literal", exact(source) if isinstance(source, float) else source))
    except OverflowError as error:
        raise Refused(f"{source} {error}.") from error


def formula_of(source: Source) -> Formula:
    return _written[source] if isinstance(source, str) else _constant(source)


def tree_of(source: Source) -> Node:
    return formula_of(source).tree


def compile_formula(source: Source) -> Compiled:
    return formula_of(source).run


def compile_tree(tree: Node, variables: Iterable[str] = ()) -> Compiled:
    """For a part of a loop's body, the function also takes the member of each of `variables`."""
    if tree.op == "literal":
        return lambda *_: tree.value
    writer = _Writer()
    loops = {variable: writer.variable() for variable in variables}
    body = writer.write(tree, loops)
    members = "".join(f", {name}=None" for name in loops.values())
    make = eval(
        f"lambda {', '.join(writer.constants)}: lambda v, item=None, this=None, total=None{members}: {body}", _CALLABLE
    )
    function: Compiled = make(**writer.constants)
    return function


def _is_word(node: Node) -> bool:
    return node.op == "literal" and type(node.value) is str


class _Writer:
    def __init__(self) -> None:
        self.constants: dict[str, Any] = {}
        self.numbers = count()

    def variable(self) -> str:
        return f"x{next(self.numbers)}"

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
                signed = [f" {sign} {part}" for sign, part in zip(node.value[1:], parts[1:], strict=True)]
                if len(parts) > _LONG_SUM:  # Its running total has to be bounded.
                    return f"add_up([{parts[0]}, {', '.join(term.removeprefix(' + ') for term in signed)}])"
                return f"({parts[0]}{''.join(signed)})"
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
        name = self.variable()
        self.constants[name] = value
        return name

    def name(self, name: str, loops: dict[str, str]) -> str:
        head, _, rest = name.partition(".")
        if rest and (subject := loops.get(head) or _SUBJECTS.get(head)):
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
            case "picked", [slot, key]:
                return f"v.picked.get({slot.value + '.'!r} + {self.write(key, loops)}, 0)"
            case "lookup", [table, key]:
                return f"v.ruleset.columns[{table.value!r}][{self.write(key, loops)}]"
            case "list", parts if len(parts) < limits.LIST_WORDS and all(map(_is_word, parts)):
                return self.literal(words(*(part.value for part in parts)))
            case "floor", [Node(op="divide", parts=(left, right))]:
                return f"({self.write(left, loops)} // {self.write(right, loops)})"
        if node.value not in FUNCTIONS:
            raise Refused(f"There is no function “{node.value}”.")
        return f"{node.value}({', '.join(self.write(part, loops) for part in node.parts)})"

    def loop(self, node: Node, loops: dict[str, str]) -> str:
        function, variable, collection = node.value
        head, _, rest = collection.partition(".")
        owner = f", {loops.get(head) or _SUBJECTS[head]}" if rest else ""
        inner = {**loops, variable: self.variable()}
        body, condition = (self.write(part, inner) for part in node.parts[:2])
        members = f"[{body} for {inner[variable]} in v.each({rest or head!r}, {cost_of(node)}{owner}) if {condition}]"
        if not owner:  # Most characters have nothing of most kinds.
            members = f"({members} if {head!r} in v.collections else ())"
        if function in ("min", "max"):
            otherwise = self.write(node.parts[2], loops) if node.parts[2:] else "0"
            return f"extreme({function}, {members} or [{otherwise}])"
        return {"sum": f"sum_of({members})", "any": f"any({members})", "list": f"list_of({members})"}[function]
