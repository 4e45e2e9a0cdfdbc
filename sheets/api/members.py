"""Who is at a campaign's table, and what its GMs keep to themselves."""

from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Name, Prose
from sheets import rights
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.campaigns import members, secrets
from sheets.rights import user_of

api = Router("Campaigns")


class Member(Shape):
    id: int
    """The id of the account."""
    name: str
    is_gm: bool


class MemberFilter(Paging):
    is_gm: bool | None = None


class Appointment(Shape):
    is_gm: bool


class Invitation(Shape):
    invite: str


class CampaignNotes(Shape):
    notes: Prose
    version: Name
    """Send back the one that was read. If the notes have changed since, the answer is 409."""


@api.get("campaigns/<uuid:campaign_id>/members/", Page[Member])
def list_members(request: Request, campaign_id: UUID, query: MemberFilter) -> Json:
    """The members, by name."""
    found = rights.membership(user_of(request), campaign_id).campaign.members.select_related("user")
    if query.is_gm is not None:
        found = found.filter(is_gm=query.is_gm)
    return paged(
        request,
        query,
        found.order_by("user__username"),
        lambda member: {"id": member.user_id, "name": member.user.username, "is_gm": member.is_gm},
    )


@api.patch("campaigns/<uuid:campaign_id>/members/<int:user_id>/")
def appoint(request: Request, campaign_id: UUID, user_id: int, body: Appointment) -> None:
    """Makes a member a GM, or a player again. Only for the GM who made the campaign."""
    members.appoint(user_of(request), campaign_id, user_id, body.is_gm)


@api.delete("campaigns/<uuid:campaign_id>/members/<int:user_id>/")
def remove_member(request: Request, campaign_id: UUID, user_id: int) -> None:
    """Removes a member, who keeps their characters. With the caller's own id, leaves the campaign."""
    members.remove(user_of(request), campaign_id, user_id)


@api.post("campaigns/<uuid:campaign_id>/invitation/", Invitation)
def invite(request: Request, campaign_id: UUID) -> Json:
    """Makes a new invitation. The old one stops working."""
    members.set_invitation(user_of(request), campaign_id, is_open=True)
    return {"invite": rights.membership(user_of(request), campaign_id).campaign.invite}


@api.delete("campaigns/<uuid:campaign_id>/invitation/")
def withdraw_invitation(request: Request, campaign_id: UUID) -> None:
    """Withdraws the invitation."""
    members.set_invitation(user_of(request), campaign_id, is_open=False)


@api.get("campaigns/<uuid:campaign_id>/notes/", CampaignNotes)
def read_notes(request: Request, campaign_id: UUID) -> Json:
    """The GM's notes. Only for GMs."""
    campaign = rights.gm_membership(user_of(request), campaign_id).campaign
    return {"notes": campaign.gm_notes, "version": secrets.notes_version(campaign)}


@api.put("campaigns/<uuid:campaign_id>/notes/", CampaignNotes)
def write_notes(request: Request, campaign_id: UUID, body: CampaignNotes) -> Json:
    """Replaces the GM's notes. Only for GMs."""
    secrets.set_campaign_notes(user_of(request), campaign_id, body.notes, body.version)
    return read_notes(request, campaign_id)
