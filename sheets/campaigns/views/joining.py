"""Starting a campaign, opening an invitation, and adding characters and NPCs."""

from uuid import UUID, uuid4

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from rules.datatypes import Json
from rules.errors import Refused
from rules.releases import newest_releases, ruleset_of
from sheets import rights
from sheets.accounts.signup import INVITE
from sheets.campaigns import founding, joining, npcs
from sheets.campaigns.example import make_example_campaign
from sheets.campaigns.views import dialogs
from sheets.models import Campaign, Character, User
from sheets.transactions import writing
from sheets.typed import read_number


def new_campaign(request: HttpRequest) -> HttpResponse:
    def act(typed: Json) -> HttpResponse:
        campaign = founding.create(rights.user_of(request), typed["name"], typed["ruleset"])
        return HttpResponseClientRedirect(campaign.get_absolute_url())

    games = [(key, ruleset_of(release).name) for key, release in newest_releases().items()]
    fields = {"name": dialogs.text("Name"), "ruleset": dialogs.choice("Game", games)}
    return dialogs.dialog(request, fields, act, title="New campaign", button="Make the campaign")


@require_POST
def example_campaign(request: HttpRequest) -> HttpResponse:
    if (ruleset := request.POST.get("ruleset", "")) not in newest_releases():
        raise Http404
    return redirect(make_example_campaign(rights.user_of(request), ruleset))


@never_cache
@login_not_required
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """Opening the link changes nothing, since chat programs fetch links. It lets a newcomer sign up."""
    try:
        campaign = joining.invited_to(invite)
    except Http404:
        return render(request, "campaigns/invitation.html", status=404)
    if not request.user.is_authenticated:
        request.session[INVITE] = invite
        return render(request, "campaigns/invitation.html", {"campaign": campaign, "ruleset": campaign.ruleset})
    return _choose_character(request, campaign, invite)


def add_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _choose_character(request, rights.membership(rights.user_of(request), campaign_id).campaign, "")


def _choose_character(request: HttpRequest, campaign: Campaign, invite: str) -> HttpResponse:
    user = rights.user_of(request)
    own = user.characters.filter(campaign=None, retired=False, release__ruleset=campaign.ruleset.key)
    context = {
        "campaign": campaign,
        "ruleset": campaign.ruleset,
        "invited": bool(invite) and not campaign.members.filter(user=user).exists(),
        "own": own.only("name", "owner").order_by("name"),
        "examples": joining.examples_of(campaign.ruleset.key),
        "request_id": uuid4(),
    }
    if request.method != "POST":
        return render(request, "campaigns/join.html", context)
    try:
        character_id = forms.UUIDField(required=False).clean(request.POST.get("character"))
        if character_id and request.POST.get("agreed") != campaign.release_id:
            character, differences = joining.preview(user, campaign, character_id)
            if differences:
                context |= {"character": character, "differences": differences}
                return render(request, "campaigns/join_preview.html", context)
        with writing():
            if invite:
                joining.join(user, invite)
            entered = _enter(request, user, campaign, character_id)
            return redirect(entered.get_absolute_url() + ("#edit" if "name" in request.POST else ""))
    except forms.ValidationError as error:
        raise Http404 from error
    except Refused as error:
        return render(request, "campaigns/join.html", context | {"error": error}, status=400)


def _enter(request: HttpRequest, user: User, campaign: Campaign, character_id: UUID | None) -> Campaign | Character:
    """Where to go next: a new character's sheet, or else the roster."""
    if character_id:
        joining.bring(user, campaign.id, character_id)
    elif "name" in request.POST or "example" in request.POST:
        name, example = request.POST.get("name", ""), request.POST.get("example", "")
        request_id = forms.UUIDField(required=False).clean(request.POST.get("request_id"))
        return joining.make_character(user, campaign.id, name, example, request_id)
    return campaign


def new_npc(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    gm = rights.gm_membership(user, campaign_id)

    def act(typed: Json) -> HttpResponse:
        source, _, key = typed["start"].partition(":")
        count = read_number(typed["count"], "count")
        if not isinstance(count, int):
            raise Refused("This must be a whole number.", "count")
        made = npcs.make_npcs(
            user,
            campaign_id,
            typed["name"],
            example=key if source == "example" else "",
            copy_of=UUID(key) if source == "copy" else None,
            count=count,
            hidden=typed["hidden"],
            request_id=typed["request_id"],
        )
        return dialogs.done(f"Made {', '.join(npc.name for npc in made)}")

    examples = joining.examples_of(gm.campaign.ruleset.key)
    starts = [
        ("blank", "A blank sheet"),
        ("An example", [(f"example:{each.key}", each.document["name"]) for each in examples]),
        ("A copy of", [(f"copy:{pk}", name) for pk, name in npcs.originals(gm).values_list("pk", "name")]),
    ]
    fields = {
        "name": dialogs.text("Name"),
        "start": dialogs.choice("Start from", starts),
        "count": dialogs.number("How many", "1", "Several are numbered."),
        "hidden": dialogs.tick("Hidden from the players", initial=True),
    }
    return dialogs.dialog(request, fields, act, title="New NPC", button="Make")
