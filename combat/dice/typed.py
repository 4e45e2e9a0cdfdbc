"""Real dice, whose faces a player has typed."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from combat.mechanics.base import Roller
from rules.errors import Refused

Outcome = TypeVar("Outcome")


class DieNeeded(Refused):
    """The typed faces ran out. A page can ask for this die, and try again with it added."""


def with_typed_dice(typed: str | Sequence[int], play: Callable[[Roller], Outcome]) -> Outcome:
    """Runs `play` with these faces, such as "17, 4 6". It must use them all."""
    faces = _read_faces(typed) if isinstance(typed, str) else typed
    used = 0

    def roller(sides: int, purpose: str) -> int:
        nonlocal used
        used += 1
        if used > len(faces):
            raise DieNeeded(f"Die {used} is still needed: a d{sides} for “{purpose}”.", "faces")
        if not 1 <= (face := faces[used - 1]) <= sides:
            raise Refused(f"Die {used} is a d{sides} for “{purpose}”, which cannot show {face}.", "faces")
        return face

    outcome = play(roller)
    if used < len(faces):
        raise Refused(f"Too many dice: this roll takes {used}, not {len(faces)}.", "faces")
    return outcome


def _read_faces(typed: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", typed)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise Refused(f"“{word[:20]}” is not the face of a die. Type numbers, with spaces between.", "faces")
    return [int(word) for word in words]
