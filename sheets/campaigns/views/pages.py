"""What the views of a campaign's pages share."""

from collections.abc import Callable, Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect

from rules.datatypes import Json
from rules.errors import Refused
from sheets.models import Member


def page_context(member: Member) -> Json:
    """What campaigns/base.html needs."""
    return {"campaign": member.campaign, "member": member, "ruleset": member.campaign.ruleset}


def pressed(request: HttpRequest, buttons: Mapping[str, Callable[[], str | None]], back: str) -> HttpResponse:
    """Does what the pressed button, named `do`, stands for. That can give a path to go to in place of `back`."""
    act = buttons.get(request.POST.get("do", ""))
    if act is None:
        return HttpResponseBadRequest(f"“do” is one of: {', '.join(buttons)}.")
    try:
        return redirect(act() or back)
    except Refused as error:
        messages.error(request, error.message)
        return redirect(back)
