"""What a GM can replace in a ruleset. A house rule is a row that extends the book's, so the rest still updates."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404

from rules.datatypes import Json
from rules.errors import unknown
from rules.packs import Row
from rules.ruleset import Ruleset
from sheets.homebrew import packs
from sheets.homebrew.publishing import is_house_rule, name_of
from sheets.homebrew.settings import Setting, settings_of

GROUPS = {"replaced": "Your house rules", "assumed": "Assumed", "option": "Options", "table": "Tables"}
"""A rule is in the first of these that fits it, or else among the "other" rules."""
_FIRST_KINDS = {"table": 0, "input": 1, "value": 2}
"""These change the most sheets."""


@dataclass
class Rule:
    ruleset: Ruleset
    row: Row
    replaced: bool

    @property
    def name(self) -> str:
        return name_of(self.ruleset, self.row)

    @cached_property
    def settings(self) -> list[Setting]:
        return [] if self.row.data.get("removed") else settings_of(self.ruleset, self.row)

    @cached_property
    def reasons(self) -> list[str]:
        """Why it, or a part of it, is assumed."""
        return [] if self.row.data.get("removed") else list(dict.fromkeys(filter(None, _marks(self.row.data))))

    @property
    def group(self) -> str:
        fits = (self.replaced, self.reasons, self.row.data.get("option"), self.row.kind == "table")
        return next((key for key, does in zip(GROUPS, fits, strict=True) if does), "other")

    @property
    def telling(self) -> list[Setting]:
        """The few settings that a list shows."""
        return ([setting for setting in self.settings if setting.assumed] or self.settings)[:3]

    @cached_property
    def in_the_book(self) -> dict[str, Setting]:
        book = packs.book_of(self.ruleset)
        row = _row(book, self.row.ref)
        return {setting.name: setting for setting in settings_of(book, row)} if row else {}


def _marks(data: Json) -> list[str]:
    return [part.get("assumed", "") for part in (data, *_parts(data))] + list(data.get("assumed_fields", {}).values())


def _parts(data: Json) -> list[Json]:
    """Those that can have a mark of their own."""
    lists = [data.get(key) for key in ("modifiers", "then", "grants")]
    return [part for parts in lists if isinstance(parts, list) for part in parts if isinstance(part, dict)]


def _row(ruleset: Ruleset, ref: str) -> Row | None:
    row, written = ruleset.rows.get(ref), ruleset.layers.written.get(ref)
    if row is None:
        return written
    # The rows that count an entry's uses are made from it, and change with it.
    return row if written or "each" in row.data else None


def rule_of(ruleset: Ruleset, ref: str) -> Rule:
    if (row := _row(ruleset, ref)) is None:
        raise Http404
    return Rule(ruleset, row, ref in packs.own_rows(ruleset) and is_house_rule(ruleset, ref))


def rules_of(ruleset: Ruleset, search: str = "") -> list[Rule]:
    """A template stands for all its copies, unless they are searched for or were replaced one by one."""
    own, words = packs.own_rows(ruleset), search.casefold().split()
    found = []
    for ref in dict.fromkeys([*ruleset.layers.written, *(ruleset.rows if words else ())]):
        if (row := _row(ruleset, ref)) and is_house_rule(ruleset, ref):
            rule = Rule(ruleset, row, ref in own)
            text = f"{rule.name} {ref}".casefold()
            if all(word in text for word in words) and (rule.group != "other" or _is_listed(rule, bool(words))):
                found.append(rule)
    return sorted(found, key=lambda rule: _FIRST_KINDS.get(rule.row.kind, len(_FIRST_KINDS)))


def _is_listed(rule: Rule, searched: bool) -> bool:
    return bool(rule.settings) if searched else rule.row.kind == "value"


def replacement(ruleset: Ruleset, ref: str, given: Mapping[str, Any]) -> Row:
    """The campaign's row once these settings are its own. Those that are not given stay, and lose their mark too."""
    rule = rule_of(ruleset, ref)
    settings = {setting.name: setting for setting in rule.settings}
    for name in given.keys() - settings.keys():
        raise unknown("setting", name, settings, name)
    old = rule.row.data
    data, fields = _unmarked(old), {}
    for name, setting in settings.items():
        value = setting.read(given[name]) if name in given else setting.value
        if value == setting.value and not setting.assumed and not old.get("assumed"):
            continue
        if setting.path[0] == "fields":
            fields[setting.path[1]] = value
        else:
            _put(data, setting, value)
    # What was assumed is pinned, so that a later release's guess does not take its place.
    pinned = {setting.path[0] for setting in settings.values() if old.get("assumed")} - {"fields"}
    changes = {key: value for key, value in data.items() if key in pinned or old.get(key) != value}
    row = Row(rule.row.kind, rule.row.key, "", {"extends": True, **changes, **({"fields": fields} if fields else {})})
    return packs.merged(packs.own_rows(ruleset), [row])[ref]


def _unmarked(data: Json) -> Json:
    data = deepcopy(data)
    if data.get("assumed"):
        data["assumed"] = ""
    for part in _parts(data):
        part.pop("assumed", None)
    return data


def _put(data: Any, setting: Setting, value: Any) -> None:
    for step in setting.path[:-1]:
        data = data[step]
    data[setting.path[-1]] = value
