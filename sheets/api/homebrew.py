"""A campaign's own entries, one by one or as a pack."""

from uuid import UUID

from django.http import Http404
from rest_framework.request import Request

from rules.datatypes import Json
from rules.errors import Refused
from rules.packs import Row, RowFile
from rules.schema.base import Name
from sheets import rights
from sheets.api.answers import ChangedValue, changed_values
from sheets.api.router import Query, Router, Shape
from sheets.homebrew import packs, publishing, trials
from sheets.rights import user_of

api = Router("Homebrew")


class Importing(Query):
    replace: bool = False
    """Whether the pack's entries replace those of the same kind and key. Without it, a clash is a 409."""


class EntryBody(Shape):
    name: Name = ""
    data: Json = {}
    """As in a ruleset's fixtures."""


class EntryTrial(EntryBody):
    character: UUID | None = None
    """One of the campaign's, to try the entry on."""


class Trial(Shape):
    differences: list[ChangedValue]


def _row(ref: str, body: EntryBody) -> Row:
    kind, _, key = ref.partition(".")
    return Row(kind, key, body.name, body.data)


@api.get("campaigns/<uuid:campaign_id>/homebrew/", packs.HomebrewFile)
def export_pack(request: Request, campaign_id: UUID) -> Json:
    """The campaign's homebrew and house rules, as a pack that another campaign can import."""
    return packs.export(rights.membership(user_of(request), campaign_id).campaign)


@api.post("campaigns/<uuid:campaign_id>/homebrew/", packs.HomebrewFile, takes=packs.HomebrewFile)
def import_pack(request: Request, campaign_id: UUID, query: Importing) -> Json:
    """Adds a pack to the campaign's homebrew, all or nothing, and gives the whole."""
    publishing.import_pack(user_of(request), campaign_id, request.data, query.replace)
    return export_pack(request, campaign_id)


@api.get("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/", RowFile)
def homebrew_entry(request: Request, campaign_id: UUID, ref: str) -> Json:
    """One of the campaign's own entries, by KIND.KEY."""
    if not (row := packs.own_rows(rights.membership(user_of(request), campaign_id).campaign.ruleset).get(ref)):
        raise Http404
    return row.to_json()


@api.put("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/", RowFile)
def save_homebrew_entry(request: Request, campaign_id: UUID, ref: str, body: EntryBody) -> Json:
    """Makes or replaces an entry of any kind. Every sheet of the campaign follows."""
    return publishing.save(user_of(request), campaign_id, lambda _: _row(ref, body)).to_json()


@api.delete("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/")
def remove_homebrew_entry(request: Request, campaign_id: UUID, ref: str) -> None:
    """Characters that use the entry keep a copy."""
    publishing.remove(user_of(request), campaign_id, ref)


@api.post("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/preview/", Trial, writes=False)
def try_homebrew_entry(request: Request, campaign_id: UUID, ref: str, body: EntryTrial) -> Json:
    """Checks an entry, and says what it would change for a character who had it. Saves nothing."""
    campaign = rights.gm_membership(user_of(request), campaign_id).campaign
    ruleset = packs.with_row(campaign.ruleset, _row(ref, body))
    if body.character is None:
        return {"differences": []}
    if not (character := trials.subjects(campaign).filter(pk=body.character).first()):
        raise Refused("The campaign has no such character.", "character")
    return {"differences": changed_values(trials.differences(character, ruleset, ref))}
