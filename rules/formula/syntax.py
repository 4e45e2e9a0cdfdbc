"""Turns a formula's text into a tree."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from rules import limits
from rules.dice import read_dice
from rules.errors import Refused
from rules.numbers import Fraction, read_number

GRAMMAR = r"""
?start: either
?either: both ("or" both)*
?both: denial ("and" denial)*
?denial: comparison | "not" denial -> not
?comparison: sum | sum COMPARE sum -> compare | sum "in" sum -> member
?sum: term ((PLUS | MINUS) term)*
?term: product | product LABEL -> labelled
?product: signed | product (TIMES | OVER) signed
?signed: atom | MINUS signed -> negative | PLUS signed -> positive
?atom: NUMBER | DICE | TEXT | TRUE | FALSE | NAME | "(" either ")"
    | "if" "(" either "," either "," either ")" -> if
    | NAME "(" (either ("," either)*)? ")" -> call
    | NAME "(" either "for" NAME "in" NAME ["if" either] ["else" either] ")" -> loop

COMPARE: "<=" | ">=" | "==" | "!=" | "<" | ">"
PLUS: "+"
MINUS: "-" | "−"
TIMES: "*" | "×"
OVER: "/"
TRUE: "true"
FALSE: "false"
DICE.2: /[0-9]{0,9}d[0-9]{1,9}(?![\w.])/
NUMBER: /[0-9]{1,15}(\.[0-9]{1,12})?/
NAME: /[a-z_][a-z0-9_]*([.-][a-z0-9_]+)*/
TEXT: /'[^']*'|"[^"]*"/
LABEL: /\[[^\]]+\]/
%ignore /\s+/
"""


@dataclass(slots=True, eq=False)
class Node:
    op: str
    value: Any = None
    """A literal's value, a name, an operator, a label, or a loop's function, variable and collection."""
    parts: tuple["Node", ...] = ()
    column: int = 1
    compiled: Any = None
    """This part by itself, kept once an explanation has run it."""


def fault(message: str, column: int) -> Refused:
    return Refused(f"At character {column}: {message}")


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic")


def parse(text: str) -> Node:
    if len(text) > limits.FORMULA_LENGTH:
        raise Refused(f"A formula can have at most {limits.FORMULA_LENGTH:,} characters.")
    try:
        return _node(_parser().parse(text), depth=0)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise fault("The formula ends too early.", len(text) + 1) from error
        position = error.pos_in_stream or 0
        raise fault(f"“{(token or text[position])[:40]}” does not belong here.", position + 1) from error


def _node(tree: Any, depth: int) -> Node:
    if depth > limits.FORMULA_DEPTH:
        raise Refused(f"A formula can nest at most {limits.FORMULA_DEPTH} deep.")
    if not isinstance(tree, Tree):
        return _leaf(tree)

    def build(op: str, value: Any, *children: Any) -> Node:
        parts = tuple(_node(child, depth + 1) for child in children)
        return Node(op, value, parts, parts[0].column)

    children: list[Any] = tree.children
    match str(tree.data), children:
        case "sum", [first, *rest]:
            return build("sum", ("+", *("+" if sign == "+" else "-" for sign in rest[::2])), first, *rest[1::2])
        case "product", [left, sign, right]:
            return build("divide" if sign == "/" else "multiply", None, left, right)
        case "compare", [left, sign, right]:
            return build("compare", str(sign), left, right)
        case "labelled", [inner, label]:
            return build("labelled", label[1:-1].strip(), inner)
        case "negative", [_, inner]:
            node = build("negative", None, inner)
            is_number = node.parts[0].op == "literal" and type(node.parts[0].value) in (int, Fraction)
            return Node("literal", -node.parts[0].value, column=node.column) if is_number else node
        case "positive", [_, inner]:
            return _node(inner, depth + 1)
        case "call", [name, *arguments]:
            return Node("call", str(name), tuple(_node(each, depth + 1) for each in arguments), name.start_pos + 1)
        case "loop", [name, body, variable, collection, condition, otherwise]:
            always = Token("TRUE", "true", start_pos=name.start_pos)
            parts = [body, condition or always, *([otherwise] if otherwise else [])]
            return build("loop", (str(name), str(variable), str(collection)), *parts)
    return build(str(tree.data), None, *children)


def _leaf(token: Token) -> Node:
    column = (token.start_pos or 0) + 1
    if token.type == "NAME":
        return Node("name", str(token), column=column)
    if token.type == "TEXT":
        return Node("literal", str(token)[1:-1], column=column)
    if token.type in ("TRUE", "FALSE"):
        return Node("literal", token.type == "TRUE", column=column)
    try:
        value = read_dice(str(token)) if token.type == "DICE" else read_number(str(token))
    except OverflowError as error:
        raise fault(f"“{token}” {error}.", column) from error
    return Node("literal", value, column=column)
