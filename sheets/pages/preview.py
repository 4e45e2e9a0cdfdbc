"""What a command would change, before it is run."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.engine.sheet import Sheet
from rules.errors import Refused
from sheets import rights
from sheets.commands.registry import read_command
from sheets.commands.writer import Edit
from sheets.formatting import changed_keys, label_of, shown
from sheets.rights import Access, user_of

_WITHOUT_SIDE_EFFECTS = ("set_item", "add_item", "add_level", "pick", "attach")
_MOST = 8


@require_safe
def preview(request: HttpRequest, character_id: UUID) -> HttpResponse:
    access = rights.editable(user_of(request), character_id)
    return render(request, "sheets/panels/preview.html", {"preview": would_change(access, request.GET.dict())})


def would_change(access: Access, fields: dict[str, str]) -> dict[str, object]:
    # Previewed without the GM's secrets, an item does not give itself away before it is tried on.
    edit = Edit(access.character, access.user)
    if not access.sees_secrets:
        edit.character.get("secrets", {}).pop(fields.get("item"), None)
    if fields.get("command") not in _WITHOUT_SIDE_EFFECTS:
        return {}
    try:
        before = edit.checked()
        read_command(fields).apply(edit)
        after = edit.checked()
    except Refused as error:
        return {"warnings": [error.message]}
    changes = [
        (label_of(after, key, short=True), shown(before, key), shown(after, key)) for key in _telling(before, after)
    ]
    had = {thing.part.ref for thing in before.entries()}
    gains = [each for each in after.entries() if each.part.ref not in had and each["key"] not in fields.values()]
    return {
        "changes": changes[:_MOST],
        "more": max(len(changes) - _MOST, 0),
        "gains": [each["name"] for each in gains if each.part.kind and each.part.kind.listed],
        "warnings": [warning.message for warning in after.warnings if warning not in before.warnings],
    }


def _telling(before: Sheet, after: Sheet) -> list[str]:
    """The changed values that the layout shows, the headline ones first."""
    ruleset = after.ruleset
    laid_out = [key for section in ruleset.sections for key in (*section.keys, *section.budgets)]
    order = {key: index for index, key in enumerate(dict.fromkeys(["hp.max", *ruleset.about.headline, *laid_out]))}
    keys = []
    for key in changed_keys(before, after):
        value = after.locate(key)[0]
        if key in before.values and value and key != "hp.current" and (key in order or value.roll):
            keys.append(key)
    return sorted(keys, key=lambda key: order.get(key, len(order)))
