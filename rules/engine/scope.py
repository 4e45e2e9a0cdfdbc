"""What formulas read: a character's values and its things, each worked out once, when first asked for."""

from collections.abc import Iterable
from typing import Any

from rules import limits
from rules.compiled import Rule
from rules.datatypes import Json, from_json, to_json
from rules.engine.stacking import Offer, stack
from rules.engine.things import NOTHING, Thing
from rules.errors import Refused, failure
from rules.formula.compiler import Source, formula_of
from rules.formula.functions import words
from rules.numbers import Fraction, bounded
from rules.ruleset import Ruleset

_HIGHEST, _LOWEST = limits.NUMBER, -limits.NUMBER


class Scope(dict[str, Any]):
    __slots__ = (
        *("_automatic", "_come", "as_json", "assumed_grants", "character", "collections", "effects", "held"),
        *("levels", "offers", "overrides", "params", "picked", "picks", "ruleset", "steps_left", "things"),
    )

    def __init__(self, ruleset: Ruleset, character: Json) -> None:
        plan = ruleset.plan
        super().__init__(plan.start)
        self.as_json: Json = dict(plan.start_as_json)
        """The items' values, and the JSON form of each other value that is not JSON already."""
        self.ruleset = ruleset
        self.character = character
        self.steps_left = limits.SHEET_STEPS
        self.params: dict[str, Any] = {}
        self.overrides: Json = character.get("overrides", {})
        self.offers: dict[str, list[Offer]] = {}
        self.held: dict[str, Thing] = {}
        """The entries that the character has, by KIND.KEY."""
        self.assumed_grants: dict[str, str] = {}
        self.levels: dict[str, int] = {}
        self.picked: dict[str, int] = {}
        self.picks: dict[str, list[Thing]] = {}
        self.things: dict[str, Thing] = {}
        """The items, by id."""
        self.effects: list[Thing] = []
        self.collections: dict[str, list[Thing]] = {}
        self._automatic = ruleset.automatic
        self._come: dict[str, bool] = {}

    def __missing__(self, key: str) -> Any:
        if key not in self.ruleset.values:
            input_ = self.ruleset.inputs[key]
            return from_json(input_.default, input_.type)
        rule = self.ruleset.rules[key]
        if rule.needs and not self.has(rule.needs):
            return rule.blank
        self.work_out((rule,))
        return self[key]

    def keep(self, key: str, value: Any) -> None:
        self[key] = value
        if (converted := to_json(value)) is value:
            self.as_json.pop(key, None)
        else:
            self.as_json[key] = converted

    def work_out(self, rules: Iterable[Rule]) -> None:
        offered, overrides, known = self.offers, self.overrides, self.keys()
        for rule in rules:
            key = rule.key
            if key in known:
                continue
            try:
                value = rule.formula(self)
                if key in offered:
                    value = stack(rule, value, rule.bonuses + offered[key], self, None)
                elif rule.stacks:
                    value = stack(rule, value, rule.bonuses, self, None)
                if key in overrides:
                    self.keep(key, from_json(overrides[key]["value"], rule.value.type))
                elif (type(value) is int and _LOWEST < value < _HIGHEST) or rule.is_plain:
                    self[key] = value
                else:
                    self.keep(key, _settled(value, rule))
            except ArithmeticError as error:
                raise failure(rule.value.name, error) from error

    def work_out_item(self, item: Thing, rules: Iterable[Rule]) -> None:
        """A value that the item does not have is blank to formulas, and is left off the sheet."""
        offered, overrides, known, prefix = self.offers, self.overrides, item.keys(), f"item.{item['id']}."
        for rule in rules:
            name = rule.name
            if name in known:
                continue
            try:
                if rule.when is not None and not rule.when(self, item):
                    item[name] = rule.blank
                    continue
                value = rule.formula(self, item)
                if rule.stacks or item.offers or rule.key in offered:
                    value = stack(rule, value, self.item_offers(item, rule), self, item)
                if not ((type(value) is int and _LOWEST < value < _HIGHEST) or rule.is_plain):
                    value = _settled(value, rule)
            except ArithmeticError as error:
                raise failure(f"{item['name']}: {rule.value.name}", error) from error
            if overrides and (override := overrides.get(prefix + name)):
                value = from_json(override["value"], rule.value.type)
            item[name] = value
            self.as_json[prefix + name] = value if type(value) is int else to_json(value)

    def item_offers(self, item: Thing, rule: Rule) -> list[Offer]:
        offers = rule.bonuses
        if shared := self.offers.get(rule.key):
            self.spend(sum([bonus.cost for bonus, _ in shared]))
            offers = offers + shared
        return offers + item.offers[rule.key] if item.offers and rule.key in item.offers else offers

    def has(self, ref: str) -> bool:
        return ref in self.held or (ref in self._automatic and self.comes(ref))

    def comes(self, ref: str) -> bool:
        """Whether an entry of `ruleset.automatic` comes by itself, or with another that does."""
        if ref not in self._come:
            own, granters = self._automatic[ref]
            self._come[ref] = bool((own and own(self)) or (granters and any(map(self.comes, granters))))
        return self._come[ref]

    def read(self, source: Source, item: Thing | None = None, this: Thing | None = None) -> Any:
        formula = formula_of(source)
        try:
            self.spend(formula.cost)
            return formula.run(self, item, this)
        except (ArithmeticError, RecursionError) as error:
            raise failure(f"“{str(source)[:80]}”", error) from error

    def each(self, name: str, cost: int, owner: Thing | None = None) -> list[Thing]:
        """The members of a collection, for a loop that costs `cost` steps for each."""
        if owner is not None:
            members = owner.mods if name == "mods" else owner.contents
        else:
            members = self.collections.get(name, NOTHING)
        self.steps_left -= cost * len(members)
        if self.steps_left < 0:
            self.spend(0)
        return members

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Refused(f"This sheet takes more than {limits.SHEET_STEPS:,} steps to work out.")


def _settled(value: Any, rule: Rule) -> Any:
    if type(value) is Fraction or type(value) is int:
        return bounded(value)
    return words(value) if rule.is_list and type(value) is str else value
