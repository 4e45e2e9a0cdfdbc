"""The figures of weapons, armor and shields."""

import re

from rules.datatypes import Json
from sheets.characters.foundry.source import Node, plain_number

_PROPERTIES = {
    "amm": "ammunition", "fin": "finesse", "hvy": "heavy", "lgt": "light", "lod": "loading", "rch": "reach",
    "spc": "special", "thr": "thrown", "two": "two-handed", "ver": "versatile",
}  # fmt: skip
_DICE = re.compile(r"\d{1,2}d[1-9]\d{0,2}")


def armor_type(item: Node) -> str:
    return item.text("system.type.value", "system.armor.type") if item.text("type") == "equipment" else ""


def armor_fields(item: Node) -> Json:
    fields = {
        "armor_type": armor_type(item),
        "armor_class": item.number("system.armor.value", default=None),
        "strength": item.number("system.strength"),
        "noisy": bool(item.get("system.stealth")) or "stealthDisadvantage" in item.words("system.properties"),
        "magic": item.number("system.armor.magicalBonus"),
    }
    if armor_type(item) == "medium":
        fields["max_dex"] = item.number("system.armor.dex", default=2)
    return fields


def shield_fields(item: Node) -> Json:
    bonus = item.number("system.armor.value", default=2)
    return {"shield_bonus": bonus, "magic": item.number("system.armor.magicalBonus")}


def damage_parts(item: Node) -> list[tuple[str, str]]:
    """Each part's formula and type. Version 4 keeps the first part in pieces, and the rest in its activities."""
    parts = [(part.data[0], part.data[1]) for part in item.each("system.damage.parts") if _is_pair(part.data)]
    if base := item.get("system.damage.base") and item.at("system.damage.base"):
        attacks = [activity for activity in item.each("system.activities") if activity.get("type") == "attack"]
        parts = [_joined(part) for part in [base, *(attacks[0].each("damage.parts") if attacks else ())]]
    return [(formula, type_) for formula, type_ in parts if _DICE.search(formula)]


def _is_pair(part: object) -> bool:
    return isinstance(part, list) and len(part) == 2 and all(isinstance(each, str) for each in part)


def _joined(part: Node) -> tuple[str, str]:
    formula = f"{part.number('number', default=1)}d{part.number('denomination')} + {part.text('bonus')}"
    return part.text("custom.formula") if part.get("custom.enabled") else formula, "".join(part.words("types")[:1])


def _dice(formula: str) -> str | None:
    return match[0] if (match := _DICE.search(formula)) else None


def weapon_fields(item: Node) -> Json:
    fields: Json = {"magic": item.number("system.magicalBonus"), "trained": bool(item.get("system.proficient"))}
    names = (("damage", "damage_type"), ("extra_damage", "extra_type"))
    for (dice, type_), part in zip(names, damage_parts(item), strict=False):
        fields |= {dice: _dice(part[0]), type_: part[1] or None}
    return fields


def custom_weapon_fields(item: Node) -> Json:
    """What an entry would otherwise give."""
    style, properties = item.text("system.type.value", "system.weaponType"), item.words("system.properties")
    versatile = item.at("system.damage.versatile")
    both_hands = _dice(_joined(versatile)[0] if isinstance(versatile.data, dict) else str(versatile.data))
    return {
        "category": "martial" if style.startswith("martial") else "simple",
        "ranged": style.endswith("R"),
        "properties": [_PROPERTIES[key] for key in properties if key in _PROPERTIES and (key != "ver" or both_hands)],
        "hands": 2 if "two" in properties else 1,
        "versatile": both_hands,
        "range": plain_number(item.get("system.range.value")) if item.get("system.range.long") else None,
        "long_range": plain_number(item.get("system.range.long")),
    }


def weapon_modifiers(item: Node) -> list[Json]:
    """Before version 3.1, a magic weapon's bonuses are written into its attack and its damage formula."""
    terms = [term for formula, _ in damage_parts(item)[:1] for term in re.findall(r"[+-]?[^+-]+", formula)]
    bonuses = {
        "item.attack": plain_number(item.get("system.attack.bonus", "system.attackBonus")),
        "item.damage": sum(plain_number(term) or 0 for term in terms),
    }
    return [{"target": target, "add": bonus} for target, bonus in bonuses.items() if bonus]
