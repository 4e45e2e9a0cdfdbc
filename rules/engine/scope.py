"""What formulas read: a character's values and its things, each worked out once, when first asked for."""

from collections.abc import Iterable
from typing import Any

from rules import limits
from rules.builtin import MEMBER_FACTS
from rules.compiled import Fields, Part, Rule
from rules.datatypes import BLANK, Json, from_json, to_json
from rules.engine.stacking import Offer, stack
from rules.errors import Refused, failure
from rules.formula.compiler import Source, formula_of
from rules.formula.functions import words
from rules.numbers import Fraction, bounded
from rules.ruleset import Ruleset

__all__ = ["Scope", "Thing", "failure"]

_HIGHEST, _LOWEST = limits.NUMBER, -limits.NUMBER
_NOTHING: Any = ()


class Thing(dict[str, Any]):
    """One item, effect, level or chosen entry, as formulas see it."""

    __slots__ = ("base", "contents", "mods", "offers", "part", "scope", "stored")
    __hash__ = object.__hash__  # type: ignore[assignment]
    scope: "Scope"
    part: Part
    base: Fields
    stored: Json
    """Its object in the character file, if it has one."""
    contents: list["Thing"]
    mods: list["Thing"]
    offers: dict[str, list[Offer]] | None
    """Bonuses to its own values."""

    def __missing__(self, key: str) -> Any:
        rule, ruleset = self.part.rules.get(key), self.scope.ruleset
        if rule is not None and self.stored:
            value = self.scope.item_value(self, rule)
            return rule.blank if value is None else value
        if key in ruleset.fields:
            return self.base[key]
        return BLANK[ruleset.item_values[key].type if key in ruleset.item_values else MEMBER_FACTS[key]]


class Scope(dict[str, Any]):
    def __init__(self, ruleset: Ruleset, character: Json) -> None:
        plan = ruleset.plan
        super().__init__(plan.start)
        self.as_json: Json = dict(plan.start_as_json)
        """The JSON form of each value that is not JSON already."""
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
        self._absent: set[tuple[int, str]] = set()

    def thing(self, part: Part, stored: Json = _NOTHING) -> Thing:
        self.steps_left -= part.cost
        if self.steps_left < 0:
            self.spend(0)
        thing = Thing(part.facts)
        thing.scope = self
        thing.part = part
        thing.base = part.base
        thing.stored = stored
        thing.contents = thing.mods = _NOTHING
        thing.offers = None
        if "name" in stored:
            thing["name"] = stored["name"]
        if "set" in stored:
            thing.base = base = Fields(part.base)
            base.defaults, fields = part.base.defaults, self.ruleset.fields
            for key, given in stored["set"].items():
                base[key] = value = base.defaults[key] if given is None else from_json(given, fields[key].type)
                if key not in part.rules:
                    thing[key] = value
        return thing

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

    def item_value(self, item: Thing, rule: Rule) -> Any:
        """Works out and keeps one of an item's values. None if the item does not have it."""
        try:
            if rule.when is not None and ((id(item), rule.key) in self._absent or not rule.when(self, item)):
                self._absent.add((id(item), rule.key))
                return None
            value = rule.formula(self, item)
            if rule.stacks or item.offers or rule.key in self.offers:
                value = stack(rule, value, self.item_offers(item, rule), self, item)
            if not ((type(value) is int and _LOWEST < value < _HIGHEST) or rule.is_plain):
                value = _settled(value, rule)
        except ArithmeticError as error:
            raise failure(f"{item['name']}: {rule.value.name}", error) from error
        if self.overrides and (override := self.overrides.get(f"item.{item['id']}.{rule.name}")):
            value = from_json(override["value"], rule.value.type)
        item[rule.name] = value
        return value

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
            self._come[ref] = bool(own and own(self)) or any(map(self.comes, granters))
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
            members = self.collections.get(name, _NOTHING)
        if members:
            self.spend(cost * len(members))
        return members

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Refused(f"This sheet takes more than {limits.SHEET_STEPS:,} steps to work out.")


def _settled(value: Any, rule: Rule) -> Any:
    if type(value) is Fraction or type(value) is int:
        return bounded(value)
    return words(value) if rule.is_list and type(value) is str else value
