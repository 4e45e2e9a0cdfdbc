"""Setting and removing a portrait from a sheet's menu."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from rules.errors import Refused
from sheets import rights
from sheets.characters.transfer import uploaded_bytes
from sheets.portraits import store
from sheets.portraits.pictures import read_picture
from sheets.rights import user_of


@require_POST
def change(request: HttpRequest, character_id: UUID) -> HttpResponse:
    access = rights.editable(user_of(request), character_id)
    context = {"character": access.character, "access": access, "answering": True}
    try:
        if "remove" in request.POST:
            store.remove(access.character)
        else:
            store.keep(access.character, read_picture(uploaded_bytes(request)))
    except Refused as error:
        return render(request, "portraits/sheet_menu.html", {**context, "error": error.message}, status=400)
    return render(request, "portraits/sheet_menu.html", context)
