"""A character being changed. Dice and ids are passed in, so that every change is repeatable."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules.checks.parts import check_editable
from rules.datatypes import Json, from_json, to_json
from rules.dice import Dice
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused, need
from rules.numbers import Number
from rules.ruleset import Ruleset
from rules.schema.numbers import Input


@dataclass
class Draft:
    ruleset: Ruleset
    character: Json
    """Changed in place. The caller checks the result with `check_character` before keeping it."""
    roll: Callable[[Dice], int]
    new_id: Callable[[], str]
    said: list[str] = field(default_factory=list)
    """What happened, in words, such as the dice that an action rolled."""

    def sheet(self) -> Sheet:
        return evaluate(self.ruleset, self.character)

    def listed(self, group: str) -> list[Any]:
        things: list[Any] = self.character.setdefault(group, [])
        return things

    def name_of(self, thing: Json, role: str = "item") -> str:
        """An item's or effect's own name, or else its entry's."""
        name: str = thing.get("name") or self.ruleset.entries[self.ruleset.refs[role][thing["entry"]]].name
        return name

    def definition(self, key: str) -> Input:
        if key in self.ruleset.values:
            raise Refused(f"“{key}” is worked out, not typed in. It can be overridden.", "key")
        need("input", key, self.ruleset.inputs, "key")
        return self.ruleset.inputs[key]

    def input(self, key: str) -> Any:
        input_ = self.definition(key)
        return from_json(self.character.get("inputs", {}).get(key, input_.default), input_.type)

    def set_input(self, key: str, value: Any, field: str = "value") -> None:
        stored = to_json(value)
        if self.definition(key).option:
            raise Refused("This is a rule option, which a campaign's house rules set.", "key")
        check_editable(self.definition(key), stored, field)
        self.character.setdefault("inputs", {})[key] = stored

    def adjust(self, key: str, by: Number) -> None:
        if self.definition(key).type != "number":
            raise Refused("Only a number can be adjusted.", "key")
        if by:
            self.set_input(key, self.input(key) + by, "by")

    def item(self, item_id: str, field: str = "item") -> Json:
        for item in self.character.get("items", ()):
            if item["id"] == item_id:
                return item  # type: ignore[no-any-return]
        raise Refused("That item is no longer there.", field)

    def set_field(self, item: Json, key: str, value: Any) -> None:
        """Replaces a field for one item. None puts the entry's own back."""
        need("field", key, self.ruleset.fields, key)
        if value is None:
            item.get("set", {}).pop(key, None)
        else:
            check_editable(self.ruleset.fields[key], to_json(value), key)
            item.setdefault("set", {})[key] = to_json(value)
        if not item.get("set"):
            item.pop("set", None)
