"""The roster and an inventory as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from rules.datatypes import to_json, to_text
from sheets.campaigns.roster import rows_for
from sheets.characters.items import listed_items
from sheets.models import Member
from sheets.presenter import Presenter
from sheets.print.blocks import headline_keys

_FORMULA_STARTS = ("=", "+", "-", "@")


def roster_csv(member: Member) -> bytes:
    ruleset = member.campaign.ruleset
    keys = headline_keys(ruleset)
    labels = [(ruleset.values.get(key) or ruleset.inputs[key]).name for key in keys]
    rows = [
        [row.name, row.owner, row.role, *(row.glance.values.get(key, "") for key in keys), row.glance.conditions]
        for row in rows_for(member)
        if not row.retired
    ]
    return _csv([["Name", "Player", "Role", *labels, "Conditions"], *rows])


def inventory_csv(presenter: Presenter) -> bytes:
    sheet, about = presenter.sheet, presenter.sheet.ruleset.about
    coin = next((f" ({coin.name})" for coin in about.coins if coin.worth == 1), "")
    head = ["Name", "Kind", "Quantity", "State", "Inside", f"Weight each ({about.weight_unit})", f"Price each{coin}"]
    rows: list[list[object]] = [[*head, "Mods", "Notes"]]
    for item, own, _ in listed_items(presenter):
        container = sheet.scope.things[own["inside"]]["name"] if "inside" in own else ""
        numbers = [to_json(item[key]) for key in ("weight", "price")]
        facts = [item["name"], item["kind"], item["quantity"], item["state"], container, *numbers]
        rows.append([*facts, [mod["name"] for mod in item.mods], own.get("notes", "")])
    return _csv(rows)


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    """A number stays a number. Text that a spreadsheet would run as a formula gets an apostrophe."""
    if type(value) in (int, float):
        return value
    text = ", ".join(value) if isinstance(value, list | tuple) else to_text(value)
    return "'" + text if unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA_STARTS) else text
