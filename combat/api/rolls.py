"""Rolls and the roll log."""

from uuid import UUID

from rest_framework.request import Request

from combat.rolls import log, rolling
from combat.rolls.log import ShownRoll
from combat.sight import Sight
from rules.datatypes import Json
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.rights import user_of

api = Router("Rolls")


class GroupRolls(Shape):
    results: list[ShownRoll]


@api.post("characters/<uuid:character_id>/rolls/", ShownRoll, status=201)
def roll_for_character(request: Request, character_id: UUID, body: rolling.SheetRoll) -> ShownRoll:
    """Rolls a value of a sheet, or free dice in a character's name."""
    return rolling.roll_for(user_of(request), character_id, body)


@api.post("campaigns/<uuid:campaign_id>/rolls/", ShownRoll, status=201)
def roll_dice(request: Request, campaign_id: UUID, body: rolling.FreeRoll) -> ShownRoll:
    """Rolls free dice into a campaign's log."""
    return rolling.roll_free(user_of(request), campaign_id, body)


@api.get("campaigns/<uuid:campaign_id>/rolls/", Page[ShownRoll])
def roll_log(request: Request, campaign_id: UUID, query: Paging) -> Json:
    """The campaign's rolls and attacks that the caller may see, newest first."""
    sight = Sight.of(user_of(request), campaign_id)
    return paged(request, query, log.rolls_for(sight), lambda roll: log.show(sight, roll))


@api.post("campaigns/<uuid:campaign_id>/group-rolls/", GroupRolls, status=201)
def roll_for_group(request: Request, campaign_id: UUID, body: rolling.GroupRoll) -> Json:
    """For a GM: rolls one value for several characters. The highest comes first."""
    return {"results": rolling.roll_group(user_of(request), campaign_id, body)}
