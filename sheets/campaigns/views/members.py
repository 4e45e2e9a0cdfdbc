"""The Members page: who is at the table, the invitation, and renaming or deleting the campaign."""

from functools import partial
from uuid import UUID

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from rules.datatypes import Json
from sheets import rights
from sheets.campaigns import founding, members
from sheets.campaigns.views import dialogs
from sheets.campaigns.views.pages import page_context, pressed
from sheets.models import Character


def members_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    member = rights.membership(user, campaign_id)
    campaign = member.campaign

    def delete() -> str:
        founding.delete(user, campaign_id)
        messages.success(request, f"{campaign.name} is deleted. The players keep their characters.")
        return reverse("home")

    if request.method == "POST":
        invite = partial(members.set_invitation, user, campaign_id)
        buttons = {"invite": lambda: invite(True), "withdraw": lambda: invite(False), "delete": delete}
        return pressed(request, buttons, request.path)

    played = campaign.characters.filter(role=Character.Role.PLAYER).order_by("name").values("id", "name", "owner")
    people = campaign.members.select_related("user").order_by("-is_gm", "user__username")
    context: Json = {
        "people": [(each, [row for row in played if row["owner"] == each.user_id]) for each in people],
        "is_founder": campaign.founder_id == user.pk,
    }
    if member.is_gm and campaign.invite:
        link = request.build_absolute_uri(reverse("invitation", args=[campaign.invite]))
        context |= {
            "link": link,
            "qr_code": segno.make(link, error="m").svg_data_uri(light="#fff", omitsize=True),
            "only_here": request.get_host().startswith(("127.", "localhost", "[::1]", "0.0.0.0")),
        }
    return render(request, "campaigns/members.html", page_context(member) | context)


@require_POST
def member_buttons(request: HttpRequest, campaign_id: UUID, user_id: int) -> HttpResponse:
    user = rights.user_of(request)
    rights.membership(user, campaign_id)

    def remove() -> str | None:
        members.remove(user, campaign_id, user_id)
        return reverse("home") if user_id == user.pk else None

    appoint = partial(members.appoint, user, campaign_id, user_id)
    buttons = {"appoint": lambda: appoint(True), "demote": lambda: appoint(False), "remove": remove}
    return pressed(request, buttons, reverse("members", args=[campaign_id]))


def rename(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    fields = {"name": dialogs.text("Name", rights.gm_membership(user, campaign_id).campaign.name)}

    def act(typed: Json) -> HttpResponse:
        founding.rename(user, campaign_id, typed["name"])
        return HttpResponseClientRefresh()

    return dialogs.dialog(request, fields, act, title="Rename the campaign", button="Rename")
