"""What an attack needs at hand, and what it uses up."""

from collections.abc import Iterator

from combat.mechanics import d20_rules
from combat.mechanics.armor_class.arms import Arm
from combat.mechanics.armor_class.form import PACT
from combat.mechanics.armor_class.harms import smite_level
from combat.mechanics.armor_class.planning import attack_count
from combat.mechanics.base import Attack, Consequence
from combat.mechanics.handling import check_grip, check_wielded, used_up
from combat.mechanics.reading import number
from rules.engine.things import Thing
from rules.errors import Refused


def check_ready(attack: Attack) -> None:
    check_wielded(attack)
    v, item = attack.attacker.scope, attack.item
    d20_rules.check_able(v)
    if smite_level(attack) and number(attack.attacker, _smite_slots(attack)) < 1:
        raise Refused(f"{v['name']} has no such slot left.", "smite")
    if item is None:
        return
    check_grip(item)
    if attack.options.get("off_hand") and _light_weapons_held(attack) < 2:
        raise Refused("The bonus attack needs a light melee weapon in each hand.", "off_hand")
    due, carried = attack_count(attack), sum(stack["quantity"] for stack in _ammunition(attack, item))
    if item["ammunition"] and carried < due:
        what = item["ammunition"].replace("-", " ")
        raise Refused(f"{item['name']} needs {due} × {what}; {carried} at hand.", "weapon")


def costs(attack: Attack, hit: bool) -> Iterator[Consequence]:
    if hit and smite_level(attack):
        yield Consequence("attacker", "adjust", f"{_smite_slots(attack)}.spent", {"by": 1})
    if (item := attack.item) is None:
        return
    due = attack_count(attack)
    if Arm(attack.attacker, attack.weapon).is_thrown(attack.options["distance"]):
        yield Consequence("attacker", "drop", data={"quantity": due}, item=attack.weapon)
    yield from used_up(_ammunition(attack, item), due)


def _smite_slots(attack: Attack) -> str:
    return "uses.pact-slot" if attack.options["smite"] == PACT else f"uses.slot-{attack.options['smite']}"


def _light_weapons_held(attack: Attack) -> int:
    held = attack.attacker.scope.collections["held"]
    return sum(item["quantity"] for item in held if "light" in item["properties"] and not item["ranged"])


def _ammunition(attack: Attack, weapon: Thing) -> list[Thing]:
    stacks = attack.attacker.scope.collections.get("ammunition", [])
    return [stack for stack in stacks if stack["carried"] and stack["ammunition"] == weapon["ammunition"] != ""]
