"""`evaluate(ruleset, character)`: the pure function that everything else is built on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.datatypes import Json
from rules.engine.gather import gather
from rules.engine.scope import Scope
from rules.engine.things import Thing
from rules.engine.warnings import SheetWarning, find_warnings
from rules.errors import failure
from rules.formula.compiler import Source
from rules.ruleset import Ruleset
from rules.schema.numbers import Value


@dataclass(slots=True)
class Sheet:
    ruleset: Ruleset
    character: Json
    values: dict[str, Any]
    """Flat, and ready for JSON."""
    warnings: list[SheetWarning]
    scope: Scope
    """The same values, exact, with the character's items and entries."""

    def read(self, formula: Source, item: Thing | None = None) -> Any:
        """The result of one of the ruleset's formulas on this sheet."""
        return self.scope.read(formula, item, item)

    def locate(self, key: str) -> tuple[Value | None, Thing | None]:
        """The definition behind a key of `values`, and its item if it has one. An input has neither."""
        if not key.startswith("item."):
            return self.ruleset.values.get(key), None
        item_id, _, name = key[5:].partition(".")
        item = self.scope.things.get(item_id)
        return (None, None) if item is None else (self.ruleset.item_values.get(name), item)

    def entries(self) -> list[Thing]:
        """Every entry that the character has, those that come by themselves included."""
        v = self.scope
        automatic = (ref for ref in self.ruleset.automatic if ref not in v.held and v.has(ref))
        return [*v.held.values(), *(self.ruleset.part(ref).thing for ref in automatic)]

    def to_json(self) -> Json:
        warnings = [{"key": key, "message": message} for key, message in self.warnings]
        return {"ruleset": self.ruleset.key, "values": self.values, "warnings": warnings}


def evaluate(ruleset: Ruleset, character: Json, only: Iterable[str] | None = None) -> Sheet:
    """Works out a character that `rules.checks.characters.check_character` has passed.

    With `only`, the sheet has those values and all its warnings, and may lack any other value.
    """
    try:
        v = gather(ruleset, character)
        _settle_constants(v)
        if only is None:
            _work_out_all(v)
        else:
            for key in only:
                if key in ruleset.values:
                    v[key]  # Reading a value works it out.
        warnings = find_warnings(v)
    except (ArithmeticError, RecursionError) as error:
        if only is not None:  # Taken out of their order, values can nest deeper than Python allows.
            return evaluate(ruleset, character)
        raise failure("This sheet", error) from error
    for item in v.things.values():
        del item.scope  # With no circle of references, a sheet is freed at once, and not by the collector.
    values = dict.copy(v)
    values |= v.as_json
    del values["name"]
    return Sheet(ruleset, character, values, warnings, v)


def _settle_constants(v: Scope) -> None:
    unsettled = [key for key in (*v.offers, *v.overrides) if key in v.ruleset.plan.constants]
    for key in unsettled:
        v.pop(key, None)
    v.work_out([v.ruleset.rules[key] for key in unsettled])


def _work_out_all(v: Scope) -> None:
    plan, rules = v.ruleset.plan, v.ruleset.rules
    v.work_out(plan.ordered)
    if plan.needing:
        needed = [ref for ref in v.held if ref in plan.needing]
        needed += [ref for ref in v.ruleset.automatic if ref in plan.needing and v.has(ref)]
        v.work_out([rules[key] for ref in needed for key in plan.needing[ref]])
    for item in v.things.values():
        if item.part.rules:
            v.work_out_item(item, item.part.rules.values())
