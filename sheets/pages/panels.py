"""What the panels of a sheet share."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.datatypes import Json
from sheets import rights
from sheets.pages.regions import Page
from sheets.presenter import Presenter
from sheets.rights import user_of


def sheet_page(request: HttpRequest, character_id: UUID) -> Page:
    access = rights.visible(user_of(request), character_id)
    return Page(Presenter(access), access.can_edit)


def render_panel(request: HttpRequest, page: Page, name: str, context: Json) -> HttpResponse:
    return render(request, f"sheets/panels/{name}.html", page.names | context)


def editable_page(request: HttpRequest, character_id: UUID) -> Page:
    page = sheet_page(request, character_id)
    page.presenter.access.require_edit()
    return page
