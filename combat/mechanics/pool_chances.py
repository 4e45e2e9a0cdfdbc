"""The chances of a pool's successes, from the same tests of a face that roll it."""

from collections import Counter
from functools import lru_cache

from combat.dice.pools import Pool
from combat.mechanics.chances import CERTAIN_ZERO, Chances, branched, mapped, repeated

# At most half of a die's faces roll again, so a longer run is rarer than 1 in 10^12.
_LONGEST_RUN = 40


def successes(pool: Pool, dice: int) -> Chances:
    return repeated(_one_die(pool), pool.size(dice))


@lru_cache(maxsize=64)
def _one_die(pool: Pool) -> Chances:
    counts = Counter((pool.succeeds(face), pool.repeats(face)) for face in range(1, pool.sides + 1))
    throws = {throw: count / pool.sides for throw, count in counts.items()}
    run = CERTAIN_ZERO

    def ending(throw: tuple[bool, bool]) -> Chances:
        success, again = throw
        return mapped(run if again else CERTAIN_ZERO, lambda more: more + success)

    for _ in range(_LONGEST_RUN):
        run = branched(throws, ending)
    return run
