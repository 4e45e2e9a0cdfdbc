"""Puts each spell on the list that it belongs to."""

import re

from rules.engine.sheet import Sheet
from rules.engine.warnings import disallowed
from rules.packs import Row
from sheets.characters.foundry.conversion import Conversion
from sheets.characters.foundry.names import bare
from sheets.characters.foundry.source import Node

_BOOK = "wizard-spellbook"


def add_all(made: Conversion) -> None:
    sheet, names = made.sheet(), made.names("spell")
    slots = {key: slot for key, slot in made.ruleset.slots.items() if slot.kinds == ["spell"]}
    sizes = {key: sheet.read(slot.count) for key, slot in slots.items() if slot.grants or key == _BOOK}
    # The SRD drops the wizards' names: "Tasha's Hideous Laughter".
    spells = [
        (item, names.find(item.name, bare(item.name), re.sub(r"^\w+['’]s ", "", item.name)))
        for item in made.of_type("spell")
    ]
    for item, row in spells:
        if row and not sheet.scope.has(row.ref) and _BOOK in _lists_for(sheet, row, item, sizes):
            made.pick(_BOOK, row.key)
    sheet, unprepared = made.sheet(), []  # Only what is in the book can be prepared.
    for item, row in spells:
        if row and sheet.scope.has(row.ref):
            continue
        lists = _lists_for(sheet, row, item, sizes) if row else []
        if not row or not lists:
            made.keep_as_trait(item, "spell")
            continue
        open_ = [key for key in lists if key != _BOOK and (_is_prepared(item) or not _needs_preparing(sheet, key))]
        with_room = [key for key in open_ if len(made.document["picks"].get(key, ())) < sizes[key]]
        if open_:
            made.pick((with_room or open_)[0], row.key)
        elif _BOOK not in lists:
            unprepared.append(item.name)
    if unprepared:
        made.notice(f"These spells were not prepared, and stay on the class's list: {', '.join(unprepared)}.")


def _lists_for(sheet: Sheet, row: Row, item: Node, sizes: dict[str, int]) -> list[str]:
    """The lists that may hold it, those of the class that Foundry names first."""
    spell = sheet.ruleset.part(row.ref).thing
    allowed = [key for key, size in sizes.items() if size > 0 and not disallowed(sheet.scope, key, spell)]
    return sorted(allowed, key=lambda key: not key.startswith(item.text("system.sourceClass")))


def _needs_preparing(sheet: Sheet, slot: str) -> bool:
    return str(sheet.ruleset.slots[slot].count).endswith(".prepared")


def _is_prepared(item: Node) -> bool:
    always = item.text("system.preparation.mode") not in ("prepared", "ritual", "")
    return always or bool(item.get("system.preparation.prepared", "system.prepared"))
