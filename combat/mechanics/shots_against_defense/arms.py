"""What a character attacks with: a weapon in one of its modes, with its arrow, or bare hands."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from combat.mechanics.reading import number, whole
from rules.dice import Dice
from rules.engine.sheet import Sheet
from rules.engine.things import Thing

Amount = Dice | int
ADJACENT = 5
SWUNG_BOW = "Bow in melee"


@dataclass(frozen=True)
class Rider:
    """An effect that a hit or a blast leaves on its target."""

    effect: str
    rounds: Amount
    """0 lasts until it is removed."""
    save: str = "none"
    dc: int = 0
    """0 stands for the damage dealt."""
    chance: int = 100
    per_round: Amount = 0


@dataclass(frozen=True)
class Arm:
    name: str
    category: str
    style: str
    """melee, firearm, bow, ranged or thrown."""
    bonus: int
    damage: Amount
    damage_type: str = ""
    shots: int = 1
    range: int = ADJACENT
    critical_from: int = 20
    multiplier: int = 2
    cone: bool = False
    area: bool = False
    """Whether it bursts over every target, with no roll against their defense."""
    blast: Amount = 0
    """What a hit does to the other targets."""
    blast_on_target: Amount = 0
    rider: Rider | None = None
    supply: list[Thing] | None = field(default=None, compare=False)
    """The stacks that it shoots from, if it has no magazine."""

    @property
    def melee(self) -> bool:
        return self.style == "melee"


def of_type(sheet: Sheet, category: str, column: str) -> Any:
    return sheet.ruleset.columns[f"weapon_types.{column}"][category]


def carried(sheet: Sheet, kind: str) -> list[Thing]:
    return [item for item in sheet.scope.collections.get(kind, ()) if item["carried"] and item["quantity"]]


def modes(sheet: Sheet, item: Thing | None) -> dict[str, str]:
    """The other ways to attack with an item, each with its label."""
    if item is not None and item["second_mode"] == "eject":
        return {"eject": "Eject the blade"}
    if item is not None and item["category"] == "Bow" and "bow.melee_damage" in sheet.values:
        return {"swing": "Strike with the bow"}
    return {}


def rider_of(thing: Thing) -> Rider | None:
    if not thing["inflicts"]:
        return None
    dc = thing["save_dc"] or thing["inflict_dc"]
    lasting = thing["inflicts"], whole(thing["inflict_rounds"])
    return Rider(*lasting, thing["inflict_save"], math.floor(dc), thing["inflict_chance"], whole(thing["per_round"]))


def arm_of(sheet: Sheet, item: Thing | None, mode: str = "", arrow: str = "") -> Arm:
    if item is None:
        return _unarmed(sheet)
    if mode == "swing":
        damage = whole(sheet.scope["bow.melee_damage"])
        return Arm(item["name"], SWUNG_BOW, "melee", number(sheet, "attack.melee"), damage, "Blunt")
    arm = _weapon(sheet, item)
    if mode == "eject":
        return replace(
            arm,
            style="ranged",
            bonus=math.floor(item["ejected_attack"]),
            damage=whole(item["ejected_damage"]),
            range=item["second_range"],
            multiplier=item["second_multiplier"],
        )
    return _with_arrow(arm, sheet.scope.things[arrow]) if arrow else arm


def _unarmed(sheet: Sheet) -> Arm:
    bonus, shots, multiplier = (number(sheet, f"unarmed.{name}") for name in ("attack", "shots", "multiplier"))
    damage = whole(sheet.scope["unarmed.damage"])
    return Arm("Unarmed", "Unarmed", "melee", bonus, damage, "Blunt", max(1, shots), multiplier=multiplier)


def _weapon(sheet: Sheet, item: Thing) -> Arm:
    loose = item["caliber"] and not item["magazine"]
    return Arm(
        name=item["name"],
        category=item["category"],
        style=of_type(sheet, item["category"], "attack"),
        bonus=math.floor(item["attack"]),
        damage=whole(item["damage"]),
        damage_type=item["damage_type"],
        shots=max(1, math.floor(item["shots"])),
        range=math.floor(item["range"]),
        critical_from=item["critical_from"],
        multiplier=item["multiplier"],
        cone=item["cone"],
        area=item["blast"] > 0 and not item["blast_damage"],
        blast=whole(item["blast_damage"]),
        blast_on_target=whole(item["blast_damage"]),
        rider=rider_of(item),
        supply=[a for a in carried(sheet, "ammunition") if a["caliber"] == item["caliber"]] if loose else None,
    )


def _with_arrow(bow: Arm, arrow: Thing) -> Arm:
    return replace(
        bow,
        name=f"{bow.name} ({arrow['name']})",
        damage=(bow.damage if arrow["bow_damage"] else whole(arrow["damage"])) + arrow["bonus_damage"],
        damage_type=arrow["damage_type"] or bow.damage_type,
        area=arrow["blast"] > 0 and not arrow["blast_damage"],
        blast=whole(arrow["blast_damage"]),
        blast_on_target=0,
        rider=rider_of(arrow),
        supply=[arrow],
    )
