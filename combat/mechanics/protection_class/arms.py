"""Reads a weapon, and a d20 roll, from a sheet."""

from dataclasses import dataclass
from typing import Any

from rules.dice import Dice, make
from rules.engine.scope import Thing
from rules.engine.sheet import Sheet
from rules.numbers import Number

UNARMED = "unarmed"


@dataclass(frozen=True)
class Check:
    """A d20 and what is added to it."""

    bonus: Dice | int
    edge: int = 0
    cut: Number = 0


@dataclass(frozen=True)
class DamageRoll:
    amount: Dice | int
    types: tuple[str, ...]
    """The damage is split evenly among them."""
    edge: int = 0
    brutal: int = 0
    """Further dice of its first kind on a critical hit."""

    @property
    def tries(self) -> int:
        return 2 if self.edge else 1

    def kept(self, *totals: int) -> int:
        """One round's damage, from each of its tries."""
        return max(0, max(totals) if self.edge > 0 else min(totals))

    def of_round(self, critical: bool) -> Dice | int:
        """A critical hit rolls the dice twice."""
        if not critical or not isinstance(self.amount, Dice):
            return self.amount
        return self.amount + make([*self.amount.groups, (self.brutal, self.amount.groups[0][1])])


@dataclass(frozen=True)
class Weapon:
    name: str
    id: str
    """The item's; blank for a fist."""
    rolls: tuple[DamageRoll, ...]
    properties: tuple[str, ...] = ()
    critical_on: int = 20
    tier_raise: int = 0
    bv: int = 0
    jam_value: int = 0
    potency: Number = 1
    """The part of its damage that is left at this range."""


def check_of(sheet: Sheet, key: str) -> Check:
    """The roll of one of the sheet's values, with the advantage and the cut that the sheet gives it."""
    value, item = sheet.locate(key)
    assert value is not None
    bonus = sheet.scope[key] if item is None else item[value.key.removeprefix("item.")]
    return Check(whole(bonus), sign(sheet.read(value.edge, item)), min(100, sheet.read(value.cut, item)))


def is_wielded(item: Thing) -> bool:
    """A shield can also be strapped to the forearm."""
    return bool(item["held"] or (item["worn"] and item["kind"] == "shield"))


def value_key(item: Thing | None, name: str) -> str:
    return f"{UNARMED}.{name}" if item is None else f"item.{item['id']}.{name}"


def weapon_of(sheet: Sheet, item: Thing | None, damage_type: str = "") -> Weapon:
    damage, critical_on = check_of(sheet, value_key(item, "damage")), int(sheet.scope["critical.range"])
    if item is None:
        return Weapon("Unarmed strike", "", (DamageRoll(damage.bonus, ("bludgeoning",)),), ("nimble",), critical_on)
    chosen = damage_type if damage_type in damage_types(item) else damage_types(item)[0]
    types = (chosen, item["split_type"]) if item["split_type"] else (chosen,)
    rolls = [DamageRoll(damage.bonus, types, damage.edge, 0 if item["ranged"] else int(sheet.scope["critical.dice"]))]
    if item["extra_damage"]:
        rolls.append(DamageRoll(whole(item["extra_damage"]), (item["extra_type"] or chosen,), damage.edge))
    return Weapon(
        name=item["name"],
        id=item["id"],
        rolls=tuple(rolls),
        properties=item["properties"],
        critical_on=critical_on,
        tier_raise=int(item["tier_raise"]),
        bv=int(item["bv"]) if item["kind"] == "weapon" else 0,
        jam_value=int(item["jv"]),
    )


def damage_types(item: Thing) -> list[str]:
    """The types that its wielder chooses among."""
    return [item["damage_type"] or "bludgeoning", *item["other_types"]]


def whole(amount: Any) -> Dice | int:
    return amount if isinstance(amount, Dice) else int(amount // 1)


def sign(edge: Number) -> int:
    return (edge > 0) - (edge < 0)


def net_edge(edges: list[int]) -> int:
    """Any advantage cancels any disadvantage, however many there are of each."""
    return any(edge > 0 for edge in edges) - any(edge < 0 for edge in edges)
