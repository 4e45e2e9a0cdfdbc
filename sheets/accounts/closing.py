"""Deleting an account. Other people's characters, and campaigns that have another GM, outlive it."""

import logging

from sheets import live
from sheets.accounts.deleted import erase_campaigns
from sheets.campaigns import founding, members
from sheets.campaigns.records import lock, record
from sheets.models import Campaign, Member, User
from sheets.transactions import writing

log = logging.getLogger(__name__)


def successor(campaign: Campaign) -> User | None:
    """The other GM who has been a member longest."""
    gm = Member.objects.filter(campaign=campaign, is_gm=True).exclude(user=campaign.founder_id).order_by("pk").first()
    return gm.user if gm else None


def delete_account(user: User) -> None:
    with writing():
        for campaign_id in user.memberships.filter(campaign__deleted=None).order_by("campaign").values_list("campaign"):
            _leave(user, lock(*campaign_id))
        erase_campaigns(Campaign.with_deleted.filter(founder=user))
        live.recheck_rights([user.pk])
        user.delete()
    log.info("Deleted the account %s", user)


def _leave(user: User, campaign: Campaign) -> None:
    if campaign.founder_id == user.pk:
        heir = successor(campaign)
        if heir is None:
            founding.delete(user, campaign.id)
            return
        Campaign.objects.filter(pk=campaign.pk).update(founder=heir)
        record(campaign, user, f"Passed the campaign to {heir}")
    members.remove(user, campaign.id, user.pk)
