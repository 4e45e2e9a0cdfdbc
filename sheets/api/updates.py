"""Newer releases of a ruleset, offered to a campaign or a character."""

from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Name
from sheets import rights
from sheets.api.answers import ChangedValue, changed_values
from sheets.api.router import Router, Shape
from sheets.homebrew import updates
from sheets.rights import user_of

api = Router("Homebrew")


class CharacterChanges(Shape):
    id: UUID
    name: str
    differences: list[ChangedValue]


class UpdateOffer(Shape):
    release: str | None
    """Null when there is nothing newer."""
    characters: list[CharacterChanges]
    obstacles: list[str]


class Consent(Shape):
    release: Name
    """The release of the offer that was read."""


def _offer(offer: updates.Offer | None) -> Json:
    if offer is None:
        return {"release": None, "characters": [], "obstacles": []}
    characters = [
        {"id": who.id, "name": who.name, "differences": changed_values(found)} for who, found in offer.effects
    ]
    return {"release": offer.release, "characters": characters, "obstacles": offer.obstacles}


@api.get("campaigns/<uuid:campaign_id>/update/", UpdateOffer)
def campaign_update(request: Request, campaign_id: UUID) -> Json:
    """The newer release, if there is one, and which numbers of which characters it would change."""
    return _offer(updates.campaign_offer(rights.gm_membership(user_of(request), campaign_id).campaign))


@api.post("campaigns/<uuid:campaign_id>/update/")
def accept_campaign_update(request: Request, campaign_id: UUID, body: Consent) -> None:
    """Moves the campaign and its characters to the release, under the same homebrew."""
    updates.accept_for_campaign(user_of(request), campaign_id, body.release)


@api.get("characters/<uuid:character_id>/update/", UpdateOffer)
def character_update(request: Request, character_id: UUID) -> Json:
    """The same offer, for the owner of a character outside any campaign."""
    return _offer(updates.character_offer(rights.visible(user_of(request), character_id)))


@api.post("characters/<uuid:character_id>/update/")
def accept_character_update(request: Request, character_id: UUID, body: Consent) -> None:
    """Moves a character outside any campaign to the release."""
    updates.accept_for_character(user_of(request), character_id, body.release)
