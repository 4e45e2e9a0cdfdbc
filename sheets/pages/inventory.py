"""The regions of the inventory and of the load bar."""

from typing import NamedTuple

from rules.datatypes import to_text
from rules.engine.things import Thing
from rules.schema.layout import Section
from sheets.pages.regions import Page, Region
from sheets.pages.sections import ActionButton, action_buttons
from sheets.sections import shown_keys

_VERBS = {"worn": "Wear", "held": "Hold"}


class ItemRow(NamedTuple):
    id: str
    name: str
    state: str
    quantity: int
    load: str
    mods: list[str]
    moves: list[tuple[str, str]]
    """The states that one tap can put it in, each with its verb."""
    actions: list[ActionButton]
    warnings: list[str]


def inventory(page: Page, section: Section, name: str) -> Region:
    warnings: dict[str, list[str]] = {}
    for key, message in page.sheet.warnings:
        warnings.setdefault(key.removeprefix("item."), []).append(message)

    def row(item: Thing) -> Region:
        data = ItemRow(
            item["id"],
            item["name"],
            item["state"],
            item["quantity"],
            to_text(item["load"]) if item["load"] else "",
            [mod["name"] for mod in item.mods],
            _moves(item) if page.editable else [],
            action_buttons(page, item)[:2] if item["carried"] else [],
            warnings.get(item["id"], []),
        )
        return Region(f"i-{item['id']}", "things:item", data, [row(content) for content in item.contents])

    outermost = [row(item) for item in page.sheet.scope.things.values() if "inside" not in item.stored]
    return Region(name, "things:inventory", None, outermost)


def _moves(item: Thing) -> list[tuple[str, str]]:
    part, state = item.part, item["state"]
    is_container = bool(item.contents or item.base["container"])
    if state == "left":
        # A pack that gives something only while it is worn is picked up onto the back.
        back = "worn" if is_container and part.bonuses and "worn" in part.active else "carried"
        return [(back, "Pick up")] if item.stored.get("state") == "left" else []
    moves = [("left", "Drop")] if is_container else []
    if state != "carried":
        return moves or [("carried", "Stow")]
    does_something = part.bonuses or part.grants or "modifiers" in item.stored or len(part.active) == 1
    if does_something and not part.attaches and part.active and part.active[0] in _VERBS:
        moves.insert(0, (part.active[0], _VERBS[part.active[0]]))
    return moves


def load(page: Page, section: Section, name: str) -> Region:
    sheet = page.sheet
    carried = sheet.scope[section.keys[0]]
    bands = [(band.name, sheet.read(band.up_to)) for band in section.bands if sheet.read(band.when)]
    bars = []
    if bands:
        scale = max(bands[-1][1], carried, 1)
        marks = [(band, to_text(limit), f"{float(100 * limit / scale):.1f}") for band, limit in bands]
        within = next((band for band, limit in bands if carried <= limit), "")
        bars = [
            Region(f"{name}-bar", "values:load_bar", (f"{float(100 * max(carried, 0) / scale):.1f}", within, marks))
        ]
    return Region(name, "values:list", shown_keys(sheet, section.keys), bars)
