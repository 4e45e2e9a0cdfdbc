"""Commands that change an item that a character has."""

from typing import Any, Literal, get_args

from rules import limits
from rules.datatypes import Json, check_stored, from_json, to_text
from rules.engine.things import Thing
from rules.errors import Refused, need
from rules.play import inventory
from rules.ruleset import Ruleset, known_key
from rules.schema.base import Id, Key, Name, State, Stored
from sheets.commands.base import Amount, Command
from sheets.commands.writer import Edit
from sheets.typed import read_typed

_STATE_WORDS = {"carried": "Put away {}", "worn": "Put on {}", "held": "Took {} in hand", "left": "Left {} behind"}


class SetItem(Command):
    """Sets an item's own name, notes, quantity, state, hands in use, or container. Blank clears it."""

    relative = False
    command: Literal["set_item"]
    item: Id
    key: Literal["name", "notes", "quantity", "state", "hands", "inside"]
    value: Stored | None = None

    def apply(self, edit: Edit) -> str:
        item = edit.item(self.item)
        name = edit.name_of(item)
        edit.claim(f"items.{self.item}.{self.key}", self.revision, name)
        value = None if self.value == "" else self.value
        if self.key == "state":
            return _set_state(item, value or "carried").format(name)
        if self.key == "inside":
            return _put_inside(edit, item, value)
        if self.key == "quantity":
            inventory.set_quantity(item, _count(self.value, limits.STORED_NUMBER))
            return f"{name}: quantity {item.get('quantity', 1)}"
        if value is None:
            item.pop(self.key, None)
        elif self.key == "hands":
            item["hands"] = _count(value, 100)
        else:
            check_stored(value, "text", "value", limits.NAME_LENGTH if self.key == "name" else limits.PROSE_LENGTH)
            item[self.key] = value
        if "entry" not in item and not item.get("name", "").strip():
            raise Refused("A custom item needs a name.", "value")
        return f"{name}: changed its {self.key}"


def _count(value: Any, most: int) -> int:
    count = read_typed(value, "number")
    if type(count) is not int or not 0 <= count <= most:
        raise Refused(f"This must be a whole number from 0 to {most:,}.", "value")
    return count


def _set_state(item: Json, state: Any) -> str:
    if state not in get_args(State):
        raise Refused(f"A state is one of: {to_text(get_args(State))}.", "value")
    item["state"] = state
    if state == "carried":
        del item["state"]
    if state in ("worn", "held"):
        item.pop("inside", None)
    if state != "held":
        item.pop("hands", None)
    return _STATE_WORDS[state]


def _put_inside(edit: Edit, item: Json, container_id: Any) -> str:
    if container_id is None:
        item.pop("inside", None)
        return f"Took out {edit.name_of(item)}"
    container = edit.item(container_id, "value")
    _set_state(item, "carried")
    item["inside"] = container_id
    return f"Put {edit.name_of(item)} in {edit.name_of(container)}"


class SetField(Command):
    """Replaces a field, such as `weight`, for one item. Blank puts the catalogue's back."""

    relative = False
    command: Literal["set_field"]
    item: Id
    key: Key
    value: Stored | None = None

    def apply(self, edit: Edit) -> str:
        item = edit.item(self.item)
        if spent := spent_field(edit.ruleset, self.key):
            edit.claim(f"items.{self.item}.set.{spent}", self.revision, edit.name_of(item))
            remaining = _count(self.value, limits.STORED_NUMBER)
            return _set_remaining(edit, _counting(edit, self.item, self.key), self.key, remaining)
        need("field", self.key, edit.ruleset.fields, "key")
        field = edit.ruleset.fields[self.key]
        edit.claim(f"items.{self.item}.set.{self.key}", self.revision, field.name)
        value = None if self.value in ("", None) else read_typed(self.value, field.type)
        edit.set_field(item, self.key, value)
        return f"{edit.name_of(item)}: {field.name} {'as in the catalogue' if value is None else to_text(value)}"


class AdjustItem(Command):
    """Adds to an item's `quantity`, to one of its fields, or to a value that counts down, such as `loaded`."""

    command: Literal["adjust_item"]
    item: Id
    key: Key
    by: Amount

    def apply(self, edit: Edit) -> str:
        item, by = edit.item(self.item), from_json(self.by, "number")
        if self.key == "quantity":
            inventory.set_quantity(item, _count(item.get("quantity", 1) + by, limits.STORED_NUMBER))
            return f"{edit.name_of(item)}: quantity {item.get('quantity', 1)}"
        if spent_field(edit.ruleset, self.key):
            thing = _counting(edit, self.item, self.key)
            return _set_remaining(edit, thing, self.key, thing[self.key] + by)
        need("field", self.key, [key for key, field in edit.ruleset.fields.items() if field.type == "number"], "key")
        edit.set_field(item, self.key, edit.sheet().scope.things[self.item].base[self.key] + by)
        return f"{edit.name_of(item)}: {edit.ruleset.fields[self.key].name} {to_text(item['set'][self.key])}"


def spent_field(ruleset: Ruleset, name: str) -> str:
    """For an item's value that counts down, the field that counts what is spent."""
    return ruleset.item_values[name].spends if name in ruleset.item_values else ""


def _counting(edit: Edit, item_id: str, name: str) -> Thing:
    sheet = edit.sheet()
    thing = sheet.scope.things[item_id]
    if f"item.{item_id}.{name}" not in sheet.values:
        raise Refused(f"{thing['name']} has no “{edit.ruleset.item_values[name].name}”.", "key")
    return thing


def _set_remaining(edit: Edit, thing: Thing, name: str, remaining: Any) -> str:
    field = spent_field(edit.ruleset, name)
    full = thing[name] + thing.base[field]
    if not 0 <= remaining <= full:
        raise Refused(f"This must be from 0 to {to_text(full)}.", "value")
    edit.set_field(inventory.one_of(edit, thing.stored), field, full - remaining or None)
    return f"{thing['name']}: {edit.ruleset.item_values[name].name} {to_text(remaining)}"


class _OnMod(Command):
    item: Id
    mod: Name

    def entry(self, edit: Edit) -> Json:
        return {"entry": known_key(self.mod, edit.ruleset.refs["mod"], "mod", "mod")}


class Attach(_OnMod):
    """Fits a mod to one item. If the character carries that mod loose, it is used."""

    command: Literal["attach"]

    def apply(self, edit: Edit) -> str:
        mod, item = self.entry(edit), inventory.one_of(edit, edit.item(self.item))
        if mod["entry"] in item.get("mods", ()):
            raise Refused(f"{edit.name_of(item)} has that already.", "mod")
        item.setdefault("mods", []).append(mod["entry"])
        for loose in edit.sheet().scope.things.values():
            if loose["key"] == mod["entry"] and loose["carried"] and loose["quantity"] and loose.stored is not item:
                inventory.remove(edit, loose.stored, 1)
                break
        return f"Fitted {edit.name_of(mod, 'mod')} to {edit.name_of(item)}"


class Detach(_OnMod):
    """Takes a mod off one item. An attachment goes into the inventory."""

    command: Literal["detach"]

    def apply(self, edit: Edit) -> str:
        mod, item = self.entry(edit), inventory.one_of(edit, edit.item(self.item))
        if mod["entry"] not in item.get("mods", ()):
            raise Refused(f"{edit.name_of(item)} does not have that.", "mod")
        item["mods"].remove(mod["entry"])
        if not item["mods"]:
            del item["mods"]
        if edit.ruleset.part(edit.ruleset.refs["mod"][mod["entry"]]).attaches:
            inventory.add(edit, mod)
        return f"Took {edit.name_of(mod, 'mod')} off {edit.name_of(item)}"
