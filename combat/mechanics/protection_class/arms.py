"""Reads a weapon, and a d20 roll, from a sheet."""

from dataclasses import dataclass

from combat.dice.edges import kept, net_edge
from combat.dice.values import amount_of
from combat.mechanics import d20_rules
from combat.mechanics.reading import value_key, whole
from rules.dice import Dice
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.numbers import Number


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

    def dealt(self, *totals: int) -> int:
        """One round's damage, from each of its tries."""
        return max(0, kept(totals, self.edge))

    def of_round(self, critical: bool) -> Dice | int:
        if not critical:
            return self.amount
        return d20_rules.with_dice_doubled(self.amount) + d20_rules.further_dice(self.amount, self.brutal)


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
    if value is None:
        raise KeyError(key)
    edge, cut = sheet.read(value.edge, item), sheet.read(value.cut, item)
    return Check(whole(amount_of(sheet, value, item)), net_edge(edge), min(100, cut))


def is_wielded(item: Thing) -> bool:
    """A shield can also be strapped to the forearm."""
    return bool(item["held"] or (item["worn"] and item["kind"] == "shield"))


def weapon_of(sheet: Sheet, item: Thing | None, damage_type: str = "", thrown: bool = False) -> Weapon:
    damage, critical_on = check_of(sheet, value_key(item, "damage")), int(sheet.scope["critical.range"])
    if item is None:
        return Weapon("Unarmed strike", "", (DamageRoll(damage.bonus, ("bludgeoning",)),), ("nimble",), critical_on)
    chosen = damage_type if damage_type in damage_types(item) else damage_types(item)[0]
    types = (chosen, item["split_type"]) if item["split_type"] else (chosen,)
    brutal = 0 if item["ranged"] or thrown else int(sheet.scope["critical.dice"])
    rolls = [DamageRoll(d20_rules.weapon_damage(item, thrown), types, damage.edge, brutal)]
    if extra := d20_rules.extra_damage(item):
        rolls.append(DamageRoll(extra, (item["extra_type"] or chosen,), damage.edge))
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
