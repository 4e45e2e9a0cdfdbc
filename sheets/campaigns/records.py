"""What every change to a campaign shares: its lock, and its line in the history."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.shortcuts import get_object_or_404

from sheets import live, rights
from sheets.commands import writer
from sheets.commands.writer import Edit
from sheets.models import Campaign, Change, Character, Member, User
from sheets.models.chronicle import CampaignEvent
from sheets.transactions import writing


def lock(campaign_id: UUID) -> Campaign:
    # Without no_key, this would deadlock with the foreign-key check of whoever holds one of its characters.
    return get_object_or_404(Campaign.objects.select_for_update(no_key=True), pk=campaign_id)


@contextmanager
def as_member(user: User, campaign_id: UUID, gm: bool = False) -> Iterator[Member]:
    """A transaction that holds the campaign's lock, for one of its members, or only for a GM."""
    with writing():
        lock(campaign_id)
        yield (rights.gm_membership if gm else rights.membership)(user, campaign_id)


def record(campaign: Campaign, user: User, summary: str, secret: bool = False, **fields: str) -> None:
    """Adds a line to the campaign's history, and tells its open pages."""
    CampaignEvent.objects.create(campaign=campaign, user=user, summary=summary, secret=secret, **fields)
    live.announce(f"campaign:{campaign.id}", secret=secret)


def restate(character_id: UUID, by: User, command: str, apply: Callable[[Edit], str]) -> Character:
    """Changes a character's standing, such as its owner, under its lock and with a line in its history.

    `apply` checks the rights, sets fields of `edit.row`, and says what it did.
    """

    summary = ""

    def change(edits: list[Edit]) -> None:
        nonlocal summary
        summary = apply(edits[0])
        edits[0].row.save(update_fields=_STANDING)

    with writing():
        outcome = writer.change([character_id], change, by=by, command=command, authorize=lambda edits: None)[0]
        character = outcome.access.character
        Change.objects.filter(character=character, revision=character.revision).update(summary=summary)
    return character


_STANDING = ["owner", "campaign", "role", "hidden", "retired", "open_to_party", "share_secret", "deleted"]
