"""What an attack costs the attacker: ammunition, cooldowns, and the effects that it uses up."""

from collections.abc import Iterator

from combat.mechanics.base import Consequence
from combat.mechanics.handling import used_up
from combat.mechanics.reading import number
from combat.mechanics.shots_against_defense.steps import Volley
from combat.mechanics.shots_against_defense.techniques import preparation
from rules.engine.things import Thing

Cost = tuple[Consequence, str]
"""A change, and the step that tells of it, if one does."""


def costs(volley: Volley) -> Iterator[Cost]:
    if volley.attack.item is not None:
        yield from _ammunition(volley, volley.attack.item)
    for effect in volley.attacker.scope.effects:
        if effect["ends_on_attack"]:
            yield _ended(effect)
    for technique in volley.techniques:
        if rounds := technique["cooldown"]:
            seconds = rounds * volley.attacker.ruleset.about.round_seconds
            cooldown = {"name": f"{technique['name']} cooldown", "cooldown": technique["key"], "seconds": seconds}
            yield Consequence("attacker", "effect", data=cooldown), f"{technique['name']} cools for {rounds} rounds."
        if technique["prepared"] and (readied := preparation(volley.attacker, technique)) is not None:
            yield _readied_attack(volley, technique, readied)


def _ammunition(volley: Volley, item: Thing) -> Iterator[Cost]:
    arm, shots, weapon = volley.arm, volley.shots, item["id"]
    left = f"{shots} fired, {(volley.ammunition or 0) - shots} left."
    if arm.supply is not None:
        for index, taken in enumerate(used_up(arm.supply, shots)):
            yield taken, "" if index else left
    elif item["magazine"]:
        yield Consequence("attacker", "field", "fired", {"by": shots}, weapon), left
    elif arm.style == "thrown" and item["blast"]:
        yield Consequence("attacker", "take", "", {"quantity": 1}, weapon), f"One {arm.name} is used up."
    elif arm.style == "thrown":
        yield Consequence("attacker", "drop", item=weapon), f"The {arm.name} is no longer in hand."
    elif volley.mode == "eject":
        yield Consequence("attacker", "field", "switched", {"to": True}, weapon), "The blade must now be fetched."
    if "suppressor-light" in item["mod_keys"]:
        yield Consequence("attacker", "field", "suppressed", {"by": volley.shots}, weapon), ""


def _readied_attack(volley: Volley, technique: Thing, readied: Thing) -> Cost:
    made = readied["attacks_made"] + 1
    left = number(volley.attacker, f"{_ability(volley)}.mod") - made if technique["per_modifier"] else 0
    if left <= 0:
        return _ended(readied)
    renewed = {**readied.stored, "set": {"attacks_made": made}}
    return Consequence("attacker", "effect", data=renewed), f"{technique['name']} allows {left} more, at other targets."


def _ability(volley: Volley) -> str:
    style = volley.arm.style
    aimed = style == "firearm" or (style == "bow" and volley.attacker.scope.has("archetype.quiver"))
    return "acc" if aimed else "str" if volley.arm.melee else "dex"


def _ended(effect: Thing) -> Cost:
    return Consequence("attacker", "end-effect", effect["key"]), f"{effect['name']} ends."
