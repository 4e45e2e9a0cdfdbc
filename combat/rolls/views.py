"""The dice box, the roll log and the group roll."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from combat.dice import rollable
from combat.forms import changed, fields_of, refusing
from combat.rolls import log, rolling
from combat.rolls.log import latest
from combat.shapes import read
from combat.sight import Sight
from sheets import rights
from sheets.rights import user_of

_PAGE = 50
_get_or_post = require_http_methods(["GET", "POST"])


@_get_or_post
@refusing
def campaign_rolls(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    member = rights.membership(user, campaign_id)
    if request.method == "POST":
        return _result(request, rolling.roll_free(user, campaign_id, read(rolling.FreeRoll, fields_of(request.POST))))
    before = request.GET.get("before", "")
    context = {"campaign": member.campaign, "member": member, "before": before, "paged": True}
    template = "combat/log.html" if request.headers.get("HX-Request") else "combat/rolls.html"
    return render(request, template, context | latest(Sight(user, member), _PAGE, before))


@require_GET
def recent_rolls(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    return render(request, "combat/log.html", latest(Sight.of(user_of(request), campaign_id)))


@_get_or_post
@refusing
def dice_box(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user = user_of(request)
    if request.method == "POST":
        return _result(request, rolling.roll_for(user, character_id, read(rolling.SheetRoll, fields_of(request.POST))))
    access = rights.editable(user, character_id)
    context = {
        "character": access.character,
        "rollable": rollable(access.character.sheet()),
        "key": request.GET.get("key", ""),
    }
    return render(request, "combat/dice_box.html", context | latest(Sight(user, access.member)))


def _result(request: HttpRequest, roll: log.ShownRoll) -> HttpResponse:
    return changed(render(request, "combat/rolled.html", {"roll": roll}))


@_get_or_post
@refusing
def group_roll(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    sight = Sight(user, rights.gm_membership(user, campaign_id))
    if request.method == "POST":
        rolls = rolling.roll_group(user, campaign_id, read(rolling.GroupRoll, fields_of(request.POST)))
        return render(request, "combat/group_roll.html#results", {"rolls": rolls})
    selection = read(rolling.GroupRoll, {"characters": request.GET.getlist("characters")})
    characters = rolling.chosen(sight, selection.characters)
    first, *others = (rollable(character.sheet()) for character in characters)
    shared = {key: label for key, label in first.items() if all(key in other for other in others)}
    context = {"campaign_id": campaign_id, "characters": characters, "rollable": shared}
    return render(request, "combat/group_roll.html", context)
