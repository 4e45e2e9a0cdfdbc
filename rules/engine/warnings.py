"""The rules of the game that a character breaks. They warn, and never block."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.datatypes import to_text
from rules.engine.scope import Scope, Thing
from rules.formula.compiler import compile_formula

PLACEHOLDER = re.compile(r"\{=([^}]+)\}")


class SheetWarning(NamedTuple):
    key: str
    message: str


def fill(message: str, v: Scope, item: Thing | None = None) -> str:
    return PLACEHOLDER.sub(lambda match: to_text(compile_formula(match[1])(v, item, item)), message)


def unmet(v: Scope, thing: Thing, subject: Thing | None = None) -> list[str]:
    """What an entry needs and does not have. A mod's subject is its host."""
    subject = thing if subject is None else subject
    return [fill(text, v, subject) for met, text in thing.part.requires if not met(v, subject, subject)]


def disallowed(v: Scope, slot: str, option: Thing) -> list[str]:
    allows = v.ruleset.slots[slot].allows
    return [fill(rule.text, v, option) for rule in allows if not compile_formula(rule.formula)(v, option)]


def find_warnings(v: Scope) -> list[SheetWarning]:
    found = [
        SheetWarning(check.concerns or key, fill(check.message, v))
        for key, check in v.ruleset.checks.items()
        if not check.kinds and compile_formula(check.when)(v)
    ]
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
