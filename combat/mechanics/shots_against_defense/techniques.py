"""The abilities and talents that change an attack. Each is an entry whose fields say how."""

from combat.mechanics.base import Attack
from combat.mechanics.shots_against_defense.arms import Arm
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.errors import Refused


def known(sheet: Sheet, *categories: str) -> list[Thing]:
    """Those that the character can use with any of these weapon types."""
    entries = (entry for kind in ("feature", "talent") for entry in sheet.scope.collections.get(kind, ()))
    fitting = [entry for entry in entries if any(category in entry["attacks_with"] for category in categories)]
    replaced = {entry["replaces"] for entry in fitting}
    return [entry for entry in fitting if entry["key"] not in replaced]


def in_use(attack: Attack, arm: Arm, distance: int) -> list[Thing]:
    """Those that were chosen, and those that apply by themselves at this distance."""
    fitting = known(attack.attacker, arm.category)
    chosen = [entry for entry in attack.attacker.scope.held.values() if _is_chosen(attack, entry)]
    for entry in chosen:
        if not any(entry is other for other in fitting):
            raise Refused(f"{entry['name']} cannot be used in this mode.", "mode")
        if not _reaches(entry, distance):
            too_near = distance < entry["min_distance"]
            limit = f"at least {entry['min_distance']}" if too_near else f"at most {entry['max_distance']}"
            raise Refused(f"{entry['name']} needs a distance of {limit} ft.", "distance")
    return chosen + [entry for entry in fitting if entry["passive"] and _reaches(entry, distance)]


def preparation(sheet: Sheet, technique: Thing) -> Thing | None:
    """The effect that shows that a technique has been readied."""
    return next((effect for effect in sheet.scope.effects if effect["key"] == technique["prepared"]), None)


def _is_chosen(attack: Attack, entry: Thing) -> bool:
    return bool(attack.options.get(entry["key"]) is True and entry["attacks_with"])


def _reaches(technique: Thing, distance: int) -> bool:
    return bool(technique["min_distance"] <= distance <= (technique["max_distance"] or distance))
