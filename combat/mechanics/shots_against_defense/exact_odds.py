from dataclasses import replace
from functools import partial

from combat.mechanics.base import Odds
from combat.mechanics.chances import (
    CERTAIN_ZERO,
    Chances,
    added,
    branched,
    chance_that,
    chances_of_dice,
    chances_of_die,
    check_size,
    largest,
    mapped,
    odds_of,
    repeated,
)
from combat.mechanics.shots_against_defense.steps import Aim, Outcome, Volley

_D20, _D100 = chances_of_die(20), chances_of_die(100)


def exact_odds(volley: Volley) -> Odds:
    aim = volley.aims[0]
    check_size(
        (largest(volley.dice) * max(1, aim.multiplier(Outcome.CRITICAL)) + largest(volley.blast_dice)) * aim.shots
    )
    if volley.arm.area:
        return odds_of(_blast(aim), 1.0, aim.drops)
    on_course = mapped(_D20, aim.outcome)
    outcomes = branched(mapped(_D100, aim.goes_wide), lambda wide: {Outcome.MISS: 1.0} if wide else on_course)
    damage = repeated(branched(outcomes, partial(_shot, aim)), aim.shots)
    odds = odds_of(damage, 1 - outcomes.get(Outcome.MISS, 0.0) ** aim.shots, aim.drops)
    if not aim.death_blow:
        return odds
    return replace(odds, drop=chance_that(branched(odds.damage, partial(_felled, aim)), bool))


def _shot(aim: Aim, outcome: Outcome) -> Chances:
    if outcome is Outcome.MISS:
        return CERTAIN_ZERO
    direct = mapped(chances_of_dice(aim.volley.dice), partial(aim.damage, outcome))
    return added(direct, mapped(chances_of_dice(aim.volley.blast_dice), partial(aim.blast_damage, dodged=False)))


def _blast(aim: Aim) -> Chances:
    dodges = branched(_D20, lambda attack: mapped(_D20, partial(aim.dodges, attack_total=attack + aim.bonus)))
    rolled = chances_of_dice(aim.volley.dice)
    return branched(dodges, lambda dodged: mapped(rolled, partial(aim.blast_damage, dodged=dodged)))


def _felled(aim: Aim, damage: int) -> dict[bool, float]:
    if not damage or aim.drops(damage):
        return {bool(damage): 1.0}
    return mapped(_D20, lambda natural: not aim.survives(natural, damage))
