"""Who is at the table: the invitation, co-GMs, and removing or leaving."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from rules.errors import Refused
from sheets import live
from sheets.campaigns.founding import require_founder
from sheets.campaigns.leaving import release_characters
from sheets.campaigns.records import as_member, record
from sheets.models import Campaign, Member, User
from sheets.models.accounts import new_secret


def set_invitation(user: User, campaign_id: UUID, is_open: bool) -> None:
    """Withdraws the link, and if the campaign is to stay open makes a new one."""
    with as_member(user, campaign_id, gm=True) as member:
        Campaign.objects.filter(pk=campaign_id).update(invite=new_secret() if is_open else None)
        record(member.campaign, user, "Made a new invitation" if is_open else "Withdrew the invitation", secret=True)


def appoint(user: User, campaign_id: UUID, user_id: int, is_gm: bool) -> None:
    with as_member(user, campaign_id) as founder:
        require_founder(founder)
        member = _other_than_founder(founder.campaign, user_id)
        if member.is_gm != is_gm:
            member.is_gm = is_gm
            member.save()
            record(founder.campaign, user, f"{member.user} is {'now' if is_gm else 'no longer'} a GM")
            live.recheck_rights([user_id])


def remove(user: User, campaign_id: UUID, user_id: int) -> None:
    """A member leaves, or a GM removes them. They keep their characters.

    A removal also replaces the invitation, which would let them straight back in.
    """
    leaving = user_id == user.pk
    with as_member(user, campaign_id, gm=not leaving) as actor:
        campaign = actor.campaign
        member = _other_than_founder(campaign, user_id)
        if member.is_gm and not leaving:
            require_founder(actor)
        release_characters(campaign, campaign.characters.filter(owner=user_id), user)
        member.delete()
        record(campaign, user, f"{user} left the campaign" if leaving else f"Removed {member.user}")
        if campaign.invite and not leaving:
            set_invitation(user, campaign_id, is_open=True)
        live.recheck_rights([user_id])


def _other_than_founder(campaign: Campaign, user_id: int) -> Member:
    if user_id == campaign.founder_id:
        raise Refused("Whoever made a campaign stays its GM, until they delete it.", "user")
    return get_object_or_404(campaign.members.select_related("user"), user=user_id)
