"""A character's items as a list, for the stash's page, print, spreadsheets and REST."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.datatypes import Json
from rules.engine.things import Thing
from sheets.presenter import Presenter


class ListedItem(NamedTuple):
    thing: Thing
    own: Json
    """What the character's file holds of it, as far as the viewer may know."""
    depth: int


def listed_items(presenter: Presenter) -> Iterator[ListedItem]:
    """In the order of the sheet: each container before its contents."""
    stored = {item["id"]: item for item in presenter.document.get("items", ())}

    def walk(things: Iterable[Thing], depth: int) -> Iterator[ListedItem]:
        for thing in things:
            yield ListedItem(thing, stored[thing["id"]], depth)
            yield from walk(thing.contents, depth + 1)

    return walk((thing for thing in presenter.sheet.scope.things.values() if "inside" not in thing.stored), 0)
