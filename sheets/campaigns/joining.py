"""Joining a campaign by its invitation, and bringing characters into it or making them there."""

import re
from uuid import UUID, uuid4, uuid5

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from rules.datatypes import Json
from rules.errors import Refused
from rules.releases import layers_of, ruleset_of
from sheets import live, rights
from sheets.campaigns import releases
from sheets.campaigns.founding import blank_document, checked_name
from sheets.campaigns.records import as_member, lock, record, restate
from sheets.commands import writer
from sheets.commands.writer import Edit
from sheets.models import Campaign, Character, Example, Member, User
from sheets.rights import Access
from sheets.transactions import writing


def invited_to(invite: str) -> Campaign:
    if not re.fullmatch(r"[\w-]{1,64}", invite, re.ASCII):
        raise Http404
    return get_object_or_404(Campaign, invite=invite)


def join(user: User, invite: str, character_id: UUID | None = None) -> Campaign:
    """Makes the user a member, with one of their characters if one is named. Safe to repeat."""
    with writing():
        lock(invited_to(invite).id)
        campaign = invited_to(invite)  # It may have been withdrawn while this waited for the lock.
        if Member.objects.get_or_create(campaign=campaign, user=user)[1]:
            record(campaign, user, f"{user} joined the campaign")
        if character_id:
            bring(user, campaign.id, character_id)
    return campaign


def preview(user: User, campaign: Campaign, character_id: UUID) -> tuple[Character, list[releases.Difference]]:
    """The user's character, and the numbers that joining would change."""
    access = rights.visible(user, character_id)
    _check_can_join(access, campaign)
    return access.character, releases.differences(access.character, campaign.release_id)


def bring(user: User, campaign_id: UUID, character_id: UUID) -> Character:
    """Brings a member's own character in. It takes the campaign's release and homebrew."""

    def enter(edit: Edit) -> str:
        _check_can_join(edit.access, campaign)
        releases.move(edit, campaign.release_id)
        edit.row.campaign, edit.row.retired = campaign, False
        return f"Joined {campaign.name}"

    with as_member(user, campaign_id) as member:
        campaign = member.campaign
        character, _ = preview(user, campaign, character_id)
        if character.campaign_id != campaign_id:
            character = restate(character_id, user, "join", enter)
            record(campaign, user, f"{character.name} joined the party")
            live.recheck_rights([user.pk])  # Until now, its secrets were the owner's to hear of.
    return character


def _check_can_join(access: Access, campaign: Campaign) -> None:
    access.require_owner()
    character = access.character
    if character.ruleset.key != campaign.ruleset.key:
        message = f"{character.name} is of {character.ruleset.name}, and {campaign.name} plays {campaign.ruleset.name}."
        raise Refused(message, "character")
    if character.campaign_id not in (None, campaign.id):
        raise Refused(f"{character.name} is in another campaign. Leave that first, or bring a copy.", "character")


def examples_of(ruleset: str) -> QuerySet[Example]:
    return Example.objects.filter(ruleset=ruleset).order_by("pk")


def starting_document(campaign: Campaign, name: str, example: str) -> Json:
    """One of the ruleset's examples, under its own name unless another is given; or else a blank sheet."""
    if not example:
        return blank_document(campaign, name)
    for found in examples_of(campaign.ruleset.key):
        if found.key == example:
            return {**found.document, "name": checked_name(name.strip() or found.document["name"])}
    raise Refused("There is no such example.", "example")


def make_in(campaign: Campaign, document: Json, user: User, source: str = "", **fields: object) -> Character:
    """A new character on the campaign's release. `source` is the release that the document was written for."""
    written_for = ruleset_of(source or layers_of(campaign.release_id).published)
    release = releases.release_holding(document, written_for, campaign.release_id)
    return writer.create(document, release, user, campaign=campaign, **fields)  # type: ignore[arg-type]


def id_for(user: User, campaign_id: UUID, request_id: UUID | None, mark: str) -> UUID:
    """The id of the character that a request makes, so that a repeated request finds it and makes no other."""
    return uuid5(request_id or uuid4(), f"{user.pk} {campaign_id} {mark}")


def make_character(
    user: User, campaign_id: UUID, name: str = "", example: str = "", request_id: UUID | None = None
) -> Character:
    with as_member(user, campaign_id) as member:
        document = starting_document(member.campaign, name, example)
        character_id = id_for(user, campaign_id, request_id, f"{name} {example}")
        if made := Character.with_deleted.filter(pk=character_id).first():
            return made
        character = make_in(member.campaign, document, user, id=character_id)
        record(member.campaign, user, f"{character.name} joined the party")
    return character
