"""Holding a weapon and feeding it, where games agree."""

from collections.abc import Iterable, Iterator

from combat.mechanics.base import Attack, Consequence
from rules.engine.things import Thing
from rules.errors import Refused


def check_wielded(attack: Attack) -> None:
    if (state := attack.attacker.values.get("hp.state", "ok")) != "ok":
        raise Refused(f"{attack.attacker.character['name']} is {state}, and cannot attack.")
    if attack.item is not None and not attack.item["held"]:
        raise Refused(f"{attack.item['name']} is not in hand.", "weapon")


def check_grip(item: Thing) -> None:
    if item["hands"] < item.base["hands"]:
        raise Refused(f"{item['name']} needs {item.base['hands']} hands.", "weapon")


def used_up(stacks: Iterable[Thing], due: int) -> Iterator[Consequence]:
    """Takes the attacker's ammunition from one stack after another."""
    for stack in stacks:
        if taken := min(due, stack["quantity"]):
            due -= taken
            yield Consequence("attacker", "take", data={"quantity": taken}, item=stack["id"])
