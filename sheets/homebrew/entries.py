"""Homebrew entries: which a campaign has, and the row that a filled-in form makes."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from django.http import Http404
from django.utils.text import slugify

from rules.checks.parts import check_editable
from rules.datatypes import Json
from rules.errors import Refused, need
from rules.packs import LAYERING, Row
from rules.ruleset import Ruleset
from rules.schema.base import OPERATIONS
from rules.schema.catalogue import Kind
from rules.schema.numbers import Field
from sheets.campaigns.founding import checked_name
from sheets.homebrew import packs
from sheets.homebrew.publishing import is_house_rule, name_of
from sheets.homebrew.settings import formula_text, read_formula
from sheets.typed import as_typed, read_number, read_typed

Typed = dict[str, str]
"""A form's fields, by their paths in the row's data."""

LISTS = {
    "modifiers": ("target", "operation", "amount", "type", "when", "only", "label"),
    "requires": ("formula", "text"),
    "grants": ("entry", "level", "first"),
}
_IN_THE_FORM = ("summary", "fields", "automatic", "uses", *LISTS)
_NOT_COPIED = ("assumed", "assumed_fields", "hidden", *LAYERING)


class Listed(NamedTuple):
    row: Row
    name: str
    kind: str
    is_entry: bool
    """False for a row that only a pack's file can hold, such as a new value."""


def listed(ruleset: Ruleset) -> list[Listed]:
    rows = [row for ref, row in packs.own_rows(ruleset).items() if not is_house_rule(ruleset, ref)]
    found = [
        Listed(row, name_of(ruleset, row), kind_name(ruleset, row.kind), row.ref in ruleset.entries) for row in rows
    ]
    return sorted(found, key=lambda each: (each.kind, each.name.casefold()))


def kind_name(ruleset: Ruleset, key: str) -> str:
    kind = ruleset.kinds.get(key)
    return (kind and kind.singular) or key.replace("-", " ").capitalize()


def kinds_to_make(ruleset: Ruleset) -> list[Kind]:
    return [kind for kind in ruleset.kinds.values() if kind.listed or kind.role != "option"]


def own_entry(ruleset: Ruleset, ref: str) -> Row:
    if ref not in ruleset.entries or is_house_rule(ruleset, ref):
        raise Http404
    return ruleset.entries[ref]


def starting_point(ruleset: Ruleset, kind: str, copy: str) -> Row:
    """A row without a key: blank, or like the entry `copy`."""
    if not copy:
        need("kind", kind, ruleset.kinds, "kind")
        return Row(kind, "", "", {})
    need("entry", copy, ruleset.entries, "copy")
    source = ruleset.entries[copy]
    data = {key: value for key, value in source.data.items() if key not in _NOT_COPIED}
    return Row(source.kind, "", f"{source.name} (copy)", data)


def fields_of(ruleset: Ruleset, kind: str) -> list[Field]:
    return [ruleset.fields[key] for key in ruleset.traits(kind).fields]


def as_form(row: Row) -> Typed:
    data, uses = row.data, row.data.get("uses") or {}
    typed = {"name": row.name, "summary": data.get("summary", "")}
    formulas = {"automatic": data.get("automatic"), "uses.max": uses.get("max")}
    typed |= {name: formula_text(formula) for name, formula in formulas.items() if formula is not None}
    typed["uses.refill"] = as_typed(uses.get("refill", []))
    typed |= {f"fields.{key}": as_typed(value) for key, value in data.get("fields", {}).items() if value is not None}
    for name in LISTS:
        for index, part in enumerate(data.get(name, ())):
            line = {"entry": part} if isinstance(part, str) else dict(part)
            for operation in line.keys() & OPERATIONS:
                line |= {"operation": operation, "amount": line[operation]}
            typed |= {f"{name}.{index}.{key}": formula_text(line[key]) for key in LISTS[name] if key in line}
    return typed


def lines_of(typed: Mapping[str, str], name: str) -> dict[str, Typed]:
    """The lines of a list that have something typed in them, by the start of their fields' names."""
    starts = dict.fromkeys(found[0] for key in typed if (found := re.match(rf"{name}\.[0-9]{{1,6}}(?=\.)", key)))
    lines = {start: {key: typed.get(f"{start}.{key}", "").strip() for key in LISTS[name]} for start in starts}
    return {start: line for start, line in lines.items() if any(line[key] for key in line if key != "operation")}


def from_form(ruleset: Ruleset, start: Row, typed: Mapping[str, str]) -> Row:
    """`start` with the form's fields. What the form does not show, such as a pack's contents, stays."""
    name = checked_name(typed.get("name", ""))
    data: Json = {
        "summary": typed.get("summary", "").strip(),
        "fields": dict(_fields(ruleset, start, typed)),
        "modifiers": [_modifier(line, place) for place, line in lines_of(typed, "modifiers").items()],
        "requires": [_requirement(line, place) for place, line in lines_of(typed, "requires").items()],
        "grants": [_grant(line, place) for place, line in lines_of(typed, "grants").items()],
        "automatic": typed.get("automatic", "").strip(),
    }
    if most := typed.get("uses.max", "").strip():
        refill = read_typed(typed.get("uses.refill", ""), "list")
        data["uses"] = {"max": read_formula(most, "uses.max"), "refill": refill}
        for tag in refill:
            need("refill", tag, refill_tags(ruleset), "uses.refill")
    rest = {key: value for key, value in start.data.items() if key not in (*_IN_THE_FORM, *LAYERING)}
    key = start.key or _free_key(ruleset, start.kind, name)
    return Row(start.kind, key, name, {key: value for key, value in data.items() if value} | rest)


def refill_tags(ruleset: Ruleset) -> list[str]:
    """What the ruleset's actions refill, such as a rest."""
    changes = [change for action in ruleset.actions.values() for change in action.changes]
    tags = {getattr(change, "refill", "") for change in changes}
    return sorted(tags.union(*(input_.refill for input_ in ruleset.inputs.values())) - {""})


def _fields(ruleset: Ruleset, start: Row, typed: Mapping[str, str]) -> Iterator[tuple[str, Any]]:
    for field in fields_of(ruleset, start.kind):
        if text := typed.get(place := f"fields.{field.key}", "").strip():
            stored = read_typed(text, field.type, place)
            check_editable(field, stored, place)
            yield field.key, stored
        elif (blank := start.data.get("fields", {}).get(field.key)) in ("", []):
            yield field.key, blank  # It was blank on purpose, in place of the default.


def _modifier(line: Typed, place: str) -> Json:
    need("operation", line["operation"], OPERATIONS, f"{place}.operation")
    if not re.fullmatch(r"[a-z0-9_.-]+", line["target"]):
        raise Refused("Type part of the value's name, and take one of the suggestions.", f"{place}.target")
    words = {key: line[key] for key in ("type", "when", "only", "label") if line[key]}
    return {"target": line["target"], line["operation"]: read_formula(line["amount"], f"{place}.amount"), **words}


def _requirement(line: Typed, place: str) -> Json:
    if not line["text"]:
        raise Refused("Say in words what is needed.", f"{place}.text")
    return {"formula": read_formula(line["formula"], f"{place}.formula"), "text": line["text"]}


def _grant(line: Typed, place: str) -> Json | str:
    grant: Json = {"entry": line["entry"]}
    if line["level"]:
        grant["level"] = read_number(line["level"], f"{place}.level")
    if line["first"]:
        grant["first"] = read_typed(line["first"], "truth")
    return grant if len(grant) > 1 else line["entry"]


def _free_key(ruleset: Ruleset, kind: str, name: str) -> str:
    """Character files name an item without its kind, so a key is free only if no kind has it."""
    for row in listed(ruleset):
        if (row.row.kind, row.name.casefold()) == (kind, name.casefold()):
            raise Refused(f"The homebrew already has “{row.name}”. Choose another name.", "name")
    stem = slugify(name)[:60].strip("-_") or kind
    taken = {row.key for row in ruleset.entries.values()}
    return next(key for number in count(1) if (key := f"{stem}-{number}" if number > 1 else stem) not in taken)


def name_in_form(typed: Mapping[str, str], path: str) -> str:
    """The check counts a list's lines from 0, but the form has gaps where lines were removed or left blank."""
    name, index, key = (*path.split("."), "", "")[:3]
    starts = dict(enumerate(lines_of(typed, name))) if name in LISTS else {}
    if not index.isdecimal() or int(index) not in starts:
        return path
    key = "amount" if key in OPERATIONS else key if key in LISTS[name] else ""
    return ".".join(filter(None, [starts[int(index)], key]))
