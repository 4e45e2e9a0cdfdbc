"""Pools: so many dice, of which the high ones count."""

import math
from dataclasses import dataclass

from combat.dice.notation import check_count, check_sides
from combat.dice.rolled import Die, Rolled
from combat.mechanics.base import Roller
from rules.engine.sheet import Sheet
from rules.errors import Refused
from rules.schema.numbers import Roll


def roll_definition(sheet: Sheet, key: str) -> Roll | None:
    value = sheet.locate(key)[0]
    return sheet.ruleset.rolls[value.roll] if value and value.roll else None


@dataclass(frozen=True)
class Pool:
    """How a pool is rolled. A setting of 0 is a rule that the game does not have."""

    sides: int
    success: int
    again: int = 0
    least: int = 0
    critical: int = 0
    botch: bool = False

    @classmethod
    def of(cls, sheet: Sheet, key: str) -> "Pool":
        roll = roll_definition(sheet, key)
        if roll is None or roll.style != "pool":
            raise Refused(f"“{key}” is not rolled as a pool.")
        formulas = (roll.sides, roll.success, roll.again, roll.least, roll.critical)
        sides, success, again, least, critical = (math.floor(sheet.read(formula)) for formula in formulas)
        check_sides(sides)
        # Any more, and a roll could go on almost for ever.
        if again and (sides - again + 1) * 2 > sides:
            raise Refused(f"A die can roll again on at most half of its faces, so not on {again} or more.")
        return cls(sides, success, again, least, critical, roll.botch)

    def size(self, dice: int) -> int:
        check_count(size := max(dice, self.least, 0))
        return size

    def succeeds(self, face: int) -> bool:
        return face >= self.success

    def repeats(self, face: int) -> bool:
        return 0 < self.again <= face

    def roll(self, dice: int, roller: Roller, label: str) -> Rolled:
        """Asks for the whole pool first and then the dice that roll again, as a player would throw them."""
        faces = [roller(self.sides, label) for _ in range(self.size(dice))]
        thrown = faces
        while thrown := [roller(self.sides, f"{label}, rolled again") for face in thrown if self.repeats(face)]:
            faces += thrown
        successes = sum(map(self.succeeds, faces))
        shown = [Die(self.sides, face, self.succeeds(face)) for face in faces]
        outcome = {0: "No successes", 1: "1 success"}.get(successes, f"{successes} successes")
        if 0 < self.critical <= successes:
            outcome += ": a critical"
        if self.botch and not successes:
            shown.append(Die(self.sides, roller(self.sides, f"{label}, to see if it is a botch"), kept=False))
            outcome += ": a botch" if shown[-1].face == 1 else ""
        return Rolled(label, f"{self.size(dice)}d{self.sides}", tuple(shown), successes, outcome)
