"""Finds the assumption, if any, that a part of a formula rests on."""

from collections.abc import Callable, Iterable

from rules.engine.reading import STEPS_TO_EXPLAIN, Reading
from rules.engine.scope import Scope
from rules.engine.things import Thing
from rules.formula.syntax import Node


def _first(reasons: Iterable[str]) -> str:
    return next(filter(None, reasons), "")


class Assumptions:
    """Only what decided the result counts: not the branch that was not taken, nor a cap that did not bind."""

    def __init__(self, of_key: Callable[[str], str]) -> None:
        self.of_key = of_key

    def of(self, node: Node, at: Reading) -> str:
        at.v.spend(STEPS_TO_EXPLAIN)
        if node.op == "name":
            if key := at.key_of(node):
                return self.of_key(key)
            thing, name = at.subject(node.value)
            return "" if thing is None else self._of_field(thing, name, at.v)
        if node.op == "loop":
            return self._of_loop(node, at)
        if node.op == "call" and node.value == "lookup":
            return at.v.ruleset.columns[node.parts[0].value].table.assumed or self.of(node.parts[1], at)
        if node.op == "call" and node.value in ("has", "levels", "picked"):
            return at.v.assumed_grants.get(node.parts[0].value, "")
        return _first(self.of(part, at) for part in _deciding(node, at))

    def _of_loop(self, loop: Node, at: Reading) -> str:
        function, body = loop.value[0], loop.parts[0]
        results = [(reading, reading.run(body)) for _, reading in at.each(loop)]
        if function in ("min", "max"):
            if not results:
                return _first(self.of(otherwise, at) for otherwise in loop.parts[2:])
            whole = at.run(loop)
            return _first(self.of(body, reading) for reading, result in results if result == whole)
        return _first(self.of(body, reading) for reading, result in results if result)

    def _of_field(self, thing: Thing, name: str, v: Scope) -> str:
        entry, fields = thing.part.entry, v.ruleset.fields
        if name == "load":
            v.spend(STEPS_TO_EXPLAIN * (len(thing.mods) + len(thing.contents)))
            weighed = () if thing.base["weightless_contents"] else thing.contents
            return _first(self._of_field(each, "weight", v) for each in (thing, *thing.mods)) or _first(
                self._of_field(content, "load", v) for content in weighed if content.stored.get("state") != "left"
            )
        if name == "hp" and "number" in thing:
            name = "hit_die"
        if name not in fields or (thing.stored and name in thing.stored.get("set", ())):
            return ""
        if name in entry.assumed_fields:
            return entry.assumed_fields[name]
        return entry.assumed if entry.fields.get(name) is not None else fields[name].assumed


def _deciding(node: Node, at: Reading) -> Iterable[Node]:
    parts = node.parts
    if node.op == "if":
        return parts[0], parts[1 if at.run(parts[0]) else 2]
    if node.op in ("either", "both"):
        return next(([part] for part in parts if at.run(part) == (node.op == "either")), parts)
    if node.op == "call" and node.value in ("min", "max"):
        whole = at.run(node)
        return [part for part in parts if at.run(part) == whole]
    return parts
