"""The region that holds each style of section. A section with nothing to show has none."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rules.engine.things import Thing
from rules.schema.layout import Section
from sheets import sections
from sheets.formatting import duration
from sheets.pages.regions import Page, Region


class ActionButton(NamedTuple):
    key: str
    name: str
    asks: bool
    item: str = ""


class AttackRow(NamedTuple):
    id: str
    name: str
    held: bool
    cells: list[tuple[str, str, Any]]
    actions: list[ActionButton]
    is_item: bool


class EffectChip(NamedTuple):
    id: str
    name: str
    lasts: str


class LevelRow(NamedTuple):
    number: int
    name: str
    die: int | None
    roll: int | None
    hp: int


def action_buttons(
    page: Page, item: Thing | None = None, keys: list[str] | None = None, in_panel: bool = False
) -> list[ActionButton]:
    offered = sections.offered_actions(page.sheet, item, keys) if page.editable else ()
    return [
        ActionButton(each.key, each.name, bool(each.params) or each.trigger == "panel", item["id"] if item else "")
        for each in offered
        if in_panel or each.trigger != "panel"
    ]


def _health(page: Page, section: Section, name: str) -> Region:
    sheet, values = page.sheet, page.sheet.values
    bar = Region(
        "hp-bar", "values:hp_bar", (max(values["hp.current"], 0), values["hp.max"], values.get("hp.state", "ok"))
    )
    keys = [*(["hp.temp"] if "hp.temp" in sheet.ruleset.inputs else []), *section.keys]
    types = next((param.choices for param in sheet.ruleset.actions["damage"].params if param.key == "type"), [])
    return Region(name, "values:health", sections.shown_keys(sheet, list(dict.fromkeys(keys))), [bar], types)


def _keys(page: Page, section: Section, name: str) -> Region | None:
    keys = sections.shown_keys(page.sheet, section.keys)
    return Region(name, f"values:{section.style}", keys) if keys else None


def _table(page: Page, section: Section, name: str) -> Region:
    return Region(name, "values:table", fixed=(section, sections.table_rows(page.sheet.ruleset, section)))


def _attacks(page: Page, section: Section, name: str) -> Region:
    values, rows = page.sheet.values, []
    for item in sections.attack_items(page.sheet, section):
        keys = [f"item.{item['id']}.{cell.key}" for cell in section.cells]
        cells = [
            (cell.name, key, None if key in values else item[cell.key])
            for cell, key in zip(section.cells, keys, strict=True)
            if values.get(key, item[cell.key] or "") != ""
        ]
        actions = action_buttons(page, item) if item["held"] else []
        data = AttackRow(item["id"], item["name"], item["held"], cells, actions, is_item=True)
        rows.append(Region(f"a-{section.key}-{item['id']}", "things:attack", data, fixed=section))
    for extra in section.extra:
        cells = [(cell.name, key, None) for cell in section.cells if (key := f"{extra.key}.{cell.key}") in values]
        data = AttackRow(extra.key, extra.name, True, cells, [], is_item=False)
        rows.append(Region(f"x-{section.key}-{extra.key}", "things:attack", data, fixed=section))
    return Region(name, "frame:rows", "Weapons that you carry are listed here.", rows)


def _effects(page: Page, section: Section, name: str) -> Region:
    sheet, ruleset = page.sheet, page.sheet.ruleset
    listed = [
        Region(
            f"e-{each.stored['id']}",
            "things:effect",
            EffectChip(each.stored["id"], each["name"], duration(ruleset, each.stored)),
        )
        for each in sheet.scope.effects
    ]
    implied = [
        Region(f"e-{thing.part.ref}", "things:effect", EffectChip("", thing["name"], ""))
        for thing in sections.entries_of(sheet, section)
        if not thing.stored
    ]
    return Region(name, "things:effects", None, listed + implied, section)


def _actions(page: Page, section: Section, name: str) -> Region | None:
    keys = section.keys
    if keys and section.tab == "play" and page.sheet.ruleset.homebrew:
        added = {row.key for pack in page.sheet.ruleset.homebrew for row in pack.rows if row.kind == "action"}
        offered = (action.key for action in sections.offered_actions(page.sheet) if action.key in added)
        keys = list(dict.fromkeys([*keys, *offered]))
    buttons = action_buttons(page, keys=keys)
    return Region(name, "things:actions", buttons) if buttons else None


def _counters(page: Page, section: Section, name: str) -> Region | None:
    counters = sections.counters(page.sheet, section)
    return Region(name, "values:counters", counters) if counters else None


def _entries(page: Page, section: Section, name: str) -> Region | None:
    parts = [thing.part for thing in sections.entries_of(page.sheet, section)]
    rows = [Region(f"n-{section.key}-{part.ref}", "things:entry", fixed=part) for part in parts]
    return Region(name, "things:entries", None, rows) if rows else None


def _picks(page: Page, section: Section, name: str) -> Region | None:
    slots = page.sheet.ruleset.slots
    rows = [
        Region(f"p-{each.key}", "building:pick", each, fixed=slots[each.key])
        for each in sections.choices(page.sheet, section)
    ]
    return Region(name, "building:picks", None, rows) if rows else None


def _levels(page: Page, section: Section, name: str) -> Region:
    things, stored = page.sheet.scope.collections["levels"], page.sheet.character.get("levels", ())
    rows = [
        Region(
            f"l-{number}",
            "building:level",
            LevelRow(number, thing["name"], thing.base.get("hit_die"), level.get("hp_roll"), thing["hp"]),
        )
        for number, (thing, level) in enumerate(zip(things, stored, strict=True), 1)
    ]
    return Region(name, "building:levels", None, rows)


def _kits(page: Page, section: Section, name: str) -> Region | None:
    kits, groups = page.sheet.ruleset.kits, sections.kit_groups(page.sheet)
    taken = {kits[key].group: kits[key].name for key in page.sheet.character.get("kits", ()) if key in kits}
    rows = [
        Region(f"k-{index}", "building:kit", (group, taken.get(group), [(key, kits[key].name) for key in keys]))
        for index, (group, keys) in enumerate(groups.items())
    ]
    return Region(name, "frame:rows", "Starting gear is offered once the choices that decide it are made.", rows)


def _prose(page: Page, section: Section, name: str) -> Region:
    inputs = page.presenter.document.get("inputs", {})
    previews = [Region(f"m-{key}", "values:written_prose", inputs.get(key, "")) for key in section.keys]
    return Region(name, "values:prose", None, [] if page.editable else previews, section)


BUILDERS: dict[str, Callable[[Page, Section, str], Region | None]] = {
    "health": _health,
    "tiles": _keys,
    "list": _keys,
    "table": _table,
    "attacks": _attacks,
    "effects": _effects,
    "actions": _actions,
    "counters": _counters,
    "entries": _entries,
    "picks": _picks,
    "levels": _levels,
    "kits": _kits,
    "prose": _prose,
}
