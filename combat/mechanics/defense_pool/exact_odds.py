from combat.mechanics.base import Odds
from combat.mechanics.chances import chance_that, mapped, odds_of
from combat.mechanics.defense_pool.steps import Blow
from combat.mechanics.pool_chances import successes


def exact_odds(blow: Blow) -> Odds:
    rolled = successes(blow.pool, blow.dice)
    return odds_of(mapped(rolled, blow.damage), chance_that(rolled, bool), blow.drops)
