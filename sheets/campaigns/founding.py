"""Making, renaming and deleting a campaign."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from pydantic import TypeAdapter, ValidationError

from rules.datatypes import Json
from rules.errors import Refused, from_validation
from rules.releases import newest_release
from rules.schema.base import Name
from rules.schema.character import FORMAT
from sheets import live
from sheets.accounts.makers import require_campaign_maker
from sheets.campaigns.leaving import release_characters
from sheets.campaigns.records import as_member, record
from sheets.commands import writer
from sheets.models import Campaign, Character, Member, User
from sheets.transactions import writing


def checked_name(name: str) -> str:
    if not name.strip():
        raise Refused("Type a name.", "name")
    try:
        return TypeAdapter[str](Name).validate_python(name.strip())
    except ValidationError as error:
        raise Refused(from_validation(error).message, "name") from error


def blank_document(campaign: Campaign, name: str) -> Json:
    return {"format": FORMAT, "ruleset": campaign.ruleset.key, "name": checked_name(name)}


def create(user: User, name: str, ruleset: str) -> Campaign:
    with writing():
        campaign = found(user, name, newest_release(ruleset), "Made the campaign")
        stash_of(user, campaign.id)
    return campaign


def found(user: User, name: str, release: str, summary: str, **fields: object) -> Campaign:
    """A campaign with nothing in it but its first GM. The caller holds the transaction."""
    require_campaign_maker(user)
    campaign = Campaign.objects.create(name=checked_name(name), founder=user, release_id=release, **fields)
    Member.objects.create(campaign=campaign, user=user, is_gm=True)
    record(campaign, user, summary)
    return campaign


def stash_of(user: User, campaign_id: UUID) -> Character:
    """The party's stash, which is a character without an owner."""
    stashes = Character.objects.filter(campaign=campaign_id, role=Character.Role.STASH, campaign__members__user=user)
    if stash := stashes.first():
        return stash
    with as_member(user, campaign_id) as member:
        campaign = member.campaign
        document = blank_document(campaign, "Party stash")
        return stashes.first() or writer.create(
            document, campaign.release_id, user, "", owner=None, campaign=campaign, role=Character.Role.STASH
        )


def rename(user: User, campaign_id: UUID, name: str) -> None:
    with as_member(user, campaign_id, gm=True) as member:
        campaign = member.campaign
        if (name := checked_name(name)) != campaign.name:
            record(campaign, user, f"Renamed the campaign: {campaign.name} → {name}")
            Campaign.objects.filter(pk=campaign_id).update(name=name)


def require_founder(member: Member) -> None:
    if member.campaign.founder_id != member.user_id:
        raise PermissionDenied("Only the GM who made the campaign can do that.")


def delete(user: User, campaign_id: UUID) -> None:
    """The players keep their characters. The rest stays with the campaign, in case it is restored."""
    with as_member(user, campaign_id) as member:
        require_founder(member)
        campaign = member.campaign
        release_characters(campaign, campaign.characters.filter(role=Character.Role.PLAYER), user)
        record(campaign, user, "Deleted the campaign")
        Campaign.objects.filter(pk=campaign_id).update(deleted=timezone.now())
        live.recheck_rights(campaign.members.values_list("user", flat=True))
