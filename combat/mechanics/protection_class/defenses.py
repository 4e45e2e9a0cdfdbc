"""What stands between an attack and its target's hit points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from combat.dice.edges import net_edge
from combat.mechanics import d20_rules
from combat.mechanics.base import Attack
from combat.mechanics.protection_class.arms import Check, Weapon, check_of, is_wielded, weapon_of
from combat.mechanics.protection_class.volleys import is_adjacent, is_at_range, space_edge
from combat.mechanics.reading import value_key
from rules.dice import mean
from rules.engine.scope import Scope
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.errors import Refused, need
from rules.numbers import Fraction, Number

STANCES = {"dodge": "boon.dodging", "guard": "boon.guarding", "parry": "boon.parrying"}


@dataclass(frozen=True)
class Layer:
    """Armor or a shield."""

    item: Thing | None
    pc: int
    tiers: Mapping[str, int]
    passes: Mapping[str, Number]
    """The part of each type of damage that its resistance leaves."""


@dataclass(frozen=True)
class Parry:
    check: Check
    weapon: Weapon


@dataclass(frozen=True)
class Defense:
    ac: int
    cover: int
    armor: Layer
    shield: Layer | None
    """The shield that it guards with."""
    roll: Check | None
    """Its Guard if it has a `shield`, or else its Dodge."""
    parry: Parry | None
    edges: tuple[tuple[str, int], ...]
    """The advantage and disadvantage that its state gives the attacker."""
    elusive: bool
    helpless: bool

    def layer(self, place: str) -> Layer:
        return self.shield if self.shield and place == "shield" else self.armor


def defense_of(attack: Attack, target: Sheet, types: set[str]) -> Defense:
    v, chosen = target.scope, attack.options["defense"]
    for type_ in sorted(types):
        need("damage type", type_, target.ruleset.by_kind["damage-type"], "damage_type")
    wanted = [key for key, stance in STANCES.items() if v.has(stance)] if chosen == "readied" else chosen.split("+")
    if d20_rules.is_incapacitated(v):
        chosen, wanted = "readied", []
    held = [item for kind in ("weapon", "shield") for item in v.collections.get(kind, ()) if is_wielded(item)]
    shields = [item for item in held if item["kind"] == "shield"]
    shield = max(shields, key=lambda item: item["guard"], default=None) if "guard" in wanted else None
    parry = _best_parry(attack, target, held) if "parry" in wanted else None
    if chosen != "readied" and "guard" in wanted and shield is None:
        raise Refused(f"{v['name']} holds no shield to guard with.", "defense")
    if chosen != "readied" and "parry" in wanted and parry is None:
        raise Refused(f"{v['name']} holds nothing that can parry this attack.", "defense")
    roll = value_key(shield, "guard_roll") if shield else "dodge" if "dodge" in wanted else ""
    worn = max((item for item in v.collections["worn"] if item["kind"] == "armor"), key=_pc, default=None)
    return Defense(
        ac=int(v["ac.ranged" if is_at_range(attack) else "ac"]),
        cover=d20_rules.cover_bonus(target, attack.options["cover"]),
        armor=_layer(worn, v, types),
        shield=_layer(shield, shield, types) if shield else None,
        roll=check_of(target, roll) if roll else None,
        parry=parry,
        edges=tuple((reason, edge) for reason, edge in _edges(attack, v) if edge),
        elusive=d20_rules.is_elusive(v),
        helpless=d20_rules.is_helpless(v, is_adjacent(attack)),
    )


def _edges(attack: Attack, v: Scope) -> Iterator[tuple[str, int]]:
    yield "the target's state", "attacked" in v["advantage"]
    yield "the target's state", -("attacked" in v["disadvantage"])
    yield "a prone target", d20_rules.prone_edge(v, is_adjacent(attack))


def _pc(item: Thing) -> int:
    return int(item["pc"])


def _layer(item: Thing | None, numbers: Scope | Thing, types: set[str]) -> Layer:
    tiers = {type_: int(numbers[f"vulnerability.{type_}"]) for type_ in types}
    passes = {type_: Fraction(max(0, 100 - numbers[f"resistance.{type_}"]), 100) for type_ in types}
    if isinstance(numbers, Scope):
        passes = {type_: part * _innate_share(numbers, type_) for type_, part in passes.items()}
    return Layer(item, max(0, int(numbers["pc"])), tiers, passes)


def _innate_share(v: Scope, type_: str) -> Number:
    """What is left after the resistance, immunity or vulnerability of a race, a rage or a spell."""
    if type_ in v["immunities"]:
        return 0
    return Fraction(2 if type_ in v["vulnerabilities"] else 1, 2 if type_ in v["resistances"] else 1)


def _best_parry(attack: Attack, target: Sheet, held: list[Thing]) -> Parry | None:
    """Only a shield parries what is shot or thrown."""
    parries = []
    for item in held:
        key, is_shield = value_key(item, "parry_roll"), item["kind"] == "shield"
        edge = 0 if is_shield else space_edge(item["properties"], attack.options["space"])
        if key in target.values and not item["broken"] and edge is not None and (is_shield or not is_at_range(attack)):
            check = check_of(target, key)
            parries.append(Parry(replace(check, edge=net_edge(check.edge, edge)), weapon_of(target, item)))
    return max(parries, key=lambda parry: (mean(parry.check.bonus), parry.check.edge), default=None)
