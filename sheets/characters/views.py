"""Downloading files, and the import page, which shows what a file will bring before it is saved."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from rules.datatypes import Json
from rules.errors import Refused
from sheets import rights
from sheets.characters import campaign_files, files, importing
from sheets.characters.campaign_files import CampaignArrival
from sheets.characters.files import Arrival
from sheets.formatting import byline, label_of, shown
from sheets.models import Campaign, Character
from sheets.presenter import Presenter
from sheets.rights import user_of
from sheets.transactions import writing

_IMPORTS = UUID("6f1d7c0e-52b4-4c53-9a57-0d0f3b6f8e21")


@require_safe
def export_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return files.download(files.export(Presenter(rights.visible(user_of(request), character_id))))


@require_safe
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return files.download(campaign_files.export(user_of(request), campaign_id))


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    """The browser keeps the file between the preview and the import, and sends it for each."""
    if request.method != "POST":
        return render(request, "characters/import.html")
    try:
        arrival = importing.read_any(importing.uploaded(request))
        if request_id := request.POST.get("confirm"):
            return HttpResponseClientRedirect(_save_once(request, arrival, request_id).get_absolute_url())
    except Refused as error:
        return render(request, "characters/import.html#preview", {"error": error}, status=400)
    return render(request, "characters/import.html#preview", _preview(arrival))


def _save_once(request: HttpRequest, arrival: Arrival | CampaignArrival, request_id: str) -> Character | Campaign:
    user = user_of(request)
    new_id = uuid5(_IMPORTS, f"{user.pk} {request_id!a}")
    model: Any = Campaign if isinstance(arrival, CampaignArrival) else Character
    with writing():
        return model.with_deleted.filter(pk=new_id).first() or arrival.save(user, id=new_id)


def _preview(arrival: Arrival | CampaignArrival) -> Json:
    context = {"ruleset": arrival.rules.ruleset, "notices": arrival.notices, "request_id": uuid4()}
    if isinstance(arrival, CampaignArrival):
        cast = [{**place, **_glance(each)} for place, each in arrival.cast]
        return {**context, "campaign": arrival.file, "cast": cast}
    return {**context, "character": _glance(arrival)}


def _glance(arrival: Arrival) -> Json:
    sheet, about = arrival.sheet, arrival.sheet.ruleset.about
    keys = [
        key for key in dict.fromkeys(["hp.current", "hp.max", about.defense, *about.headline]) if key in sheet.values
    ]
    return {
        "name": sheet.character["name"],
        "byline": byline(sheet),
        "facts": [(label_of(sheet, key, short=True), shown(sheet, key)) for key in keys],
        "things": [(thing["name"], thing["quantity"]) for thing in sheet.scope.things.values()],
        "effects": [thing["name"] for thing in sheet.scope.effects],
        "warnings": [warning.message for warning in sheet.warnings],
    }
