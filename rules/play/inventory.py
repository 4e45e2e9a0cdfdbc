"""Adding, removing, splitting and merging items."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from rules import limits
from rules.datatypes import Json
from rules.errors import Refused
from rules.play.draft import Draft

_APART_FROM_COUNT = ("id", "quantity")


def add(draft: Draft, item: Json, stack: bool = True) -> Json:
    """Adds an item, onto a carried stack of its like if there is one. It comes with its entry's contents."""
    refs = draft.ruleset.refs["item"]
    part = draft.ruleset.part(refs[item["entry"]]) if item.get("entry") in refs else None
    single = part and (part.entry.contents or part.base["container"])
    if stack and not single and item.get("state", "carried") == "carried":
        likeness = _likeness(item)
        for other in draft.listed("items"):
            if other.get("entry") == item.get("entry") and _likeness(other) == likeness and _is_plain(draft, other):
                set_quantity(other, other.get("quantity", 1) + item.get("quantity", 1))
                return other  # type: ignore[no-any-return]
    if len(draft.listed("items")) >= limits.ITEMS:
        raise Refused(f"A character can have at most {limits.ITEMS:,} items.", "items")
    added = {**item, "id": item.get("id") or draft.new_id()}
    set_quantity(added, item.get("quantity", 1))
    draft.listed("items").append(added)
    if part:
        add_all(draft, part.entry.contents, inside=added["id"], times=item.get("quantity", 1))
    return added


def add_all(draft: Draft, items: Iterable[Mapping[str, Any]], inside: str = "", times: int = 1) -> None:
    """Copies a list of items, under new ids, keeping what is inside what."""
    copies = [deepcopy(dict(item)) for item in items]
    ids = {item["id"]: draft.new_id() for item in copies}
    for item in copies:
        item["id"] = ids[item["id"]]
        if container := ids.get(item.get("inside"), inside):
            item["inside"] = container
        add(draft, {**item, "quantity": item.get("quantity", 1) * times}, stack=False)


def set_quantity(item: Json, quantity: int) -> None:
    if not 0 <= quantity <= limits.STORED_NUMBER:
        raise Refused(f"A quantity must be from 0 to {limits.STORED_NUMBER:,}.", "quantity")
    item["quantity"] = quantity
    if quantity == 1:
        del item["quantity"]


def remove(draft: Draft, item: Json, quantity: int | None = None) -> None:
    """Removes some of a stack, or all of it. What was inside stays with the character."""
    have = item.get("quantity", 1)
    if quantity is not None and quantity < 0:
        raise Refused("A quantity cannot be below 0.", "quantity")
    if quantity is not None and quantity > have:
        raise Refused(f"There {'is' if have == 1 else 'are'} only {have}.", "quantity")
    if quantity is not None and quantity < have:
        set_quantity(item, have - quantity)
        return
    character = draft.character
    character["items"] = [other for other in character["items"] if other is not item]
    for content in character["items"]:
        if content.get("inside") == item["id"]:
            del content["inside"]
            if "inside" in item:
                content["inside"] = item["inside"]
            if item.get("state") == "left":
                content["state"] = "left"
    character.get("secrets", {}).pop(item["id"], None)
    for key in [key for key in character.get("overrides", ()) if key.startswith(f"item.{item['id']}.")]:
        del character["overrides"][key]


def split(draft: Draft, item: Json, quantity: int) -> Json:
    """Moves some of a stack to a new one, straight after it."""
    if not 0 < quantity < item.get("quantity", 1):
        raise Refused("Split off at least one, and leave at least one.", "quantity")
    new = {**deepcopy(item), "id": draft.new_id()}
    set_quantity(new, quantity)
    set_quantity(item, item["quantity"] - quantity)
    items = draft.listed("items")
    items.insert(items.index(item) + 1, new)
    if secret := draft.character.get("secrets", {}).get(item["id"]):
        draft.character["secrets"][new["id"]] = deepcopy(secret)
    return new


def one_of(draft: Draft, item: Json) -> Json:
    """The item alone: the rest of its stack moves to a stack of its own."""
    if item.get("quantity", 1) > 1:
        split(draft, item, item["quantity"] - 1)
    return item


def can_merge(item: Json, other: Json) -> bool:
    ignored = ("state", "inside", "hands")
    return item is not other and _likeness(item, ignored) == _likeness(other, ignored)


def merge(draft: Draft, item: Json, into: Json) -> None:
    secrets = draft.character.get("secrets", {})
    if not can_merge(item, into) or secrets.get(item["id"]) != secrets.get(into["id"]):
        raise Refused("Only stacks of the very same thing can be merged.", "into")
    set_quantity(into, into.get("quantity", 1) + item.get("quantity", 1))
    for content in draft.character["items"]:
        if content.get("inside") == item["id"] and not _is_within(draft, into, content):
            content["inside"] = into["id"]
    remove(draft, item)


def _is_within(draft: Draft, item: Json, container: Json) -> bool:
    return item is container or ("inside" in item and _is_within(draft, draft.item(item["inside"]), container))


def _likeness(item: Json, ignored: tuple[str, ...] = ()) -> Json:
    likeness = {key: value for key, value in item.items() if key not in _APART_FROM_COUNT + ignored}
    return {key: value for key, value in likeness.items() if (key, value) != ("state", "carried")}


def _is_plain(draft: Draft, item: Json) -> bool:
    holds_something = any(other.get("inside") == item["id"] for other in draft.character["items"])
    return not holds_something and item["id"] not in draft.character.get("secrets", ())
