"""Each style of section as plain data for `templates/print/blocks.typ`. A section with nothing to print has none."""

from collections.abc import Callable, Sequence

from rules.datatypes import Json, to_text
from rules.engine.sheet import Sheet
from rules.ruleset import Ruleset
from rules.schema.layout import Section
from sheets import sections
from sheets.catalogue import facts_of
from sheets.characters.items import listed_items
from sheets.formatting import definition_of, duration, label_of, shown, written
from sheets.presenter import Presenter
from sheets.print.markdown import paragraphs


def block_of(presenter: Presenter, section: Section) -> Json | None:
    build = _BUILDERS.get(section.style)
    body = build(presenter, section) if build else None
    return body and {"name": section.name, **body}


def printed(sheet: Sheet, key: str) -> str:
    """A value with its unit. A star marks an override."""
    definition = definition_of(sheet, key)
    unit = f" {definition.unit}" if definition and definition.unit and key in sheet.values else ""
    return shown(sheet, key) + unit + "*" * (key in sheet.character.get("overrides", ()))


def headline_keys(ruleset: Ruleset) -> list[str]:
    """The columns of a party that has a row for each character."""
    return list(dict.fromkeys(["hp.current", "hp.max", *ruleset.about.headline]))


def _pairs(sheet: Sheet, keys: list[str], short: bool = False) -> list[tuple[str, str]]:
    return [(label_of(sheet, key, short), printed(sheet, key)) for key in sections.shown_keys(sheet, keys)]


def _rows(style: str, rows: Sequence[object]) -> Json | None:
    return {"style": style, "rows": rows} if rows else None


def _health(presenter: Presenter, section: Section) -> Json:
    sheet = presenter.sheet
    keys = dict.fromkeys([*(["hp.temp"] if "hp.temp" in sheet.ruleset.inputs else []), *section.keys])
    state = sheet.values.get("hp.state", "ok")
    return {
        "style": "health",
        "current": printed(sheet, "hp.current"),
        "max": printed(sheet, "hp.max"),
        "state": "" if state == "ok" else state,
        "rows": _pairs(sheet, list(keys)),
    }


def _tiles(presenter: Presenter, section: Section) -> Json | None:
    return _rows("tiles", _pairs(presenter.sheet, section.keys, short=True))


def _list(presenter: Presenter, section: Section) -> Json | None:
    return _rows("pairs", _pairs(presenter.sheet, section.keys))


def _load(presenter: Presenter, section: Section) -> Json | None:
    sheet, unit = presenter.sheet, presenter.sheet.ruleset.about.weight_unit
    bands = [
        (band.name, f"up to {to_text(sheet.read(band.up_to))} {unit}")
        for band in section.bands
        if sheet.read(band.when)
    ]
    return _rows("pairs", _pairs(sheet, section.keys) + bands)


def _table(presenter: Presenter, section: Section) -> Json:
    sheet = presenter.sheet
    rows = [
        {
            "name": row.name,
            "note": "" if sheet.values.get(row.usable, True) else "untrained",
            "cells": [printed(sheet, key) for key in row.keys],
        }
        for row in sections.table_rows(sheet.ruleset, section)
    ]
    return {"style": "table", "head": [cell.name for cell in section.cells], "rows": rows}


def _attacks(presenter: Presenter, section: Section) -> Json | None:
    sheet, rows = presenter.sheet, list[Json]()
    for item in sections.attack_items(sheet, section):
        facts = []
        for cell in section.cells:
            key = f"item.{item['id']}.{cell.key}"
            if sheet.values.get(key, item[cell.key] or "") != "":
                facts.append((cell.name, printed(sheet, key) if key in sheet.values else written(item[cell.key])))
        rows.append({"name": item["name"], "note": "in hand" if item["held"] else "", "facts": facts})
    for extra in section.extra:
        keys = {cell.name: f"{extra.key}.{cell.key}" for cell in section.cells}
        facts = [(name, printed(sheet, key)) for name, key in keys.items() if key in sheet.values]
        rows.append({"name": extra.name, "note": "", "facts": facts})
    return _rows("attacks", rows)


def _effects(presenter: Presenter, section: Section) -> Json:
    sheet = presenter.sheet
    notes = {effect.get("id"): effect.get("notes", "") for effect in presenter.document.get("effects", ())}
    implied = [thing for thing in sections.entries_of(sheet, section) if not thing.stored]
    rows = [
        {
            "name": thing["name"],
            "note": duration(sheet.ruleset, thing.stored or {}),
            "text": (thing.stored and notes.get(thing.stored.get("id"))) or thing.part.entry.summary,
        }
        for thing in [*sheet.scope.effects, *implied]
    ]
    return {"style": "effects", "rows": rows}


def _counters(presenter: Presenter, section: Section) -> Json | None:
    values = presenter.sheet.values
    rows = [
        {"name": name, "left": int(values[key]), "max": int(values[f"{key}.max"])}
        for name, key in sections.counters(presenter.sheet, section)
    ]
    return _rows("counters", rows)


def _entries(presenter: Presenter, section: Section) -> Json | None:
    parts = (thing.part for thing in sections.entries_of(presenter.sheet, section))
    return _rows(
        "entries", [{"name": part.name, "text": part.entry.summary, "facts": facts_of(part)} for part in parts]
    )


def _picks(presenter: Presenter, section: Section) -> Json | None:
    choices = sections.choices(presenter.sheet, section)
    return _rows("pairs", [(each.name, ", ".join(name for _, name in each.picked)) for each in choices if each.picked])


def _levels(presenter: Presenter, section: Section) -> Json | None:
    rows = [
        (f"{number}. {level['name']}", f"d{level.base['hit_die']}: {level['hp']}" if level.base.get("hit_die") else "")
        for number, level in enumerate(presenter.sheet.scope.collections["levels"], 1)
    ]
    return _rows("pairs", rows)


def _inventory(presenter: Presenter, section: Section) -> Json:
    rows = [
        {
            "name": item["name"],
            "depth": depth,
            "note": ", ".join([*({item["state"]} - {"carried"}), *(mod["name"] for mod in item.mods)]),
            "text": own.get("notes", ""),
            "quantity": str(item["quantity"]),
            "load": to_text(item["load"]) if item["load"] else "",
        }
        for item, own, depth in listed_items(presenter)
    ]
    return {"style": "inventory", "unit": presenter.sheet.ruleset.about.weight_unit, "rows": rows}


def _prose(presenter: Presenter, section: Section) -> Json | None:
    inputs = presenter.document.get("inputs", {})
    return _rows("prose", [paragraph for key in section.keys for paragraph in paragraphs(inputs.get(key, ""))])


# Actions and kits are buttons, which paper has no use for.
_BUILDERS: dict[str, Callable[[Presenter, Section], Json | None]] = {
    "health": _health,
    "tiles": _tiles,
    "list": _list,
    "load": _load,
    "table": _table,
    "attacks": _attacks,
    "effects": _effects,
    "counters": _counters,
    "entries": _entries,
    "picks": _picks,
    "levels": _levels,
    "inventory": _inventory,
    "prose": _prose,
}
