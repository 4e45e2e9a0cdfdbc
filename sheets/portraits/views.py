"""A portrait has the rights of its sheet: on the page, and over REST."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from rest_framework.request import Request

from rules import limits
from rules.errors import Refused
from sheets import rights
from sheets.api.answers import Upload
from sheets.api.router import Router
from sheets.portraits import store
from sheets.portraits.pictures import Picture, read_picture
from sheets.rights import user_of

api = Router("Portraits")
_ROUTE = "characters/<uuid:character_id>/portrait/"


def _uploaded(request: HttpRequest) -> Picture:
    if "file" not in request.FILES:
        raise Refused("Choose a picture, and send it as “file”.", "file")
    return read_picture(request.FILES.getlist("file")[0].read(limits.FILE_BYTES + 1))


@require_POST
def change(request: HttpRequest, character_id: UUID) -> HttpResponse:
    access = rights.editable(user_of(request), character_id)
    context = {"character": access.character, "access": access, "answering": True}
    try:
        if "remove" in request.POST:
            store.remove(access.character)
        else:
            store.keep(access.character, _uploaded(request))
    except Refused as error:
        return render(request, "portraits/sheet_menu.html", {**context, "error": error.message}, status=400)
    return render(request, "portraits/sheet_menu.html", context)


@api.get(_ROUTE, media_type="image/png")
def show(request: Request, character_id: UUID) -> HttpResponse:
    """The portrait. 404 if there is none."""
    image = store.image_of(rights.visible(user_of(request), character_id).character)
    if image is None:
        raise Http404
    return HttpResponse(image, content_type="image/png", headers={"Cache-Control": "private, no-store"})


@api.put(_ROUTE, takes=Upload)
def replace(request: Request, character_id: UUID) -> None:
    """Sets the portrait from a JPEG, PNG, WebP or GIF picture, which is cut square."""
    character = rights.editable(user_of(request), character_id).character
    store.keep(character, _uploaded(request))


@api.delete(_ROUTE)
def remove(request: Request, character_id: UUID) -> None:
    """Removes the portrait."""
    store.remove(rights.editable(user_of(request), character_id).character)
