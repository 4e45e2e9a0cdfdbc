"""What a user chooses before an attack."""

from combat.mechanics.base import UNARMED, Option
from combat.mechanics.shots_against_defense import techniques
from combat.mechanics.shots_against_defense.arms import arm_of, carried, modes
from rules.engine.sheet import Sheet

# Beyond a shotgun's bonus, Point Blank Shot and a sniper rifle's penalty.
_PLAIN_DISTANCE = 30
_COVER = (("none", "None"), ("half", "Half cover"), ("full", "Full cover"))


def weapons(attacker: Sheet) -> dict[str, str]:
    names = {item["id"]: item["name"] for item in attacker.scope.collections.get("weapon", ())}
    return names | {UNARMED: names.get(UNARMED, "Unarmed")}


def options(attacker: Sheet, weapon: str) -> list[Option]:
    item = attacker.scope.things.get(weapon)
    other_modes = modes(attacker, item)
    arms = [arm_of(attacker, item, mode) for mode in ("", *other_modes)]
    usual, found = arms[0], []
    if other_modes:
        found.append(Option("mode", "Mode", "usual", (("usual", "As usual"), *other_modes.items())))
    if usual.category == "Bow" and (arrows := carried(attacker, "arrow")):
        choices = ((arrow["id"], f"{arrow['name']} ({arrow['quantity']})") for arrow in arrows)
        found.append(Option("arrow", "Arrow", "", (("", "Basic arrow"), *choices)))
    if usual.shots > 1:
        found.append(Option("shots", "Strikes" if usual.melee else "Shots", usual.shots, least=1, most=usual.shots))
    if reaches := [arm.range for arm in arms if not arm.melee]:
        found.append(Option("distance", "Distance in feet", min(_PLAIN_DISTANCE, *reaches)))
    if not usual.area:
        found.append(Option("cover", "The target's cover", "none", _COVER))
        found.append(Option("miss_chance", "Further miss chance, in percent", 0, most=100))
    found.append(Option("bonus", "Bonus to hit", 0, least=-100, most=100))
    if usual.style == "firearm":
        found.append(Option("blind_fire", "Blind fire", False))
    if not usual.area:
        found.append(Option("death_blow", "Death Blow, on a Defenseless target", False))
    usable = techniques.known(attacker, *(arm.category for arm in arms))
    return found + [Option(entry["key"], entry["name"], False) for entry in usable if not entry["passive"]]


def quick_numbers() -> list[Option]:
    # TD is given before effects, so that Stunned and Defenseless still lower it.
    return [
        Option("td.base", "Total Defense", 15),
        Option("hp.max", "Hit points", 10, least=1),
        Option("armor.td", "Armor's share of the TD", 0),
        Option("save.dodge", "Dodge", 2, least=-100),
        Option("save.pr", "Physical Resistance", 2, least=-100),
        Option("level", "Level", 1, most=20),
    ]
