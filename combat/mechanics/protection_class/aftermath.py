"""What an attack leaves behind: wounds, worn armor, spent rounds, a lost aim."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from combat.mechanics.base import Attack, Consequence
from combat.mechanics.protection_class.arms import Weapon
from combat.mechanics.protection_class.defenses import Defense
from combat.mechanics.protection_class.steps import Protection
from combat.mechanics.protection_class.volleys import AIMING, is_at_range, mode_of, rof_cost
from rules.engine.sheet import Sheet


@dataclass
class Struck:
    """One target, as the attack goes on."""

    index: int
    sheet: Sheet
    defense: Defense
    protection: Protection
    damage: int = 0
    hit: bool = False
    critical: bool = False

    @property
    def name(self) -> str:
        return str(self.sheet.character["name"])

    def consequences(self) -> Iterator[Consequence]:
        who, armor, shield = self.index, self.defense.armor, self.defense.shield
        if self.damage:  # It carries no type, since resistance has been applied.
            yield Consequence(who, "action", "damage", {"amount": self.damage, "critical": self.critical})
        if shield and shield.item and (lost := shield.pc - self.protection.shield):
            yield Consequence(who, "field", "wear", {"by": lost}, shield.item["id"])
        lost = armor.pc - self.protection.armor
        if armor.item and (worn := min(lost, int(armor.item["pc"]))):
            yield Consequence(who, "field", "wear", {"by": worn}, armor.item["id"])
            lost -= worn
        if lost:
            yield Consequence(who, "adjust", "pc.wear", {"by": lost})
        if self.hit:
            yield from _lost_aim(self.sheet, who)


def attacker_consequences(attack: Attack, fired: int, jammed: bool) -> Iterator[Consequence]:
    item = attack.item
    if item is None or not is_at_range(attack):
        return
    yield from _lost_aim(attack.attacker, "attacker")
    if mode_of(attack) == "throw":
        yield Consequence("attacker", "drop", item=item["id"])
        return
    yield Consequence("attacker", "field", "spent", {"by": fired}, item["id"])
    if item["rof"]:
        yield Consequence("attacker", "field", "fired", {"by": rof_cost(attack, fired)}, item["id"])
    if jammed:
        yield Consequence("attacker", "field", "jammed", {"to": True}, item["id"])


def summary(attack: Attack, weapon: Weapon, targets: list[Struck], jammed: bool) -> str:
    outcomes = [f"hits {t.name} for {t.damage or 'no'} damage" if t.hit else f"does not hit {t.name}" for t in targets]
    jam = " The gun jams." if jammed else ""
    return f"{attack.attacker.character['name']}'s {weapon.name} {', '.join(outcomes)}.{jam}"


def _lost_aim(sheet: Sheet, who: int | Literal["attacker"]) -> Iterator[Consequence]:
    if sheet.scope.has(AIMING):
        yield Consequence(who, "end-effect", AIMING.partition(".")[2])
