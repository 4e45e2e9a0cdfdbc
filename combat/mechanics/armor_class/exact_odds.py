from functools import lru_cache, partial
from itertools import product

from combat.dice.edges import tries
from combat.mechanics.armor_class.steps import D20, SIDES, Faces, Harm, Outcome, Plan
from combat.mechanics.base import Odds
from combat.mechanics.chances import (
    CERTAIN_ZERO,
    Chances,
    added,
    branched,
    chances_of_dice,
    chances_of_die,
    check_size,
    largest,
    mapped,
    odds_of,
    repeated,
)
from rules.dice import Dice


def exact_odds(plan: Plan) -> Odds:
    check_size(plan.attacks * sum(largest(harm.amount) for harm in plan.harms))
    outcomes = mapped(_naturals(plan.d20), plan.outcome)
    later = branched(outcomes, partial(_damage, plan, first=False))
    opening = {outcome: _damage(plan, outcome, first=True) for outcome in outcomes}
    # From the last attack back: the damage of all that is left, before any hit and after one.
    before_a_hit = after_a_hit = CERTAIN_ZERO
    for _ in range(plan.attacks):
        rest = {each: before_a_hit if each == "miss" else added(opening[each], after_a_hit) for each in outcomes}
        before_a_hit, after_a_hit = branched(outcomes, rest.__getitem__), added(later, after_a_hit)
    return odds_of(before_a_hit, 1 - outcomes.get("miss", 0) ** plan.attacks, plan.drops)


@lru_cache
def _naturals(d20: D20) -> Chances:
    def with_luck(faces: Faces) -> dict[Faces, float]:
        return mapped(chances_of_die(SIDES), partial(d20.rerolled, faces)) if d20.rerolls(faces) else {faces: 1.0}

    thrown = dict.fromkeys(product(range(1, SIDES + 1), repeat=tries(d20.edge)), 1 / SIDES ** tries(d20.edge))
    return mapped(branched(thrown, with_luck), d20.natural)


def _damage(plan: Plan, outcome: Outcome, first: bool) -> Chances:
    by_type = plan.harms_by_type(outcome, first).items()
    return added(*(mapped(added(*map(_rolled, harms)), partial(plan.taken, type_)) for type_, harms in by_type))


def _rolled(harm: Harm) -> Chances:
    if not (harm.reroll and isinstance(harm.amount, Dice)):
        return chances_of_dice(harm.amount)
    return added({harm.amount.flat: 1.0}, *(repeated(_rerolled(harm, sides), n) for n, sides in harm.amount.groups))


def _rerolled(harm: Harm, sides: int) -> Chances:
    die = chances_of_die(sides)
    return branched(die, lambda face: die if harm.rerolls(face) else {face: 1.0})
