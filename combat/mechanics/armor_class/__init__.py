"""A d20 against Armor Class, once for each attack of the action."""

from combat.mechanics.armor_class.form import options, quick_numbers, weapons
from combat.mechanics.armor_class.planning import plan
from combat.mechanics.armor_class.readiness import check_ready
from combat.mechanics.armor_class.resolution import resolve
from combat.mechanics.base import Attack, Odds

SEVERAL_TARGETS = False

__all__ = ["check_ready", "odds", "options", "quick_numbers", "resolve", "weapons"]


def odds(attack: Attack) -> Odds:
    from combat.mechanics.armor_class.exact_odds import exact_odds

    return exact_odds(plan(attack))
