"""A pool, less the target's defense. Each success is a point of damage."""

from combat.mechanics.base import Attack, Consequence, Odds, Option, Result, Roller
from combat.mechanics.defense_pool.steps import Blow
from combat.mechanics.handling import check_grip, check_wielded
from combat.mechanics.pooled import BONUS, faces
from combat.mechanics.reading import armory
from combat.mechanics.wording import counted
from rules.engine.sheet import Sheet
from rules.errors import Refused

SEVERAL_TARGETS = False


def weapons(attacker: Sheet) -> dict[str, str]:
    return armory(attacker, "pool", "Unarmed")


def options(attacker: Sheet, weapon: str) -> list[Option]:
    return [BONUS, Option("flat_footed", "The target is caught flat-footed", False)]


def quick_numbers() -> list[Option]:
    # The full figures, so that dodge still falls and being flat-footed still tells.
    return [
        Option("armor", "Armor value", 1),
        Option("dodge.max", "Dodge", 2),
        Option("shield.max", "Shield", 0),
        Option("ap_reduction.max", "Armor Piercing Reduction", 0),
        Option("dr", "Damage Reduction", 0),
        Option("hp.max", "Health", 7, least=1),
        Option("vigor.max", "Vigor", 4),
    ]


def check_ready(attack: Attack) -> None:
    check_wielded(attack)
    if (item := attack.item) is None:
        return
    check_grip(item)
    if not item["loaded"]:
        raise Refused(f"{item['name']} is not loaded. Reload it first.", "weapon")


def resolve(attack: Attack, roll: Roller) -> Result:
    blow = Blow(attack)
    rolled = blow.pool.roll(blow.dice, roll, "Attack")
    damage = blow.damage(rolled.total)
    lethal, non_lethal = blow.split(damage)
    steps = [*blow.steps, f"Rolled {faces(rolled, blow.dice)}. {rolled.outcome}."]
    if rolled.total and blow.damage_bonus:
        steps.append(f"{blow.damage_bonus:+} to physical damage makes {damage}.")
    if non_lethal:
        steps.append(f"Damage Reduction turns {counted(non_lethal, 'point', 'points')} non-lethal; {lethal} lethal.")

    parts = {"lethal": lethal, "non-lethal": non_lethal}
    changes = [Consequence(0, "action", "damage", {"amount": n, "type": type_}) for type_, n in parts.items() if n]
    changes.append(Consequence(0, "adjust", "dodge.spent", {"by": 1}))
    if attack.item is not None and attack.item["reload"]:
        changes.append(Consequence("attacker", "field", "loaded", {"to": False}, attack.weapon))
    summary = f"{rolled.outcome}. " + (f"A hit for {damage} damage." if rolled.total else "A miss.")
    return Result(steps, summary, damage, rolled.total > 0, changes)


def odds(attack: Attack) -> Odds:
    from combat.mechanics.defense_pool.exact_odds import exact_odds

    return exact_odds(Blow(attack))
