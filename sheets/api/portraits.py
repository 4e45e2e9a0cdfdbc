"""A portrait has the rights of its sheet."""

from uuid import UUID

from django.http import Http404, HttpResponse
from rest_framework.request import Request

from sheets import rights
from sheets.api.answers import Upload
from sheets.api.router import Router
from sheets.characters.transfer import uploaded_bytes
from sheets.portraits import store
from sheets.portraits.pictures import read_picture
from sheets.rights import user_of

api = Router("Portraits")
_ROUTE = "characters/<uuid:character_id>/portrait/"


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
    store.keep(character, read_picture(uploaded_bytes(request)))


@api.delete(_ROUTE)
def remove(request: Request, character_id: UUID) -> None:
    """Removes the portrait."""
    store.remove(rights.editable(user_of(request), character_id).character)
