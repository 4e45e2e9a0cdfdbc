"""Each shot rolls a d20 against the target's Total Defense. Blasts are dodged for half."""

from combat.mechanics.base import Attack, Odds
from combat.mechanics.shots_against_defense.form import options, quick_numbers, weapons
from combat.mechanics.shots_against_defense.readiness import check_ready
from combat.mechanics.shots_against_defense.resolution import resolve
from combat.mechanics.shots_against_defense.steps import Volley

SEVERAL_TARGETS = True

__all__ = ["check_ready", "odds", "options", "quick_numbers", "resolve", "weapons"]


def odds(attack: Attack) -> Odds:
    from combat.mechanics.shots_against_defense.exact_odds import exact_odds

    return exact_odds(Volley(attack))
