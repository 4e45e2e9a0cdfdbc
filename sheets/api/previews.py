"""What a file would bring, and what a command would change. Nothing is saved."""

from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json
from rules.errors import Refused
from sheets import rights
from sheets.api import answers
from sheets.api.router import Router, Shape
from sheets.characters import importing
from sheets.characters.campaign_files import CampaignArrival
from sheets.commands.base import Command
from sheets.commands.registry import read_command
from sheets.pages.preview import would_change
from sheets.rights import user_of

api = Router("Previews")


class ArrivingCharacter(Shape):
    name: str
    sheet: answers.Sheet


class FilePreview(Shape):
    campaign: str | None
    """The campaign's name. Null for a file of one character."""
    characters: list[ArrivingCharacter]
    notices: list[str]
    """What could not be taken over as it was."""


class MovedValue(Shape):
    label: str
    before: str
    after: str


class CommandPreview(Shape):
    changes: list[MovedValue] = []
    """The first few, the headline values first."""
    more: int = 0
    """How many other values would change."""
    gains: list[str] = []
    warnings: list[str]
    """The new ones, or why the command would be refused."""


@api.post("import/preview/", FilePreview, takes=answers.Upload, writes=False)
def of_file(request: Request) -> Json:
    """What a character file, a campaign file or a Foundry VTT actor would bring."""
    arrival = importing.read_any(importing.uploaded(request))
    if isinstance(arrival, CampaignArrival):
        campaign, sheets = arrival.file["name"], [each.sheet for _, each in arrival.cast]
    else:
        campaign, sheets = None, [arrival.sheet]
    characters = [{"name": sheet.character["name"], "sheet": sheet.to_json()} for sheet in sheets]
    return {"campaign": campaign, "characters": characters, "notices": arrival.notices}


@api.post("characters/<uuid:character_id>/preview/", CommandPreview, takes=Command, writes=False)
def of_command(request: Request, character_id: UUID) -> Json:
    """What `add_item`, `set_item`, `attach`, `add_level` or `pick` would change."""
    access = rights.editable(user_of(request), character_id)
    command = read_command(request.data)
    preview: Json = would_change(access, request.data)
    if not preview:
        raise Refused(f"“{command.command}” has no preview.", "command")
    changes = [dict(zip(MovedValue.model_fields, change, strict=True)) for change in preview.get("changes", ())]
    return CommandPreview(**{**preview, "changes": changes}).model_dump()
