"""The panels that search the catalogue for something to add: an item, an option, a level or a condition."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.datatypes import Json
from sheets import catalogue
from sheets.modifiers import modifier_targets
from sheets.pages.panels import editable_page, render_panel
from sheets.pages.regions import Page

SHOWN = 25


def _search(request: HttpRequest, page: Page, kinds: Sequence[str]) -> tuple[list[catalogue.Listing], Json]:
    """The entries that the request's search form asks for, and the context of that form."""
    ruleset, query = page.sheet.ruleset, request.GET
    chosen = [query["kind"]] if query.get("kind") in kinds else kinds
    filters = catalogue.filters(ruleset, chosen) if len(chosen) == 1 else []
    wanted = {each.key: query.get(f"by.{each.key}", "") for each in filters}
    stocked = [ruleset.kinds[kind] for kind in kinds if kind in ruleset.by_kind]
    form = {"kinds": stocked, "filters": [(each, wanted[each.key]) for each in filters]}
    return catalogue.search(ruleset, chosen, query.get("q", ""), wanted), form


def _render(request: HttpRequest, page: Page, name: str, rows: Sequence[object], context: Json) -> HttpResponse:
    shown = rows if request.GET.get("all") else rows[:SHOWN]
    results_only = request.headers.get("HX-Target") == "results"
    context = {**context, "rows": shown, "more": len(rows) - len(shown), "results_only": results_only}
    return render_panel(request, page, name, context)


@require_safe
def items(request: HttpRequest, character_id: UUID) -> HttpResponse:
    page = editable_page(request, character_id)
    ruleset = page.sheet.ruleset
    found, form = _search(request, page, kinds := ruleset.kinds_in_role("item"))
    return _render(request, page, "add_item", found, {**form, "custom_kinds": [ruleset.kinds[kind] for kind in kinds]})


@require_safe
def options(request: HttpRequest, character_id: UUID, slot_key: str) -> HttpResponse:
    page = editable_page(request, character_id)
    sheet, v = page.sheet, page.sheet.scope
    if slot_key not in sheet.ruleset.slots:
        raise Http404
    slot = sheet.ruleset.slots[slot_key]
    found, form = _search(request, page, slot.kinds)
    rows = catalogue.as_options(sheet, slot_key, found)
    left = sheet.read(slot.count) - v.picked.get(slot_key, 0)
    closes = slot.count == 1 or left == 1
    return _render(request, page, "options", rows, {**form, "slot": slot, "left": left, "closes": closes})


@require_safe
def levels(request: HttpRequest, character_id: UUID) -> HttpResponse:
    page = editable_page(request, character_id)
    v = page.sheet.scope
    found, form = _search(request, page, page.sheet.ruleset.kinds_in_role("level"))
    found.sort(key=lambda listing: -v.levels.get(listing.part.ref, 0))
    rows = [(listing, v.levels.get(listing.part.ref, 0) + 1) for listing in found]
    return _render(request, page, "add_level", rows, form)


@require_safe
def effects(request: HttpRequest, character_id: UUID) -> HttpResponse:
    page = editable_page(request, character_id)
    ruleset = page.sheet.ruleset
    found, form = _search(request, page, ruleset.kinds_in_role("effect"))
    active = {thing["key"] for thing in page.sheet.scope.effects}
    rows = [(listing, listing.part.key in active) for listing in found]
    return _render(request, page, "add_effect", rows, {**form, "targets": modifier_targets(ruleset)})
