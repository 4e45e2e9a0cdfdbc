"""An attack as a user aims it: at whom they may aim, and when they may know the odds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from uuid import UUID

from django.core.exceptions import PermissionDenied
from pydantic import Field

from combat.attacks import build_attack, mechanic_of, quick_target
from combat.mechanics.base import Attack, Mechanic, Odds
from combat.shapes import Options, typed_options
from combat.sight import Sight
from rules.engine.sheet import Sheet
from rules.errors import Refused
from rules.schema.base import Name
from sheets import rights
from sheets.api.router import Shape
from sheets.models import Character, User

_MOST_COMPARED = 30


class Aim(Shape):
    weapon: Name
    """An item's id, or a key such as `unarmed`."""
    targets: Annotated[list[UUID], Field(max_length=50)] = []
    """The first is aimed at. A blast also catches the others."""
    defense: Options | None = None
    """In place of `targets`: the typed numbers of a target that has no sheet. Those left out take their defaults."""
    options: Options = {}


@dataclass
class Attacker:
    character: Character
    sight: Sight

    @classmethod
    def load(cls, user: User, character_id: UUID) -> "Attacker":
        access = rights.editable(user, character_id)
        return cls(access.character, Sight(user, access.member))

    @cached_property
    def sheet(self) -> Sheet:
        return self.character.sheet()

    @property
    def mechanic(self) -> Mechanic:
        return mechanic_of(self.sheet.ruleset)

    @cached_property
    def weapons(self) -> dict[str, str]:
        return self.mechanic.weapons(self.sheet)

    @cached_property
    def candidates(self) -> dict[UUID, Character]:
        """Whom it can aim at. Their documents are loaded only when needed."""
        here = self.sight.characters().filter(release__ruleset=self.sheet.ruleset.key, retired=False)
        return {
            each.id: each for each in here.defer("document", "touched").order_by("name") if self.sight.notices(each)
        }

    def targets(self, aim: Aim) -> list[Character]:
        if aim.targets and aim.defense is not None:
            raise Refused("Choose either targets or a typed defense, not both.", "defense")
        if any(each not in self.candidates for each in aim.targets):
            raise Refused("That target is not here.", "targets")
        return [self.candidates[each] for each in dict.fromkeys(aim.targets)]

    def unknown_targets(self, aim: Aim) -> list[Character]:
        return [target for target in self.targets(aim) if not self.sight.knows(target)]

    def build(self, aim: Aim) -> Attack:
        sheets = [target.sheet() for target in self.targets(aim)]
        if aim.defense is not None:
            sheets = [quick_target(self.sheet.ruleset, typed_options(self.mechanic.quick_numbers(), aim.defense))]
        options = self.mechanic.options(self.sheet, aim.weapon) if aim.weapon in self.weapons else []
        return build_attack(self.sheet, aim.weapon, sheets, typed_options(options, aim.options))

    def build_for_odds(self, aim: Aim) -> Attack:
        if unknown := self.unknown_targets(aim):
            raise PermissionDenied(
                f"The GM has not revealed {unknown[0].name}'s numbers. For odds, type a defense that you guess at."
            )
        return self.build(aim)

    def compare(self, aim: Aim) -> dict[str, Odds]:
        """The odds of each weapon: the aimed one with its options, the others with their defaults."""
        aimed = self.build_for_odds(aim)
        found = {aim.weapon: self.mechanic.odds(aimed)}
        for weapon in [each for each in self.weapons if each != aim.weapon][:_MOST_COMPARED]:
            try:
                found[weapon] = self.mechanic.odds(build_attack(self.sheet, weapon, aimed.targets))
            except Refused:
                continue  # It cannot be used on this target at all.
        return dict(sorted(found.items(), key=lambda pair: -pair[1].mean_damage))
