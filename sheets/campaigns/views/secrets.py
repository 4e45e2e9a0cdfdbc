"""The GMs' page of secrets, and the dialog for an item's true nature."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from rules.datatypes import Json
from rules.errors import from_validation
from rules.schema.base import OPERATIONS
from sheets import rights
from sheets.campaigns import secrets
from sheets.campaigns.views import dialogs
from sheets.campaigns.views.pages import page_context
from sheets.commands.effects import ModifierFields
from sheets.commands.registry import read_command
from sheets.commands.writer import Edit
from sheets.models import Character
from sheets.modifiers import describe_modifier, modifier_targets
from sheets.transactions import writing


def secrets_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.user_of(request)
    gm = rights.gm_membership(user, campaign_id)
    campaign = gm.campaign

    def act(typed: Json) -> HttpResponse:
        secrets.set_campaign_notes(user, campaign_id, typed["notes"], typed["version"])
        messages.success(request, "The notes are saved.")
        return redirect(request.path)

    characters = list(campaign.characters.order_by("name"))
    context: Json = {
        "hidden_npcs": [character for character in characters if character.hidden],
        "noted": [character for character in characters if "gm_notes" in character.document],
        "secret_items": [item for character in characters for item in _secret_items(character)],
    }
    fields = {
        "notes": dialogs.prose("Notes on the campaign", campaign.gm_notes, rows=16),
        "version": forms.CharField(initial=secrets.notes_version(campaign), widget=forms.HiddenInput),
    }
    context["theirs"] = campaign.gm_notes
    return dialogs.dialog(request, fields, act, "campaigns/secrets.html", **page_context(gm), **context)


def _secret_items(character: Character) -> list[Json]:
    secrets = character.document.get("secrets", {})
    things = character.sheet().scope.things if secrets else {}
    return [{"holder": character, "id": key, "known_as": things[key]["name"], **secrets[key]} for key in secrets]


def _with_secrets(request: HttpRequest, character_id: UUID) -> Character:
    access = rights.visible(rights.user_of(request), character_id)
    secrets.require_secrets(access)
    return access.character


def _seen(character: Character) -> forms.Field:
    return forms.IntegerField(initial=character.revision, widget=forms.HiddenInput)


@require_safe
def gm_notes_text(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return render(request, "campaigns/sheet_notes.html#text", {"character": _with_secrets(request, character_id)})


def gm_notes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = _with_secrets(request, character_id)

    def act(typed: Json) -> HttpResponse:
        command = read_command({"command": "set_gm_notes", **typed})
        return dialogs.told(command.run(character_id, rights.user_of(request)))

    notes = character.document.get("gm_notes", "")
    fields = {"value": dialogs.prose("Only GMs see these", notes, rows=10), "revision": _seen(character)}
    return dialogs.dialog(request, fields, act, title=f"Notes on {character.name}", button="Save", theirs=notes)


def item_secret(request: HttpRequest, character_id: UUID, item_id: str) -> HttpResponse:
    user, character = rights.user_of(request), _with_secrets(request, character_id)
    thing = character.sheet().scope.things.get(item_id)
    if thing is None:
        return dialogs.notice(request, "Too late", "That item is no longer there.")
    ruleset, secret = character.ruleset, character.document.get("secrets", {}).get(item_id, {})
    modifiers = {f"keep_{index}": modifier for index, modifier in enumerate(secret.get("modifiers", ()))}

    def act(typed: Json) -> HttpResponse:
        kept = [modifier for key, modifier in modifiers.items() if typed[key]]
        added = [_new_modifier(Edit(character, user), typed)] if typed["amount"] else []
        given = {key: typed[key] for key in ("name", "notes", "request_id")}
        whole = {**given, "modifiers": kept + added, "revision": typed["revision"]}
        with writing():
            outcome = read_command({"command": "set_secret", "item": item_id, **whole}).run(character_id, user)
            if "reveal" in request.POST and not outcome.repeated:
                outcome = read_command({"command": "reveal", "item": item_id}).run(character_id, user)
        return dialogs.told(outcome)

    theirs = "\n".join(filter(None, [secret.get("name"), secret.get("notes")]))
    fields = {
        "name": dialogs.text("True name", secret.get("name", "")),
        "notes": dialogs.prose("What it really is", secret.get("notes", ""), rows=3),
        **{key: dialogs.tick(describe_modifier(ruleset, each), initial=True) for key, each in modifiers.items()},
        "target": dialogs.choice("A hidden effect on", modifier_targets(ruleset, thing)),
        "operation": dialogs.choice("How", [(key, key.replace("_", " ").capitalize()) for key in OPERATIONS]),
        "amount": dialogs.text("Amount or formula"),
        "revision": _seen(character),
    }
    return dialogs.dialog(request, fields, act, "campaigns/item_secret.html", item=thing, theirs=theirs)


def _new_modifier(edit: Edit, typed: Json) -> Json:
    try:
        fields = ModifierFields(command="", **{key: typed[key] for key in ("target", "operation", "amount")})
    except ValidationError as error:
        raise from_validation(error) from error
    return fields.modifier(edit, on_item=True)
