"""The rules of the game that a character breaks. They warn, and never block."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules import limits
from rules.datatypes import to_text
from rules.engine.scope import Scope
from rules.engine.things import Thing
from rules.formula.compiler import compile_formula
from rules.schema.base import Requirement

PLACEHOLDER = re.compile(r"\{=([^}]+)\}")


class SheetWarning(NamedTuple):
    key: str
    message: str


@lru_cache(maxsize=1024)
def _pieces(message: str) -> list[str]:
    """Its words and its formulas, in turn."""
    return PLACEHOLDER.split(message)


def fill(message: str, v: Scope, item: Thing | None = None) -> str:
    if "{=" in message:
        pieces = _pieces(message).copy()
        for index in range(1, len(pieces), 2):
            pieces[index] = to_text(v.read(pieces[index], item, item))[: limits.TEXT_LENGTH]
        message = "".join(pieces)
    v.spend(30 + len(message))
    return message


def _lacking(v: Scope, requirements: list[Requirement], subject: Thing) -> list[str]:
    lacking = []
    for need in requirements:
        if not v.read(need.formula, subject, subject):
            lacking.append(fill(need.text, v, subject))
    return lacking


def unmet(v: Scope, thing: Thing, subject: Thing | None = None) -> list[str]:
    """What an entry needs and does not have. A mod's subject is its host."""
    return _lacking(v, thing.part.requires, thing if subject is None else subject)


def disallowed(v: Scope, slot: str, option: Thing) -> list[str]:
    return _lacking(v, v.ruleset.slots[slot].allows, option)


def find_warnings(v: Scope) -> list[SheetWarning]:
    broken = [check for when, check in v.ruleset.plan.checks if when(v)]
    found = {SheetWarning(check.concerns or check.key, fill(check.message, v)) for check in broken}
    for ref in v.levels:
        _add_needs(found, "levels", v.held[ref], unmet(v, v.held[ref]))
    _add_choices(found, v)
    _add_items(found, v)
    return sorted(found)


def _add_needs(found: set[SheetWarning], key: str, thing: Thing, needs: list[str]) -> None:
    for need in needs:
        found.add(SheetWarning(key, f"{thing['name']} needs {need}."))


def _add_choices(found: set[SheetWarning], v: Scope) -> None:
    for key, options in v.picks.items():
        slot = v.ruleset.slots[key]
        allowed = compile_formula(slot.count)(v) if isinstance(slot.count, str) else slot.count
        if len(options) > allowed:
            found.add(SheetWarning(key, f"{slot.name}: {len(options)} chosen, but {to_text(allowed)} allowed."))
        for option in options:
            for requirements in (option.part.requires, slot.allows):
                if requirements and (needs := _lacking(v, requirements, option)):
                    _add_needs(found, key, option, needs)


def _add_items(found: set[SheetWarning], v: Scope) -> None:
    for item_id, item in v.things.items():
        part = item.part
        if part.requires and item["active"] and not part.attaches:
            _add_needs(found, f"item.{item_id}", item, unmet(v, item))
        for mod in item.mods:
            _add_needs(found, f"item.{item_id}", mod, unmet(v, mod, item))
        for when, message in part.checks:
            if when(v, item, item):
                found.add(SheetWarning(f"item.{item_id}", fill(message, v, item)))
