"""Reads both sheets and the form, and settles what needs no dice."""

from collections.abc import Iterator

from combat.dice.edges import net_edge
from combat.mechanics import d20_rules
from combat.mechanics.armor_class.arms import Arm
from combat.mechanics.armor_class.harms import harms_of
from combat.mechanics.armor_class.steps import D20, SIDES, Plan
from combat.mechanics.base import Attack
from combat.mechanics.d20_rules import ADJACENT
from combat.mechanics.reading import number
from rules.errors import Refused


def plan(attack: Attack) -> Plan:
    arm, target, options = Arm(attack.attacker, attack.weapon), attack.target, attack.options
    _check_distance(arm, options["distance"])
    helps, hinders = list(_advantages(attack, arm)), list(_disadvantages(attack, arm))
    if d20_rules.is_elusive(target.scope):
        helps = []
    sources = {"Advantage": helps, "Disadvantage": hinders}
    notes = [f"{name}: {', '.join(reasons)}." for name, reasons in sources.items() if reasons]
    if helps and hinders:
        notes.append("They cancel.")
    if cover := d20_rules.cover_bonus(target, options["cover"]):
        notes.append(f"Cover adds {cover} to AC.")
    edge = net_edge(len(helps), -len(hinders))
    harms = list(harms_of(attack, arm, sneaky=edge > 0 or (options.get("ally", False) and edge == 0)))
    defenses = {"resistant": "resistances", "vulnerable": "vulnerabilities", "immune": "immunities"}
    types = {takes: frozenset(target.scope[key]) for takes, key in defenses.items()}
    if harms and options["takes"] != "sheet":
        main = {harms[0].type}
        types = {takes: had | main if takes == options["takes"] else had - main for takes, had in types.items()}
    return Plan(
        notes,
        attacks=attack_count(attack),
        d20=D20(edge, attack.attacker.scope.has("trait.lucky")),
        bonus=arm.number("attack") + options["bonus"],
        armor_class=number(target, "ac") + cover,
        critical_from=SIDES if arm.is_spell else number(attack.attacker, "critical.range"),
        helpless=d20_rules.is_helpless(target.scope, options["distance"] <= ADJACENT),
        harms=harms,
        resists=types["resistant"],
        vulnerable=types["vulnerable"],
        immune=types["immune"],
        endurance=d20_rules.damage_to_drop(target),
    )


def attack_count(attack: Attack) -> int:
    """A weapon is thrown only as often as there are pieces of it."""
    count: int = 1 if attack.options.get("off_hand") else attack.options["attacks"]
    if attack.item is not None and Arm(attack.attacker, attack.weapon).is_thrown(attack.options["distance"]):
        return min(count, max(1, int(attack.item["quantity"])))
    return count


def _check_distance(arm: Arm, distance: int) -> None:
    if arm.is_swung(distance):
        farthest = arm.reach
    else:
        farthest = distance if arm.item is None else max(arm.item["range"], arm.item["long_range"]) or distance
    if distance > farthest:
        raise Refused(f"This attack reaches {farthest} feet, not {distance}.", "distance")


def _stated(attack: Attack, edge: str) -> Iterator[str]:
    """Where the form or a sheet names this edge."""
    if attack.options["edge"] in (edge, "both"):
        yield "the situation"
    if "attack" in attack.attacker.scope[edge]:
        yield "the attacker's state"
    if "attacked" in attack.target.scope[edge]:
        yield "the target's state"


def _advantages(attack: Attack, arm: Arm) -> Iterator[str]:
    own, theirs, distance = attack.attacker.scope, attack.target.scope, attack.options["distance"]
    yield from _stated(attack, "advantage")
    if d20_rules.prone_edge(theirs, distance <= ADJACENT) > 0:
        yield "a prone target within 5 feet"
    if own.has("boon.reckless") and arm.is_swung(distance) and arm.number("modifier") == own["str.mod"]:
        yield "Reckless Attack"


def _disadvantages(attack: Attack, arm: Arm) -> Iterator[str]:
    own, theirs, distance = attack.attacker.scope, attack.target.scope, attack.options["distance"]
    yield from _stated(attack, "disadvantage")
    if d20_rules.prone_edge(theirs, distance <= ADJACENT) < 0:
        yield "a prone target beyond 5 feet"
    if arm.has("heavy") and own["size"] == "Small":
        yield "a heavy weapon in small hands"
    if arm.says("unwieldy") and distance <= ADJACENT:
        yield "too close for this weapon"
    if arm.is_swung(distance) or attack.options.get("touch"):
        return
    if distance <= ADJACENT and not d20_rules.is_incapacitated(theirs):
        yield "a ranged attack within 5 feet"
    if arm.item is not None and 0 < arm.item["range"] < distance:
        yield "long range"
