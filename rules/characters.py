"""Reads a character file, and refuses one that is malformed."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules import limits
from rules.check import check_ruleset
from rules.check_parts import check_editable, check_fields, check_item, need
from rules.datatypes import Json, check_stored
from rules.dependencies import Graph, check_order, modifier_reads
from rules.errors import Refused, from_validation
from rules.fixtures import read_json
from rules.ruleset import Ruleset, known_key
from rules.schema.base import OPERATIONS
from rules.schema.character import FORMAT, CharacterFile


@cache
def _adapter() -> TypeAdapter[CharacterFile]:
    return TypeAdapter(CharacterFile)


def read_file(content: bytes) -> Any:
    if len(content) > limits.FILE_BYTES:
        raise Refused(f"A file can be at most {limits.FILE_BYTES // 10**6} MB.")
    return read_json(content)


def check_shape(content: Any) -> Json:
    """What can be checked without the ruleset. Gives a copy."""
    if not isinstance(content, dict) or "format" not in content:
        raise Refused("This is not a character file: it has no “format”.", "format")
    if type(content["format"]) is int and content["format"] > FORMAT:
        message = f"This file is of format {content['format']}, from a newer Statwright; this one reads {FORMAT}."
        raise Refused(message, "format")
    try:
        return dict(_adapter().validate_python(content))
    except ValidationError as error:
        raise from_validation(error) from error


def check_character(ruleset: Ruleset, content: Any) -> Json:
    """A checked copy, with keys as the ruleset spells them and an id on every effect."""
    character = check_shape(content)
    if character["ruleset"] != ruleset.key:
        raise Refused(f"This character is not of {ruleset.name}.", "ruleset")
    for key, stored in character.get("inputs", {}).items():
        need("input", key, ruleset.inputs, "inputs")
        if ruleset.inputs[key].option:
            raise Refused("This is a rule option, which a campaign's house rules set.", f"inputs.{key}")
        check_editable(ruleset.inputs[key], stored, f"inputs.{key}")
    _check_picks(ruleset, character.get("picks", {}), "picks")
    for index, level in enumerate(character.get("levels", ())):
        level["entry"] = known_key(level["entry"], ruleset.refs["level"], "class", f"levels.{index}.entry")
        _check_picks(ruleset, level.get("picks", {}), f"levels.{index}.picks")
    items = _check_items(ruleset, character.get("items", []))
    _check_effects(ruleset, character.get("effects", []))
    _check_overrides(ruleset, character.get("overrides", {}), items)
    for item_id in character.get("secrets", ()):
        need("item with the id", item_id, items, "secrets")
    _check_modifiers(ruleset, character)
    return character


def _check_picks(ruleset: Ruleset, picks: Json, field: str) -> None:
    for slot, keys in picks.items():
        need("choice", slot, ruleset.slots, field)
        for index, key in enumerate(keys):
            if not ruleset.option(slot, key):
                keys[index] = known_key(key, ruleset.options(slot), "option", f"{field}.{slot}")


def _check_items(ruleset: Ruleset, items: list[Json]) -> dict[str, Json]:
    by_id: dict[str, Json] = {}
    for index, item in enumerate(items):
        if by_id.setdefault(item["id"], item) is not item:
            raise Refused(f"Two items have the id “{item['id']}”.", f"items.{index}.id")
        check_item(ruleset, item, f"items.{index}")
    for index, item in enumerate(items):
        around, seen = item, {item["id"]}
        while "inside" in around:
            need("item with the id", around["inside"], by_id, f"items.{index}.inside")
            around = by_id[around["inside"]]
            if around["id"] in seen:
                raise Refused("A container cannot be inside itself.", f"items.{index}.inside")
            seen.add(around["id"])
            if len(seen) > limits.NESTING + 1:
                raise Refused(f"Containers can nest at most {limits.NESTING} deep.", f"items.{index}.inside")
    return by_id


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


def _check_overrides(ruleset: Ruleset, overrides: Json, items: dict[str, Json]) -> None:
    for key, override in overrides.items():
        if key.startswith("item."):
            item_id, _, name = key[5:].partition(".")
            need("item with the id", item_id, items, "overrides")
            need("item value", name, ruleset.item_values, "overrides")
            value = ruleset.item_values[name]
        else:
            need("value", key, ruleset.values, "overrides")
            value = ruleset.values[key]
        check_stored(override["value"], value.type, f"overrides.{key}")


def _modifiers(character: Json) -> Iterator[tuple[Json, str, bool]]:
    for group in ("items", "effects", "secrets"):
        things = character.get(group, ())
        for place, thing in things.items() if isinstance(things, dict) else enumerate(things):
            for index, modifier in enumerate(thing.get("modifiers", ())):
                yield modifier, f"{group}.{place}.modifiers.{index}", group != "effects"


def _check_modifiers(ruleset: Ruleset, character: Json) -> None:
    extra: Graph = {}
    formulas = 0
    for modifier, field, on_item in _modifiers(character):
        value = ruleset.values.get(modifier.get("target", ""))
        if value and value.type == "number" and "when" not in modifier and type(modifier.get("add")) is int:
            continue
        formulas += "when" in modifier or any(type(modifier.get(name)) is str for name in OPERATIONS)
        if formulas > limits.CUSTOM_FORMULAS:
            raise Refused(f"A character can have at most {limits.CUSTOM_FORMULAS} modifiers with formulas.", field)
        target, found = modifier_reads(ruleset, modifier, field, on_item)
        if found:
            extra.setdefault(target, set()).update(found)
    if extra:
        graph = check_ruleset(ruleset)
        try:
            check_order(graph | {name: found | graph.get(name, set()) for name, found in extra.items()})
        except Refused as error:
            raise Refused(error.message, "modifiers") from error
