"""Updates by consent: a newer release is offered, with what it would change, and is never imposed."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from rules.checks.ruleset import check_ruleset
from rules.errors import Refused
from rules.releases import layers_of, newest_releases, ruleset_of, with_homebrew
from rules.ruleset import Ruleset
from sheets import rights
from sheets.campaigns import releases
from sheets.campaigns.records import as_member
from sheets.campaigns.releases import Difference
from sheets.commands import writer
from sheets.commands.writer import Conflict, Edit
from sheets.homebrew import publishing
from sheets.models import Campaign, Change, Character, User
from sheets.rights import Access


class Effect(NamedTuple):
    character: Character
    differences: list[Difference]


@dataclass
class Offer:
    release: str
    effects: list[Effect]
    obstacles: list[str]
    """Why it cannot be accepted as things stand."""


def newer_than(release: str) -> str | None:
    """The ruleset's newest release, unless that is the one under this release's homebrew."""
    layers = layers_of(release)
    newest = newest_releases().get(layers.packs[-1].key)
    return None if newest == layers.published else newest


def campaign_offer(campaign: Campaign) -> Offer | None:
    return _offer(campaign.release_id, list(campaign.characters.order_by("-role", "name")))


def character_offer(access: Access) -> Offer | None:
    """In a campaign, the choice is the GM's."""
    access.require_owner()
    character = access.character
    return None if character.campaign_id else _offer(character.release_id, [character])


def _offer(release: str, characters: list[Character]) -> Offer | None:
    if not (newest := newer_than(release)):
        return None
    offer = Offer(newest, [], [])
    try:
        target = _rebased(release, newest)
    except Refused as error:
        return Offer(newest, [], [error.message])
    for character in characters:
        try:
            after = releases.sheet_under(character, target)
            if character.role != Character.Role.STASH:  # It has no sheet to read.
                offer.effects.append(Effect(character, releases.compare(character.sheet(), after)))
        except Refused as error:
            offer.obstacles.append(error.message)
    return offer


def _rebased(release: str, newest: str) -> Ruleset:
    """The newest rules, under this release's homebrew."""
    if not (homebrew := layers_of(release).homebrew):
        return ruleset_of(newest)
    try:
        ruleset = Ruleset(layers_of(newest).packs, homebrew)
        check_ruleset(ruleset)
    except Refused as error:
        raise Refused(f"The homebrew does not fit the new release. {error}") from error
    return ruleset


def _agreed(release: str, offered: str) -> str:
    """The release to move to. Agreeing again to the one that is in use changes nothing."""
    if offered == layers_of(release).published:
        return release
    if offered != newer_than(release):
        raise Conflict("That release is no longer the one on offer. Look at the changes again.", "release")
    return with_homebrew(offered, _rebased(release, offered).homebrew)


def _summary(ruleset: Ruleset) -> str:
    return f"Updated to the newest release of {ruleset.name}"


def accept_for_campaign(user: User, campaign_id: UUID, offered: str) -> None:
    with as_member(user, campaign_id, gm=True) as member:
        campaign = member.campaign
        publishing.adopt(campaign, _agreed(campaign.release_id, offered), user, _summary(campaign.ruleset))


def accept_for_character(user: User, character_id: UUID, offered: str) -> None:
    def move(edits: list[Edit]) -> None:
        edit = edits[0]
        edit.access.require_owner()
        if edit.row.campaign_id:
            raise Conflict(f"{edit.row.name} is in a campaign, whose GM accepts updates.")
        releases.move(edit, _agreed(edit.release, offered))
        edit.summary = _summary(edit.ruleset)

    rights.visible(user, character_id).require_owner()
    writer.change([character_id], move, by=user, command=Change.UPDATE)
