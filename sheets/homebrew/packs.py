"""A campaign's own rows, homebrew and house rules alike, as one pack over its ruleset."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from rules import limits
from rules.checks.ruleset import check_ruleset
from rules.datatypes import Json
from rules.errors import Refused, from_validation
from rules.layers import extended
from rules.packs import Pack, Row, RowFile
from rules.ruleset import Ruleset
from rules.schema.base import Key, Model, Name
from sheets.models import Campaign

FORMAT = 1
Rows = dict[str, Row]
"""By KIND.KEY."""


class Heading(Model):
    format: int
    ruleset: Key
    name: Name = ""


class HomebrewFile(Heading):
    entries: list[RowFile]


def book_of(ruleset: Ruleset) -> Ruleset:
    """The same rules without their homebrew."""
    return ruleset.base or ruleset


def own_rows(ruleset: Ruleset) -> Rows:
    return rows_of(ruleset.homebrew)


def rows_of(homebrew: Iterable[Pack]) -> Rows:
    return merged({}, (row for pack in homebrew for row in pack.rows))


def merged(rows: Rows, more: Iterable[Row]) -> Rows:
    rows = dict(rows)
    for row in more:
        rows[row.ref] = extended(row, rows[row.ref]) if row.data.get("extends") and row.ref in rows else row
    return rows


def without(rows: Rows, ref: str) -> Rows:
    return {key: row for key, row in rows.items() if key != ref}


def version_of(ruleset: Ruleset, ref: str) -> str:
    """Changes whenever the campaign's own row does, so that one GM does not save over another unawares."""
    row = own_rows(ruleset).get(ref)
    return hashlib.sha256(json.dumps(row and row.to_json(), sort_keys=True).encode()).hexdigest()[:12]


def with_rows(ruleset: Ruleset, rows: Rows) -> Ruleset:
    """The checked rules that these rows make in place of the homebrew. Stores nothing."""
    data = {key: value for pack in ruleset.homebrew for key, value in pack.data.items()}
    if not rows and not data:
        return book_of(ruleset)
    changed = Ruleset(ruleset.packs, [_pack([row.to_json() for row in rows.values()], data)])
    check_ruleset(changed)
    return changed


def with_row(ruleset: Ruleset, row: Row) -> Ruleset:
    return with_rows(ruleset, own_rows(ruleset) | {row.ref: row})


def _pack(entries: Any, data: Json) -> Pack:
    return Pack.from_json({"key": "homebrew", "name": "Homebrew", "data": data, "entries": entries})


def export(campaign: Campaign) -> Json:
    entries = [row.to_json() for row in own_rows(campaign.ruleset).values()]
    name = f"{campaign.name} homebrew"[: limits.NAME_LENGTH]
    return {"format": FORMAT, "ruleset": campaign.ruleset.key, "name": name, "entries": entries}


def rows_in_file(content: Any, ruleset: Ruleset) -> Rows:
    if not isinstance(content, dict) or not {"format", "entries"} <= content.keys():
        raise Refused("This is not a homebrew pack: it needs a “format” and “entries”.")
    if content["format"] != FORMAT:
        raise Refused(f"This Statwright reads only packs of format {FORMAT}.", "format")
    try:
        heading = Heading.model_validate({key: value for key, value in content.items() if key != "entries"})
    except ValidationError as error:
        raise from_validation(error) from error
    if heading.ruleset != ruleset.key:
        raise Refused(f"This pack is for “{heading.ruleset}”, and the campaign plays {ruleset.name}.", "ruleset")
    rows: Rows = {}
    for row in _pack(content["entries"], {}).rows:
        if rows.setdefault(row.ref, row) != row:
            raise Refused(f"Two different entries are called {row.ref}.", "entries")
    return rows
