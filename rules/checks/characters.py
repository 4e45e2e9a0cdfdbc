"""Reads a character file, and refuses one that is malformed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules import limits
from rules.checks.dependencies import Reads, check_order, modifier_reads
from rules.checks.parts import check_editable, check_fields, check_items
from rules.compiled import modifier_sources
from rules.datatypes import Json, check_stored
from rules.documents import check_size, count_words, tidied
from rules.errors import Refused, from_validation, need
from rules.ruleset import Ruleset, known_key
from rules.schema.character import FORMAT, CharacterFile

_LONG = ("picks", "levels", "items", "effects", "secrets")
_NONE: Json = {}


@cache
def _adapter() -> TypeAdapter[CharacterFile]:
    return TypeAdapter(CharacterFile)


def check_shape(content: Any, passed: Json = _NONE) -> Json:
    """What can be checked without the ruleset. Gives a copy."""
    if not isinstance(content, dict) or "format" not in content:
        raise Refused("This is not a character file: it has no “format”.", "format")
    if type(content["format"]) is int and FORMAT < content["format"] < limits.NUMBER:
        message = f"This file is of format {content['format']}, from a newer Statwright; this one reads {FORMAT}."
        raise Refused(message, "format")
    check_size(content)
    kept = {group: passed[group] for group in _LONG if group in passed and passed[group] == content.get(group)}
    others = {key: part for key, part in content.items() if key not in kept}
    with suppress(ValidationError):  # Our own files need no tidying, and this runs on every edit.
        return _in_order(_adapter().validate_python(others), kept)
    try:
        return _in_order(_adapter().validate_python(tidied(others)), kept)
    except ValidationError as error:
        raise from_validation(error) from error


def _in_order(checked: Mapping[str, Any], kept: Json) -> Json:
    whole = {**checked, **kept}
    return {key: whole[key] for key in CharacterFile.__annotations__ if key in whole}


def check_character(ruleset: Ruleset, content: Any, passed: Json = _NONE) -> Json:
    """A checked copy, with keys as the ruleset spells them and an id on every effect.

    `passed` is an earlier state that this ruleset has passed. Its unchanged lists are shared, and not checked again.
    """
    character = check_shape(content, passed)
    if character["ruleset"] != ruleset.key:
        raise Refused(f"This character is not of {ruleset.name}.", "ruleset")
    changed = {group for group in _LONG if character.get(group) is not passed.get(group)}
    for key, stored in character.get("inputs", {}).items():
        need("input", key, ruleset.inputs, "inputs")
        if ruleset.inputs[key].option:
            raise Refused("This is a rule option, which a campaign's house rules set.", f"inputs.{key}")
        check_editable(ruleset.inputs[key], stored, f"inputs.{key}")
    if changed & {"picks", "levels"}:
        _check_choices(ruleset, character)
    items = character.get("items", [])
    if "items" in changed:
        _at_most(limits.MODS, sum([len(item["mods"]) for item in items if "mods" in item]), "mods")
        check_items(ruleset, items, "items")
    if "effects" in changed:
        _check_effects(ruleset, character.get("effects", []))
    item_ids = {item["id"] for item in items}
    _check_overrides(ruleset, character.get("overrides", {}), item_ids)
    for item_id in character.get("secrets", ()):
        need("item with the id", item_id, item_ids, "secrets")
    if changed & {"items", "effects", "secrets"}:
        _check_modifiers(ruleset, character)
    return character


def _check_choices(ruleset: Ruleset, character: Json) -> None:
    picks = [holder["picks"] for holder in (character, *character.get("levels", ())) if "picks" in holder]
    _at_most(limits.PICKS, sum([len(keys) for chosen in picks for keys in chosen.values()]), "picks")
    _check_picks(ruleset, character.get("picks", {}), "picks")
    for index, level in enumerate(character.get("levels", ())):
        level["entry"] = known_key(level["entry"], ruleset.refs["level"], "class", f"levels.{index}.entry")
        _check_picks(ruleset, level.get("picks", {}), f"levels.{index}.picks")


def _check_picks(ruleset: Ruleset, picks: Json, field: str) -> None:
    for slot, keys in picks.items():
        need("choice", slot, ruleset.slots, field)
        if not all(ruleset.option(slot, key) for key in keys):
            options = ruleset.options(slot)
            keys[:] = [known_key(key, options, "option", f"{field}.{slot}") for key in keys]


def _check_effects(ruleset: Ruleset, effects: list[Json]) -> None:
    given = [effect["id"] for effect in effects if "id" in effect]
    if len(taken := set(given)) < len(given):
        raise Refused("Two effects have the same id.", "effects")
    free_ids = (f"e{number}" for number in count(1) if f"e{number}" not in taken)
    for index, effect in enumerate(effects):
        if "entry" in effect:
            effect["entry"] = known_key(effect["entry"], ruleset.refs["effect"], "effect", f"effects.{index}.entry")
        elif not effect.get("name", "").strip():
            raise Refused("An effect needs an entry or a name.", f"effects.{index}.name")
        if "set" in effect:
            check_fields(ruleset, effect["set"], f"effects.{index}.set")
        if "id" not in effect:
            effect["id"] = next(free_ids)


def _check_overrides(ruleset: Ruleset, overrides: Json, item_ids: set[str]) -> None:
    for key, override in overrides.items():
        if key.startswith("item."):
            item_id, _, name = key[5:].partition(".")
            need("item with the id", item_id, item_ids, "overrides")
            need("item value", name, ruleset.item_values, "overrides")
            value = ruleset.item_values[name]
        else:
            need("value", key, ruleset.values, "overrides")
            value = ruleset.values[key]
        check_stored(override["value"], value.type, f"overrides.{key}")


def _modifiers(character: Json) -> list[tuple[Json, str, str | int, int]]:
    """Each of its own modifiers, with the group, the thing and the place that it is in."""
    groups: dict[str, Iterable[tuple[str | int, Json]]] = {
        "items": enumerate(character.get("items", ())),
        "effects": enumerate(character.get("effects", ())),
        "secrets": character.get("secrets", {}).items(),
    }
    return [
        (modifier, group, place, index)
        for group, things in groups.items()
        for place, thing in things
        if "modifiers" in thing
        for index, modifier in enumerate(thing["modifiers"])
    ]


def _check_modifiers(ruleset: Ruleset, character: Json) -> None:
    modifiers = _modifiers(character)
    _at_most(limits.CUSTOM_MODIFIERS, len(modifiers), "modifiers")
    unusual = [found for found in modifiers if not _is_plain(ruleset, found[0])]
    formulas = [source for found in unusual for source in modifier_sources(found[0]) if isinstance(source, str)]
    _at_most(limits.CUSTOM_FORMULAS, len(formulas), "formulas")
    _at_most(limits.CUSTOM_FORMULA_WORDS, count_words(formulas), "names, numbers and signs in formulas")
    extra: Reads = {}
    for modifier, group, place, index in unusual:
        target, read = modifier_reads(ruleset, modifier, f"{group}.{place}.modifiers.{index}", group != "effects")
        if read:
            extra.setdefault(target, []).extend(read)
    try:
        check_order(ruleset, extra, extra)
    except Refused as error:
        raise Refused(error.message, "modifiers") from error


def _is_plain(ruleset: Ruleset, modifier: Json) -> bool:
    """Whether it only adds a whole number to a number, as most do, which needs no more checking."""
    value = ruleset.values.get(modifier.get("target", ""))
    return type(modifier.get("add")) is int and "when" not in modifier and value is not None and value.type == "number"


def _at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise Refused(f"A character can have at most {limit:,} {what} in all.")
