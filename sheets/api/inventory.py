"""Reading an inventory. Commands change it."""

from typing import Any
from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json, to_json
from rules.schema.base import Id, Key, Name, State
from sheets import rights
from sheets.api.answers import SheetValue
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.characters.items import ListedItem, listed_items
from sheets.presenter import Presenter
from sheets.rights import user_of

api = Router("Inventories")


class InventoryItem(Shape):
    id: str
    name: str
    kind: str
    entry: str | None
    """Null for a custom item."""
    state: State
    """Whatever is inside something that was left is left too."""
    quantity: int
    inside: str | None
    load: float
    """The weight of the whole stack, with its contents."""
    mods: list[str]
    modifiers: list[dict[str, Any]]
    notes: str
    fields: dict[str, SheetValue]
    """Its entry's fields, with its own in their place."""
    values: dict[str, SheetValue]
    """What is worked out for it, such as `attack`."""


class ItemFilter(Paging):
    search: Name = ""
    kind: Key | None = None
    state: State | None = None
    inside: Id | None = None


@api.get("characters/<uuid:character_id>/items/", Page[InventoryItem])
def items(request: Request, character_id: UUID, query: ItemFilter) -> Json:
    """A character's items, or a stash's, in the order of the sheet."""
    presenter = Presenter(rights.visible(user_of(request), character_id))
    values = presenter.sheet.values

    def shown(listed: ListedItem) -> Json:
        item, own, prefix = listed.thing, listed.own, f"item.{listed.own['id']}."
        return {
            **{key: to_json(item[key]) for key in ("id", "name", "kind", "state", "quantity", "load")},
            **{key: own.get(key) for key in ("entry", "inside")},
            **{key: own.get(key, []) for key in ("mods", "modifiers")},
            "notes": own.get("notes", ""),
            "fields": {key: to_json(value) for key, value in item.base.items()},
            "values": {name: values[prefix + name] for name in item.part.rules if prefix + name in values},
        }

    found = [
        listed
        for listed in listed_items(presenter)
        if query.search.casefold() in listed.thing["name"].casefold()
        and query.kind in (None, listed.thing["kind"])
        and query.state in (None, listed.thing["state"])
        and query.inside in (None, listed.own.get("inside"))
    ]
    return paged(request, query, found, shown)
