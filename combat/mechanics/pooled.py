"""What the mechanics that roll pools have in common."""

import math

from combat.dice import Rolled
from combat.mechanics.base import Attack, Option
from rules.engine.sheet import Sheet
from rules.errors import Refused

UNARMED = "unarmed"
BONUS = Option("bonus", "Dice added to the pool", 0, least=-100, most=100)


def number(sheet: Sheet, key: str) -> int:
    value = sheet.values.get(key)
    if not isinstance(value, int | float):
        raise Refused(f"An attack needs the number “{key}”, which {sheet.character['name']}'s sheet does not have.")
    return math.floor(value)


def weapon_key(attack: Attack, name: str) -> str:
    return f"{attack.weapon}.{name}" if attack.item is None else f"item.{attack.weapon}.{name}"


def armory(attacker: Sheet, unarmed: str) -> dict[str, str]:
    """Every item that has a pool, and the attack that needs no item."""
    names = {key: item["name"] for key, item in attacker.scope.things.items() if f"item.{key}.pool" in attacker.values}
    return names | {UNARMED: names.get(UNARMED, unarmed)}


def check_wielded(attack: Attack) -> None:
    if (state := attack.attacker.values.get("hp.state", "ok")) != "ok":
        raise Refused(f"{attack.attacker.character['name']} is {state}, and cannot attack.")
    if attack.item is not None and not attack.item["held"]:
        raise Refused(f"{attack.item['name']} is not in hand.", "weapon")


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def faces(rolled: Rolled, size: int) -> str:
    """The faces of a pool of `size` dice, and of any that came after."""
    shown = [str(die.face) for die in rolled.dice]
    pool, later = " ".join(shown[:size]) or "nothing", " ".join(shown[size:])
    return f"{pool}, then {later} {'on rolling again' if rolled.total else 'to test for a botch'}" if later else pool
