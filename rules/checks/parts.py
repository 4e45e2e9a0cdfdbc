"""Checks that rulesets and character files share."""

from collections.abc import Iterable

from rules import limits
from rules.checks.formulas import check_formula
from rules.datatypes import Json, Type, check_stored, to_text
from rules.engine.warnings import PLACEHOLDER
from rules.errors import Refused, need, unknown
from rules.ruleset import Ruleset, known_key
from rules.schema.base import Requirement
from rules.schema.numbers import Editable, Input


def check_kinds(ruleset: Ruleset, kinds: Iterable[str]) -> None:
    for kind in kinds:
        need("kind", kind, ruleset.kinds, "kinds")


def check_message(
    ruleset: Ruleset, message: str, field: str, subjects: frozenset[str], local: dict[str, Type] | None = None
) -> None:
    for formula in PLACEHOLDER.findall(message):
        check_formula(ruleset, formula, None, field, subjects, local)


def check_requirements(
    ruleset: Ruleset,
    requires: list[Requirement],
    subjects: frozenset[str],
    local: dict[str, Type] | None = None,
) -> None:
    for index, requirement in enumerate(requires):
        check_formula(ruleset, requirement.formula, "truth", f"requires.{index}", subjects, local)
        check_message(ruleset, requirement.text, f"requires.{index}", subjects, local)


def check_editable(editable: Editable, stored: object, field: str) -> None:
    prose = isinstance(editable, Input) and editable.prose
    check_stored(stored, editable.type, field, limits.PROSE_LENGTH if prose else limits.TEXT_LENGTH)
    if editable.type == "number" and isinstance(stored, int | float):
        if editable.whole and stored % 1:
            raise Refused(f"{editable.name} must be a whole number.", field)
        if editable.min is not None and stored < editable.min:
            raise Refused(f"{editable.name} cannot be below {editable.min}.", field)
        if editable.max is not None and stored > editable.max:
            raise Refused(f"{editable.name} cannot be above {editable.max}.", field)
    if editable.choices and editable.type == "text" and stored not in ("", *editable.choices):
        raise Refused(f"{editable.name} must be one of: {to_text(editable.choices)}.", field)


def check_fields(ruleset: Ruleset, fields: Json, field: str) -> None:
    for key, stored in fields.items():
        need("field", key, ruleset.fields, field)
        if stored is not None:
            check_editable(ruleset.fields[key], stored, f"{field}.{key}")


def check_item(ruleset: Ruleset, item: Json, field: str) -> None:
    """Also rewrites the item's keys as its entries spell them."""
    if "entry" in item:
        item["entry"] = known_key(item["entry"], ruleset.refs["item"], "item", f"{field}.entry")
    elif not item.get("name", "").strip():
        raise Refused("An item needs an entry or a name.", f"{field}.name")
    if "kind" in item:
        need("kind of item", item["kind"], ruleset.kinds_in_role("item"), f"{field}.kind")
    if "mods" in item:
        item["mods"] = [known_key(key, ruleset.refs["mod"], "mod", f"{field}.mods") for key in item["mods"]]
    if "set" in item:
        check_fields(ruleset, item["set"], f"{field}.set")


def check_items(ruleset: Ruleset, items: list[Json], field: str) -> None:
    by_id: dict[str, Json] = {}
    for index, item in enumerate(items):
        if by_id.setdefault(item["id"], item) is not item:
            raise Refused(f"Two items have the id “{item['id']}”.", f"{field}.{index}.id")
        check_item(ruleset, item, f"{field}.{index}")
    for index, item in enumerate(items):
        around, seen = item, [item["id"]]
        while "inside" in around:
            if around["inside"] not in by_id:
                raise unknown("item with the id", around["inside"], by_id, f"{field}.{index}.inside")
            around = by_id[around["inside"]]
            if around["id"] in seen:
                raise Refused("A container cannot be inside itself.", f"{field}.{index}.inside")
            seen.append(around["id"])
            if len(seen) > limits.NESTING + 1:
                raise Refused(f"Containers can nest at most {limits.NESTING} deep.", f"{field}.{index}.inside")
