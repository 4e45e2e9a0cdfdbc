"""Refuses an attack that cannot be made just now."""

from combat.mechanics.base import Attack
from combat.mechanics.handling import check_grip
from combat.mechanics.shots_against_defense.steps import Volley
from combat.mechanics.shots_against_defense.techniques import preparation
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.errors import Refused


def check_ready(attack: Attack) -> None:
    attacker = attack.attacker
    if stopped := sorted(entry["name"].lower() for entry in attacker.entries() if entry["no_actions"]):
        raise Refused(f"{attacker.character['name']} is {stopped[0]}, and cannot attack.")
    volley = Volley(attack)
    if attack.item is not None:
        _check_weapon(volley, attack.item)
    for rider in volley.riders:
        if any(rider.effect not in target.ruleset.refs["effect"] for target in attack.targets):
            raise Refused(f"{volley.arm.name} inflicts “{rider.effect[:80]}”, which is no effect.", "weapon")
    for technique in volley.techniques:
        _check_technique(attacker, technique)


def _check_weapon(volley: Volley, item: Thing) -> None:
    name = item["name"]
    if not item["active"]:
        raise Refused(f"{name} is not in hand.", "weapon")
    if item["held"]:
        check_grip(item)
    if item["second_mode"] == "eject" and item["switched"]:
        raise Refused(f"{name} is useless until its blade is fetched.", "weapon")
    if volley.ammunition == 0 and item["magazine"]:
        raise Refused(f"{name} is empty. Reload it first.", "weapon")
    if volley.ammunition == 0:
        raise Refused(f"{name} has no ammunition ({item['caliber']}).", "weapon")


def _check_technique(attacker: Sheet, technique: Thing) -> None:
    if any(effect.stored.get("cooldown") == technique["key"] for effect in attacker.scope.effects):
        raise Refused(f"{technique['name']} is still cooling down.", technique["key"])
    if technique["prepared"] and preparation(attacker, technique) is None:
        raise Refused(f"{technique['name']} must be prepared first, with its action.", technique["key"])
