"""When effects run out.

A timed effect counts from the turn in which it began, and loses a round whenever the order comes back to that turn.
So "1 round" is one whole round, whoever caused it and whoever bears it.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.datatypes import Json

Edge = Literal["start", "end"]


class Moment(NamedTuple):
    round: int
    turn: str
    """A combatant's key; empty before the fight starts."""


class Clock(NamedTuple):
    round: int
    turn: str
    seconds: int | None
    """What the effect had left. If it differs, the effect was renewed."""


def clock_key(bearer: str, effect: Json) -> str:
    return f"{bearer}/{effect['id']}"


def is_timed(effect: Json) -> bool:
    return "seconds" in effect or "until" in effect


@dataclass
class Timeline:
    order: Sequence[str]
    now: Moment
    clocks: Mapping[str, Sequence[object]]
    round_seconds: int

    def following(self, moment: Moment) -> Moment:
        index = self.order.index(moment.turn) + 1 if moment.turn in self.order else len(self.order)
        return Moment(moment.round, self.order[index]) if index < len(self.order) else self._top(moment.round + 1)

    def _top(self, round_: int) -> Moment:
        return Moment(round_, self.order[0])

    def clock(self, bearer: str, effect: Json) -> Clock:
        kept, seconds = self.clocks.get(clock_key(bearer, effect)), effect.get("seconds")
        if kept and kept[2] == seconds and kept[1] in self.order:
            return Clock._make(kept)
        # What was there before the fight counts from its bearer's first turn.
        return Clock(*self.now, seconds) if self.now.round else Clock(1, bearer, seconds)

    def after(self, bearer: str, effect: Json, starts: Sequence[Moment]) -> Clock | None:
        """An effect's clock once the present turn has ended and these have begun. None if it is over."""
        clock = self.clock(bearer, effect)
        if until := effect.get("until"):
            begun = [moment.turn for moment in starts]
            # "The end of its next turn" is not the end of the turn in which the effect began.
            over = begun[:-1] + ([] if clock[:2] == self.now else [self.now.turn])
            if until["combatant"] in (begun if until["edge"] == "start" else over):
                return None
        for moment in starts:
            if clock.seconds is not None and moment.turn == clock.turn and moment.round > clock.round:
                clock = Clock(*moment, clock.seconds - self.round_seconds)
        return None if clock.seconds is not None and clock.seconds <= 0 else clock

    def expiry(self, bearer: str, effect: Json) -> tuple[Moment, Edge] | None:
        """The turn on which an effect will end, and whether at its "start" or its "end"."""
        clock = self.clock(bearer, effect)
        ends: list[tuple[Moment, Edge]] = []
        if clock.seconds is not None:
            first = max(self._next_round_of(clock.turn), clock.round + 1)
            ends.append((Moment(first + math.ceil(clock.seconds / self.round_seconds) - 1, clock.turn), "start"))
        if (until := effect.get("until")) and (turn := until["combatant"]) in self.order:
            this_turn = until["edge"] == "end" and turn == self.now.turn and clock[:2] != self.now
            ends.append((self.now if this_turn else Moment(self._next_round_of(turn), turn), until["edge"]))
        return min(ends, key=self.rank, default=None)

    def rank(self, expiry: tuple[Moment, Edge]) -> tuple[int, int, bool]:
        moment, edge = expiry
        return moment.round, self.order.index(moment.turn), edge == "end"

    def _next_round_of(self, turn: str) -> int:
        to_come = self.now.turn in self.order and self.order.index(turn) > self.order.index(self.now.turn)
        return self.now.round + (0 if to_come else 1)
