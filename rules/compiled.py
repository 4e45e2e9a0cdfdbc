"""Definitions in the form that the engine runs."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from rules.builtin import MEMBER_FACTS
from rules.datatypes import BLANK, from_json
from rules.engine.things import Fields, new_thing
from rules.formula.compiler import Compiled, Source, compile_formula, formula_of, tree_of
from rules.packs import Row
from rules.schema.base import OPERATIONS
from rules.schema.catalogue import Entry, Grant
from rules.schema.numbers import Table, Value

if TYPE_CHECKING:
    from rules.ruleset import Ruleset


ADD, TYPED, MULTIPLY, STEPS, AT_LEAST, AT_MOST, SET = range(7)
"""The stages of stacking, in order."""
_STAGES = dict(zip(OPERATIONS, (ADD, MULTIPLY, AT_LEAST, AT_MOST, SET), strict=True))
_AN_ITEM = {name: BLANK[MEMBER_FACTS[name]] for name in ("id", "load", "held", "worn", "active")}
_AN_ITEM |= {"state": "carried", "quantity": 1, "carried": True, "mod_keys": ()}
_STEPS_TO_KEEP = {"number": 15, "truth": 15, "dice": 40, "text": 60, "list": 300}


def operation_of(modifier: Mapping[str, Any]) -> str:
    return "add" if "add" in modifier else next(operation for operation in OPERATIONS if operation in modifier)


def target_of(modifier: Mapping[str, Any]) -> str:
    target: str = modifier.get("target", "")
    return "item." + target[5:] if target.startswith("this.") else target


def modifier_sources(modifier: Mapping[str, Any]) -> list[Source]:
    return [modifier[key] for key in (operation_of(modifier), "when") if key in modifier]


def value_sources(value: Value) -> list[Source]:
    """Every formula that a value runs."""
    own = [source for modifier in value.modifiers for source in modifier_sources(modifier)]
    return [value.formula, value.when or False, *own, *(s for step in value.then for s in (step.when, step.formula))]


def mentions(sources: Iterable[Source | None]) -> list[str]:
    return [name for source in sources if isinstance(source, str) for name in formula_of(source).mentions]


def _cost(sources: Iterable[Source]) -> int:
    return sum(formula_of(source).cost + 5 for source in sources)


class Bonus:
    """A modifier. Its `amount` is fixed unless it has a `formula`."""

    __slots__ = (
        *("amount", "assumed", "cost", "formula", "group", "label", "modifier", "operation", "own", "secret"),
        *("source", "target", "type", "when"),
    )

    def __init__(self, modifier: Mapping[str, Any], label: str = "", secret: bool = False, assumed: str = "") -> None:
        self.modifier = modifier
        self.operation = operation_of(modifier)
        self.source: Source = modifier[self.operation]
        tree = tree_of(self.source)
        self.amount = tree.value
        self.formula = None if tree.op == "literal" else compile_formula(self.source)
        self.when = compile_formula(modifier["when"]) if "when" in modifier else None
        self.cost = (10 if type(self.amount) is int else 80) + _cost(modifier_sources(modifier))
        self.type: str | None = modifier.get("type") or None
        typed = self.type if self.operation == "add" else None
        self.group = (TYPED if typed else _STAGES[self.operation], typed or "", False)
        """Its stage, its type, and whether it is among that type's penalties, which is known once it is worked out."""
        self.label: str = modifier.get("label") or label
        self.assumed: str = modifier.get("assumed") or assumed
        self.secret = secret
        self.target = target_of(modifier)
        self.own = self.target != modifier.get("target", "")


@lru_cache(maxsize=8192, typed=True)
def custom_bonus(secret_of: str | None = None, /, **modifier: Any) -> Bonus:
    """A modifier from a character's own file. A secret one is given the name of its secret."""
    return Bonus(modifier, secret_of or "", secret=secret_of is not None)


class Rule:
    """A derived value."""

    __slots__ = (
        *("blank", "bonuses", "cost", "formula", "is_list", "is_plain", "key", "name", "needs", "stacks", "steps"),
        *("value", "when"),
    )

    def __init__(self, value: Value) -> None:
        self.value = value
        self.key, self.needs = value.key, value.needs
        self.name = value.key.removeprefix("item.")
        self.blank = BLANK[value.type]
        self.is_list, self.is_plain = value.type == "list", value.type in ("text", "truth")
        self.formula = compile_formula(value.formula)
        self.when = None if value.when is None else compile_formula(value.when)
        self.bonuses: list[Any] = [(Bonus(modifier, value.name), None) for modifier in value.modifiers]
        self.steps = [(step, compile_formula(step.when), compile_formula(step.formula)) for step in value.then]
        self.stacks = bool(self.bonuses or self.steps)
        self.cost = _STEPS_TO_KEEP[value.type] * (1 + len(self.bonuses + self.steps)) + _cost(value_sources(value))

    @property
    def mentions(self) -> list[str]:
        return mentions(value_sources(self.value))


class Rules(dict[str, Rule]):
    """Compiles each value when it is first asked for, unless `earlier` has the very same one."""

    def __init__(self, values: dict[str, Value], earlier: "Rules | None" = None) -> None:
        self.definitions, self.earlier = values, earlier

    def __missing__(self, key: str) -> Rule:
        value, earlier = self.definitions[key], self.earlier
        self[key] = earlier[key] if earlier is not None and earlier.definitions.get(key) is value else Rule(value)
        return self[key]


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

    def __init__(self, ruleset: "Ruleset", kind_key: str, row: Row | None) -> None:
        self.ruleset = ruleset
        self.kind_key = kind_key
        self.kind = kind = ruleset.kinds.get(kind_key)
        self.entry: Entry = row.definition if row else Entry(key="custom")
        self.key, self.name = (row.key, self.entry.name) if row else ("", "")
        self.ref = f"{kind_key}.{self.key}"
        grants = (Grant(entry=grant) if isinstance(grant, str) else grant for grant in self.entry.grants)
        self.grants = [(grant.entry, grant.level, grant.first, grant.assumed) for grant in grants]
        self.follows = self.entry.follows
        self.is_item = bool(kind and kind.role == "item")
        self.attaches = bool(kind and kind.attaches)
        self.active = self.entry.active if self.entry.active is not None else kind.active if kind else []
        self.works = compile_formula(kind.works) if kind and kind.works is not None else None
        self.requires = [*(kind.requires if kind else []), *self.entry.requires]
        shared = ruleset.traits(kind_key)
        self.rules, self.checks = shared.rules, shared.checks
        self.bonuses = shared.bonuses + [Bonus(m, assumed=self.entry.assumed) for m in self.entry.modifiers]

        self.base = Fields(shared.fields)
        """Its fields as the book gives them."""
        self.base.defaults = ruleset.field_defaults
        for key, stored in self.entry.fields.items():
            if stored is not None:
                self.base[key] = from_json(stored, ruleset.fields[key].type)
        facts = {key: value for key, value in self.base.items() if key not in self.rules}
        facts |= {"key": self.key, "kind": kind_key, "name": self.name}
        if self.is_item:
            facts |= _AN_ITEM
        self.thing = new_thing(self, facts)
        """What formulas read from it. Every sheet shares it; an item, effect or level starts as a copy."""
        own = 20 + len(facts) + 5 * len(self.grants) + sum(bonus.cost for bonus in self.bonuses)
        self.cost = own + shared.cost
        """The steps that each thing of this entry takes, with all its values."""

    def has_field(self, key: str) -> bool:
        return key in self.ruleset.traits(self.kind_key).fields

    @cached_property
    def attached_bonuses(self) -> list[Bonus]:
        """Its bonuses as a mod: they are the host's, under the mod's name."""
        return [Bonus(bonus.modifier, self.name, assumed=bonus.assumed) for bonus in self.bonuses]

    @cached_property
    def automatic_bonuses(self) -> list[Bonus]:
        """Its bonuses for a character that does not list it: they count only while it comes by itself."""
        gated = [copy(bonus) for bonus in self.bonuses]
        for bonus in gated:
            bonus.when = _while_it_comes(self.ref, bonus.when)
        return gated


def _while_it_comes(ref: str, when: Compiled | None) -> Compiled:
    return lambda v, item, this: v.comes(ref) and (when is None or when(v, item, this))


class Traits:
    """What all the entries of one kind share."""

    def __init__(self, ruleset: "Ruleset", key: str) -> None:
        kind = ruleset.kinds.get(key)
        is_item = bool(kind and kind.role == "item")

        def among(kinds: list[str]) -> bool:
            return key in kinds if kinds else is_item

        self.fields = {name: ruleset.field_defaults[name] for name, f in ruleset.fields.items() if among(f.kinds)}
        values = ruleset.item_values.items() if is_item else ()
        self.rules = {name: ruleset.item_rules[name] for name, value in values if among(value.kinds)}
        checks = [check for check in ruleset.checks.values() if key in check.kinds]
        self.checks = [(compile_formula(check.when), check.message) for check in checks]
        self.bonuses = [Bonus(modifier) for modifier in kind.modifiers] if kind else []
        others = [check.when for check in checks] + ([kind.works] if kind and kind.works else [])
        self.cost = sum(rule.cost for rule in self.rules.values()) + _cost(others)
