"""Rolls free notation and a sheet's values. The dice themselves are passed in, as a `Roller`."""

from combat.dice.notation import roll_notation
from combat.dice.rolled import Die, Rolled
from combat.dice.typed import DieNeeded, with_typed_dice
from combat.dice.values import roll_value, rollable

__all__ = ["Die", "DieNeeded", "Rolled", "roll_notation", "roll_value", "rollable", "with_typed_dice"]
