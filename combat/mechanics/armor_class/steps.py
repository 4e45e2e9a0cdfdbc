"""The rules that read dice. Resolving an attack and working out its odds both come through here."""

from dataclasses import dataclass, replace
from typing import Literal

from combat.dice.edges import kept
from combat.mechanics.d20_rules import with_dice_doubled
from rules.dice import Dice

Outcome = Literal["miss", "hit", "critical hit"]
Faces = tuple[int, ...]
SIDES = 20


@dataclass(frozen=True)
class D20:
    edge: int
    lucky: bool

    def rerolls(self, faces: Faces) -> bool:
        return self.lucky and 1 in faces

    @staticmethod
    def rerolled(faces: Faces, face: int) -> Faces:
        """Luck replaces one die, even where both show 1."""
        return (*sorted(faces)[1:], face)

    def natural(self, faces: Faces) -> int:
        return kept(faces, self.edge)


@dataclass(frozen=True)
class Harm:
    """One source of damage."""

    name: str
    amount: Dice | int
    type: str
    reroll: int = 0
    """A die that shows this or less is rolled again, once."""
    only: Literal["always", "first hit", "critical"] = "always"

    def rerolls(self, face: int) -> bool:
        return face <= self.reroll

    def doubled(self) -> "Harm":
        return self if self.only == "critical" else replace(self, amount=with_dice_doubled(self.amount))


@dataclass(frozen=True)
class Plan:
    """All that is settled before a die is rolled."""

    notes: list[str]
    attacks: int
    d20: D20
    bonus: int
    armor_class: int
    critical_from: int
    helpless: bool
    """Whether every hit is critical."""
    harms: list[Harm]
    resists: frozenset[str]
    vulnerable: frozenset[str]
    immune: frozenset[str]
    endurance: int
    """The damage that takes the target to 0."""

    def outcome(self, natural: int) -> Outcome:
        if natural == 1:
            return "miss"
        if natural >= min(self.critical_from, SIDES):
            return "critical hit"
        if natural + self.bonus < self.armor_class:
            return "miss"
        return "critical hit" if self.helpless else "hit"

    def harms_by_type(self, outcome: Outcome, first: bool) -> dict[str, list[Harm]]:
        critical = outcome == "critical hit"
        counts = {"always": True, "first hit": first, "critical": critical}
        by_type: dict[str, list[Harm]] = {}
        for harm in self.harms:
            if outcome != "miss" and counts[harm.only]:
                by_type.setdefault(harm.type, []).append(harm.doubled() if critical else harm)
        return by_type

    def taken(self, type_: str, rolled: int) -> int:
        """What one hit's damage of one type comes to: resistance first, and then vulnerability."""
        if type_ in self.immune or rolled <= 0:
            return 0
        return (rolled // 2 if type_ in self.resists else rolled) * (2 if type_ in self.vulnerable else 1)

    def drops(self, damage: int) -> bool:
        return damage >= self.endurance
