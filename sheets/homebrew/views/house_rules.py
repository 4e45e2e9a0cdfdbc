"""The House rules tab: every rule that a GM can replace, and the editor for one."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from sheets import rights
from sheets.campaigns.views.pages import page_context
from sheets.homebrew.house_rules import GROUPS, Rule, replacement, rule_of, rules_of
from sheets.homebrew.settings import Setting
from sheets.homebrew.views.editor import Box, Editor, choices_of, posted
from sheets.rights import user_of

_TABLE_LINES = 14


@require_safe
def house_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = rights.membership(user_of(request), campaign_id)
    search = request.GET.get("search", "").strip()[:200]
    rules = rules_of(member.campaign.ruleset, search)
    titles = GROUPS | {"other": "Other rules" if search else "Formulas"}
    groups = [(key, title, [rule for rule in rules if rule.group == key]) for key, title in titles.items()]
    context = {"groups": [group for group in groups if group[2]], "search": search}
    return render(request, "homebrew/house_rules.html", page_context(member) | context)


@require_http_methods(["GET", "HEAD", "POST"])
def house_rule(request: HttpRequest, campaign_id: UUID, ref: str) -> HttpResponse:
    member = rights.gm_membership(user_of(request), campaign_id)
    rule, typed = rule_of(member.campaign.ruleset, ref), posted(request)
    given = {setting.name: typed[setting.name] for setting in rule.settings if setting.name in typed}
    boxes = [_box(rule, setting, given.get(setting.name, setting.text)) for setting in rule.settings]
    back = reverse("house-rules", args=[campaign_id])
    editor = Editor(request, member, ref, partial(replacement, ref=ref, given=given), boxes, back)
    return editor.respond("homebrew/house_rule.html", {"rule": rule, "boxes": boxes})


def _box(rule: Rule, setting: Setting, value: str) -> Box:
    if setting.columns:
        names = ", ".join(column.name or column.key for column in setting.columns)
        hint = f"Paste from a spreadsheet, or type a row on each line. The columns are: {names}."
        return Box(setting.name, setting.label, value, hint, lines=_TABLE_LINES)
    book = rule.in_the_book.get(setting.name, setting)
    hint = (
        "Assumed." if setting.assumed else f"Without the house rule: {book.text}" if book.text != setting.text else ""
    )
    unit = setting.editable and setting.editable.unit
    label = f"{setting.label} ({unit})" if unit else setting.label
    if setting.editable is None:
        return Box(setting.name, label, value, hint, suggests="formula")
    choices = choices_of(setting.editable)
    return Box(setting.name, label, value, hint, [("", "–"), *choices] if choices and not setting.text else choices)
