"""Searching a ruleset's entries, homebrew included."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rules.compiled import Part
from rules.datatypes import to_text
from rules.engine.sheet import Sheet
from rules.engine.warnings import disallowed, unmet
from rules.play.purse import show_price
from rules.ruleset import Ruleset
from sheets.formatting import written


class Listing(NamedTuple):
    part: Part
    folded_name: str
    folded_text: str
    facts: list[tuple[str, str]]
    """The label and text of each of its kind's columns that is not blank."""


class Option(NamedTuple):
    listing: Listing
    taken: int
    barred: bool
    """Whether its choice does not allow it."""
    needs: list[str]


class Filter(NamedTuple):
    key: str
    name: str
    values: list[str]


@lru_cache(maxsize=256)
def listings(ruleset: Ruleset, kind: str) -> list[Listing]:
    parts = (ruleset.part(row.ref) for row in ruleset.by_kind.get(kind, {}).values())
    return [_listing(part) for part in parts if not part.entry.hidden]


def _listing(part: Part) -> Listing:
    facts = facts_of(part)
    text = " ".join([part.name, part.entry.summary, part.kind_key, *(text for _, text in facts)])
    return Listing(part, part.name.casefold(), text.casefold(), facts)


def facts_of(part: Part) -> list[tuple[str, str]]:
    ruleset, facts = part.ruleset, []
    for key in dict.fromkeys([*(part.kind.columns if part.kind else ()), "weight", "price"]):
        field, value = ruleset.fields[key], part.base[key]
        if value:
            unit = ruleset.about.weight_unit if key == "weight" else field.unit
            text = show_price(ruleset, value) if key == "price" else f"{written(value, field.signed)} {unit}".strip()
            facts.append((field.short or field.name, "" if value is True else text))
    return facts


def _words(value: Any) -> list[str]:
    return list(value) if isinstance(value, tuple) else [to_text(value)]


def filters(ruleset: Ruleset, kinds: Iterable[str]) -> list[Filter]:
    found: dict[str, set[str]] = {}
    for kind in kinds:
        for key in ruleset.kinds[kind].filters:
            found.setdefault(key, set()).update(*(_words(each.part.base[key]) for each in listings(ruleset, kind)))
    return [Filter(key, ruleset.fields[key].name, sorted(values - {""})) for key, values in found.items()]


def search(
    ruleset: Ruleset, kinds: Iterable[str], query: str = "", wanted: Mapping[str, str] | None = None
) -> list[Listing]:
    """The entries that hold every word of the query, best first. `wanted` gives fields the value they must have."""
    folded = query[:200].casefold().strip()
    found = [each for kind in kinds for each in listings(ruleset, kind)]
    for word in folded.split():
        found = [each for each in found if word in each.folded_text]
    for key, value in (wanted or {}).items():
        if value and key in ruleset.fields:
            found = [each for each in found if value in _words(each.part.base[key])]
    if folded:
        found.sort(key=lambda each: (not each.folded_name.startswith(folded), folded not in each.folded_name))
    return found


def as_options(sheet: Sheet, slot: str, found: Iterable[Listing]) -> list[Option]:
    """These entries as the options of one of a character's choices, the barred ones last."""
    v, options = sheet.scope, []
    for listing in found:
        thing = listing.part.thing
        barred, taken = disallowed(v, slot, thing), v.picked.get(f"{slot}.{listing.part.key}", 0)
        options.append(Option(listing, taken, bool(barred) and not taken, barred + unmet(v, thing)))
    return sorted(options, key=lambda option: option.barred)
