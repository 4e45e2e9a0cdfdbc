"""What an attack is made with: an item, a bare hand or a spell, each read from the sheet."""

from dataclasses import dataclass

from combat.mechanics.d20_rules import ADJACENT
from combat.mechanics.reading import number
from rules.engine.sheet import Sheet
from rules.engine.things import Thing

SPELL = "spell."


@dataclass(frozen=True)
class Arm:
    sheet: Sheet
    key: str

    @property
    def item(self) -> Thing | None:
        return self.sheet.scope.things.get(self.key)

    @property
    def is_spell(self) -> bool:
        return self.key.startswith(SPELL)

    @property
    def prefix(self) -> str:
        """What the keys of its values start with."""
        return self.key if self.item is None else f"item.{self.key}"

    def number(self, name: str) -> int:
        return number(self.sheet, f"{self.prefix}.{name}")

    def has(self, name: str) -> bool:
        """Whether it has a property, such as "finesse"."""
        return self.item is not None and name in self.item["properties"]

    def says(self, field: str) -> bool:
        return self.item is not None and bool(self.item[field])

    @property
    def is_melee(self) -> bool:
        return not (self.is_spell or self.says("ranged"))

    @property
    def reach(self) -> int:
        return 2 * ADJACENT if self.has("reach") else ADJACENT

    def is_thrown(self, distance: int) -> bool:
        return self.has("thrown") and (not self.is_melee or distance > self.reach)

    def is_swung(self, distance: int) -> bool:
        return self.is_melee and not self.is_thrown(distance)

    @property
    def most_attacks(self) -> int:
        single = self.is_spell or self.has("loading") or self.says("restrains")
        return 1 if single else max(1, number(self.sheet, "attacks"))
