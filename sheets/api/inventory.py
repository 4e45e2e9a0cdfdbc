"""Reading an inventory. Commands change it."""

from typing import Any
from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json, to_json
from rules.engine.scope import Thing
from rules.schema.base import Id, Key, Name, State
from sheets import rights
from sheets.api.answers import SheetValue
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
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
    stored = {item["id"]: item for item in presenter.document.get("items", ())}
    values = presenter.sheet.values

    def shown(item: Thing) -> Json:
        own, prefix = stored[item["id"]], f"item.{item['id']}."
        return {
            **{key: to_json(item[key]) for key in ("id", "name", "kind", "state", "quantity", "load")},
            **{key: own.get(key) for key in ("entry", "inside")},
            **{key: own.get(key, []) for key in ("mods", "modifiers")},
            "notes": own.get("notes", ""),
            "fields": {key: to_json(value) for key, value in item.base.items()},
            "values": {name: values[prefix + name] for name in item.part.rules if prefix + name in values},
        }

    found = [
        item
        for item in presenter.sheet.scope.things.values()
        if query.search.casefold() in item["name"].casefold()
        and query.kind in (None, item["kind"])
        and query.state in (None, item["state"])
        and query.inside in (None, item.stored.get("inside"))
    ]
    return paged(request, query, found, shown)
