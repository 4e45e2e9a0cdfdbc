"""The rules of the game that a character breaks. They warn, and never block."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits
from rules.datatypes import to_text
from rules.engine.scope import Scope, Thing
from rules.formula.compiler import compile_formula
from rules.schema.base import Requirement

PLACEHOLDER = re.compile(r"\{=([^}]+)\}")


class SheetWarning(NamedTuple):
    key: str
    message: str


def fill(message: str, v: Scope, item: Thing | None = None) -> str:
    def written(match: re.Match[str]) -> str:
        return to_text(v.read(match[1], item, item))[: limits.TEXT_LENGTH]

    filled = PLACEHOLDER.sub(written, message) if "{=" in message else message
    v.spend(30 + len(filled))
    return filled


def _lacking(v: Scope, requirements: list[Requirement], subject: Thing) -> list[str]:
    return [fill(need.text, v, subject) for need in requirements if not v.read(need.formula, subject, subject)]


def unmet(v: Scope, thing: Thing, subject: Thing | None = None) -> list[str]:
    """What an entry needs and does not have. A mod's subject is its host."""
    return _lacking(v, thing.part.requires, thing if subject is None else subject)


def disallowed(v: Scope, slot: str, option: Thing) -> list[str]:
    return _lacking(v, v.ruleset.slots[slot].allows, option)


def find_warnings(v: Scope) -> list[SheetWarning]:
    broken = [check for when, check in v.ruleset.plan.checks if when(v)]
    found = [SheetWarning(check.concerns or check.key, fill(check.message, v)) for check in broken]
    for ref in v.levels:
        found += _needs("levels", v.held[ref], unmet(v, v.held[ref]))
    found += _choices(v)
    for item in v.things.values():
        if item.part.checks or item.part.requires or item.mods:
            found += _item(v, item)
    return sorted(set(found))


def _needs(key: str, thing: Thing, needs: list[str]) -> list[SheetWarning]:
    return [SheetWarning(key, f"{thing['name']} needs {need}.") for need in needs]


def _choices(v: Scope) -> Iterator[SheetWarning]:
    for key, options in v.picks.items():
        slot = v.ruleset.slots[key]
        allowed = compile_formula(slot.count)(v)
        if len(options) > allowed:
            yield SheetWarning(key, f"{slot.name}: {len(options)} chosen, but {to_text(allowed)} allowed.")
        for option in options:
            if slot.allows or option.part.requires:
                yield from _needs(key, option, unmet(v, option) + disallowed(v, key, option))


def _item(v: Scope, item: Thing) -> Iterator[SheetWarning]:
    key = f"item.{item['id']}"
    if item["active"] and not item.part.attaches:
        yield from _needs(key, item, unmet(v, item))
    for mod in item.mods:
        yield from _needs(key, mod, unmet(v, mod, item))
    for when, message in item.part.checks:
        if when(v, item, item):
            yield SheetWarning(key, fill(message, v, item))
