"""The page that offers a newer release, to a campaign's GM or to a character's owner."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from rules.errors import Refused
from sheets import rights
from sheets.homebrew import updates
from sheets.homebrew.updates import Offer
from sheets.models import Campaign, Character
from sheets.rights import user_of


@require_http_methods(["GET", "HEAD", "POST"])
def campaign_update(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    campaign = rights.gm_membership(user, campaign_id).campaign
    accept = partial(updates.accept_for_campaign, user, campaign_id)
    return _page(request, campaign, partial(updates.campaign_offer, campaign), accept)


@require_http_methods(["GET", "HEAD", "POST"])
def character_update(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user = user_of(request)
    access = rights.visible(user, character_id)
    access.require_owner()
    accept = partial(updates.accept_for_character, user, character_id)
    return _page(request, access.character, partial(updates.character_offer, access), accept)


def _page(
    request: HttpRequest,
    subject: Campaign | Character,
    offer: Callable[[], Offer | None],
    accept: Callable[[str], None],
) -> HttpResponse:
    if request.method != "POST":
        context = {"subject": subject, "ruleset": subject.ruleset, "offer": offer()}
        return render(request, "homebrew/update.html", context)
    try:
        accept(request.POST.get("release", ""))
    except Refused as error:
        messages.error(request, error.message)
        return redirect(request.path)
    messages.success(request, f"{subject.name} is on the newest release of {subject.ruleset.name}.")
    return redirect(subject)
