"""Deleted characters and campaigns wait 30 days, in which they can be restored."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from sheets.campaigns import releases
from sheets.campaigns.records import record, restate
from sheets.commands.writer import Edit
from sheets.models import Campaign, Character, Member, User
from sheets.transactions import writing

KEPT_FOR = timedelta(days=30)


def characters(user: User) -> QuerySet[Character]:
    """The user's own, and the NPCs of campaigns that they run, but not the copies that went with an encounter."""
    runs = Member.objects.filter(user=user, is_gm=True, campaign__deleted=None).values("campaign")
    npcs = Character.with_deleted.filter(owner=None, campaign__in=runs, changes__command="delete")
    recent = Character.with_deleted.filter(deleted__gt=timezone.now() - KEPT_FOR)
    return recent.filter(Q(owner=user) | Q(pk__in=npcs)).order_by("-deleted")


def campaigns(user: User) -> QuerySet[Campaign]:
    return Campaign.with_deleted.filter(founder=user, deleted__gt=timezone.now() - KEPT_FOR).order_by("-deleted")


def restore_character(user: User, character_id: UUID) -> Character:
    def catch_up(edit: Edit) -> str:
        if edit.row.campaign:  # Its rules may have changed while this NPC was gone.
            releases.move(edit, edit.row.campaign.release_id)
        return "Restored"

    with writing():
        get_object_or_404(characters(user).select_for_update(), pk=character_id)
        Character.with_deleted.filter(pk=character_id).update(deleted=None)
        return restate(character_id, user, "restore", catch_up)


def restore_campaign(user: User, campaign_id: UUID) -> Campaign:
    with writing():
        campaign = get_object_or_404(campaigns(user).select_for_update(), pk=campaign_id)
        Campaign.with_deleted.filter(pk=campaign_id).update(deleted=None)
        record(campaign, user, "Restored the campaign")
    return campaign


def erase_campaigns(doomed: QuerySet[Campaign]) -> None:
    """Their NPCs and stashes go too, since nobody else has them."""
    Character.with_deleted.filter(campaign__in=doomed, owner=None).delete()
    doomed.delete()


def erase_expired() -> None:
    limit = timezone.now() - KEPT_FOR
    with writing():
        erase_campaigns(Campaign.with_deleted.filter(deleted__lte=limit))
        Character.with_deleted.filter(deleted__lte=limit).delete()
