"""`evaluate(ruleset, character)`: the pure function that everything else is built on."""

from dataclasses import dataclass
from typing import Any

from rules.datatypes import Json, to_json
from rules.engine.gather import gather
from rules.engine.scope import Scope, Thing, failure
from rules.engine.warnings import SheetWarning, find_warnings
from rules.formula.compiler import Source, compile_formula
from rules.ruleset import Ruleset
from rules.schema.numbers import Value

_AS_IT_IS = (int, str, bool)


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
        try:
            return compile_formula(formula)(self.scope, item, item)
        except ArithmeticError as error:
            raise failure(f"“{formula}”", error) from error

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
        return [*v.held.values(), *(v.thing(self.ruleset.part(ref)) for ref in automatic)]

    def to_json(self) -> Json:
        warnings = [{"key": key, "message": message} for key, message in self.warnings]
        return {"ruleset": self.ruleset.key, "values": self.values, "warnings": warnings}


def evaluate(ruleset: Ruleset, character: Json) -> Sheet:
    """Works out a character that `rules.characters.check_character` has passed."""
    try:
        v = gather(ruleset, character)
        for needs, rules in ruleset.rules_needing.items():
            if not needs or v.has(needs):
                v.work_out(rules)
        values = {key: value if type(value) in _AS_IT_IS else to_json(value) for key, value in v.items()}
        del values["name"]
        for item_id, item in v.things.items():
            for name, rule in item.part.rules.items():
                value = item[name] if name in item else v.item_value(item, rule)
                if value is not None:
                    values[f"item.{item_id}.{name}"] = value if type(value) in _AS_IT_IS else to_json(value)
        return Sheet(ruleset, character, values, find_warnings(v), v)
    except ArithmeticError as error:
        raise failure("A formula", error) from error
