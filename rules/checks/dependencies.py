"""What each value reads, so that cycles are refused by name before anything is computed."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from rules import limits
from rules.checks.formulas import check_modifier
from rules.compiled import mentions, modifier_sources, target_of, value_sources
from rules.errors import Refused
from rules.packs import Row
from rules.ruleset import Ruleset

Reads = dict[str, list[str]]
"""By a value's key, or `has:KIND.KEY` for an entry: the names that it rests on."""


class Circular(Refused):
    def __init__(self, cycle: list[str]) -> None:
        self.cycle = [name.removeprefix("has:") for name in cycle if not name.startswith("any:")]
        super().__init__(f"These depend on each other in a circle: {' → '.join(self.cycle)}.")

    def rows(self, ruleset: Ruleset) -> list[Row]:
        """The rows that make the circle, starting with any entry whose modifier closes it."""
        steps = set(pairwise(self.cycle))
        closing = [
            row
            for row in ruleset.entries.values()
            for modifier in row.definition.modifiers
            if any((target_of(modifier), name) in steps for name in mentions(modifier_sources(modifier)))
        ]
        return closing + [ruleset.rows.get(f"value.{name}") or ruleset.rows[name] for name in self.cycle]


def modifier_reads(ruleset: Ruleset, modifier: Mapping[str, Any], field: str, on_item: bool) -> tuple[str, list[str]]:
    """Checks one of a character's own modifiers, and gives its target with the values and entries that it reads."""
    check_modifier(ruleset, modifier, field, on_item)
    return target_of(modifier), [name for name in mentions(modifier_sources(modifier)) if name not in ruleset.inputs]


class _Graph:
    """Reads a formula only when a search comes to it, so that a small change is checked at a small cost."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.rows, self.entries, self.known = ruleset.rows, ruleset.entries, Reads()
        self.automatic = ruleset.automatic

    @cached_property
    def modifiers(self) -> dict[str, list[tuple[str, Mapping[str, Any]]]]:
        """The catalogue's modifiers by their target, each with the name of what it comes with."""
        found: dict[str, list[tuple[str, Mapping[str, Any]]]] = {}
        for ref, row in self.rows.items():
            if "modifiers" in row.data and row.kind != "value":
                giver = f"any:{row.key}" if row.kind == "kind" else f"has:{ref}"
                for modifier in row.definition.modifiers:
                    found.setdefault(target_of(modifier), []).append((giver, modifier))
        return found

    def reads(self, name: str) -> list[str]:
        if name not in self.known:
            self.known[name] = list(dict.fromkeys(self._reads(name)))
        return self.known[name]

    def _reads(self, name: str) -> list[str]:
        if name.startswith("any:"):
            return [f"has:{ref}" for ref in self.automatic if self.entries[ref].kind == name[4:]]
        if name.startswith("has:") and (row := self.entries.get(name[4:])) and row.ref in self.automatic:
            return mentions([row.definition.automatic]) + [f"has:{ref}" for ref in self.automatic[row.ref][1]]
        if not (row := self.rows.get(f"value.{name}")):
            return []
        found = mentions(value_sources(row.definition))
        for giver, modifier in self.modifiers.get(name, ()):
            found += [giver, *mentions(modifier_sources(modifier))]
        return [*found, f"has:{row.definition.needs}"] if row.definition.needs else found


_graphs: WeakKeyDictionary[Ruleset, _Graph] = WeakKeyDictionary()


def check_order(ruleset: Ruleset, names: Iterable[str], extra: Reads | None = None) -> None:
    """Refuses a circle, or too long a chain, under any of `names`. A character's own modifiers are `extra`."""
    graph = _graphs.get(ruleset) or _graphs.setdefault(ruleset, _Graph(ruleset))
    more = extra or {}
    _search(names, lambda name: graph.reads(name) + more[name] if name in more else graph.reads(name))


def check_links(ruleset: Ruleset, refs: Iterable[str]) -> None:
    """The same for entries that grant, or come filled with, other entries."""

    def linked(ref: str) -> list[str]:
        entry = ruleset.entries[ref].definition
        return [*entry.granted, *(ruleset.refs["item"][item["entry"]] for item in entry.contents if "entry" in item)]

    _search(refs, linked)


def _search(names: Iterable[str], under: Callable[[str], list[str]]) -> None:
    depths: dict[str, int] = {}
    path: list[str] = []

    def depth(name: str) -> int:
        if name in path:
            raise Circular([*path[path.index(name) :], name])
        path.append(name)
        deepest = 0
        for below in under(name) if len(path) <= limits.DEPENDENCY_DEPTH else ():
            deepest = max(deepest, depths.get(below) or depth(below))
        if len(path) + deepest > limits.DEPENDENCY_DEPTH:
            top = path[0].removeprefix("has:")
            raise Refused(f"“{top}” rests on a chain of more than {limits.DEPENDENCY_DEPTH} others.")
        depths[path.pop()] = deepest + 1
        return deepest + 1

    for name in names:
        if name not in depths:
            depth(name)
