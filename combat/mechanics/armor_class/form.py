"""The attack form. It offers only what this attacker can do with this weapon."""

from collections.abc import Iterator

from combat.mechanics.armor_class.arms import SPELL, Arm
from combat.mechanics.base import Option
from combat.mechanics.d20_rules import ADJACENT
from combat.mechanics.reading import armory
from combat.mechanics.wording import as_choices
from rules.engine.sheet import Sheet

MOST_ATTACKS = 20
PACT = "pact"
ONCE_A_TURN = ("sneak_attack", "divine_strike", "colossus_slayer")
_CLEAR_SHOT = 30
_EDGES = (("normal", "Nothing more"), ("advantage", "Advantage"), ("disadvantage", "Disadvantage"), ("both", "Both"))
_COVERS = (("none", "None"), ("half", "Half"), ("three-quarters", "Three-quarters"))
_TAKES = (
    ("sheet", "As its sheet says"),
    ("normal", "All of it"),
    ("resistant", "Half: it resists"),
    ("vulnerable", "Double: it is vulnerable"),
    ("immune", "None: it is immune"),
)


def weapons(attacker: Sheet) -> dict[str, str]:
    found = armory(attacker, "attack", "Unarmed strike")
    for key in (SPELL + each["key"] for each in attacker.scope.collections.get("class", ())):
        if f"{key}.attack" in attacker.values:
            found[key] = attacker.ruleset.values[f"{key}.attack"].name
    return found


def quick_numbers() -> list[Option]:
    return [Option("ac", "Armor Class", 13, most=100), Option("hp.max", "Hit points", 20, least=1)]


def options(attacker: Sheet, weapon: str) -> list[Option]:
    arm = Arm(attacker, weapon)
    return [
        Option("attacks", "Attacks", _attacks(arm), least=1, most=MOST_ATTACKS),
        Option("distance", "Distance in feet", _easy_distance(arm)),
        Option("edge", "The situation gives", "normal", _EDGES),
        Option("bonus", "Further bonus to hit", 0, least=-100, most=100),
        Option("cover", "The target's cover", "none", _COVERS),
        Option("takes", "Of the main damage, the target takes", "sheet", _TAKES),
        *(_spell_options(attacker) if arm.is_spell else _weapon_options(arm)),
    ]


def _attacks(arm: Arm) -> int:
    at_hand = arm.item["quantity"] if arm.item is not None and arm.is_thrown(0) else MOST_ATTACKS
    return max(1, min(arm.most_attacks, at_hand, MOST_ATTACKS))


def _easy_distance(arm: Arm) -> int:
    if arm.is_melee:
        return arm.reach if arm.says("unwieldy") else ADJACENT
    return _CLEAR_SHOT if arm.item is None else min(_CLEAR_SHOT, arm.item["range"] or _CLEAR_SHOT)


def _spell_options(attacker: Sheet) -> Iterator[Option]:
    types = attacker.ruleset.fields["damage_type"].choices
    yield Option("damage", "Damage dice", "1d10")
    yield Option("type", "Damage type", "fire", as_choices(types))
    yield Option("touch", "A melee spell attack", False)


def _weapon_options(arm: Arm) -> Iterator[Option]:
    values = arm.sheet.values
    if arm.is_melee and arm.has("light"):
        yield Option("off_hand", "The bonus attack with a second weapon", False)
    if "sneak_attack" in values and arm.item is not None:
        yield Option("ally", "An ally is within 5 feet of the target", False)
    if any(key in values for key in ONCE_A_TURN):
        yield Option("once_a_turn", "Once-a-turn damage is still unspent", True)
    if arm.is_melee and arm.sheet.scope.has("feature.divine-smite"):
        slots = [(str(level), f"Level {level} slot") for level in range(1, 10) if f"uses.slot-{level}" in values]
        pact = [(PACT, "Pact slot")] if "uses.pact-slot" in values else []
        yield Option("smite", "Divine Smite on the first hit", "none", (("none", "No"), *slots, *pact))
        yield Option("unholy", "The target is undead or a fiend", False)
