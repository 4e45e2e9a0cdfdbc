"""The panel that shows a number's sum."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sheets import rights
from sheets.formatting import definition_of, label_of, shown, worded
from sheets.presenter import Presenter
from sheets.rights import user_of
from sheets.typed import as_typed


@require_safe
def explain(request: HttpRequest, character_id: UUID) -> HttpResponse:
    access = rights.visible(user_of(request), character_id)
    return render_explanation(request, Presenter(access), access.can_edit)


def render_explanation(request: HttpRequest, presenter: Presenter, editable: bool = False) -> HttpResponse:
    sheet, key = presenter.sheet, request.GET.get("key", "")
    definition = definition_of(sheet, key)
    if definition is None or key not in sheet.values:
        raise Http404
    terms = presenter.terms(key)
    assumptions = list(dict.fromkeys(term.assumed for term in terms if term.assumed))
    rows = [
        {
            "term": term,
            "amount": worded(presenter.sheet, term.value, signed=index > 0 or definition.signed),
            "note": assumptions.index(term.assumed) + 1 if term.assumed else None,
        }
        for index, term in enumerate(terms)
    ]
    override = sheet.character.get("overrides", {}).get(key)
    context = {
        "key": key,
        "label": label_of(sheet, key),
        "definition": definition,
        "total": shown(sheet, key),
        "rows": rows,
        "assumptions": assumptions,
        "override": override and {**override, "value": as_typed(override["value"])},
        "can_override": editable and key not in sheet.ruleset.inputs,
        "revision": presenter.access.character.revision,
    }
    return render(request, "sheets/panels/explanation.html", context)
