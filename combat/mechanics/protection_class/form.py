"""What can attack, and the choices of an attack."""

from combat.dice.edges import EDGES
from combat.mechanics.base import UNARMED, Attack, Option
from combat.mechanics.protection_class.arms import damage_types
from combat.mechanics.protection_class.volleys import AIMING, BURST_ROUNDS, SINGLE_ROUND_MODES, SPRAY_ROUNDS, partner_of
from combat.mechanics.wording import as_choices
from rules.datatypes import to_text
from rules.engine.sheet import Sheet
from rules.engine.things import Thing

_MODES = {
    "strike": "Strike",
    "charge": "Mounted charge",
    "throw": "Throw",
    "single": "One shot",
    "semi-auto": "Semi-auto",
    "burst": "Three-round burst",
    "tap": "Tap fire",
    "full-auto": "Full auto",
    "barrels": "One barrel after another",
    "pump": "Pump after each shot",
    "slam": "Slam-fire",
}
_MODES_BY_FIRING = {
    "thrown": ["throw"],
    "semi-auto": ["semi-auto"],
    "full-auto": ["tap", "full-auto"],
    "selective-fire": ["semi-auto", "burst", "tap", "full-auto"],
    "break-action": ["barrels"],
    "pump-action": ["pump"],
}
_DEFENSES = (
    ("readied", "What it has readied"),
    ("ac", "AC alone"),
    ("dodge", "Dodge"),
    ("guard", "Guard"),
    ("parry", "Parry"),
    ("parry+dodge", "Parry and Dodge"),
    ("parry+guard", "Parry and Guard"),
)
_SPACES = (("open", "Open"), ("narrow", "Under 10 feet"), ("tight", "5 feet or less"))
_MOST_ATTACKS, _MOST_SHOTS, _MOST_ROUNDS = 10, 100, 300


def weapons(attacker: Sheet) -> dict[str, str]:
    things = attacker.scope.things.items()
    armed = {key: item["name"] for key, item in things if item["kind"] in ("weapon", "shield") and item["carried"]}
    return {**armed, UNARMED: "Unarmed strike"}


def quick_numbers() -> list[Option]:
    return [
        Option("ac", "AC", 10, most=100),
        Option("pc.natural", "PC", 0, most=100),
        Option("resistance.all", "Resistance, %", 0, least=-100, most=100),
        Option("vulnerability.all", "Vulnerability tier", 1, least=1, most=5),
        Option("hp.max", "Hit points", 10, least=1),
    ]


def options(attacker: Sheet, weapon: str) -> list[Option]:
    item, own = attacker.scope.things.get(weapon), []
    if item is not None:
        modes = modes_of(attacker, item)
        own.append(Option("mode", "Attack", modes[0], tuple((mode, _MODES[mode]) for mode in modes)))
        if len(types := damage_types(item)) > 1:
            own.append(Option("damage_type", "Damage type", types[0], as_choices(types)))
        if not item["ranged"]:
            own.append(Option("distance", "Distance, ft", int(item["reach"])))
        if partner := partner_of(Attack(attacker, weapon, (), {})):
            own.append(Option("both", f"Also strike with {partner['name']}", False))
        if item["ranged"] or "throw" in modes:
            own += _at_range(attacker, item, modes)
    if item is None or not item["ranged"]:
        attacks = max(1, min(int(attacker.scope["attacks"]), _MOST_ATTACKS))
        own.append(Option("attacks", "Strikes", attacks, least=1, most=_MOST_ATTACKS))
    if item is not None and attacker.scope.has("feature.sneak-attack"):
        own.append(Option("sneak_attack", "Sneak Attack, on the first shot or strike", False))
    return [
        *own,
        Option("defense", "The target's defense", "readied", _DEFENSES),
        Option("cover", "Cover", "none", as_choices(attacker.ruleset.columns["cover.ac"])),
        Option("space", "Space", "open", _SPACES),
        Option("edge", "Roll", "normal", as_choices(EDGES)),
        Option("bonus", "Other bonus", 0, least=-100, most=100),
    ]


def modes_of(attacker: Sheet, item: Thing) -> list[str]:
    """The slowest comes first."""
    properties, firing = item["properties"], item["firing"]
    if not item["ranged"]:
        return ["strike", *(["charge"] if item["charge"] else []), *(["throw"] if "thrown" in properties else [])]
    if firing == "single-action" and attacker.scope.has("talent.fan-fire"):
        return ["semi-auto"]
    slam = ["slam"] if firing == "pump-action" and item["slam_fire"] else []
    return _MODES_BY_FIRING.get(firing, ["single"]) + slam


def _at_range(attacker: Sheet, item: Thing, modes: list[str]) -> list[Option]:
    properties, rof = item["properties"], max(1, int(item["rof"]))
    bands = [(b, f"{b.capitalize()}, to {to_text(item[f'range.{b}'])} ft") for b in ("short", "medium", "long")]
    extreme = [("extreme", "Extreme")] if "sniper" in properties else []
    found = [Option("range", "Range", "medium", (("point-blank", "Point-blank"), *bands, *extreme))]
    most = max(1, min(rof, int(item["magazine"]), _MOST_SHOTS))
    if any(mode in SINGLE_ROUND_MODES for mode in modes):
        found.append(Option("shots", "Single shots", 1, least=1, most=most))
    if "burst" in modes:
        found.append(Option("bursts", "Bursts", 1, least=1, most=max(1, most // BURST_ROUNDS)))
    if "full-auto" in modes:
        most = min(rof, _MOST_ROUNDS)
        found.append(Option("rounds", "Rounds in full auto", min(SPRAY_ROUNDS, most), least=1, most=most))
    if {"sniper", "machine-gun", "mounted"} & set(properties):
        found.append(Option("steadied", "Rested on or fixed to something", "mounted" in properties))
    return [
        *found,
        Option("aimed", "After the Aim action", attacker.scope.has(AIMING)),
        Option("reaction", "As a reaction", False),
        Option("turn", "Degrees turned from the last target", 0, most=180),
    ]
