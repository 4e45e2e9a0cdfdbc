"""Lays a ruleset's sections out as the regions of a sheet's page."""

from functools import lru_cache

from rules.ruleset import Ruleset
from rules.schema.layout import Section
from sheets.formatting import byline
from sheets.pages.inventory import inventory, load
from sheets.pages.regions import Page, Region
from sheets.pages.sections import BUILDERS
from sheets.sections import shown_sections, table_rows, unfinished

TABS = {"play": "Play", "magic": "Magic", "gear": "Gear", "edit": "Edit", "notes": "Notes"}
_BUILDERS = {**BUILDERS, "inventory": inventory, "load": load}


def sheet_region(page: Page) -> Region:
    sheet = page.sheet
    sections = [section for section in shown_sections(sheet) if _is_for_viewer(page, section)]
    places = _places(sheet.ruleset)
    warnings: dict[str, list[str]] = {}
    for key, message in sheet.warnings:
        warnings.setdefault(places.get(key, ""), []).append(message)

    tabs: dict[str, dict[int, list[Region]]] = {tab: {} for tab in TABS}
    for section in sections:
        if body := _BUILDERS[section.style](page, section, f"b-{section.key}"):
            problems = Region(f"w-{section.key}", "frame:warnings", warnings.get(section.key, ()))
            columns = tabs[section.tab]
            rank = sum(map(len, columns.values()))
            budgets = [key for key in section.budgets if not sheet.ruleset.values[key].optional or sheet.values[key]]
            region = Region(f"s-{section.key}", "frame:section", (rank, budgets), [body, problems], section)
            columns.setdefault(section.column, []).append(region)

    to_do = unfinished(sheet, sections) if page.editable else []
    notices = {
        "play": Region("notices", "frame:notices", (len(to_do), [message for _, message in sheet.warnings])),
        "edit": Region("to-do", "building:to_do", to_do),
    }
    panes = [_tab(tab, columns, notices.get(tab)) for tab, columns in tabs.items() if columns]
    return Region("sheet-body", "frame:body", [(tab, TABS[tab]) for tab in TABS if tabs[tab]], panes)


def header_region(page: Page) -> Region:
    return Region("identity", "frame:identity", (page.sheet.character["name"], byline(page.sheet)))


def _tab(tab: str, columns: dict[int, list[Region]], notice: Region | None) -> Region:
    regions = [Region(f"c-{tab}-{number}", "frame:column", None, columns[number]) for number in sorted(columns)]
    return Region(f"tab-{tab}", "frame:tab", (tab, len(regions)), [notice, *regions] if notice else regions)


def _is_for_viewer(page: Page, section: Section) -> bool:
    if section.style == "prose":
        return page.presenter.access.user is not None
    return page.editable or (section.tab != "edit" and section.style != "actions")


@lru_cache(maxsize=128)
def _places(ruleset: Ruleset) -> dict[str, str]:
    """For each key that a warning can concern, the section that shows it. The builder's own come first."""
    places: dict[str, str] = {}
    for section in sorted(ruleset.sections, key=lambda section: section.tab == "edit"):
        cells = [key for row in table_rows(ruleset, section) for key in row.keys] if section.style == "table" else []
        own = ["levels"] if section.style == "levels" else []
        places |= dict.fromkeys([*section.keys, *section.budgets, *cells, *own], section.key)
    return places
