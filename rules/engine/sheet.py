"""`evaluate(ruleset, character)`: the pure function that everything else is built on."""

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


def evaluate(ruleset: Ruleset, character: Json) -> Sheet:
    """Works out a character that `rules.checks.characters.check_character` has passed."""
    try:
        v = gather(ruleset, character)
        _work_out(v)
        values = dict.copy(v)
        values |= v.as_json
        del values["name"]
        return Sheet(ruleset, character, values, find_warnings(v), v)
    except (ArithmeticError, RecursionError) as error:
        raise failure("This sheet", error) from error


def _work_out(v: Scope) -> None:
    plan, rules = v.ruleset.plan, v.ruleset.rules
    unsettled = [key for key in (*v.offers, *v.overrides) if key in plan.constants]
    for key in unsettled:
        v.pop(key, None)
    v.work_out([rules[key] for key in unsettled])
    v.work_out(plan.ordered)
    if plan.needing:
        needed = [ref for ref in v.held if ref in plan.needing]
        needed += [ref for ref in v.ruleset.automatic if ref in plan.needing and v.has(ref)]
        v.work_out([rules[key] for ref in needed for key in plan.needing[ref]])
    for item in v.things.values():
        if item.part.rules:
            v.work_out_item(item, item.part.rules.values())
        del item.scope  # With no circle of references, a sheet is freed at once, and not by the collector.
