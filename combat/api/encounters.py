"""Encounters."""

from uuid import UUID

from rest_framework.request import Request

from combat.encounters import commands
from combat.encounters.fight import Fight, encounters_for
from combat.encounters.tracker import Tracker, tracker_of
from rules.datatypes import Json
from sheets import rights
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.rights import user_of

api = Router("Encounters")


class ListedEncounter(Shape):
    id: UUID
    name: str
    round: int
    ended: bool


@api.get("campaigns/<uuid:campaign_id>/encounters/", Page[ListedEncounter])
def listed(request: Request, campaign_id: UUID, query: Paging) -> Json:
    """A campaign's encounters. Players get those that have started."""
    encounters = encounters_for(rights.membership(user_of(request), campaign_id))
    return paged(request, query, encounters.values(*ListedEncounter.model_fields))


@api.post("campaigns/<uuid:campaign_id>/encounters/", Tracker, status=201)
def create(request: Request, campaign_id: UUID, body: commands.NewEncounter) -> Tracker:
    """For a GM: makes an encounter."""
    return tracker(request, commands.create(user_of(request), campaign_id, body).id)


@api.get("encounters/<uuid:encounter_id>/", Tracker)
def tracker(request: Request, encounter_id: UUID) -> Tracker:
    """The order, the turn and what expires when. Players get no hidden combatants, and enemies' health as a word."""
    return tracker_of(Fight.load(user_of(request), encounter_id))


@api.delete("encounters/<uuid:encounter_id>/")
def delete(request: Request, encounter_id: UUID) -> None:
    """For a GM: ends an encounter and deletes it."""
    commands.delete(user_of(request), encounter_id)


@api.post("encounters/<uuid:encounter_id>/commands/", Tracker, takes=commands.AnyCommand)
def run_command(request: Request, encounter_id: UUID) -> Tracker:
    """Runs one command, and answers with the encounter. All are the GM's, but a player can end their own turn."""
    commands.read_command(request.data).run(encounter_id, user_of(request))
    return tracker(request, encounter_id)
