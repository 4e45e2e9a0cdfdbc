from combat.mechanics.base import Odds
from combat.mechanics.chances import added, chance_that, mapped, odds_of, repeated
from combat.mechanics.opposed_pools.steps import Contest
from combat.mechanics.pool_chances import successes


def exact_odds(contest: Contest, health: int) -> Odds:
    ours, theirs = (successes(side.pool, side.dice) for side in (contest.attacker, contest.defender))
    net = added(ours, repeated(theirs, -1))
    return odds_of(mapped(net, contest.damage), chance_that(net, contest.wins), lambda damage: damage >= max(1, health))
