from functools import lru_cache, partial
from itertools import product

from combat.mechanics.armor_class.steps import D20, SIDES, Faces, Harm, Outcome, Plan
from combat.mechanics.base import Odds
from combat.mechanics.chances import CERTAIN_ZERO, Chances, added, branched, chances_of_dice, mapped, odds_of, repeated
from rules.dice import Dice
from rules.errors import Refused

_WIDEST = 20_000


def exact_odds(plan: Plan) -> Odds:
    if plan.attacks * sum(abs(count) * sides for harm in plan.harms for count, sides in _groups(harm)) > _WIDEST:
        raise Refused("This attack has too many damage dice for exact odds.", "damage")
    outcomes = mapped(_naturals(plan.d20), plan.outcome)
    later = branched(outcomes, partial(_damage, plan, first=False))
    opening = {outcome: _damage(plan, outcome, first=True) for outcome in outcomes}
    # From the last attack back: the damage of all that is left, before any hit and after one.
    before_a_hit = after_a_hit = CERTAIN_ZERO
    for _ in range(plan.attacks):
        rest = {each: before_a_hit if each == "miss" else added(opening[each], after_a_hit) for each in outcomes}
        before_a_hit, after_a_hit = branched(outcomes, rest.__getitem__), added(later, after_a_hit)
    return odds_of(before_a_hit, 1 - outcomes.get("miss", 0) ** plan.attacks, plan.drops)


def _die(sides: int) -> Chances:
    return chances_of_dice(Dice(((1, sides),)))


def _groups(harm: Harm) -> tuple[tuple[int, int], ...]:
    return harm.amount.groups if isinstance(harm.amount, Dice) else ()


@lru_cache
def _naturals(d20: D20) -> Chances:
    def with_luck(faces: Faces) -> dict[Faces, float]:
        return mapped(_die(SIDES), partial(d20.rerolled, faces)) if d20.rerolls(faces) else {faces: 1.0}

    thrown = dict.fromkeys(product(range(1, SIDES + 1), repeat=d20.count), 1 / SIDES**d20.count)
    return mapped(branched(thrown, with_luck), d20.natural)


def _damage(plan: Plan, outcome: Outcome, first: bool) -> Chances:
    by_type = plan.harms_by_type(outcome, first).items()
    return added(*(mapped(added(*map(_rolled, harms)), partial(plan.taken, type_)) for type_, harms in by_type))


def _rolled(harm: Harm) -> Chances:
    if not (harm.reroll and isinstance(harm.amount, Dice)):
        return chances_of_dice(harm.amount)
    return added({harm.amount.flat: 1.0}, *(_rerolled(harm, count, sides) for count, sides in harm.amount.groups))


def _rerolled(harm: Harm, count: int, sides: int) -> Chances:
    one = branched(_die(sides), lambda face: _die(sides) if harm.rerolls(face) else {face: 1.0})
    return repeated(one if count > 0 else mapped(one, int.__neg__), abs(count))
