"""What has been deleted, and can still be restored."""

from datetime import datetime
from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json
from sheets.accounts import deleted
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.rights import user_of

api = Router("Account")


class Restorable(Shape):
    id: UUID
    name: str
    deleted: datetime


@api.get("characters/deleted/", Page[Restorable])
def deleted_characters(request: Request, query: Paging) -> Json:
    """The characters that the caller can still restore, the last deleted first."""
    return paged(request, query, deleted.characters(user_of(request)).values(*Restorable.model_fields))


@api.post("characters/<uuid:character_id>/restore/")
def restore_character(request: Request, character_id: UUID) -> None:
    """Restores a deleted character."""
    deleted.restore_character(user_of(request), character_id)


@api.get("campaigns/deleted/", Page[Restorable])
def deleted_campaigns(request: Request, query: Paging) -> Json:
    """The campaigns that the caller can still restore, the last deleted first."""
    return paged(request, query, deleted.campaigns(user_of(request)).values(*Restorable.model_fields))


@api.post("campaigns/<uuid:campaign_id>/restore/")
def restore_campaign(request: Request, campaign_id: UUID) -> None:
    """Restores a deleted campaign."""
    deleted.restore_campaign(user_of(request), campaign_id)
