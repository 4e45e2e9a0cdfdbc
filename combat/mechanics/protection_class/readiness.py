"""Refuses an attack that cannot be made."""

from collections.abc import Iterator

from combat.mechanics import d20_rules
from combat.mechanics.base import Attack
from combat.mechanics.handling import check_grip
from combat.mechanics.protection_class.arms import is_wielded
from combat.mechanics.protection_class.volleys import (
    is_at_range,
    items_used,
    mode_of,
    rof_cost,
    rounds_asked,
    space_edge,
)
from rules.datatypes import to_text
from rules.engine.things import Thing
from rules.errors import Refused


def check_ready(attack: Attack) -> None:
    d20_rules.check_able(attack.attacker.scope)
    for item in filter(None, items_used(attack)):
        if not is_wielded(item):
            raise Refused(f"{item['name']} is not in hand.", "weapon")
        check_grip(item)
        if fault := next(_faults(attack, item), ""):
            raise Refused(f"{item['name']} {fault}.", "weapon")


def _faults(attack: Attack, item: Thing) -> Iterator[str]:
    v = attack.attacker.scope
    if item["broken"]:
        yield "is broken"
    if item["kind"] == "weapon" and "heavy" in item["properties"] and v["weapons.held"] > 1:
        yield "is Heavy, and cannot be dual-wielded"
    if is_at_range(attack):
        yield from _shooting_faults(attack, item)
        if mode_of(attack) != "throw":
            yield from _ammunition_faults(attack, item)
    elif space_edge(item["properties"], attack.options["space"]) is None:
        yield "has Reach, and needs 10 feet of space"
    elif attack.options["distance"] > item["reach"]:
        yield f"reaches only {to_text(item['reach'])} feet"


def _shooting_faults(attack: Attack, item: Thing) -> Iterator[str]:
    options, properties = attack.options, item["properties"]
    if options["range"] == "point-blank" and "long-barrel" in properties:
        yield "is too long to fire at point-blank range"
    if "mounted" in properties and not options["steadied"]:
        yield "must be fixed to something that stands still"
    if "no-quickdraw" in properties and options["reaction"] and not options["aimed"]:
        yield "can be fired as a reaction only after the Aim action"


def _ammunition_faults(attack: Attack, item: Thing) -> Iterator[str]:
    rounds = sum(rounds_asked(attack))
    if item["jammed"]:
        yield "is jammed"
    if attack.attacker.scope.has("boon.reloading"):
        yield "cannot be fired until the reload is finished"
    if item["loaded"] <= 0:
        yield "is empty; reload it"
    if item["loaded"] < rounds:
        yield f"holds {item['loaded']} of the {rounds} rounds that this needs"
    if item["rof"] and (cost := rof_cost(attack, rounds)) > item["rof_left"]:
        yield f"has {item['rof_left']} of its rate of fire left this turn, and this needs {cost}"
