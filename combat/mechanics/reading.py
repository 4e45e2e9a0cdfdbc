"""Reading a sheet's numbers for an attack, which counts only in whole ones."""

import math
from typing import Any

from combat.mechanics.base import UNARMED
from rules.dice import Dice
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.errors import Refused


def number(sheet: Sheet, key: str) -> int:
    value = sheet.values.get(key)
    if not isinstance(value, int | float):
        raise Refused(f"An attack needs the number “{key}”, which {sheet.character['name']}'s sheet does not have.")
    return math.floor(value)


def whole(amount: Any) -> Dice | int:
    return amount if isinstance(amount, Dice) else math.floor(amount)


def value_key(item: Thing | None, name: str) -> str:
    """The key of one of a weapon's values, or of the bare hand's."""
    return f"{UNARMED}.{name}" if item is None else f"item.{item['id']}.{name}"


def armory(attacker: Sheet, value: str, unarmed: str) -> dict[str, str]:
    """The name of every item that has this value, and of the attack that needs no item."""
    things = attacker.scope.things.items()
    names = {key: item["name"] for key, item in things if value_key(item, value) in attacker.values}
    return names | {UNARMED: names.get(UNARMED, unarmed)}
