"""Trying rules that are not saved yet on a real character. Nothing here writes."""

from copy import deepcopy
from dataclasses import replace

from django.db.models import QuerySet

from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused
from rules.packs import Pack
from rules.ruleset import Ruleset
from sheets.campaigns.releases import Difference, compare, sheet_under
from sheets.models import Campaign, Character

_ID = "on-trial"


def subjects(campaign: Campaign) -> QuerySet[Character]:
    """The players' characters first."""
    return campaign.characters.exclude(role=Character.Role.STASH).order_by("retired", "-role", "name")


def differences(character: Character, ruleset: Ruleset, ref: str) -> list[Difference]:
    found = compare(character.sheet(), sheet_with(character, ruleset, ref))
    return [each for each in found if each.before != "–" or each.after not in ("–", "0", "+0", "no")]


def sheet_with(character: Character, ruleset: Ruleset, ref: str) -> Sheet:
    """The character under these rules. If `ref` is an entry that it lacks, it is given one, in use."""
    sheet = sheet_under(character, ruleset)
    ruleset, row = sheet.ruleset, sheet.ruleset.entries.get(ref)
    if row is None or _has(sheet, ref):
        return sheet
    document = deepcopy(sheet.character)
    if not _give(sheet, document, ref):
        always = replace(row, data={"extends": True, "automatic": True})
        ruleset = Ruleset(ruleset.packs, [*ruleset.homebrew, Pack(_ID, "On trial", {}, (always,))])
    try:
        return evaluate(ruleset, check_character(ruleset, document))
    except Refused as error:
        raise Refused(f"This fails when {character.name} has it. {error}") from error


def _has(sheet: Sheet, ref: str) -> bool:
    return any(thing.part.ref == ref for thing in (*sheet.entries(), *sheet.scope.things.values()))


def _give(sheet: Sheet, document: Json, ref: str) -> bool:
    """False for an entry that no player chooses, such as a class's feature."""
    part = sheet.ruleset.part(ref)
    role = sheet.ruleset.kinds[part.kind_key].role
    if role == "mod" or part.attaches:
        items = document.setdefault("items", [])
        if not items:
            items.append({"id": _ID, "name": "An item", "state": "held"})
        host = next((item for item in items if item.get("state") == "held"), items[0])
        host.setdefault("mods", []).append(part.key)
    elif role == "item":
        item = {"id": _ID, "entry": part.key, "state": next(iter(part.active), "carried")}
        document["items"] = [*(other for other in document.get("items", ()) if other["id"] != _ID), item]
    elif role in ("effect", "level"):
        document.setdefault(f"{role}s", []).append({"entry": part.key})
    else:
        slot = next((s for s in sheet.ruleset.slots.values() if part.kind_key in s.kinds and s.grants), None)
        if slot is None:
            return False
        picks = document.setdefault("picks", {})
        picks[slot.key] = [part.key] if slot.count == 1 else [*picks.get(slot.key, ()), part.key]
    return True
