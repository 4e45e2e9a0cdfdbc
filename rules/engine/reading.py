"""Runs the parts of a formula one by one, as the whole formula ran them."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.engine.scope import Scope
from rules.engine.things import Thing
from rules.formula.compiler import compile_tree
from rules.formula.functions import cost_of
from rules.formula.syntax import Node

STEPS_TO_EXPLAIN = 12


@dataclass(slots=True)
class Reading:
    """Where a formula is read: for which item, from which source, and at which member of each loop."""

    v: Scope
    item: Thing | None = None
    this: Thing | None = None
    total: Any = None
    members: dict[str, Thing] = field(default_factory=dict)

    def run(self, node: Node) -> Any:
        if node.op == "literal":
            return node.value
        if node.op == "name" and not self.members and node.value in self.v.ruleset.name_types:
            return self.v[node.value]
        if node.compiled is None:
            node.compiled = compile_tree(node, self.members), cost_of(node)
        function, cost = node.compiled
        self.v.spend(cost + STEPS_TO_EXPLAIN)
        return function(self.v, self.item, self.this, self.total, *self.members.values())

    def subject(self, name: str) -> tuple[Thing | None, str]:
        """The thing that a name such as `item.damage` is read from, and the rest of the name."""
        head, _, rest = name.partition(".")
        if rest and head in self.members:
            return self.members[head], rest
        return self.item if head in ("item", "base") else self.this if head == "this" else None, rest

    def key_of(self, node: Node) -> str:
        """The key on the sheet that a part of a formula stands for, if it is only a name."""
        if node.op != "name":
            return ""
        thing, name = self.subject(node.value)
        if thing is None:
            return str(node.value)
        worked_out = thing.stored and name in thing.part.rules and not node.value.startswith("base.")
        return f"item.{thing['id']}.{name}" if worked_out else ""

    def each(self, loop: Node) -> list[tuple[Thing, "Reading"]]:
        """The members that a loop counts, each with the reading of its body."""
        _, variable, collection = loop.value
        owner, part = self.subject(collection)
        members = self.v.each(part or collection, STEPS_TO_EXPLAIN, owner)
        readings = [(member, replace(self, members={**self.members, variable: member})) for member in members]
        return [(member, reading) for member, reading in readings if reading.run(loop.parts[1])]
