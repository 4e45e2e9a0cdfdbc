"""What any roll gives."""

from dataclasses import asdict, dataclass

from rules.datatypes import Json


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    kept: bool = True
    """Whether it counts towards the total. In a pool, only successes do."""


@dataclass(frozen=True)
class Rolled:
    label: str
    expression: str
    dice: tuple[Die, ...]
    total: int
    outcome: str = ""
    """What the total does not say, such as "Natural 20" or "No successes: a botch"."""

    def to_json(self) -> Json:
        return {**asdict(self), "dice": [asdict(die) for die in self.dice]}
