"""Characters as wholes: listing, sharing, retiring, copying, handing over and deleting them."""

from typing import Literal
from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json
from sheets import rights
from sheets.api import answers
from sheets.api.router import Router, Shape
from sheets.campaigns import standing
from sheets.characters import sharing
from sheets.models import Character
from sheets.rights import user_of
from sheets.transactions import writing

api = Router("Characters")


class ListedCharacter(Shape):
    id: UUID
    name: str
    ruleset: str
    release: str
    revision: int
    url: str
    role: Literal["player", "npc", "stash"]
    owner: int | None
    """The id of its owner's account. Null for an NPC or a stash."""
    campaign: UUID | None
    retired: bool
    hidden: bool
    open_to_party: bool
    share_url: str | None
    """The path of its share link. Only for its owner."""


class Standing(Shape):
    retired: bool | None = None
    open_to_party: bool | None = None
    """Whether fellow players see the whole sheet."""
    hidden: bool | None = None
    """Only for an NPC."""
    shared: bool | None = None
    """Makes or withdraws the read-only link. One that was withdrawn never works again."""


class Heir(Shape):
    user: answers.AccountId
    """Someone with whom the owner shares a campaign."""


def listed(request: Request, row: Character) -> Json:
    return {
        **{key: getattr(row, key) for key in ("id", "name", "revision", "role", "retired", "hidden", "open_to_party")},
        "ruleset": row.document["ruleset"],
        "release": row.release_id,
        "url": row.get_absolute_url(),
        "owner": row.owner_id,
        "campaign": row.campaign_id,
        "share_url": sharing.link_of(row) if row.owner_id == request.user.pk else None,
    }


@api.get("characters/<uuid:character_id>/", ListedCharacter)
def read(request: Request, character_id: UUID) -> Json:
    """A character's name, owner, campaign and standing."""
    return listed(request, rights.visible(user_of(request), character_id).character)


@api.patch("characters/<uuid:character_id>/", ListedCharacter)
def change(request: Request, character_id: UUID, body: Standing) -> Json:
    """Retires, opens, hides or shares a character. What is left out stays as it is."""
    user = user_of(request)
    rights.editable(user, character_id)
    setters = {
        "retired": standing.retire,
        "open_to_party": standing.open_to_party,
        "hidden": standing.hide,
        "shared": sharing.set_shared,
    }
    with writing():
        for key, value in body.model_dump(exclude_none=True).items():
            setters[key](user, character_id, value)
    return read(request, character_id)


@api.delete("characters/<uuid:character_id>/")
def delete(request: Request, character_id: UUID) -> None:
    """Deletes a character. A player's is its owner's to delete, and an NPC is the GMs'."""
    standing.delete(user_of(request), character_id)


@api.post("characters/<uuid:character_id>/copy/", ListedCharacter, status=201)
def copy(request: Request, character_id: UUID) -> Json:
    """Makes a copy for the caller, outside any campaign."""
    return listed(request, standing.copy(user_of(request), character_id))


@api.post("characters/<uuid:character_id>/hand-over/")
def hand_over(request: Request, character_id: UUID, body: Heir) -> None:
    """Gives a character to another account. Its share link ends."""
    standing.hand_over(user_of(request), character_id, body.user)


@api.post("characters/<uuid:character_id>/leave/")
def leave(request: Request, character_id: UUID) -> None:
    """Takes a character out of its campaign. It keeps the homebrew that it uses."""
    standing.leave(user_of(request), character_id)
