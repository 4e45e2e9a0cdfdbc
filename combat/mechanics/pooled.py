"""What the mechanics that roll pools have in common."""

from combat.dice import Rolled
from combat.mechanics.base import Option

BONUS = Option("bonus", "Dice added to the pool", 0, least=-100, most=100)


def faces(rolled: Rolled, size: int) -> str:
    """The faces of a pool of `size` dice, and of any that came after."""
    shown = [str(die.face) for die in rolled.dice]
    pool, later = " ".join(shown[:size]) or "nothing", " ".join(shown[size:])
    return f"{pool}, then {later} {'on rolling again' if rolled.total else 'to test for a botch'}" if later else pool
