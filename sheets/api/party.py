"""A campaign's characters: new ones, NPCs, the stash, and commands for several at once."""

from typing import Annotated, Any
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Name
from sheets.api import answers
from sheets.api.router import Query, Router, Shape
from sheets.api.standing import ListedCharacter, listed
from sheets.campaigns import founding, giving, joining, npcs, party
from sheets.commands.registry import read_command
from sheets.presenter import Presenter
from sheets.rights import user_of

api = Router("Party")


class Repeatable(Shape):
    request_id: UUID | None = None
    """A request with an id that was seen before changes nothing."""


class NewCharacter(Repeatable):
    name: Name = ""
    example: Name = ""
    """The key of one of the ruleset's examples. Without it, the sheet is blank."""


class NewNpcs(NewCharacter):
    copy_of: UUID | None = None
    count: Annotated[int, Field(ge=1, le=npcs.MOST_AT_ONCE)] = 1
    hidden: bool = True


class Npcs(Shape):
    results: list[ListedCharacter]


class PartyCommand(Shape):
    characters: Annotated[list[UUID], Field(min_length=1, max_length=1000)]
    command: dict[str, Any]
    """As for one character: `damage`, `heal`, `adjust`, `act`, `add_effect` or `remove_effect`."""


class Sheets(Shape):
    sheets: dict[UUID, answers.SavedSheet]


class JoinQuery(Query):
    invite: Name


class JoinPreview(Shape):
    campaign: str
    differences: list[answers.ChangedValue]


@api.get("characters/<uuid:character_id>/join-preview/", JoinPreview)
def preview_joining(request: Request, character_id: UUID, query: JoinQuery) -> Json:
    """The numbers that would change if a character took a campaign's release and homebrew."""
    campaign = joining.invited_to(query.invite)
    _, differences = joining.preview(user_of(request), campaign, character_id)
    return {"campaign": campaign.name, "differences": answers.changed_values(differences)}


@api.post("campaigns/<uuid:campaign_id>/characters/", ListedCharacter, status=201)
def add_character(request: Request, campaign_id: UUID, body: NewCharacter) -> Json:
    """Makes a character for the caller in a campaign."""
    return listed(request, joining.make_character(user_of(request), campaign_id, **body.model_dump()))


@api.put("campaigns/<uuid:campaign_id>/characters/<uuid:character_id>/", ListedCharacter)
def bring_character(request: Request, campaign_id: UUID, character_id: UUID) -> Json:
    """Brings one of a member's own characters into the campaign. It takes the campaign's release and homebrew."""
    return listed(request, joining.bring(user_of(request), campaign_id, character_id))


@api.post("campaigns/<uuid:campaign_id>/npcs/", Npcs, status=201)
def add_npcs(request: Request, campaign_id: UUID, body: NewNpcs) -> Json:
    """Makes NPCs: blank, or after an example or another character. Only for GMs."""
    made = npcs.make_npcs(user_of(request), campaign_id, **body.model_dump())
    return {"results": [listed(request, npc) for npc in made]}


@api.post("campaigns/<uuid:campaign_id>/commands/", Sheets)
def run_command(request: Request, campaign_id: UUID, body: PartyCommand) -> Json:
    """Runs one command on several characters, or on none if it fails for one. Only for GMs."""
    outcomes = party.run(user_of(request), campaign_id, body.characters, read_command(body.command))
    return {"sheets": {each.access.character.id: Presenter(each.access, each.sheet).to_json() for each in outcomes}}


@api.get("campaigns/<uuid:campaign_id>/stash/", ListedCharacter)
def read_stash(request: Request, campaign_id: UUID) -> Json:
    """The party's stash. Its id serves wherever a character's does: for its items, history and commands."""
    return listed(request, founding.stash_of(user_of(request), campaign_id))


@api.post("campaigns/<uuid:campaign_id>/stash/share-out/", answers.SavedSheet)
def share_out(request: Request, campaign_id: UUID, body: Repeatable) -> Json:
    """Divides the stash's money among the players' characters, and answers with the stash. Only for GMs."""
    outcome = giving.share_out(user_of(request), campaign_id, body.request_id)
    return Presenter(outcome.access, outcome.sheet).to_json()
