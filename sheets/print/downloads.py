"""The files, as REST endpoints. They take the browser's own sign-in too, so the pages link straight to them."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from rest_framework.request import Request

from sheets import rights
from sheets.api.router import Query, Router
from sheets.portraits.store import image_of
from sheets.presenter import Presenter
from sheets.print.documents import party_document, sheet_document
from sheets.print.spreadsheets import inventory_csv, roster_csv
from sheets.print.typesetting import Paper, typeset
from sheets.rights import user_of

api = Router("Print")
_TYPES = {"pdf": "application/pdf", "csv": "text/csv"}


class PaperQuery(Query):
    paper: Paper = "a4"


@api.get("characters/<uuid:character_id>/pdf/", media_type=_TYPES["pdf"])
def sheet(request: Request, character_id: UUID, query: PaperQuery) -> HttpResponse:
    """The printed sheet."""
    access = rights.visible(user_of(request), character_id)
    pdf = typeset("sheet", sheet_document(Presenter(access)), query.paper, image_of(access.character))
    return _file(pdf, access.character.name, "sheet.pdf")


@api.get("characters/<uuid:character_id>/inventory/csv/", media_type=_TYPES["csv"])
def inventory(request: Request, character_id: UUID) -> HttpResponse:
    """The inventory, for a spreadsheet."""
    access = rights.visible(user_of(request), character_id)
    return _file(inventory_csv(Presenter(access)), access.character.name, "inventory.csv")


@api.get("campaigns/<uuid:campaign_id>/pdf/", media_type=_TYPES["pdf"])
def party(request: Request, campaign_id: UUID, query: PaperQuery) -> HttpResponse:
    """The party on one page. For GMs."""
    member = rights.gm_membership(user_of(request), campaign_id)
    return _file(typeset("party", party_document(member), query.paper), member.campaign.name, "party.pdf")


@api.get("campaigns/<uuid:campaign_id>/roster/csv/", media_type=_TYPES["csv"])
def roster(request: Request, campaign_id: UUID) -> HttpResponse:
    """The roster, for a spreadsheet."""
    member = rights.membership(user_of(request), campaign_id)
    return _file(roster_csv(member), member.campaign.name, "roster.csv")


def _file(content: bytes, name: str, ending: str) -> HttpResponse:
    is_csv = ending.endswith(".csv")
    # File systems take 255 bytes, and a letter can need four.
    filename = f"{slugify(name, allow_unicode=True)[:50]}-{ending}".lstrip("-")
    headers = {
        "Content-Type": f"{_TYPES['csv']}; charset=utf-8" if is_csv else _TYPES["pdf"],
        "Content-Disposition": content_disposition_header(is_csv, filename),
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(content, headers=headers)
