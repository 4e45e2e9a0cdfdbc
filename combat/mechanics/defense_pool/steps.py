"""The rules of one attack, apart from its dice."""

from combat.dice.pools import Pool
from combat.mechanics.base import Attack
from combat.mechanics.reading import number, value_key
from combat.mechanics.wording import counted
from rules.checks.characters import check_character
from rules.engine.sheet import Sheet, evaluate


class Blow:
    def __init__(self, attack: Attack) -> None:
        self.attack = attack
        self.target = _flat_footed(attack.target) if attack.options["flat_footed"] else attack.target
        self.pool = Pool.of(attack.attacker, value_key(attack.item, "pool"))
        self.damage_bonus = number(attack.attacker, "damage_bonus")
        self.steps: list[str] = []
        defense = self._defense()
        pool, bonus = self._weapon("pool"), attack.options["bonus"]
        self.dice = self.pool.size(left := pool + bonus - defense)
        added = f" {bonus:+}" if bonus else ""
        fewest = ", the fewest that are ever rolled" if self.dice > left else ""
        self.steps.append(f"A pool of {pool}{added}, less {defense}: {counted(self.dice, 'die', 'dice')}{fewest}.")

    def damage(self, successes: int) -> int:
        return max(0, successes + self.damage_bonus) if successes else 0

    def split(self, damage: int) -> tuple[int, int]:
        """The lethal part and the non-lethal part."""
        reduced = min(damage, self._theirs("dr"))
        return damage - reduced, reduced

    def drops(self, damage: int) -> bool:
        lethal, non_lethal = self.split(damage)
        health_lost = lethal + max(0, non_lethal - self._theirs("vigor.current"))
        return health_lost >= max(1, self._theirs("hp.current"))

    def _defense(self) -> int:
        ranged = self.attack.item is not None and self.attack.item["skill"] in ("ranged", "thrown")
        defense = number(self.target, "defense.ranged" if ranged else "defense")
        armor, dodge, shield = self._theirs("armor"), self._theirs("dodge"), self._theirs("shield")
        other = f", and {extra:+} besides" if (extra := defense - armor - dodge - shield) else ""
        self.steps.append(f"Physical Defense is {defense}: armor {armor}, dodge {dodge}, shield {shield}{other}.")
        pierced = ignored = 0
        if self.attack.item is not None and (piercing := self._weapon("ap")) > 0:
            reduction = self._theirs("ap_reduction")
            pierced = min(armor, max(0, piercing - reduction))
            less = f", less the shield's {reduction}," if reduction else ""
            self.steps.append(f"Armor Piercing {piercing}{less} takes {pierced} off the armor.")
        if self.attack.item is not None and (ignoring := self._weapon("ignore_dodge")) > 0:
            ignored = min(dodge, ignoring)
            self.steps.append(f"Ignore Dodge {ignoring} takes {ignored} off the dodge.")
        return max(0, defense - pierced - ignored)

    def _weapon(self, name: str) -> int:
        return number(self.attack.attacker, value_key(self.attack.item, name))

    def _theirs(self, key: str) -> int:
        return max(0, number(self.target, key))


def _flat_footed(target: Sheet) -> Sheet:
    effects = [*target.character.get("effects", ()), {"entry": "flat-footed"}]
    return evaluate(target.ruleset, check_character(target.ruleset, {**target.character, "effects": effects}))
