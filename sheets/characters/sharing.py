"""The share link: a read-only sheet for anyone who has it, without notes, history or secrets."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sheets import rights
from sheets.campaigns.records import restate
from sheets.commands.writer import Edit
from sheets.models import Character, User
from sheets.models.accounts import new_secret
from sheets.pages.explanation import render_explanation
from sheets.pages.sheet import render_sheet
from sheets.presenter import Presenter
from sheets.rights import Access, user_of


def set_shared(user: User, character_id: UUID, shared: bool) -> Character:
    """Safe to repeat. A link that was withdrawn never works again."""

    def apply(edit: Edit) -> str:
        edit.access.require_owner()
        edit.row.share_secret = (edit.row.share_secret or new_secret()) if shared else None
        return "Made a share link" if shared else "Withdrew the share link"

    access = rights.visible(user, character_id)
    access.require_owner()
    if bool(access.character.share_secret) == shared:
        return access.character
    return restate(character_id, user, "share", apply)


def link_of(character: Character) -> str | None:
    return reverse("shared-sheet", args=[character.share_secret]) if character.share_secret else None


@require_POST
def share(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = set_shared(user_of(request), character_id, request.POST.get("shared") == "yes")
    return render(request, "characters/sheet_menu.html#sharing", {"character": character})


def _presenter(secret: str) -> Presenter:
    return Presenter(Access(get_object_or_404(Character, share_secret=secret), None))


@never_cache
@require_safe
@login_not_required
def shared_sheet(request: HttpRequest, secret: str) -> HttpResponse:
    explain_url = reverse("shared-explanation", args=[secret])
    response = render_sheet(request, _presenter(secret), explain_url, "This sheet is shared with you, to read only.")
    response["X-Robots-Tag"] = "noindex"
    return response


@never_cache
@require_safe
@login_not_required
def shared_explanation(request: HttpRequest, secret: str) -> HttpResponse:
    return render_explanation(request, _presenter(secret))
