"""Items, containers and coins."""

from rules import limits
from rules.checks.parts import check_editable
from rules.datatypes import Json, to_json
from rules.errors import Refused
from rules.packs import Row
from sheets.characters.foundry import arms
from sheets.characters.foundry.conversion import Conversion
from sheets.characters.foundry.names import Names, bare, words
from sheets.characters.foundry.source import Node, plain_number

_CONTAINERS = ("container", "backpack")
_NOT_GEAR = ("class", "subclass", "race", "background", "feat", "spell")
_POUNDS = {"kg": 2.5, "tn": 2000, "Mg": 2500}
"""By dnd5e's own rounded measures."""
_HANDS = 2


def add_all(made: Conversion) -> None:
    catalogues = {kind: made.names(kind) for kind in ("weapon", "armor", "shield")}
    catalogues["gear"] = made.names("gear", "ammunition", "tool", "transport")
    sources = [item for item in made.items if item.text("type") not in _NOT_GEAR]
    for number, source in enumerate(sources, 1):
        if words(bare(source.name)) == words("Unarmed Strike"):
            made.notice(f"“{source.name}” is no item here: every sheet has that attack.")
        else:
            made.made_from[source] = _item(made, source, catalogues) | {"id": f"i{number}"}
            made.document["items"].append(made.made_from[source])
    sources = [source for source in sources if source in made.made_from]
    bags = {bag.text("_id"): made.made_from[bag]["id"] for bag in made.of_type(*_CONTAINERS) if bag in made.made_from}
    for source in sources:
        if (bag := source.text("system.container")) and bag in bags:
            made.made_from[source]["inside"] = bags[bag]
        elif bag:
            made.notice("Some items were in containers that the file does not hold. They are carried loose.")
    _equip(made, [source for source in sources if source.get("system.equipped")])
    _add_coins(made)


def _kind_of(source: Node) -> str:
    if arms.armor_type(source) in ("light", "medium", "heavy"):
        return "armor"
    if arms.armor_type(source) == "shield":
        return "shield"
    has_attack = arms.damage_parts(source) or source.get("system.type.baseItem", "system.baseItem")
    return "weapon" if source.text("type") == "weapon" and has_attack else "gear"


def _entry_for(source: Node, kind: str, names: Names) -> Row | None:
    row = names.find(source.name, bare(source.name), source.text("system.identifier"))
    if row or kind == "gear":
        return row
    return names.by_id(source.text("system.type.baseItem", "system.baseItem")) or names.within(source.name)


def _item(made: Conversion, source: Node, catalogues: dict[str, Names]) -> Json:
    kind = _kind_of(source)
    row = _entry_for(source, kind, catalogues[kind])
    fields = _fields(made, source, kind)
    item: Json = {"entry": row.key} if row else {}
    if row is None:
        if kind == "gear" and (source.get("system.rarity") not in (None, "common") or fields["attunement"]):
            kind = "magic-item"
        item["kind"] = kind
        fields |= arms.custom_weapon_fields(source) if kind == "weapon" else {}
        made.notice(f"The item “{source.name}” has no match. It is kept as a custom item.")
    if row is None or words(source.name) not in (words(row.name), words(bare(row.name))):
        item |= {"name": source.name, **made.described(source)}
    if (quantity := int(source.number("system.quantity", default=1))) != 1:
        item["quantity"] = quantity
    if own := _departures(made, source, fields, made.ruleset.part(row.ref if row else f"{kind}.").base):
        item["set"] = own
    if kind == "weapon" and (modifiers := arms.weapon_modifiers(source)):
        item["modifiers"] = modifiers
    return item


def _fields(made: Conversion, source: Node, kind: str) -> Json:
    system = source.at("system")
    weight = system.number("weight.value" if isinstance(system.get("weight"), dict) else "weight", default=None)
    price = system.number("price.value" if isinstance(system.get("price"), dict) else "price", default=None)
    worth = {coin.name: coin.worth for coin in made.ruleset.about.coins}.get(system.text("price.denomination"), 1)
    fields = {
        "weight": weight and plain_number(weight * _POUNDS.get(system.text("weight.units"), 1)),
        "price": price and plain_number(price * worth),
        "container": source.text("type") in _CONTAINERS or None,
        "weightless_contents": bool(system.get("capacity.weightless"))
        or "weightlessContents" in system.words("properties"),
        "attunement": system.get("attunement") in (1, 2, "required"),
        "attuned": system.get("attunement") == 2 or bool(system.get("attuned")),
    }
    if kind == "gear" and system.get("rarity") not in (None, "common"):
        charges, left = plain_number(system.get("uses.max")), plain_number(system.get("uses.value"))
        spent = system.number("uses.spent") if left is None else (charges or 0) - left
        fields |= {"charges": charges, "charges_spent": charges and spent}
    figures = {"weapon": arms.weapon_fields, "armor": arms.armor_fields, "shield": arms.shield_fields}
    return fields | (figures[kind](source) if kind in figures else {})


def _departures(made: Conversion, source: Node, fields: Json, base: Json) -> Json:
    """The fields in which the item differs from its entry, and which can be set here."""
    own = {}
    for key, value in fields.items():
        if value is not None and value != to_json(base.get(key, made.ruleset.field_defaults[key])):
            try:
                check_editable(made.ruleset.fields[key], value, key)
                own[key] = value
            except Refused as error:
                made.notice(f"“{source.name}” has “{value}”, which is left out. {error.message}")
    return own


def _equip(made: Conversion, equipped: list[Node]) -> None:
    """Foundry lets any number of things be equipped. Here there is one suit of armor, and two hands."""
    hands, taken = _HANDS, set()
    for source in sorted(equipped, key=lambda source: _kind_of(source) == "weapon"):
        kind, item = _kind_of(source), made.made_from[source]
        if kind == "gear":
            if source.text("type") == "equipment" or source.each("effects"):
                item["state"] = "worn"
            continue
        entry = made.ruleset.part(f"{kind}.{item.get('entry', '')}").base
        needs = 0 if kind == "armor" else item.get("set", {}).get("hands", entry.get("hands", 1))
        needs *= item.get("quantity", 1)
        if needs > hands or (kind != "weapon" and kind in taken):
            made.notice(f"“{source.name}” was equipped. It is carried instead, since other things take its place.")
            continue
        hands -= needs
        taken.add(kind)
        item["state"] = "worn" if kind == "armor" else "held"
        item.pop("inside", None)


def _add_coins(made: Conversion) -> None:
    for holder in [made.actor, *made.of_type(*_CONTAINERS)]:
        for coin in made.ruleset.about.coins:
            if count := holder.number(f"system.currency.{coin.name}"):
                made.inputs[coin.input] = round(made.inputs.get(coin.input, 0) + count, limits.DECIMAL_PLACES)
                if holder is not made.actor:
                    made.notice(f"The coins in “{holder.name}” are in the purse.")
