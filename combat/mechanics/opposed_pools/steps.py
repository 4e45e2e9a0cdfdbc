"""Who rolls what, and what winning does."""

from dataclasses import dataclass, field

from combat.dice.pools import Pool
from combat.mechanics.base import Attack, Consequence
from combat.mechanics.reading import number, value_key
from rules.engine.sheet import Sheet
from rules.engine.things import Thing

DEFENSES = {"dodge": "Dodge", "parry": "Parry", "soak": "Soak"}
_POOLS = {"damage": "pool", "non-lethal": "nonlethal_pool", "disarm": "disarm_pool", "grapple": "grapple_pool"}


@dataclass
class Side:
    label: str
    pool: Pool
    dice: int


@dataclass
class Contest:
    attacker: Side
    defender: Side
    success: str = ""
    failure: str = "It fails."
    needed: int = 1
    """The net hits that win."""
    bonus_damage: int | None = None
    """None if winning does no damage."""
    consequences: list[Consequence] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hopeless: str = ""
    """Why it fails without a roll, if it does."""

    def wins(self, net: int) -> bool:
        return not self.hopeless and net >= self.needed

    def damage(self, net: int) -> int:
        return max(0, net + self.bonus_damage) if self.bonus_damage is not None and self.wins(net) else 0


def aims(attacker: Sheet, weapon: str) -> dict[str, str]:
    found = {"damage": "Deal damage", "non-lethal": "Deal non-lethal damage", "disarm": "Disarm", "grapple": "Grapple"}
    item = attacker.scope.things.get(weapon)
    if item is not None:
        found["conceal"] = "Conceal this weapon"
    if _has_mod(item, "spirit-slayer"):
        found["conceal-slayer"] = "Hide from a spirit that it is a Spirit Slayer"
    if _armor(attacker) is not None:
        found["conceal-armor"] = "Conceal the armor worn"
    return found


def is_hiding(attack: Attack) -> bool:
    return attack.options["aim"] not in _POOLS


def contest_of(attack: Attack) -> Contest:
    return _concealment(attack) if is_hiding(attack) else _strike(attack)


def _strike(attack: Attack) -> Contest:
    aim, target = attack.options["aim"], attack.target
    chosen = attack.options["defense"]
    # An override of the best defense counts, so "best" rolls that value, under the name of the highest.
    name = DEFENSES.get(chosen) or DEFENSES[max(DEFENSES, key=lambda key: number(target, key))]
    defense = "defense" if chosen == "best" else chosen
    contest = _opposed(attack, "attack", value_key(attack.item, _POOLS[aim]), name, defense)
    if aim == "disarm":
        _disarm(contest, target)
    elif aim == "grapple":
        contest.success = f"{target.character['name']} is grappled."
        contest.consequences.append(Consequence(0, "effect", data={"entry": "grappled"}))
    else:
        contest.bonus_damage = number(attack.attacker, value_key(attack.item, "bonus_damage"))
        contest.failure = "A miss."
    if target.values.get("immaterial") and not _has_mod(attack.item, "spirit-slayer"):
        contest.hopeless = "Only a Spirit Slayer weapon can hit an immaterial spirit."
    return contest


def _disarm(contest: Contest, target: Sheet) -> None:
    held = [
        item for item in target.scope.collections["held"] if item["kind"] == "weapon" and item["key"] != "empty-hand"
    ]
    contest.success = f"{target.character['name']} is disarmed."
    if held:
        best = max(held, key=lambda item: item["rating"])
        contest.notes.append(f"The aim is to knock away {best['name']}.")
        contest.consequences.append(Consequence(0, "drop", item=best["id"]))
    if grip := number(target, "disarm_defense"):
        contest.defender.dice += grip
        contest.notes.append(f"The target has {grip:+} dice against being disarmed.")


def _concealment(attack: Attack) -> Contest:
    aim = attack.options["aim"]
    item = _armor(attack.attacker) if aim == "conceal-armor" else attack.item
    assert item is not None  # `aims` offers these only when there is such an item.
    fantastical = aim == "conceal" and _has_mod(item, "fantastical-weapon")
    sense = "spiritual" if fantastical or aim == "conceal-slayer" else "physical"
    hiding, seeking = f"item.{item['id']}.conceal_pool", f"skill.{sense}-awareness.pool"
    contest = _opposed(attack, "concealment", hiding, f"{sense.title()} Awareness", seeking)
    what = f"That {item['name']} is a Spirit Slayer" if aim == "conceal-slayer" else item["name"]
    contest.success, contest.failure = f"{what} goes unnoticed.", f"{what} is noticed."
    contest.needed = 0
    if fantastical and item["held"]:
        contest.hopeless = "A Fantastical Weapon in hand is materialized, and anyone sees it."
    return contest


def _opposed(attack: Attack, doing: str, key: str, against: str, their_key: str) -> Contest:
    def side(sheet: Sheet, what: str, pool: str, bonus: int) -> Side:
        return Side(f"{sheet.character['name']}'s {what}", Pool.of(sheet, pool), number(sheet, pool) + bonus)

    attacker = side(attack.attacker, doing, key, attack.options["bonus"])
    return Contest(attacker, side(attack.target, against, their_key, attack.options["defense_bonus"]))


def _has_mod(item: Thing | None, mod: str) -> bool:
    return item is not None and mod in (*item["mod_keys"], *item["free_mods"])


def _armor(sheet: Sheet) -> Thing | None:
    return next((item for item in sheet.scope.collections["worn"] if item["kind"] == "armor"), None)
