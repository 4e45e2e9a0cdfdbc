"""Every source of damage in an attack. The main one comes first."""

from collections.abc import Iterator

from combat.mechanics.armor_class.arms import Arm
from combat.mechanics.armor_class.form import PACT
from combat.mechanics.armor_class.steps import Harm
from combat.mechanics.base import Attack
from combat.mechanics.pooled import number
from rules.dice import Dice, make, read_dice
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
        return Harm("Unarmed strike", v["unarmed.damage"], "bludgeoning")
    amount, reroll = item["damage"], 0
    if attack.options.get("off_hand") and not v.has("fighting-style.two-weapon-fighting"):
        amount -= max(0, item["modifier"])
    if arm.is_thrown(attack.options["distance"]):
        amount -= item["melee_damage"]
    elif arm.is_melee and item["hands"] > 1 and (arm.has("two-handed") or arm.has("versatile")):
        reroll = v["damage.reroll"]
    return Harm(item["name"], amount, item["damage_type"], reroll)


def _extras(attack: Attack, arm: Arm, main: Harm) -> Iterator[Harm]:
    v, item = attack.attacker.scope, arm.item
    if item is not None and item["extra_damage"] and (item["attuned"] or not item["attunement"]):
        yield Harm("Extra damage", item["extra_damage"], item["extra_type"])
    if arm.says("pact_weapon") and v["lifedrinker"]:
        yield Harm("Lifedrinker", v["lifedrinker"], "necrotic")
    if item is not None and arm.is_melee and v["improved_smite"]:
        yield Harm("Improved Divine Smite", v["improved_smite"], "radiant")
    if level := smite_level(attack):
        column = "smite.unholy" if attack.options["unholy"] else "smite.dice"
        yield Harm("Divine Smite", attack.attacker.ruleset.columns[column][level], "radiant", only="first hit")
    dice = main.amount if item is None else item["dice"]
    if v["critical.dice"] and isinstance(dice, Dice) and arm.is_melee and not arm.is_thrown(attack.options["distance"]):
        more = make([(number(attack.attacker, "critical.dice"), dice.groups[0][1])])
        yield Harm("Extra critical dice", more, main.type, main.reroll, only="critical")


def _once_a_turn(attack: Attack, arm: Arm, main: Harm, sneaky: bool) -> Iterator[Harm]:
    v = attack.attacker.scope
    if v["sneak_attack"] and sneaky and (arm.has("finesse") or arm.says("ranged")):
        yield Harm("Sneak Attack", v["sneak_attack"], main.type, only="first hit")
    if v["colossus_slayer"] and attack.target.scope["damage"] > 0:
        yield Harm("Colossus Slayer", v["colossus_slayer"], main.type, only="first hit")
    if v["divine_strike"]:
        yield Harm("Divine Strike", v["divine_strike"], "radiant", only="first hit")
