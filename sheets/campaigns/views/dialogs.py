"""The forms that open in the panel, and the answers that close it."""

import json
from collections.abc import Callable, Iterable
from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.datatypes import Json
from rules.errors import Refused
from rules.ruleset import Ruleset
from sheets.commands.writer import Outcome

Fields = dict[str, forms.Field]


def text(label: str, initial: object = "", hint: str = "", **attributes: object) -> forms.Field:
    widget = forms.TextInput({"autocomplete": "off", **attributes})
    return forms.CharField(label=label, initial=initial, help_text=hint, required=False, widget=widget)


def number(label: str, initial: object = "", hint: str = "") -> forms.Field:
    """Stays text, for `sheets.typed` to read as the user's language writes it."""
    return text(label, initial, hint, inputmode="decimal")


def choice(label: str, choices: Iterable[Any], initial: object = None) -> forms.Field:
    listed = list(choices)
    widget = forms.HiddenInput if len(listed) == 1 and not isinstance(listed[0][1], list) else forms.Select
    first = listed[0][0] if listed else None
    gone = {"invalid_choice": "That is no longer there. Choose again."}
    return forms.ChoiceField(label=label, choices=listed, initial=initial or first, widget=widget, error_messages=gone)


def coin_choice(ruleset: Ruleset) -> forms.Field:
    coins = ruleset.about.coins
    everyday = next((coin.input for coin in coins if coin.change), None)
    return choice("Coin", [(coin.input, coin.name) for coin in coins], everyday)


def tick(label: str, initial: bool = False) -> forms.Field:
    return forms.BooleanField(label=label, initial=initial, required=False)


def prose(label: str, initial: str, rows: int, hint: str = "") -> forms.Field:
    widget = forms.Textarea({"rows": rows})
    return forms.CharField(label=label, initial=initial, help_text=hint, required=False, widget=widget, strip=False)


def dialog(
    request: HttpRequest,
    fields: Fields,
    act: Callable[[Json], HttpResponse],
    template: str = "campaigns/dialog.html",
    **context: object,
) -> HttpResponse:
    """Shows a form, or acts on it. A refusal shows it again as it was typed, with the reason beside its field."""
    posted = {name: value.replace("\r\n", "\n") for name, value in request.POST.dict().items()}
    form = forms.Form(posted if request.method == "POST" else None, auto_id="field-%s")
    form.fields = {**fields, "request_id": forms.UUIDField(initial=uuid4, required=False, widget=forms.HiddenInput)}
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            return act({**form.cleaned_data, "request_id": form.cleaned_data["request_id"] or uuid4()})
        except Refused as error:
            beside = error.field in fields and not fields[error.field].widget.is_hidden
            form.add_error(error.field if beside else None, error.message)
            status = error.status
            if status == 409 and error.field in fields:  # The field of what was seen: saving again now wins.
                posted[error.field], context["conflict"] = fields[error.field].initial, True
    for field in form.hidden_fields():
        for message in field.errors:
            form.add_error(None, str(message))
    if request.htmx and (shown := form.visible_fields()):  # type: ignore[attr-defined]
        next((field for field in shown if field.errors), shown[0]).field.widget.attrs["autofocus"] = True
    return render(request, template, {"form": form, **context}, status=status)


def notice(request: HttpRequest, title: str, message: str, status: int = 200) -> HttpResponse:
    return render(request, "campaigns/dialog.html", {"title": title, "intro": message}, status=status)


def done(words: str, outcomes: Iterable[Outcome] = ()) -> HttpResponse:
    """Closes the panel and says what happened, with an offer to undo it if anything changed."""
    changes = [outcome.change for outcome in outcomes if outcome.change and outcome.change.patch]
    undo = reverse("revert", args=[changes[0].character_id, changes[0].revision]) if changes else ""
    events = {"close-panel": {}, "campaign-done": {"words": words, "undo": undo}}
    return HttpResponse(status=204, headers={"HX-Trigger": json.dumps(events)})


def told(outcome: Outcome) -> HttpResponse:
    return done((outcome.change and outcome.change.summary) or "Nothing changed.", [outcome])
