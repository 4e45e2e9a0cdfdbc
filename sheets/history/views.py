"""The history pages, Revert, and past sheets."""

from datetime import UTC, date, tzinfo
from uuid import UUID
from zoneinfo import ZoneInfo, available_timezones

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rules.errors import Refused
from sheets import rights
from sheets.campaigns.views import dialogs
from sheets.campaigns.views.pages import page_context
from sheets.commands.registry import read_command
from sheets.history import lines, past
from sheets.homebrew import reverting
from sheets.pages.explanation import render_explanation
from sheets.pages.sheet import render_sheet

MOST_PAGES = 10_000


def _page_number(request: HttpRequest) -> int:
    typed = request.GET.get("page", "1")
    if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= MOST_PAGES):
        raise Http404
    return int(typed)


@require_safe
def campaign_history(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = rights.membership(rights.user_of(request), campaign_id)
    page = lines.page_of(lines.of_campaign(member), _page_number(request))
    return render(request, "history/campaign.html", page_context(member) | {"page": page})


@require_safe
def character_history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    access = rights.visible(rights.user_of(request), character_id)
    page, problem = lines.page_of(lines.of_character(access), _page_number(request)), ""
    if "date" in request.GET:
        try:
            revision = past.revision_on(access, _day(request.GET["date"]), _zone(request.GET.get("zone", "")))
            return redirect("past-sheet", character_id, revision)
        except Refused as error:
            problem = error.message
    context = {"character": access.character, "ruleset": access.character.ruleset, "page": page, "problem": problem}
    return render(request, "history/character.html", context, status=400 if problem else 200)


def _day(typed: str) -> date:
    try:
        return min(max(date.fromisoformat(typed), past.EARLIEST.date()), past.LATEST.date())
    except ValueError as error:
        raise Refused("Choose a date, such as 2030-05-17.", "date") from error


def _zone(name: str) -> tzinfo:
    return ZoneInfo(name) if name in available_timezones() else UTC


@require_safe
def past_sheet(request: HttpRequest, character_id: UUID, revision: int) -> HttpResponse:
    presenter, change = past.as_it_was(rights.visible(rights.user_of(request), character_id), revision)
    notice = render_to_string("history/past_notice.html", {"change": change})
    return render_sheet(request, presenter, reverse("past-explain", args=[character_id, revision]), notice)


@require_safe
def past_explanation(request: HttpRequest, character_id: UUID, revision: int) -> HttpResponse:
    presenter, _ = past.as_it_was(rights.visible(rights.user_of(request), character_id), revision)
    return render_explanation(request, presenter)


@require_POST
def revert(request: HttpRequest, character_id: UUID, revision: int) -> HttpResponse:
    user = rights.user_of(request)
    lines.require_history(rights.visible(user, character_id))
    try:
        return dialogs.told(read_command({"command": "revert", "change": revision}).run(character_id, user))
    except Refused as error:
        return dialogs.notice(request, "It stays as it is", error.message, error.status)


@require_POST
def revert_rules(request: HttpRequest, campaign_id: UUID, event_id: int) -> HttpResponse:
    try:
        return dialogs.done(reverting.revert(rights.user_of(request), campaign_id, event_id))
    except Refused as error:
        return dialogs.notice(request, "It stays as it is", error.message, error.status)
