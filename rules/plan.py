"""The order in which a ruleset's values are worked out, settled once so that a sheet seldom waits for one."""

from typing import TYPE_CHECKING, Any

from rules.compiled import Rule
from rules.datatypes import from_json, to_json
from rules.formula.compiler import compile_formula

if TYPE_CHECKING:
    from rules.ruleset import Ruleset


class Plan:
    def __init__(self, ruleset: "Ruleset") -> None:
        self.needing: dict[str, list[str]] = {}
        """The values that only a character with some entry has, by that entry."""
        self.constants: dict[str, Any] = {}
        """The values that are a plain figure until a modifier or an override names them."""
        rules: dict[str, Rule] = {}
        for key, value in ruleset.values.items():
            if value.needs:
                self.needing.setdefault(value.needs, []).append(key)
            elif not (rule := ruleset.rules[key]).stacks and type(value.formula) in (int, bool):
                self.constants[key] = value.formula
            else:
                rules[key] = rule
        self.ordered: list[Rule] = []
        for key in list(rules):
            self._place(key, rules)
        inputs = (input_ for input_ in ruleset.inputs.values() if not input_.prose and not input_.needs)
        self.start = {input_.key: from_json(input_.default, input_.type) for input_ in inputs} | self.constants
        self.start_as_json = {key: to_json(value) for key, value in self.start.items() if to_json(value) is not value}
        self.checks = [(compile_formula(check.when), check) for check in ruleset.checks.values() if not check.kinds]

    def _place(self, key: str, unplaced: dict[str, Rule]) -> None:
        if rule := unplaced.pop(key, None):
            for name in rule.mentions:
                self._place(name, unplaced)
            self.ordered.append(rule)
