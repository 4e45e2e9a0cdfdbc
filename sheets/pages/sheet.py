"""A sheet's page, and the answers that keep it current."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules.datatypes import Json, from_json
from rules.documents import read_json
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused
from sheets import rights
from sheets.commands.registry import read_command
from sheets.commands.writer import Outcome
from sheets.formatting import changed_keys, shown
from sheets.pages.layout import header_region, sheet_region
from sheets.pages.regions import Page
from sheets.presenter import Presenter
from sheets.rights import user_of
from sheets.typed import as_typed

_COMPACT = {"separators": (",", ":"), "ensure_ascii": False}


@never_cache
@require_safe
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    access = rights.visible(user_of(request), character_id)
    url = access.character.get_absolute_url()
    return render_sheet(request, Presenter(access), f"{url}explain/", current=True)


def render_sheet(
    request: HttpRequest, presenter: Presenter, explain_url: str, notice: str = "", current: bool = False
) -> HttpResponse:
    """Unless it is the `current` sheet at its own address, the page is read-only and does not update."""
    access = presenter.access
    page = Page(presenter, editable=current and access.can_edit, has_panels=current)
    context = {
        **page.names,
        "current": current,
        "notice": notice,
        "explain_url": explain_url,
        "header": page.render(header_region(page)),
        "body": page.render(sheet_region(page)),
    }
    return render(request, "sheets/sheet.html", context)


@require_POST
def command(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Runs one command. Beside it, `page` says which revision and regions the browser holds."""
    try:
        fields = read_json(request.body)
        held = fields.pop("page", None) if isinstance(fields, dict) else None
        outcome = read_command(fields).run(character_id, user_of(request))
    except (Refused, PermissionDenied) as error:
        return _refusal(error)
    answer = {"revision": outcome.access.character.revision, **_receipt(outcome)}
    if isinstance(held, dict):
        is_next = outcome.change is not None and not outcome.repeated and held.get("revision") == answer["revision"] - 1
        before = evaluate(outcome.sheet.ruleset, outcome.before) if is_next and outcome.same_release else None
        answer |= _changes(Presenter(outcome.access, outcome.sheet), held, before)
    return JsonResponse(answer, json_dumps_params=_COMPACT)


@require_POST
def changes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Catches a page up. It changes nothing; it is a POST for the length of its list of regions."""
    access = rights.visible(user_of(request), character_id)
    try:
        held = read_json(request.body)
    except Refused as error:
        return _refusal(error)
    answer = _changes(Presenter(access), held if isinstance(held, dict) else {}, None)
    return JsonResponse({"revision": access.character.revision, **answer}, json_dumps_params=_COMPACT)


@require_POST
def flush(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Runs, in order, what a page had not had an answer to when it was closed."""
    rights.editable(user_of(request), character_id)
    own_revisions: dict[str, int] = {}
    try:
        waiting = read_json(request.body)
    except Refused as error:
        return _refusal(error)
    for entry in waiting[:200] if isinstance(waiting, list) else ():
        match entry:
            case {"field": str(field), "fields": dict(fields)}:
                if field and field in own_revisions:  # The page's own earlier edit of a field is no conflict.
                    fields["revision"] = own_revisions[field]
                try:
                    own_revisions[field] = _receipt(read_command(fields).run(character_id, user_of(request)))["made"]
                except (Refused, PermissionDenied):
                    continue  # The browser keeps its copy, and shows the refusal when the sheet is next opened.
    return HttpResponse(status=204)


def _refusal(error: Exception) -> JsonResponse:
    if isinstance(error, Refused):
        return JsonResponse({"error": error.message, "field": error.field}, status=error.status)
    return JsonResponse({"error": str(error), "field": ""}, status=403)


def _receipt(outcome: Outcome) -> Json:
    change = outcome.change
    if change is None:
        return {"made": outcome.access.character.revision}
    return {"made": change.revision, "summary": change.summary, "undoable": bool(change.patch) and not change.reverts}


def _changes(presenter: Presenter, held: Json, before: Sheet | None) -> Json:
    """What differs from `before`; without it, every value."""
    sheet, marks = presenter.sheet, held.get("marks")
    page = Page(presenter, presenter.access.can_edit, frozenset(marks.split() if isinstance(marks, str) else ()))
    keys = changed_keys(before, sheet) if before else list(sheet.values)
    inputs = typed_inputs(presenter) if page.editable else {}
    if before:
        old = {**before.character.get("inputs", {}), "name": before.character["name"]}
        now = {**sheet.character.get("inputs", {}), "name": sheet.character["name"]}
        inputs = {key: value for key, value in inputs.items() if key in keys or old.get(key) != now.get(key)}
    return {
        "values": {key: shown(sheet, key) for key in keys},
        "inputs": {key: as_typed(value) for key, value in inputs.items()},
        "overridden": list(sheet.character.get("overrides", ())),
        "regions": [*page.updates(header_region(page)), *page.updates(sheet_region(page))],
    }


def typed_inputs(presenter: Presenter) -> dict[str, Any]:
    """The value of every field that the page can have."""
    sheet = presenter.sheet
    defaults = {key: from_json(input_.default, input_.type) for key, input_ in sheet.ruleset.inputs.items()}
    stored = presenter.document.get("inputs", {})
    own = {"name": sheet.character["name"], "hp.current": sheet.values["hp.current"]}
    return {**defaults, **stored, **own}
