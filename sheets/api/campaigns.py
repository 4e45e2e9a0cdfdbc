"""Campaigns: making and joining them, their rosters, and their files."""

from typing import Literal
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Key, Name
from sheets import rights
from sheets.api import answers
from sheets.api.paging import Page, Paging, containing, paged
from sheets.api.router import Router, Shape
from sheets.campaigns import founding, joining, roster
from sheets.campaigns.example import make_example_campaign
from sheets.characters import campaign_files, files, importing
from sheets.models import Member
from sheets.rights import user_of

api = Router("Campaigns")


class Campaign(Shape):
    id: UUID
    name: str
    ruleset: str
    release: str
    url: str
    is_gm: bool
    invite: str | None
    """Only for a GM, and only while an invitation is open."""


class ImportedCampaign(Campaign):
    notices: list[str]


class NewCampaign(Shape):
    name: Name
    ruleset: Key


class NewExample(Shape):
    ruleset: Key


class Renaming(Shape):
    name: Name


class Joining(Shape):
    invite: Name
    character: UUID | None = None
    """One of the caller's characters. It takes the campaign's release and homebrew."""


class CampaignFilter(Paging):
    search: Name = ""
    ruleset: Key | None = None


class RosterFilter(Paging):
    search: Name = ""
    role: Literal["player", "npc"] | None = None
    retired: bool = False
    """Lists the retired in place of those in play."""


class RosterRow(Shape):
    id: UUID
    name: str
    role: str
    values: dict[str, answers.SheetValue]
    """The ruleset's headline values, among them its defense and `hp.current`."""
    conditions: list[str]
    warnings: list[str]


def _shown(member: Member) -> Json:
    campaign = member.campaign
    return {
        "id": campaign.id,
        "name": campaign.name,
        "ruleset": campaign.ruleset.key,
        "release": campaign.release_id,
        "url": campaign.get_absolute_url(),
        "is_gm": member.is_gm,
        "invite": campaign.invite if member.is_gm else None,
    }


def _campaign(request: Request, campaign_id: UUID) -> Json:
    return _shown(rights.membership(user_of(request), campaign_id))


@api.get("campaigns/", Page[Campaign])
def list_all(request: Request, query: CampaignFilter) -> Json:
    """The caller's campaigns, by name."""
    members = user_of(request).memberships.filter(containing("campaign__name", query.search), campaign__deleted=None)
    if query.ruleset:
        members = members.filter(campaign__release__ruleset=query.ruleset)
    return paged(request, query, members.select_related("campaign").order_by("campaign__name", "pk"), _shown)


@api.post("campaigns/", Campaign, status=201)
def create(request: Request, body: NewCampaign) -> Json:
    """Makes a campaign, with the caller as its GM."""
    return _campaign(request, founding.create(user_of(request), body.name, body.ruleset).id)


@api.post("campaigns/example/", Campaign, status=201)
def create_example(request: Request, body: NewExample) -> Json:
    """Makes a campaign to look around in, with the ruleset's example characters."""
    return _campaign(request, make_example_campaign(user_of(request), body.ruleset).id)


@api.post("campaigns/join/", Campaign)
def join(request: Request, body: Joining) -> Json:
    """Joins a campaign by its invitation. Safe to repeat."""
    return _campaign(request, joining.join(user_of(request), body.invite, body.character).id)


@api.post("campaigns/import/", ImportedCampaign, status=201, takes=answers.Upload)
def import_file(request: Request) -> Json:
    """Makes a campaign from a campaign file, with the caller as its GM."""
    arrival = campaign_files.CampaignArrival.read(importing.uploaded(request))
    return {**_campaign(request, arrival.save(user_of(request)).id), "notices": arrival.notices}


@api.get("campaigns/<uuid:campaign_id>/", Campaign)
def read(request: Request, campaign_id: UUID) -> Json:
    """One campaign."""
    return _campaign(request, campaign_id)


@api.patch("campaigns/<uuid:campaign_id>/", Campaign)
def rename(request: Request, campaign_id: UUID, body: Renaming) -> Json:
    """Renames a campaign. Only for GMs."""
    founding.rename(user_of(request), campaign_id, body.name)
    return _campaign(request, campaign_id)


@api.delete("campaigns/<uuid:campaign_id>/")
def delete(request: Request, campaign_id: UUID) -> None:
    """Deletes a campaign. The players keep their characters. Only for the GM who made it."""
    founding.delete(user_of(request), campaign_id)


@api.get("campaigns/<uuid:campaign_id>/roster/", Page[RosterRow])
def read_roster(request: Request, campaign_id: UUID, query: RosterFilter) -> Json:
    """The characters in play, by name."""
    rows = [
        row
        for row in roster.rows_for(rights.membership(user_of(request), campaign_id))
        if row.retired == query.retired
        and query.role in (None, row.role)
        and query.search.casefold() in row.name.casefold()
    ]
    return paged(request, query, rows, roster.Row.to_json)


@api.get("campaigns/<uuid:campaign_id>/export/", campaign_files.CampaignFile)
def export(request: Request, campaign_id: UUID) -> HttpResponse:
    """The campaign file. A player's leaves out the GM's secrets, and the sheets that are closed to them."""
    return files.download(campaign_files.export(user_of(request), campaign_id))
