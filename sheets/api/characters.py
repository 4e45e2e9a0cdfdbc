"""Characters: making them, their sheets, commands and files."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.cache import get_conditional_response
from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Key, Name
from rules.schema.character import CharacterFile
from sheets import rights
from sheets.api import answers
from sheets.api.paging import Page, Paging, containing, paged
from sheets.api.router import Query, Router, json_response
from sheets.api.standing import ListedCharacter, listed
from sheets.characters import files, importing
from sheets.commands.base import Command
from sheets.commands.registry import read_command
from sheets.models import Character
from sheets.presenter import Presenter
from sheets.rights import user_of

api = Router("Characters")


class SheetQuery(Query):
    explain: bool = False
    """Adds the terms of every value."""


class CharacterFilter(Paging):
    search: Name = ""
    ruleset: Key | None = None
    campaign: UUID | None = None
    retired: bool | None = None


@api.get("characters/", Page[ListedCharacter])
def list_all(request: Request, query: CharacterFilter) -> Json:
    """The caller's own characters, by name. A campaign's roster has the others."""
    wanted = {"release__ruleset": query.ruleset, "campaign": query.campaign, "retired": query.retired}
    found = user_of(request).characters.filter(
        containing("name", query.search), **{key: value for key, value in wanted.items() if value is not None}
    )
    return paged(request, query, found.order_by("name", "pk"), lambda row: listed(request, row))


def created(character: Character, notices: list[str]) -> Json:
    return {"id": character.id, "revision": character.revision, "url": character.get_absolute_url(), "notices": notices}


@api.post("characters/", answers.Created, status=201, takes=CharacterFile)
def create(request: Request) -> Json:
    """Makes a character from a character file."""
    arrival = files.Arrival.read(request.data)
    return created(arrival.save(user_of(request), "Made"), arrival.notices)


@api.post("characters/import/", answers.Created, status=201, takes=answers.Upload)
def import_file(request: Request) -> Json:
    """Imports a character file, or a Foundry VTT dnd5e actor."""
    arrival = importing.read_character(importing.uploaded(request))
    return created(arrival.save(user_of(request)), arrival.notices)


@api.get("characters/<uuid:character_id>/sheet/", answers.SavedSheet, etag=True)
def sheet(request: Request, character_id: UUID, query: SheetQuery) -> HttpResponse:
    """The sheet. Send its ETag as If-None-Match to get 304 while it is unchanged."""
    access = rights.visible(user_of(request), character_id)
    row = access.character
    detail = ("secrets" if access.sees_secrets else "terms") if query.explain else "values"
    etag = f'"{row.id.hex}-{row.revision}-{row.release_id}-{request.user.pk}-{detail}"'
    response = get_conditional_response(request, etag) or json_response(Presenter(access).to_json(query.explain))
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response


@api.post("characters/<uuid:character_id>/commands/", answers.SavedSheet, takes=Command)
def run_command(request: Request, character_id: UUID, query: SheetQuery) -> Json:
    """Runs one command, and answers with the new sheet.

    A `request_id` that was seen before changes nothing.
    """
    outcome = read_command(request.data).run(character_id, user_of(request))
    return Presenter(outcome.access, outcome.sheet).to_json(query.explain)


@api.get("characters/<uuid:character_id>/export/", CharacterFile)
def export(request: Request, character_id: UUID) -> HttpResponse:
    """The character file, with its release and homebrew."""
    return files.download(files.export(Presenter(rights.visible(user_of(request), character_id))))
