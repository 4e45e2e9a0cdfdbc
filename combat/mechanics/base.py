"""What every attack mechanic takes and gives. Dice are passed in, so a mechanic is a pure function."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from rules.dice import Dice
from rules.engine.sheet import Sheet
from rules.engine.things import Thing

UNARMED = "unarmed"


class Roller(Protocol):
    def __call__(self, sides: int, purpose: str) -> int:
        """One die. `purpose` tells a player with real dice what it is for: "To hit, shot 2"."""


def total_of(amount: Dice | int, roll: Roller, purpose: str) -> int:
    if not isinstance(amount, Dice):
        return amount
    dice = ((1 if count > 0 else -1, sides) for count, sides in amount.groups for _ in range(abs(count)))
    return amount.flat + sum(sign * roll(sides, purpose) for sign, sides in dice)


@dataclass(frozen=True)
class Option:
    """One field of the attack form, or one number of a target that has no sheet."""

    key: str
    label: str
    default: int | bool | str
    """Its type is the option's type."""
    choices: tuple[tuple[str, str], ...] = ()
    """Each a value and its label."""
    least: int = 0
    most: int = 10_000


@dataclass(frozen=True)
class Attack:
    attacker: Sheet
    weapon: str
    """An item's id, or the key of one of `Mechanic.weapons` that is no item, such as `UNARMED`."""
    targets: tuple[Sheet, ...]
    """The first is aimed at. A blast also catches the others."""
    options: Mapping[str, Any]
    """A checked value for every one of `Mechanic.options`."""

    @property
    def target(self) -> Sheet:
        return self.targets[0]

    @property
    def item(self) -> Thing | None:
        return self.attacker.scope.things.get(self.weapon)


@dataclass(frozen=True)
class Consequence:
    """One change that applying an attack makes."""

    who: int | Literal["attacker"]
    """The index of a target, or the attacker."""
    kind: Literal["action", "adjust", "field", "effect", "end-effect", "take", "drop"]
    """
    action      runs the ruleset's action `key` with the parameters `data`, and with `item` if given
    adjust      adds data["by"] to the input `key`
    field       adds data["by"] to the field `key` of `item`, or sets it to data["to"]
    effect      adds the effect `data`, as a character file has it
    end-effect  removes the effects whose entry is `key`
    take        uses up data["quantity"] of `item`
    drop        data["quantity"] of `item`, or one, is no longer held
    """
    key: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)
    item: str = ""


@dataclass
class Result:
    steps: list[str] = field(default_factory=list)
    """Each step in plain words. They give away the target's numbers."""
    summary: str = ""
    """The outcome in one line, which gives away none."""
    damage: int = 0
    """To the first target: what the odds count."""
    hit: bool = False
    consequences: list[Consequence] = field(default_factory=list)


@dataclass(frozen=True)
class Odds:
    any_hit: float
    damage: Mapping[int, float]
    """The chance of each amount of damage to the first target."""
    drop: float
    """The chance that the target goes down."""

    @property
    def mean_damage(self) -> float:
        return sum(amount * chance for amount, chance in self.damage.items())


class Mechanic(Protocol):
    """A package in `combat/mechanics/`, named by a pack's `mechanic` with underscores for hyphens."""

    SEVERAL_TARGETS: bool
    """Whether it has blasts or split fire."""

    def weapons(self, attacker: Sheet) -> dict[str, str]:
        """The name of each thing that it can attack with, held or not, by key."""

    def options(self, attacker: Sheet, weapon: str) -> list[Option]:
        """The defaults are no cover, a distance that changes nothing, the slowest fire mode, the best defense."""

    def quick_numbers(self) -> list[Option]:
        """The values that stand for a target without a sheet. They become overrides on a blank character."""

    def check_ready(self, attack: Attack) -> None:
        """Refuses a weapon that is not in hand, is empty, or the like. The odds do not ask."""

    def resolve(self, attack: Attack, roll: Roller) -> Result: ...

    def odds(self, attack: Attack) -> Odds:
        """Exact, from the same step functions as `resolve`."""
