"""What formulas read: a character's values and its things, each worked out once, when first asked for."""

from typing import Any

from rules import limits
from rules.builtin import MEMBER_FACTS
from rules.compiled import Fields, Part, Rule
from rules.datatypes import BLANK, Json, from_json
from rules.engine.stacking import Offer, stack
from rules.errors import Refused
from rules.numbers import Fraction, bounded
from rules.ruleset import Ruleset

_LARGEST = limits.NUMBER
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
        rule = self.part.rules.get(key)
        if rule is not None and self.stored:
            if (value := self.scope.item_value(self, rule)) is not None:
                return value
        elif key in self.scope.ruleset.fields:
            return self.base[key]
        if key in self.scope.ruleset.item_rules:
            return self.scope.ruleset.item_rules[key].blank
        return BLANK[MEMBER_FACTS[key]]


class Scope(dict[str, Any]):
    def __init__(self, ruleset: Ruleset, character: Json) -> None:
        super().__init__(ruleset.defaults)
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
        self._automatic: dict[str, bool] = {}
        self._absent: set[tuple[str, str]] = set()

    def thing(self, part: Part, stored: Json = _NOTHING) -> Thing:
        thing = Thing(part.facts)
        thing.scope, thing.part, thing.base, thing.stored = self, part, part.base, stored
        thing.contents = thing.mods = _NOTHING
        thing.offers = None
        if not stored:
            return thing
        if "name" in stored:
            thing["name"] = stored["name"]
        if "set" in stored:
            thing.base = Fields(part.base)
            thing.base.defaults = self.ruleset.field_defaults
            for key, value in stored["set"].items():
                field = self.ruleset.fields[key]
                thing.base[key] = from_json(field.default if value is None else value, field.type)
                if key not in part.rules:
                    thing[key] = thing.base[key]
        return thing

    def __missing__(self, key: str) -> Any:
        rule = self.ruleset.rules.get(key)
        if rule is None:
            input_ = self.ruleset.inputs[key]
            return from_json(input_.default, input_.type)
        if rule.value.needs and not self.has(rule.value.needs):
            return rule.blank
        self.work_out([rule])
        return self[key]

    def work_out(self, rules: list[Rule]) -> None:
        offered, overrides = self.offers, self.overrides
        for rule in rules:
            key = rule.key
            if key in self:
                continue
            try:
                value = rule.formula(self)
                if key in offered:
                    value = stack(rule, value, rule.bonuses + offered[key], self, None)
                elif not rule.bare:
                    value = stack(rule, value, rule.bonuses, self, None)
                if type(value) is not int or not -_LARGEST < value < _LARGEST:
                    value = _kept(value, rule)
            except ArithmeticError as error:
                raise failure(rule.value.name, error) from error
            self[key] = from_json(overrides[key]["value"], rule.value.type) if key in overrides else value

    def item_value(self, item: Thing, rule: Rule) -> Any:
        """Works out and keeps one of an item's values. None if the item does not have it."""
        try:
            if rule.when is not None and ((item["id"], rule.key) in self._absent or not rule.when(self, item)):
                self._absent.add((item["id"], rule.key))
                return None
            self.steps_left -= rule.cost
            value = rule.formula(self, item)
            if not rule.bare or item.offers or rule.key in self.offers:
                offers = self.item_offers(item, rule)
                self.spend(sum([bonus.cost for bonus, _ in offers]))
                value = stack(rule, value, offers, self, item)
            elif self.steps_left < 0:
                self.spend(0)
            if type(value) is not int or not -_LARGEST < value < _LARGEST:
                value = _kept(value, rule)
        except ArithmeticError as error:
            raise failure(f"{item['name']}: {rule.value.name}", error) from error
        if self.overrides and (override := self.overrides.get(f"item.{item['id']}.{rule.name}")):
            value = from_json(override["value"], rule.value.type)
        item[rule.name] = value
        return value

    def item_offers(self, item: Thing, rule: Rule) -> list[Offer]:
        own = item.offers.get(rule.key, ()) if item.offers else ()
        return [*rule.bonuses, *self.offers.get(rule.key, ()), *own]

    def has(self, ref: str) -> bool:
        if ref in self.held:
            return True
        if ref not in self.ruleset.automatic:
            return False
        if ref not in self._automatic:
            self._automatic[ref] = any([part.automatic(self) for part in self.ruleset.automatic[ref]])  # noqa: C419
        return self._automatic[ref]

    def each(self, name: str, cost: int, owner: Thing | None = None) -> list[Thing]:
        """The members of a collection, for a loop that costs `cost` steps for each."""
        if owner is not None:
            members = owner.mods if name == "mods" else owner.contents
        else:
            members = self.collections.get(name, _NOTHING)
        self.spend(cost * len(members))
        return members

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OverflowError(f"takes more than {limits.SHEET_STEPS:,} steps to work out")


def failure(what: str, error: ArithmeticError) -> Refused:
    return Refused(f"{what} {'divides by zero' if isinstance(error, ZeroDivisionError) else error}.")


def _kept(value: Any, rule: Rule) -> Any:
    if type(value) is Fraction or type(value) is int:
        return bounded(value)
    return ((value,) if value else ()) if type(value) is str and rule.value.type == "list" else value
