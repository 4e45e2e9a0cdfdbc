"""The pages about a user's own data: restoring what they deleted, taking it all away, and deleting the account."""

from tempfile import TemporaryFile
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.errors import Refused
from sheets.accounts import closing, deleted
from sheets.accounts.archive import write_archive
from sheets.rights import user_of


@require_POST
def restore_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    try:
        character = deleted.restore_character(user_of(request), character_id)
    except Refused as error:
        messages.error(request, error.message)
        return redirect("account")
    messages.success(request, f"{character.name} is restored.")
    return redirect(character)


@require_POST
def restore_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = deleted.restore_campaign(user_of(request), campaign_id)
    messages.success(request, f"{campaign.name} is restored. Its players can add their characters again.")
    return redirect(campaign)


@never_cache
@require_safe
def download(request: HttpRequest) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115  The response closes it.
    write_archive(user_of(request), file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="statwright-data.zip")


class FarewellForm(forms.Form):
    name = forms.CharField(label="Type your account's name to confirm")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), FarewellForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if form.cleaned_data["name"].lower() == user.username.lower():
            closing.delete_account(user)
            request.session.flush()
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
        form.add_error("name", f"Your account's name is {user.username}.")
    context = {
        "form": form,
        "characters": user.characters.count(),
        "campaigns": [(campaign, closing.successor(campaign)) for campaign in user.founded.all()],
    }
    return render(request, "account/delete.html", context, status=400 if form.is_bound else 200)
