"""Definitions in the form that the engine runs."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from rules.datatypes import BLANK, from_json
from rules.formula.compiler import Compiled, Source, compile_formula, tree_of
from rules.packs import Row
from rules.schema.base import OPERATIONS
from rules.schema.catalogue import Entry, Grant
from rules.schema.numbers import Table, Value

if TYPE_CHECKING:
    from rules.ruleset import Ruleset


class Bonus:
    """A modifier. Its `amount` is fixed unless it has a `formula`."""

    def __init__(self, modifier: Mapping[str, Any], label: str = "", secret: bool = False) -> None:
        self.modifier = modifier
        self.operation = next(operation for operation in OPERATIONS if operation in modifier)
        self.source: Source = modifier[self.operation]
        tree = tree_of(self.source)
        self.amount = tree.value
        self.formula = None if tree.op == "literal" else compile_formula(self.source)
        self.when = compile_formula(modifier["when"]) if "when" in modifier else None
        self.cost = 10 + len(tree.walk()) + len(tree_of(modifier.get("when", True)).walk())
        self.type: str | None = modifier.get("type") or None
        self.label: str = modifier.get("label", label)
        self.secret = secret
        target: str = modifier.get("target", "")
        self.own = target.startswith("this.")
        self.target = "item." + target[5:] if self.own else target


@lru_cache(maxsize=8192)
def custom_bonus(modifier: tuple[tuple[str, Any], ...], _set_type: type) -> Bonus:
    """A modifier from a character's own file. The type is in the key because 1 equals true."""
    return Bonus(dict(modifier))


class Rule:
    """A derived value."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self.key = value.key
        self.name = value.key.removeprefix("item.")
        self.blank = BLANK[value.type]
        self.formula = compile_formula(value.formula)
        self.when = None if value.when is None else compile_formula(value.when)
        self.bonuses: list[Any] = [(Bonus(modifier, value.name), None) for modifier in value.modifiers]
        self.steps = [(step, compile_formula(step.when), compile_formula(step.formula)) for step in value.then]
        sources = [
            value.formula,
            value.when or 0,
            *(s for step in value.then for s in (step.when, step.formula)),
        ]
        self.cost = 10 + sum(len(tree_of(source).walk()) for source in sources)
        self.bare = not self.bonuses and not self.steps


class Lookup(dict[Any, Any]):
    """One column of a table, by the first column."""

    def __init__(self, table: Table, index: int) -> None:
        self.table = table
        self.key_type, self.type = table.columns[0].type, table.columns[index].type
        super().__init__({from_json(row[0], self.key_type): from_json(row[index], self.type) for row in table.rows})
        self.steps = sorted(self) if self.key_type == "number" else []

    def __missing__(self, key: Any) -> Any:
        return self[self.steps[max(bisect_right(self.steps, key) - 1, 0)]] if self.steps else BLANK[self.type]


class Part:
    """A catalogue entry, with all that its kind adds to it."""

    def __init__(self, ruleset: "Ruleset", kind: str, row: Row | None) -> None:
        self.ruleset = ruleset
        self.kind_key = kind
        self.kind = ruleset.kinds.get(kind)
        self.entry: Entry = row.definition if row else Entry(key="custom")
        self.key, self.name = (row.key, self.entry.name) if row else ("", "")
        self.ref = f"{kind}.{self.key}"
        self.grants = [Grant(entry=grant) if isinstance(grant, str) else grant for grant in self.entry.grants]
        self.is_item = bool(self.kind and self.kind.role == "item")
        self.attaches = bool(self.kind and self.kind.attaches)
        self.active = self.entry.active if self.entry.active is not None else self.kind.active if self.kind else []

    def has_field(self, key: str) -> bool:
        kinds = self.ruleset.fields[key].kinds
        return self.kind_key in kinds if kinds else self.is_item

    @cached_property
    def base(self) -> "Fields":
        """Its fields as the book gives them."""
        ruleset = self.ruleset
        fields = Fields({key: value for key, value in ruleset.field_defaults.items() if self.has_field(key)})
        fields.defaults = ruleset.field_defaults
        for key, stored in self.entry.fields.items():
            if stored is not None:
                fields[key] = from_json(stored, ruleset.fields[key].type)
        return fields

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """The values that an item of its kind has."""
        rules = self.ruleset.item_rules.items() if self.is_item else ()
        return {key: rule for key, rule in rules if self.kind_key in rule.value.kinds or not rule.value.kinds}

    @cached_property
    def facts(self) -> dict[str, Any]:
        """What formulas read from it, apart from what is worked out for each item."""
        fixed = {key: value for key, value in self.base.items() if key not in self.rules}
        fixed |= {"key": self.key, "kind": self.kind_key, "name": self.name}
        if self.is_item:
            fixed |= {"state": "carried", "quantity": 1, "held": False, "worn": False, "carried": True}
        return fixed

    @cached_property
    def bonuses(self) -> list[Bonus]:
        return [Bonus(modifier) for modifier in self._modifiers]

    @cached_property
    def attached_bonuses(self) -> list[Bonus]:
        """Its bonuses as a mod: they are the host's, under the mod's name."""
        return [Bonus(modifier, self.name) for modifier in self._modifiers]

    @cached_property
    def automatic_bonuses(self) -> list[Bonus]:
        """Its bonuses for a character that does not list it: they count only while it comes by itself."""
        has = f"has({self.ref})"
        return [Bonus({**m, "when": f"{has} and ({m['when']})" if "when" in m else has}) for m in self._modifiers]

    @cached_property
    def requires(self) -> list[tuple[Compiled, str]]:
        requirements = [*(self.kind.requires if self.kind else []), *self.entry.requires]
        return [(compile_formula(requirement.formula), requirement.text) for requirement in requirements]

    @cached_property
    def checks(self) -> list[tuple[Compiled, str]]:
        checks = self.ruleset.checks.values()
        return [(compile_formula(check.when), check.message) for check in checks if self.kind_key in check.kinds]

    @cached_property
    def automatic(self) -> Compiled:
        return compile_formula(self.entry.automatic or False)

    @property
    def _modifiers(self) -> list[Any]:
        return [*(self.kind.modifiers if self.kind else []), *self.entry.modifiers]


class Fields(dict[str, Any]):
    """An entry's fields. One that its kind lacks reads as the default."""

    __slots__ = ("defaults",)
    defaults: dict[str, Any]

    def __missing__(self, key: str) -> Any:
        return self.defaults[key]
