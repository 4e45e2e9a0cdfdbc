"""The account page, where tokens are made and revoked."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sheets.accounts import deleted
from sheets.models import Token
from sheets.rights import user_of
from sheets.transactions import writing

MOST_TOKENS = 100


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100, error_messages={"required": "Type a name."})
    read_only = forms.BooleanField(label="Read-only: it can see sheets, but change nothing", required=False)


def _render(request: HttpRequest, part: str = "", status: int = 200, **context: object) -> HttpResponse:
    shown = {"tokens": user_of(request).tokens.order_by("-pk"), "form": TokenForm(initial={"read_only": True})}
    return render(request, f"account/account.html{part}", shown | context, status=status)


@never_cache
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    restorable = [
        ("restore-character", "character", deleted.characters(user)),
        ("restore-campaign", "campaign", deleted.campaigns(user)),
    ]
    return _render(request, deleted=restorable)


@never_cache
@require_POST
def make_token(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), TokenForm(request.POST)
    with writing():
        if user.tokens.count() >= MOST_TOKENS:
            form.add_error(None, f"An account can have at most {MOST_TOKENS} tokens. Revoke one first.")
        if not form.is_valid():
            return _render(request, "#tokens", 400, form=form)
        secret = Token.issue(user, **form.cleaned_data)
    return _render(request, "#tokens", secret=secret)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    with writing():
        user_of(request).tokens.filter(pk=token_id).delete()
    return _render(request, "#tokens", revoked=True)
