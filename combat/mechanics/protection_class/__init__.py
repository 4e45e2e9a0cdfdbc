"""A d20 against AC, whose remainder (THR) must then reach the armor's Protection Class (PC)."""

from combat.mechanics.base import Attack, Odds
from combat.mechanics.protection_class.form import options, quick_numbers, weapons
from combat.mechanics.protection_class.readiness import check_ready
from combat.mechanics.protection_class.resolution import resolve

SEVERAL_TARGETS = True

__all__ = ["check_ready", "odds", "options", "quick_numbers", "resolve", "weapons"]


def odds(attack: Attack) -> Odds:
    from combat.mechanics.protection_class.exact_odds import exact_odds

    return exact_odds(attack)
