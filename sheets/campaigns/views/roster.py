"""The roster page, and what a GM does to the ticked characters."""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.datatypes import Json
from rules.errors import Refused
from rules.ruleset import Ruleset
from rules.schema.actions import Action, Parameter
from sheets import rights
from sheets.campaigns import party
from sheets.campaigns.roster import Row, rows_for
from sheets.campaigns.views import dialogs
from sheets.campaigns.views.dialogs import Fields, choice, number
from sheets.campaigns.views.pages import page_context
from sheets.commands.registry import read_command
from sheets.models import Character
from sheets.typed import as_typed


@require_safe
def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = rights.membership(rights.user_of(request), campaign_id)
    ruleset = member.campaign.ruleset
    labels = {"name": ("Name", "Name")}
    for key in dict.fromkeys(["hp.current", *ruleset.about.headline]):
        definition = ruleset.values.get(key) or ruleset.inputs[key]
        labels[key] = (definition.short or definition.name, definition.name)
    order = request.GET.get("sort", "")
    order = order if order.removeprefix("-") in labels else "name"
    rows = _sorted(rows_for(member), order)
    stats = list(labels)[2:]
    lines = [(row, [(labels[key][0], row.glance.shown.get(key, "")) for key in stats]) for row in rows]
    groups = {
        name: [_line(row, cells) for row, cells in lines if row.role == role and not row.retired]
        for name, role in (("Party", Character.Role.PLAYER), ("NPCs", Character.Role.NPC))
    }
    context = {
        "columns": [_column(key, *label, order) for key, label in labels.items()],
        "groups": [(name, listed) for name, listed in groups.items() if listed],
        "retired": [row for row in rows if row.retired],
        "tools": {key: tool.name for key, tool in _tools(ruleset).items()} if member.is_gm else {},
    }
    return render(request, "campaigns/roster.html", page_context(member) | context)


def _sorted(rows: list[Row], order: str) -> list[Row]:
    key, descending = order.removeprefix("-"), order.startswith("-")
    if key == "name":
        return rows[::-1] if descending else rows
    known = [row for row in rows if key in row.glance.values]
    known.sort(key=lambda row: (isinstance(value := row.glance.values[key], str), value), reverse=descending)
    return known + [row for row in rows if key not in row.glance.values]


def _column(key: str, short: str, name: str, order: str) -> Json:
    state = {key: "ascending", f"-{key}": "descending"}.get(order, "")
    first, second = (key, f"-{key}") if key == "name" else (f"-{key}", key)
    return {"key": key, "short": short, "name": name, "state": state, "next": second if order == first else first}


def _line(row: Row, cells: list[tuple[str, str]]) -> Json:
    values = row.glance.values
    health = {name: str(values.get(f"hp.{name}") or "") for name in ("max", "temp")}
    state = values.get("hp.state", "ok")
    return {
        **row._asdict(),
        "id": str(row.id),
        "hp": row.glance.shown.get("hp.current"),
        "level": str(values.get("hp.current")),
        **health,
        "conditions": [*([] if state == "ok" else [state.capitalize()]), *row.glance.conditions],
        "warnings": row.glance.warnings,
        "cells": cells,
    }


class Tool(NamedTuple):
    name: str
    fields: Callable[[], Fields]
    command: Callable[[Json], Json]
    """From the filled-in fields to a named command."""


def _tools(ruleset: Ruleset) -> dict[str, Tool]:
    about = ruleset.about
    signed = "With a minus, it is taken away."
    tools = {
        "damage": Tool(
            "Damage",
            lambda: {"amount": number("Damage to each"), "type": dialogs.text("Type", hint="If it matters.")},
            lambda typed: {"command": "damage", "amount": typed["amount"], "type": typed["type"].lower() or None},
        ),
        "heal": Tool("Heal", lambda: {"amount": number("Healing for each")}, lambda t: {"command": "heal", **t}),
        **{f"do-{action.key}": _action_tool(action) for action in party.party_actions(ruleset)},
        "condition": Tool("Condition", lambda: _condition_fields(ruleset), _condition_command),
    }
    if about.experience:
        tools["experience"] = Tool(
            "Experience",
            lambda: {"by": dialogs.text("Experience for each", hint=signed)},
            lambda typed: {"command": "adjust", "key": about.experience, **typed},
        )
    if about.coins:
        tools["money"] = Tool(
            "Money",
            lambda: {"by": dialogs.text("Amount for each", hint=signed), "key": dialogs.coin_choice(ruleset)},
            lambda typed: {"command": "adjust", **typed},
        )
    return tools


def _action_tool(action: Action) -> Tool:
    def command(typed: Json) -> Json:
        return {"command": "act", "action": action.key, "params": {k: v for k, v in typed.items() if v != ""}}

    return Tool(action.name, lambda: {param.key: _parameter_field(param) for param in action.params}, command)


def _parameter_field(param: Parameter) -> Any:
    if param.type == "truth":
        return dialogs.tick(param.name, bool(param.default))
    if param.choices:
        return choice(param.name, zip(param.choices, param.choices, strict=True), param.default)
    initial = "" if param.default is None else as_typed(param.default)
    return (number if param.type == "number" else dialogs.text)(param.name, initial)


def _condition_fields(ruleset: Ruleset) -> Fields:
    groups = [
        (ruleset.kinds[kind].name, sorted((row.key, row.name) for row in rows.values() if not row.definition.hidden))
        for kind in ruleset.kinds_in_role("effect")
        if (rows := ruleset.by_kind.get(kind))
    ]
    return {
        "entry": choice("Condition", groups),
        "rounds": number("For how many rounds", hint="Blank lasts until it is removed."),
        "remove": dialogs.tick("Remove it instead"),
    }


def _condition_command(typed: Json) -> Json:
    if typed["remove"]:
        return {"command": "remove_effect", "entry": typed["entry"]}
    return {"command": "add_effect", "entry": typed["entry"], "rounds": typed["rounds"] or 0}


def party_command(request: HttpRequest, campaign_id: UUID, tool_key: str) -> HttpResponse:
    user = rights.user_of(request)
    gm = rights.gm_membership(user, campaign_id)
    tool = _tools(gm.campaign.ruleset).get(tool_key)
    if tool is None:
        raise Http404
    try:
        characters = party.chosen(gm, (request.POST or request.GET).getlist("characters"))
    except Refused as error:
        return dialogs.notice(request, tool.name, error.message, 400)
    names = ", ".join(character.name for character in characters)

    def act(typed: Json) -> HttpResponse:
        request_id = typed.pop("request_id")
        command = read_command({**tool.command(typed), "request_id": request_id})
        outcomes = party.run(user, campaign_id, [character.id for character in characters], command)
        return dialogs.done(f"{tool.name}: {names}", outcomes)

    context = {"title": tool.name, "intro": f"For {names}.", "button": "Apply", "characters": characters}
    return dialogs.dialog(request, tool.fields(), act, "campaigns/dialog.html", **context)
