"""Initiative, by the ruleset's own value and roll. Those who tie roll again among themselves."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from combat.dice import Rolled, roll_value
from combat.encounters.fight import Fight
from combat.mechanics.base import Roller
from combat.models import Combatant
from combat.rolls import log
from rules.engine.sheet import Sheet
from rules.errors import Refused
from sheets.models import Character

# Two empty pools tie for ever. After this many tries, whoever joined first goes first.
_MOST_TIES = 20


def roll_initiative(fight: Fight, combatants: Sequence[Combatant], roller: Roller) -> None:
    """Rolls for these, and then breaks every tie in the encounter."""

    @cache
    def sheet_of(combatant: Combatant) -> Sheet:
        return combatant.sheet()

    def roll(combatant: Combatant) -> Rolled:
        if not (key := fight.ruleset.about.initiative):
            raise Refused(f"{fight.ruleset.name} has no initiative roll. Type each combatant's initiative.")
        return roll_value(sheet_of(combatant), key, roller)

    for combatant in combatants:
        rolled = roll(combatant)
        combatant.rolls = [rolled.total]
        if combatant.character.role == Character.Role.PLAYER:
            log.record(fight.sight, combatant.character, rolled, private=combatant.hidden)
    ranked = [each for each in fight.present if each.rolls]
    if fight.ruleset.about.initiative:
        _break_ties(ranked, lambda combatant: roll(combatant).total, depth=0)
    Combatant.objects.bulk_update(ranked, ["rolls"])


def _break_ties(combatants: Sequence[Combatant], roll: Callable[[Combatant], int], depth: int) -> None:
    """Earlier tie-breaks stand, so a newcomer never changes the order of the others."""
    by_result = defaultdict(list)
    for combatant in combatants:
        if len(combatant.rolls) == depth:
            combatant.rolls.append(roll(combatant))
        by_result[combatant.rolls[depth]].append(combatant)
    for tied in by_result.values():
        if len(tied) > 1 and depth < _MOST_TIES:
            _break_ties(tied, roll, depth + 1)
