"""Moving a character between releases: what would change, and keeping whatever it uses."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused
from rules.packs import STRUCTURE, Pack, Row
from rules.releases import layers_of, ruleset_of, with_homebrew
from rules.ruleset import Ruleset
from sheets.commands.writer import Edit
from sheets.formatting import label_of, shown
from sheets.models import Character

KEPT = "kept"
"""The key of the pack that holds what one character uses and its campaign's release lacks."""
_NAME = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*")
_MOST_DOTS = 8
_WORDS_FOR_PEOPLE = ("name", "notes", "gm_notes", "summary", "assumed", "reason", "label", "only", "text", "biography")


class Difference(NamedTuple):
    key: str
    label: str
    before: str
    after: str
    """As a person reads them, with a dash for a value that is not on the sheet."""


def differences(character: Character, release: str) -> list[Difference]:
    """The numbers that would change if the character moved to a release. Writes nothing.

    Refuses a release that cannot hold the character, such as one whose limits an input is past.
    """
    if release == character.release_id:
        return []
    return compare(character.sheet(), sheet_under(character, ruleset_of(release)))


def sheet_under(character: Character, target: Ruleset) -> Sheet:
    """The character's sheet as it would be under other rules, which need not be stored."""
    packs = _homebrew_for(character.document, character.ruleset, target)
    try:
        ruleset = target if packs is None else Ruleset(target.packs, packs)
        return evaluate(ruleset, check_character(ruleset, from_json(to_json(character.document))))
    except Refused as error:
        where = "" if error.field.startswith("secrets") else f" {error}"
        raise Refused(f"{character.name} does not fit those rules.{where}") from error


def compare(before: Sheet, after: Sheet) -> list[Difference]:
    return [
        Difference(key, label_of(after if key in after.values else before, key), shown(before, key), shown(after, key))
        for key in before.values | after.values
        if before.values.get(key) != after.values.get(key)
    ]


def release_holding(content: Json, source: Ruleset, release: str) -> str:
    """`release`, with a copy of all that it lacks and `content` uses: a document, or a part such as an item."""
    packs = _homebrew_for(content, source, ruleset_of(release))
    return release if packs is None else with_homebrew(release, packs)


def move(edit: Edit, release: str) -> None:
    """Moves a locked character to a release, and loses nothing. If it does not fit, the refusal names it."""
    sheet_under(edit.row, ruleset_of(release))
    edit.move_to(release_holding(edit.character, edit.ruleset, release))


def release_on_leaving(document: Json, release: str) -> str:
    """The same sheet outside the campaign: its house rules, and of its homebrew only what the character uses."""
    homebrew = layers_of(release).homebrew
    if not homebrew:
        return release
    sheet = evaluate(ruleset_of(release), document)
    rows = [row for pack in homebrew for row in pack.rows]
    rules = [row for row in rows if row.kind in STRUCTURE or {"automatic", "removed", "each"} & row.data.keys()]
    in_use = [document, list(sheet.values), [thing.part.ref for thing in sheet.entries()], [r.data for r in rules]]
    refs = {row.ref for row in (*rules, *_mentioned(in_use, rows))}
    packs = [replace(pack, rows=tuple(row for row in pack.rows if row.ref in refs)) for pack in homebrew]
    return with_homebrew(release, [pack for pack in packs if pack.rows or pack.data])


def _homebrew_for(content: Json, source: Ruleset, target: Ruleset) -> list[Pack] | None:
    """The target's homebrew with a pack of what it lacks, or None if it lacks nothing."""
    needed = _mentioned(content, [row for ref, row in source.rows.items() if ref not in target.rows])
    if not needed:
        return None
    # These rows are finished: they extend nothing, and their templates are filled in.
    rows = [
        replace(r, data={k: v for k, v in r.data.items() if k not in ("each", "having", "extends")}) for r in needed
    ]
    earlier = [row for pack in target.homebrew if pack.key == KEPT for row in pack.rows]
    others = [pack for pack in target.homebrew if pack.key != KEPT]
    return [*others, Pack(KEPT, "Kept from earlier rules", {}, (*earlier, *rows))]


def _mentioned(content: Any, rows: list[Row]) -> list[Row]:
    """The rows that the content names, and those that they name in turn. In doubt, a row is included."""
    if not rows:
        return []
    names, found = set(_names_in(content)), set[int]()
    while new := {i for i, row in enumerate(rows) if i not in found and row.key.removeprefix("item.") in names}:
        found |= new
        names.update(_names_in([[rows[index].kind, rows[index].data] for index in new]))
    return [rows[index] for index in sorted(found)]


def _names_in(content: Any) -> Iterable[str]:
    """Every dotted name in keys and formulas, and every run of its parts."""
    for name in set(_NAME.findall(json.dumps(_without_prose(content)))):
        parts = name.split(".")[:_MOST_DOTS]
        yield from (".".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end))


def _without_prose(content: Any) -> Any:
    if isinstance(content, dict):
        return {key: None if key in _WORDS_FOR_PEOPLE else _without_prose(value) for key, value in content.items()}
    return [_without_prose(value) for value in content] if isinstance(content, list) else content
