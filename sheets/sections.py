"""What each of a ruleset's sections holds for one character. The page and the printed sheet both read this."""

from functools import lru_cache
from typing import NamedTuple

from rules.datatypes import to_text
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.play.actions import is_offered
from rules.ruleset import Ruleset
from rules.schema.actions import Action
from rules.schema.layout import Section


class TableRow(NamedTuple):
    name: str
    keys: list[str]
    usable: str


class Choice(NamedTuple):
    key: str
    name: str
    left: int
    picked: list[tuple[str, str]]


class ToDo(NamedTuple):
    section: str
    text: str


def shown_sections(sheet: Sheet) -> list[Section]:
    return [section for section in sheet.ruleset.sections if section.when is True or sheet.read(section.when)]


def shown_keys(sheet: Sheet, keys: list[str]) -> list[str]:
    """Without the values that the character lacks, and the optional ones that are blank."""
    values, definitions = sheet.values, sheet.ruleset.values
    shown = []
    for key in keys:
        if key in definitions:
            if values.get(key) or (key in values and not definitions[key].optional):
                shown.append(key)
        elif not (needs := sheet.ruleset.inputs[key].needs) or sheet.scope.has(needs):
            shown.append(key)
    return shown


def table_rows(ruleset: Ruleset, section: Section) -> list[TableRow]:
    return _table_rows(ruleset, section.key)


@lru_cache(maxsize=512)
def _table_rows(ruleset: Ruleset, section_key: str) -> list[TableRow]:
    section: Section = ruleset.by_kind["section"][section_key].definition
    return [
        TableRow(
            row.name, [cell.key.replace("{key}", key) for cell in section.cells], section.usable.replace("{key}", key)
        )
        for kind in section.kinds
        for key, row in ruleset.by_kind.get(kind, {}).items()
    ]


def attack_items(sheet: Sheet, section: Section) -> list[Thing]:
    """The carried items of the section's kinds, those in hand first."""
    items = (item for kind in section.kinds for item in sheet.scope.collections.get(kind, ()))
    return sorted((item for item in items if item.stored and item["carried"]), key=lambda item: not item["held"])


def entries_of(sheet: Sheet, section: Section) -> list[Thing]:
    by_kind: dict[str, list[Thing]] = {kind: [] for kind in section.kinds}
    for thing in sheet.entries():
        if thing["kind"] in by_kind:
            by_kind[thing["kind"]].append(thing)
    return [thing for things in by_kind.values() for thing in things]


def counters(sheet: Sheet, section: Section) -> list[tuple[str, str]]:
    """The name of each entry with uses, and the key of the uses that are left."""
    keys = ((thing["name"], f"uses.{thing['key']}") for thing in entries_of(sheet, section) if thing.part.entry.uses)
    return [(name, key) for name, key in keys if sheet.values.get(f"{key}.max")]


def choices(sheet: Sheet, section: Section) -> list[Choice]:
    found = []
    for key in section.keys:
        slot, picked = sheet.ruleset.slots[key], sheet.scope.picks.get(key, ())
        allowed = int(sheet.read(slot.count))
        if allowed > 0 or picked:
            found.append(Choice(key, slot.name, allowed - len(picked), [(t["key"], t["name"]) for t in picked]))
    return found


def kit_groups(sheet: Sheet) -> dict[str, list[str]]:
    """The kits on offer, by group. A group from which one has been taken is empty."""
    kits, groups = sheet.ruleset.kits, dict[str, list[str]]()
    taken = {kits[key].group for key in sheet.character.get("kits", ()) if key in kits}
    for key, kit in kits.items():
        if kit.group in taken:
            groups[kit.group] = []
        elif kit.when is True or sheet.read(kit.when):
            groups.setdefault(kit.group, []).append(key)
    return groups


def offered_actions(sheet: Sheet, item: Thing | None = None, keys: list[str] | None = None) -> list[Action]:
    ruleset = sheet.ruleset
    kind = item.part.kind_key if item is not None else ""
    candidates = [ruleset.actions[key] for key in keys] if keys else _buttons(ruleset, kind)
    return [action for action in candidates if is_offered(sheet, action, item)]


@lru_cache(maxsize=1024)
def _buttons(ruleset: Ruleset, kind: str) -> list[Action]:
    buttons = (action for action in ruleset.actions.values() if action.trigger in ("button", "panel"))
    return [action for action in buttons if (kind in action.kinds if kind else not action.kinds)]


def unfinished(sheet: Sheet, sections: list[Section]) -> list[ToDo]:
    ruleset, found = sheet.ruleset, []
    for section in sections:
        texts = [
            f"{ruleset.values[key].name.removesuffix(' left')}: {to_text(sheet.values[key])} left"
            for key in section.budgets
            if ruleset.values[key].budget and sheet.values.get(key, 0) > 0
        ]
        if section.style == "picks":
            wanted = (each for each in choices(sheet, section) if not ruleset.slots[each.key].optional)
            texts += [each.name + (f": {each.left} left" if each.left > 1 else "") for each in wanted if each.left > 0]
        elif section.style == "levels" and not sheet.scope.levels:
            texts = ["The first level"]
        elif _is_untouched(sheet, section) or (section.style == "kits" and _wants_gear(sheet)):
            texts.append(section.name)
        found += [ToDo(section.key, text) for text in texts]
    return found


def _is_untouched(sheet: Sheet, section: Section) -> bool:
    """Whether it is a table of the builder's, with no budget to ask for its numbers, and none typed yet."""
    if section.style != "table" or section.tab != "edit" or section.budgets:
        return False
    inputs = [key for row in table_rows(sheet.ruleset, section) for key in row.keys if key in sheet.ruleset.inputs]
    return bool(inputs) and sheet.character.get("inputs", {}).keys().isdisjoint(inputs)


def _wants_gear(sheet: Sheet) -> bool:
    came_with_gear = "kits" not in sheet.character and sheet.scope.things
    return not came_with_gear and any(kit_groups(sheet).values())
