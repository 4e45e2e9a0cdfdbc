"""Rolling for a user: free dice, a value of a sheet, or one value for a whole group."""

import secrets
from collections.abc import Callable
from typing import Annotated, Literal, TypeVar
from uuid import UUID, uuid4, uuid5

from pydantic import Field

from combat.dice import Rolled, roll_notation, roll_value, with_typed_dice
from combat.dice.edges import EDGES
from combat.mechanics.base import Roller
from combat.rolls import log
from combat.rolls.log import ShownRoll
from combat.sight import Sight
from rules.engine.sheet import Sheet
from rules.errors import Refused
from rules.schema.base import Name, Text
from sheets import rights
from sheets.api.router import Shape
from sheets.models import Character, User
from sheets.transactions import writing

Outcome = TypeVar("Outcome")


def fair_die(sides: int, purpose: str) -> int:
    return secrets.randbelow(sides) + 1


class Throw(Shape):
    request_id: UUID = Field(default_factory=uuid4)
    """A request with an id that was seen before gives the same roll again."""
    private: bool = False
    """To the GMs alone."""


class OwnThrow(Throw):
    faces: Annotated[list[int], Field(max_length=5000)] | Text | None = None
    """What real dice show, in the order rolled. If some are missing, the 400 names the next one."""

    def throw(self, play: Callable[[Roller], Outcome]) -> Outcome:
        return play(fair_die) if self.faces is None else with_typed_dice(self.faces, play)


class _OfValue(Shape):
    key: Name = ""
    """A value of the sheet, such as `save.dodge` or `item.rifle.damage`."""
    edge: Literal["normal", "advantage", "disadvantage"] = "normal"
    bonus: Name = ""
    """A situational bonus, such as `2` or `1d4`. To a pool it adds dice."""

    def roll_on(self, sheet: Sheet, roller: Roller) -> Rolled:
        return roll_value(sheet, self.key, roller, EDGES[self.edge], self.bonus)


class FreeRoll(OwnThrow):
    dice: Name = ""
    """Such as `2d6+3` or `4d6kh3`."""
    label: Name = ""

    def roll_dice(self, roller: Roller) -> Rolled:
        return roll_notation(self.dice, roller, self.label.strip())


class SheetRoll(FreeRoll, _OfValue):
    """Either a `key`, or free `dice`."""


class GroupRoll(Throw, _OfValue):
    characters: Annotated[list[UUID], Field(max_length=200)] = []

    def share_of(self, character: Character) -> Throw:
        return Throw(request_id=uuid5(self.request_id, character.id.hex), private=self.private)


def roll_free(user: User, campaign_id: UUID, wish: FreeRoll) -> ShownRoll:
    sight = Sight.of(user, campaign_id)
    return _keep(sight, None, wish.throw(wish.roll_dice), wish)


def roll_for(user: User, character_id: UUID, wish: SheetRoll) -> ShownRoll:
    access = rights.editable(user, character_id)
    character, sight = access.character, Sight(user, access.member)
    if wish.key and wish.dice:
        raise Refused("Roll either a value or free dice, not both.", "dice")
    if not wish.key and (wish.edge != "normal" or wish.bonus):
        raise Refused("Write free dice with their bonus and advantage in them, like 2d20kh+3.", "dice")
    rolled = wish.throw((lambda roller: wish.roll_on(character.sheet(), roller)) if wish.key else wish.roll_dice)
    return _keep(sight, character, rolled, wish)


def roll_group(user: User, campaign_id: UUID, wish: GroupRoll) -> list[ShownRoll]:
    """Highest first."""
    sight = Sight(user, rights.gm_membership(user, campaign_id))
    characters = chosen(sight, wish.characters)
    rolls = [(character, wish.roll_on(character.sheet(), fair_die)) for character in characters]
    with writing():
        kept = [_keep(sight, character, rolled, wish.share_of(character)) for character, rolled in rolls]
    return sorted(kept, key=lambda roll: -roll.total)


def chosen(sight: Sight, ids: list[UUID]) -> list[Character]:
    characters = list(sight.characters().filter(pk__in=ids).order_by("name"))
    if not ids:
        raise Refused("Select some characters first.", "characters")
    if len(characters) < len(set(ids)):
        raise Refused("One of these characters is not in this campaign.", "characters")
    return characters


def _keep(sight: Sight, character: Character | None, rolled: Rolled, wish: Throw) -> ShownRoll:
    typed = isinstance(wish, OwnThrow) and wish.faces is not None
    with writing():
        roll = log.repeated(sight, wish.request_id) or log.record(
            sight, character, rolled, private=wish.private, typed=typed, request_id=wish.request_id
        )
    return log.show(sight, roll)
