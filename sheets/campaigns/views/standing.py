"""The buttons of a sheet's menu that decide what becomes of the character."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from rules.datatypes import Json
from sheets import rights
from sheets.campaigns import standing
from sheets.campaigns.views import dialogs
from sheets.campaigns.views.pages import pressed


@require_POST
def standing_buttons(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    access = rights.editable(user, character_id)
    character = access.character
    away = reverse("campaign", args=[character.campaign_id]) if access.member else reverse("home")

    def leave() -> str | None:
        standing.leave(user, character_id)
        return None if access.is_owner else away

    def delete() -> str:
        standing.delete(user, character_id)
        messages.success(request, f"{character.name} is deleted.")
        return away

    buttons = {
        "retire": lambda: standing.retire(user, character_id, True),
        "return": lambda: standing.retire(user, character_id, False),
        "open": lambda: standing.open_to_party(user, character_id, True),
        "close": lambda: standing.open_to_party(user, character_id, False),
        "hide": lambda: standing.hide(user, character_id, True),
        "show": lambda: standing.hide(user, character_id, False),
        "copy": lambda: standing.copy(user, character_id).get_absolute_url(),
        "leave": leave,
        "delete": delete,
    }
    return pressed(request, buttons, away if "from_campaign" in request.POST else character.get_absolute_url())


def hand_over(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    access = rights.visible(user, character_id)
    access.require_owner()
    title = f"Hand over {access.character.name}"
    heirs = dict(standing.heirs(user, access.character).values_list("pk", "username"))
    if not heirs:
        return dialogs.notice(request, title, "A character can go to anyone with whom you share a campaign.")

    def act(typed: Json) -> HttpResponse:
        standing.hand_over(user, character_id, int(typed["user"]))
        messages.success(request, f"{access.character.name} now belongs to {heirs[int(typed['user'])]}.")
        return HttpResponseClientRedirect(reverse("home"))

    intro = "The character becomes theirs, with its history. Only they can hand it back."
    fields = {"user": dialogs.choice("To", heirs.items())}
    return dialogs.dialog(request, fields, act, title=title, intro=intro, button="Hand over")
