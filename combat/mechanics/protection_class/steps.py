"""The rules of one to-hit roll, as pure functions of the dice. Resolving and the odds both go through them."""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

from combat.dice.edges import net_edge
from combat.dice.values import after_cut
from combat.mechanics.protection_class.arms import Check, Weapon
from combat.mechanics.protection_class.defenses import Defense, Layer
from combat.mechanics.protection_class.volleys import BURST_ROUNDS, Volley
from rules.numbers import Fraction, Number

TOP_TIER = 5
JAM_DIE, SUSTAINED_JAM_DIE = 10, 20
_LEFT_WHEN_STOPPED: dict[int, Number] = {1: 0, 2: Fraction(1, 2)}

Place = Literal["miss", "parried", "armor", "shield"]
Pierced = tuple[tuple[bool, ...], ...]
"""For each damage roll of a weapon, whether each of its types gets through."""
Shares = tuple[Number, ...]
"""For each damage roll of a weapon, the part that the target takes."""


class Swing(NamedTuple):
    total: int
    fumble: bool
    critical: bool
    risks_jam: bool


class Contact(NamedTuple):
    place: Place
    thr: int = 0
    critical: bool = False

    @property
    def lands(self) -> bool:
        return self.place in ("armor", "shield")


PARRIED = Contact("parried")


class Protection(NamedTuple):
    """The PC that a target has left."""

    armor: int
    shield: int

    @classmethod
    def of(cls, defense: Defense) -> "Protection":
        return cls(defense.armor.pc, defense.shield.pc if defense.shield else 0)

    def at(self, place: Place) -> int:
        return self.shield if place == "shield" else self.armor

    def less(self, place: Place, wear: int) -> "Protection":
        return self._replace(**{place: max(0, self.at(place) - wear)})


def check_total(check: Check, natural: int, bonus: int) -> int:
    return after_cut(natural + bonus, check.cut)


def edges_of(volley: Volley, defense: Defense) -> list[tuple[str, int]]:
    return [(reason, edge) for reason, edge in volley.edges + defense.edges if edge < 0 or not defense.elusive]


def to_hit_of(volley: Volley, defense: Defense) -> Check:
    return replace(volley.to_hit, edge=net_edge(*(edge for _, edge in edges_of(volley, defense))))


def swing_of(volley: Volley, natural: int, bonus: int) -> Swing:
    weapon = volley.weapon
    risky = {"semi-auto": 2, "burst": 2, "full-auto": 4}.get(volley.mode, 0) if weapon.jam_value > 1 else 0
    total = check_total(volley.to_hit, natural, bonus)
    return Swing(total, natural == 1, natural >= weapon.critical_on, natural <= risky)


def jams(weapon: Weapon, die: int) -> bool:
    return die < weapon.jam_value


def barrier_of(defense: Defense, rolled: int) -> int:
    """What the to-hit is measured against. `rolled` is the total of the target's Guard or Dodge, if it makes one."""
    if defense.roll is None:
        return defense.ac + defense.cover
    return (rolled if defense.shield else max(defense.ac, rolled)) + defense.cover


def contact_of(defense: Defense, swing: Swing, rolled: int) -> Contact:
    if swing.fumble:
        return Contact("miss")
    barrier, critical = barrier_of(defense, rolled), swing.critical or defense.helpless
    if defense.shield and swing.total <= barrier:
        return Contact("shield", max(0, swing.total), critical)
    if swing.total < barrier and not swing.critical:
        return Contact("miss")
    return Contact("armor", max(0, swing.total - barrier), critical)


def parries(swing: Swing, parry: int) -> bool:
    return parry >= swing.total


def breakage_die(opponent: Weapon, defending: bool) -> tuple[int, int]:
    """The sides and the edge of the die that a weapon rolls against its BV, when it meets this one in a parry."""
    if "tremor" in opponent.properties:
        return 20, -1
    return (20 if defending and "heavy" in opponent.properties else 100), 0


def breaks(weapon: Weapon, die: int) -> bool:
    return die < weapon.bv


def rounds_die(volley: Volley) -> int:
    """The sides of the die that says how many rounds land; 1 where none is rolled."""
    return {"burst": 2 * BURST_ROUNDS, "tap": volley.rounds}.get(volley.mode, 1)


def rounds_landed(volley: Volley, contact: Contact, earlier_rolls: int, die: int) -> int:
    if not contact.lands:
        return 0
    if volley.mode != "full-auto":
        return math.ceil(die / 2) if volley.mode == "burst" else die
    margin = contact.thr if contact.place == "armor" else 0
    return margin // (1 << earlier_rolls) if earlier_rolls else max(1, margin)


def rolls_again(volley: Volley, contact: Contact) -> bool:
    """Whether a roll that landed rounds is followed by another, for the rounds that are left."""
    return volley.mode == "full-auto" and contact.place == "armor"


def tier_of(weapon: Weapon, layer: Layer, type_: str) -> int:
    return max(1, min(TOP_TIER, layer.tiers[type_] + weapon.tier_raise))


def pierced(weapon: Weapon, layer: Layer, thr: int, pc: int) -> Pierced:
    return tuple(
        tuple(thr * (2 if tier_of(weapon, layer, type_) == TOP_TIER else 1) >= pc for type_ in roll.types)
        for roll in weapon.rolls
    )


def by_type(weapon: Weapon, through: Pierced) -> list[tuple[str, bool]]:
    rolls = zip(weapon.rolls, through, strict=True)
    return [part for roll, flags in rolls for part in zip(roll.types, flags, strict=True)]


def type_share(weapon: Weapon, defense: Defense, place: Place, type_: str, through: bool) -> Number:
    layer = defense.layer(place)
    share = (1 if through else _LEFT_WHEN_STOPPED.get(tier_of(weapon, layer, type_), 1)) * layer.passes[type_]
    return share * defense.armor.passes[type_] if place == "shield" else share


def shares_of(weapon: Weapon, defense: Defense, place: Place, through: Pierced) -> Shares:
    return tuple(
        Fraction(weapon.potency, len(roll.types))
        * sum(type_share(weapon, defense, place, *part) for part in zip(roll.types, flags, strict=True))
        for roll, flags in zip(weapon.rolls, through, strict=True)
    )


def wear_of(weapon: Weapon, layer: Layer, through: Pierced) -> tuple[int, ...]:
    """The PC lost, for each face of a d2 if one is rolled. Of several damage types, the highest tier counts."""
    tier, is_through = max((tier_of(weapon, layer, type_), flag) for type_, flag in by_type(weapon, through))
    if is_through:
        return {1: (0,), 2: (1,), 3: (2,)}.get(tier, (2, 3))
    return {1: (0,), 2: (0,), 3: (0, 1)}.get(tier, (1,))
