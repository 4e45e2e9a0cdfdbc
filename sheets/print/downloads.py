"""The files, as REST endpoints. They take the browser's own sign-in too, so the pages link straight to them."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from sheets import rights
from sheets.api.router import Query, Router
from sheets.characters.transfer import file_response, file_stem
from sheets.portraits.store import image_of
from sheets.presenter import Presenter
from sheets.print.documents import party_document, sheet_document
from sheets.print.spreadsheets import inventory_csv, roster_csv
from sheets.print.typesetting import Paper, typeset
from sheets.rights import user_of

api = Router("Print")
_PDF, _CSV = "application/pdf", "text/csv"


class PaperQuery(Query):
    paper: Paper = "a4"


@api.get("characters/<uuid:character_id>/pdf/", media_type=_PDF)
def sheet(request: Request, character_id: UUID, query: PaperQuery) -> HttpResponse:
    """The printed sheet."""
    access = rights.visible(user_of(request), character_id)
    pdf = typeset("sheet", sheet_document(Presenter(access)), query.paper, image_of(access.character))
    return _file(pdf, access.character.name, "sheet.pdf")


@api.get("characters/<uuid:character_id>/inventory/csv/", media_type=_CSV)
def inventory(request: Request, character_id: UUID) -> HttpResponse:
    """The inventory, for a spreadsheet."""
    access = rights.visible(user_of(request), character_id)
    return _file(inventory_csv(Presenter(access)), access.character.name, "inventory.csv")


@api.get("campaigns/<uuid:campaign_id>/pdf/", media_type=_PDF)
def party(request: Request, campaign_id: UUID, query: PaperQuery) -> HttpResponse:
    """The party on one page. For GMs."""
    member = rights.gm_membership(user_of(request), campaign_id)
    return _file(typeset("party", party_document(member), query.paper), member.campaign.name, "party.pdf")


@api.get("campaigns/<uuid:campaign_id>/roster/csv/", media_type=_CSV)
def roster(request: Request, campaign_id: UUID) -> HttpResponse:
    """The roster, for a spreadsheet."""
    member = rights.membership(user_of(request), campaign_id)
    return _file(roster_csv(member), member.campaign.name, "roster.csv")


def _file(content: bytes, name: str, ending: str) -> HttpResponse:
    filename = f"{file_stem(name)}-{ending}".lstrip("-")
    if ending.endswith(".csv"):
        return file_response(content, f"{_CSV}; charset=utf-8", filename)
    return file_response(content, _PDF, filename, attachment=False)
