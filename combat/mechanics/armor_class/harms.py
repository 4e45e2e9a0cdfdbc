"""Every source of damage in an attack. The main one comes first."""

from collections.abc import Iterator

from combat.mechanics import d20_rules
from combat.mechanics.armor_class.arms import Arm
from combat.mechanics.armor_class.form import PACT
from combat.mechanics.armor_class.steps import Harm
from combat.mechanics.base import Attack
from combat.mechanics.reading import number, whole
from rules.dice import Dice, read_dice
from rules.errors import Refused


def harms_of(attack: Attack, arm: Arm, sneaky: bool) -> Iterator[Harm]:
    if arm.is_spell:
        yield Harm("Spell", _typed_dice(attack.options["damage"]), attack.options["type"])
    elif not arm.says("restrains"):
        main = _main(attack, arm)
        yield main
        yield from _extras(attack, arm, main)
        if attack.options.get("once_a_turn"):
            yield from _once_a_turn(attack, arm, main, sneaky)


def smite_level(attack: Attack) -> int:
    """The level of the slot that the first hit spends, or 0."""
    choice = attack.options.get("smite", "none")
    if choice == "none" or Arm(attack.attacker, attack.weapon).is_thrown(attack.options["distance"]):
        return 0
    return number(attack.attacker, "spell.warlock.highest") if choice == PACT else int(choice)


def _typed_dice(text: str) -> Dice | int:
    try:
        return read_dice(text)
    except (ValueError, OverflowError) as error:
        raise Refused(f"The damage {error}.", "damage") from error


def _main(attack: Attack, arm: Arm) -> Harm:
    v, item = attack.attacker.scope, arm.item
    if item is None:
        return Harm("Unarmed strike", whole(v["unarmed.damage"]), "bludgeoning")
    distance, reroll = attack.options["distance"], 0
    amount = d20_rules.weapon_damage(item, arm.is_thrown(distance))
    if attack.options.get("off_hand") and not v.has("fighting-style.two-weapon-fighting"):
        amount -= max(0, arm.number("modifier"))
    if arm.is_swung(distance) and item["hands"] > 1 and (arm.has("two-handed") or arm.has("versatile")):
        reroll = v["damage.reroll"]
    return Harm(item["name"], amount, item["damage_type"], reroll)


def _extras(attack: Attack, arm: Arm, main: Harm) -> Iterator[Harm]:
    v, item = attack.attacker.scope, arm.item
    if item is not None and (extra := d20_rules.extra_damage(item)):
        yield Harm("Extra damage", extra, item["extra_type"])
    if arm.says("pact_weapon") and v["lifedrinker"]:
        yield Harm("Lifedrinker", whole(v["lifedrinker"]), "necrotic")
    if item is not None and arm.is_melee and v["improved_smite"]:
        yield Harm("Improved Divine Smite", whole(v["improved_smite"]), "radiant")
    if level := smite_level(attack):
        column = "smite.unholy" if attack.options["unholy"] else "smite.dice"
        yield Harm("Divine Smite", attack.attacker.ruleset.columns[column][level], "radiant", only="first hit")
    dice = main.amount if item is None else item["dice"]
    more = d20_rules.further_dice(dice, number(attack.attacker, "critical.dice"))
    if more and arm.is_swung(attack.options["distance"]):
        yield Harm("Extra critical dice", more, main.type, main.reroll, only="critical")


def _once_a_turn(attack: Attack, arm: Arm, main: Harm, sneaky: bool) -> Iterator[Harm]:
    v = attack.attacker.scope
    if v["sneak_attack"] and sneaky and (arm.has("finesse") or arm.says("ranged")):
        yield Harm("Sneak Attack", whole(v["sneak_attack"]), main.type, only="first hit")
    if v["colossus_slayer"] and attack.target.scope["damage"] > 0:
        yield Harm("Colossus Slayer", whole(v["colossus_slayer"]), main.type, only="first hit")
    if v["divine_strike"]:
        yield Harm("Divine Strike", whole(v["divine_strike"]), "radiant", only="first hit")
