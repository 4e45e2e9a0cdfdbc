"""What a printed sheet and a printed party hold. Printouts get handed round, so not even a GM's has secrets."""

from rules.datatypes import Json
from rules.engine.sheet import Sheet
from sheets.formatting import byline, label_of
from sheets.models import Character, Member
from sheets.presenter import Presenter
from sheets.print.blocks import block_of, headline_keys, printed
from sheets.rights import Access
from sheets.sections import shown_sections

_TABS = ("play", "magic", "gear", "edit", "notes")
_ENTRIES_IN_A_COLUMN = 12
_PARTY_COLUMNS = 8


def sheet_document(presenter: Presenter) -> Json:
    sheet, ruleset = presenter.sheet, presenter.sheet.ruleset
    campaign = presenter.access.member.campaign.name if presenter.access.member else ""
    return {
        "name": presenter.document["name"],
        "byline": byline(sheet),
        "setting": " · ".join(filter(None, [ruleset.name, campaign])),
        "accent": ruleset.about.accent,
        "credit": ruleset.about.credit,
        "bands": [_band(presenter, tab) for tab in _TABS],
        "remarks": [*_overrides(sheet), *(message for _, message in sheet.warnings)],
    }


def _band(presenter: Presenter, tab: str) -> Json:
    """A tab's columns, and below them what is too wordy for a column."""
    columns: dict[int, list[Json]] = {}
    below = []
    for section in shown_sections(presenter.sheet):
        if section.tab == tab and (block := block_of(presenter, section)):
            if block["style"] == "prose" or (block["style"] == "entries" and len(block["rows"]) > _ENTRIES_IN_A_COLUMN):
                below.append({**block, "wide": True})
            else:
                columns.setdefault(section.column, []).append(block)
    return {"columns": [columns[number] for number in sorted(columns)], "below": below}


def _overrides(sheet: Sheet) -> list[str]:
    return [
        f"* {label_of(sheet, key)} is set by hand" + (f": {override['reason']}" if override.get("reason") else ".")
        for key, override in sheet.character.get("overrides", {}).items()
    ]


def party_document(member: Member) -> Json:
    """A column for each character. A party too large for that gets a row each, with the headline values."""
    campaign = member.campaign
    characters = campaign.characters.filter(role=Character.Role.PLAYER, retired=False)
    party = [Presenter(Access(each, member.user)) for each in sorted(characters, key=lambda row: row.name.casefold())]
    about = campaign.ruleset.about
    table = _compared(party) if len(party) <= _PARTY_COLUMNS else _listed(party, headline_keys(campaign.ruleset))
    return {"name": campaign.name, "setting": campaign.ruleset.name, "accent": about.accent, **table}


def _compared(party: list[Presenter]) -> Json:
    groups: dict[str, dict[str, list[str]]] = {}
    for place, presenter in enumerate(party):
        for column in _band(presenter, "play")["columns"]:
            for group, label, text in (fact for block in column for fact in _facts(block)):
                groups.setdefault(group, {}).setdefault(label, [""] * len(party))[place] = text
    return {
        "head": [{"name": each.document["name"], "note": byline(each.sheet)} for each in party],
        "groups": [{"name": name, "rows": list(rows.items())} for name, rows in groups.items()],
    }


def _facts(block: Json) -> list[tuple[str, str, str]]:
    """What a GM looks up in a block: for each fact its group, its label and its text."""
    name, rows = block["name"], block["rows"]
    match block["style"]:
        case "health":
            return [("", name, f"{block['current']} of {block['max']} {block['state']}".strip())]
        case "effects":
            return [("", name, ", ".join(row["name"] for row in rows))]
        case "tiles":
            return [(name, label, text) for label, text in rows]
        case "table":
            return [(f"{name}: {' / '.join(block['head'])}", row["name"], " / ".join(row["cells"])) for row in rows]
    return []


def _listed(party: list[Presenter], keys: list[str]) -> Json:
    rows = [(each.document["name"], [printed(each.sheet, key) for key in keys]) for each in party]
    return {
        "head": [{"name": label_of(party[0].sheet, key, short=True), "note": ""} for key in keys],
        "groups": [{"name": "", "rows": rows}],
    }
