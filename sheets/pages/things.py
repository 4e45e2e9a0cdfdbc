"""The panels of one item, effect, action or note, and the menu."""

from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.datatypes import Json
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.engine.warnings import unmet
from rules.play import actions, inventory
from rules.play.purse import show_price
from rules.schema.numbers import Field
from sheets import catalogue
from sheets.formatting import duration
from sheets.modifiers import describe_modifier, modifier_targets
from sheets.pages.macros import macro
from sheets.pages.panels import editable_page, render_panel, sheet_page
from sheets.pages.sections import action_buttons
from sheets.typed import as_typed

_STATES = {"held": "In hand", "worn": "Worn", "carried": "Carried", "left": "Left behind"}


class FieldRow(NamedTuple):
    field: Field
    text: str
    changed: bool
    assumed: str


@require_safe
def item(request: HttpRequest, character_id: UUID, item_id: str) -> HttpResponse:
    page = sheet_page(request, character_id)
    sheet, thing = page.sheet, page.sheet.scope.things.get(item_id)
    if thing is None:
        raise Http404
    values = (f"item.{item_id}.{name}" for name, rule in thing.part.rules.items() if not rule.value.inline)
    others = [other for other in sheet.scope.things.values() if other is not thing]
    buttons = action_buttons(page, thing, in_panel=True) if thing["carried"] else []
    context = {
        **_editable_parts(thing),
        "item": thing,
        "states": _STATES.items(),
        "own_state": thing.stored.get("state", "carried"),
        "keys": [key for key in values if sheet.values.get(key) or (key in sheet.values and _always(sheet, key))],
        "counters": [
            (name, rule.value.name, thing[name])
            for name, rule in thing.part.rules.items()
            if rule.value.spends and f"item.{item_id}.{name}" in sheet.values
        ],
        "actions": macro("sheets/regions/things:buttons")(page, buttons),
        "warnings": [message for key, message in sheet.warnings if key == f"item.{item_id}"],
        "containers": [other for other in others if other.contents or other.base["container"]],
        "twins": [other for other in others if inventory.can_merge(thing.stored, other.stored)],
        "mods": _fitting_mods(sheet, thing),
        "price": show_price(sheet.ruleset, thing["price"]),
        "targets": modifier_targets(sheet.ruleset, thing),
    }
    return render_panel(request, page, "item", context)


def _always(sheet: Sheet, key: str) -> bool:
    value = sheet.locate(key)[0]
    return value is not None and bool(value.roll) and not value.optional


def _fitting_mods(sheet: Sheet, item: Thing) -> list[tuple[catalogue.Listing, bool]]:
    """Each mod that the item has or could take, and whether it has it."""
    ruleset, v = sheet.ruleset, sheet.scope
    listings = catalogue.search(ruleset, ruleset.kinds_in_role("mod"))
    fitted = item.stored.get("mods", ())
    return [
        (each, each.part.key in fitted)
        for each in listings
        if each.part.key in fitted or not (item.part.attaches or unmet(v, each.part.thing, item))
    ]


def _editable_parts(thing: Thing) -> Json:
    ruleset, own = thing.part.ruleset, thing.stored.get("set", {})
    fields = [
        FieldRow(field, as_typed(thing.base[key]), key in own, thing.part.entry.assumed_fields.get(key, ""))
        for key, field in ruleset.fields.items()
        if key in own or thing.part.has_field(key)
    ]
    return {
        "thing": thing,
        "fields": fields,
        "modifiers": [describe_modifier(ruleset, modifier) for modifier in thing.stored.get("modifiers", ())],
    }


@require_safe
def effect(request: HttpRequest, character_id: UUID, effect_id: str) -> HttpResponse:
    page = sheet_page(request, character_id)
    ruleset = page.sheet.ruleset
    for thing in page.sheet.scope.effects:
        if thing.stored["id"] == effect_id:
            extra = {"duration": duration(ruleset, thing.stored), "targets": modifier_targets(ruleset)}
            return render_panel(request, page, "effect", _editable_parts(thing) | extra)
    raise Http404


@require_safe
def action(request: HttpRequest, character_id: UUID, action_key: str) -> HttpResponse:
    page = editable_page(request, character_id)
    sheet = page.sheet
    if action_key not in sheet.ruleset.actions:
        raise Http404
    definition, thing = sheet.ruleset.actions[action_key], sheet.scope.things.get(request.GET.get("item", ""))
    if bool(definition.kinds) != (thing is not None):
        raise Http404
    params = [
        {
            "param": param,
            "default": "" if param.default is None else as_typed(param.default),
            "things": actions.choices(sheet, param, thing) if param.type in ("item", "entry") else None,
        }
        for param in definition.params
    ]
    return render_panel(request, page, "action", {"action": definition, "item": thing, "params": params})


@require_safe
def menu(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return render_panel(request, sheet_page(request, character_id), "menu", {})


@require_safe
def text(request: HttpRequest, character_id: UUID, key: str) -> HttpResponse:
    page = sheet_page(request, character_id)
    if key not in page.sheet.ruleset.inputs or not page.sheet.ruleset.inputs[key].prose:
        raise Http404
    return render_panel(request, page, "text", {"key": key, "text": page.presenter.document.get("inputs", {}).get(key)})
