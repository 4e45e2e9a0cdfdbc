"""Commands that bring items into an inventory, and take them out."""

from typing import Annotated, Literal

from pydantic import Field

from rules.checks.parts import check_item
from rules.datatypes import Json, check_stored, from_json
from rules.errors import Refused
from rules.play import inventory, purse
from rules.schema.base import Id, Key, Name, State
from rules.schema.character import Fields
from sheets.commands.base import Amount, Command, Quantity
from sheets.commands.writer import Edit
from sheets.typed import read_typed

Price = Annotated[Amount, Field(ge=0)]


def counted(quantity: int, name: str) -> str:
    return name if quantity == 1 else f"{quantity} × {name}"


def _pay(edit: Edit, item: Json, quantity: int, price: float | None, sign: int) -> str:
    if price is None:
        total = edit.sheet().scope.things[item["id"]]["price"] * quantity
    else:
        check_stored(price, "number", "price")
        total = from_json(price, "number")
    purse.pay(edit, sign * total)
    return purse.show_price(edit.ruleset, total)


class _NewItem(Command):
    entry: Name | None = None
    name: Name | None = None
    """Needed for a custom item, which has no entry."""
    kind: Key | None = None
    quantity: Quantity = 1
    state: State | None = None
    inside: Id | None = None
    set: Fields = {}

    def add(self, edit: Edit) -> Json:
        given = self.model_dump(include={"entry", "name", "kind", "quantity", "state", "inside"})
        item = {key: value.strip() if key == "name" else value for key, value in given.items() if value}
        for key, value in self.set.items():
            field = edit.ruleset.fields.get(key)
            edit.set_field(item, key, read_typed(value, field.type, key) if field else value)
        if self.inside:
            edit.item(self.inside, "inside")
        try:
            check_item(edit.ruleset, item, "")
        except Refused as error:
            raise Refused(error.message, error.field.removeprefix(".")) from error
        return inventory.add(edit, item)


class AddItem(_NewItem):
    """Adds an item from the catalogue, or a custom one, without paying."""

    command: Literal["add_item"]

    def apply(self, edit: Edit) -> str:
        return f"Added {counted(self.quantity, edit.name_of(self.add(edit)))}"


class Buy(_NewItem):
    """Adds an item and pays for it from the purse."""

    command: Literal["buy"]
    price: Price | None = None
    """For all of them together. By default, the catalogue's."""

    def apply(self, edit: Edit) -> str:
        item = self.add(edit)
        return (
            f"Bought {counted(self.quantity, edit.name_of(item))} for {_pay(edit, item, self.quantity, self.price, 1)}"
        )


class _SomeOf(Command):
    item: Id
    quantity: Quantity | None = None
    """By default, the whole stack."""

    def remove(self, edit: Edit) -> str:
        item = edit.item(self.item)
        words = counted(self.quantity or item.get("quantity", 1), edit.name_of(item))
        inventory.remove(edit, item, self.quantity)
        return words


class RemoveItem(_SomeOf):
    """Removes an item. What was inside it stays."""

    command: Literal["remove_item"]

    def apply(self, edit: Edit) -> str:
        return f"Removed {self.remove(edit)}"


class Sell(_SomeOf):
    """Removes an item and puts its price in the purse."""

    command: Literal["sell"]
    price: Price | None = None
    """For all of them together. By default, the item's own."""

    def apply(self, edit: Edit) -> str:
        item = edit.item(self.item)
        proceeds = _pay(edit, item, self.quantity or item.get("quantity", 1), self.price, -1)
        return f"Sold {self.remove(edit)} for {proceeds}"


class Split(Command):
    """Moves some of a stack to a new one."""

    command: Literal["split"]
    item: Id
    quantity: Quantity

    def apply(self, edit: Edit) -> str:
        new = inventory.split(edit, edit.item(self.item), self.quantity)
        return f"Split off {counted(self.quantity, edit.name_of(new))}"


class Merge(Command):
    """Puts a stack onto another of the same thing."""

    command: Literal["merge"]
    item: Id
    into: Id

    def apply(self, edit: Edit) -> str:
        into = edit.item(self.into, "into")
        inventory.merge(edit, edit.item(self.item), into)
        return f"Merged two stacks of {edit.name_of(into)}"
