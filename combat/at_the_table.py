"""The part of a sheet's header that shows its fight, the attacks that wait for it, and whether it is revealed."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from combat import sight as sights
from combat.forms import changed
from combat.models import LoggedAttack
from combat.rolls import log
from combat.sight import Sight
from sheets import rights
from sheets.models import Character
from sheets.rights import user_of

_MOST_WAITING = 50


@require_GET
def header(request: HttpRequest, character_id: UUID) -> HttpResponse:
    access = rights.editable(user_of(request), character_id)
    character, sight = access.character, Sight(user_of(request), access.member)
    unsettled = LoggedAttack.objects.filter(applied=None, dismissed=False, roll__campaign=sight.campaign_id)
    waiting = [
        roll
        for roll in log.rolls_for(sight).filter(attack__in=unsettled.exclude(consequences=[]))[:_MOST_WAITING]
        if str(character.id) in log.awaited(roll.attack)
    ]
    context = {
        "character": character,
        "place": sights.fighting().filter(character=character, encounter__campaign=sight.campaign_id).first(),
        "waiting": waiting,
        "can_reveal": sight.is_gm and character.role == Character.Role.NPC,
        "revealed": sight.is_gm and character.id in sight.revealed,
    }
    return render(request, "combat/at_the_table.html", context)


@require_POST
def reveal(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sights.reveal(user_of(request), character_id, request.POST.get("revealed") == "true")
    return changed()
