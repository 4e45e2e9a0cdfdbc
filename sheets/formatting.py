"""A sheet's values as a person reads them."""

from typing import Any

from rules.datatypes import Json, to_text
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.ruleset import Ruleset
from rules.schema.numbers import Shown


def definition_of(sheet: Sheet, key: str) -> Shown | None:
    return sheet.ruleset.inputs.get(key) or sheet.locate(key)[0]


def written(value: Any, signed: bool = False) -> str:
    text = to_text(value)
    if isinstance(value, str | bool | list | tuple):
        return text or "–"
    return "−" + text[1:] if text[0] == "-" else "+" + text if signed else text


def worded(sheet: Sheet, value: Any, signed: bool) -> str:
    """As `written`, but a list that holds keys, such as skill.stealth, gives their names."""
    if isinstance(value, list | tuple):
        known = sheet.ruleset.values
        value = [known[word].name if "." in word and word in known else word for word in value]
    return written(value, signed)


def shown(sheet: Sheet, key: str) -> str:
    """A value with its sign, but without its unit. A dash if the sheet has no such value."""
    definition = definition_of(sheet, key)
    return worded(sheet, sheet.values.get(key, ""), definition is not None and definition.signed)


def label_of(sheet: Sheet, key: str, short: bool = False) -> str:
    definition = definition_of(sheet, key)
    return titled(definition, sheet.locate(key)[1], short) if definition else key


def titled(definition: Shown, item: Thing | None, short: bool = False) -> str:
    name = (short and definition.short) or definition.name
    return name if item is None else f"{item['name']}: {name}"


def changed_keys(before: Sheet, after: Sheet) -> list[str]:
    old = before.values
    return [key for key, value in after.values.items() if key not in old or old[key] != value]


def byline(sheet: Sheet) -> str:
    """What a character is, such as "Human · Vanguard 2"."""
    things = (thing for kind in sheet.ruleset.about.byline for thing in sheet.scope.collections.get(kind, ()))
    return " · ".join(f"{each['name']} {each['levels']}" if each.get("levels") else each["name"] for each in things)


def duration(ruleset: Ruleset, effect: Json) -> str:
    if until := effect.get("until"):
        return f"until the {until['edge']} of {until['name']}'s next turn"
    seconds, round_seconds = effect.get("seconds", 0), ruleset.about.round_seconds
    unit, size = ("hour", 3600) if seconds >= 3600 else ("minute", 60) if seconds > 300 else ("round", round_seconds)
    count: Any = round(seconds / size, 1) if unit == "hour" else -(-seconds // size)
    return f"{to_text(count)} {unit}{'' if count == 1 else 's'}" if seconds else ""
