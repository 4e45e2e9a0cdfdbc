"""One item, effect, level or chosen entry, as formulas see it."""

from typing import TYPE_CHECKING, Any

from rules.builtin import MEMBER_FACTS
from rules.datatypes import BLANK, Json, from_json

if TYPE_CHECKING:
    from rules.compiled import Part
    from rules.engine.scope import Scope
    from rules.engine.stacking import Offer

NOTHING: Any = ()


class Fields(dict[str, Any]):
    """An entry's fields. One that its kind lacks reads as the default."""

    __slots__ = ("defaults",)
    defaults: dict[str, Any]

    def __missing__(self, key: str) -> Any:
        return self.defaults[key]


class Thing(dict[str, Any]):
    __slots__ = ("base", "contents", "mods", "offers", "part", "scope", "stored")
    __hash__ = object.__hash__  # type: ignore[assignment]
    part: "Part"
    base: Fields
    stored: Json
    """Its object in the character file, if it has one."""
    contents: list["Thing"]
    mods: list["Thing"]
    offers: "dict[str, list[Offer]] | None"
    """Bonuses to its own values."""
    scope: "Scope"
    """Only an item has it, and only until its values are worked out."""

    def __missing__(self, key: str) -> Any:
        if self.stored and key in self.part.rules:
            self.scope.work_out_item(self, (self.part.rules[key],))
            return self[key]
        ruleset = self.part.ruleset
        if key in ruleset.fields:
            return self.base[key]
        return BLANK[ruleset.item_values[key].type if key in ruleset.item_values else MEMBER_FACTS[key]]


def new_thing(part: "Part", facts: dict[str, Any], stored: Json = NOTHING) -> Thing:
    thing = Thing(facts)
    thing.part = part
    thing.base = part.base
    thing.stored = stored
    thing.contents = thing.mods = NOTHING
    thing.offers = None
    if "name" in stored:
        thing["name"] = stored["name"]
    if "set" in stored:
        thing.base = base = Fields(part.base)
        base.defaults, fields = part.base.defaults, part.ruleset.fields
        for key, given in stored["set"].items():
            base[key] = value = base.defaults[key] if given is None else from_json(given, fields[key].type)
            if key not in part.rules:
                thing[key] = value
    return thing
