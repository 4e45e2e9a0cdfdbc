"""What every ruleset has without declaring it."""

from collections.abc import Iterator

from rules.datatypes import Type
from rules.packs import Pack, Row

BUILTIN = Pack(
    "builtin",
    "Built in",
    {},
    (
        Row("input", "notes", "Notes", {"type": "text", "prose": True}),
        Row("input", "biography", "Biography", {"type": "text", "prose": True}),
        Row("field", "weight", "Weight", {"whole": False, "min": 0}),
        Row("field", "price", "Price", {"whole": False, "min": 0}),
        Row("field", "bundle", "Sold in bundles of", {"default": 1, "min": 1}),
        Row("field", "hands", "Hands needed", {"default": 1, "min": 0}),
        Row("field", "container", "Holds other items", {"type": "truth"}),
        Row("field", "weightless_contents", "Its contents weigh nothing", {"type": "truth"}),
        Row("roll", "dice", "Dice", {"style": "dice"}),
        Row("section", "notes", "Notes", {"tab": "notes", "style": "prose", "keys": ["notes"]}),
        Row(
            "section",
            "biography",
            "Biography",
            {"tab": "notes", "style": "prose", "keys": ["biography"], "column": 2},
        ),
    ),
)

ENGINE_FIELDS: dict[str, Type] = {
    **{row.key: row.data.get("type", "number") for row in BUILTIN.rows if row.kind == "field"},
    "hit_die": "number",
}
"""The fields that the engine itself reads, so that no pack can change their type."""

MEMBER_FACTS: dict[str, Type] = {
    "id": "text",
    "key": "text",
    "kind": "text",
    "name": "text",
    "state": "text",
    "quantity": "number",
    "load": "number",
    "held": "truth",
    "worn": "truth",
    "carried": "truth",
    "active": "truth",
    "mod_keys": "list",
    "levels": "number",
    "first": "truth",
    "number": "number",
    "hp": "number",
}
"""What the engine tells formulas about an item, entry or level, beside its fields."""


def counter_rows(entry: Row) -> Iterator[Row]:
    """The input and values that count an entry's uses."""
    uses, key, needs = entry.definition.uses, f"uses.{entry.key}", {"needs": entry.ref}
    spent = {"min": 0, "counter": True, "refill": uses.refill, **needs}
    yield Row("input", f"{key}.spent", f"{entry.name} used", spent, entry.file)
    yield Row("value", f"{key}.max", f"{entry.name} uses", {"formula": uses.max, **needs}, entry.file)
    yield Row("value", key, f"{entry.name} left", {"formula": f"{key}.max - {key}.spent", **needs}, entry.file)
