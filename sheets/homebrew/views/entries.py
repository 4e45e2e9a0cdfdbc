"""The Homebrew tab: its list, the entry editor, and packs going out and coming in."""

from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.documents import read_file
from rules.errors import Refused
from rules.packs import Row
from rules.ruleset import Ruleset
from sheets import catalogue, rights
from sheets.campaigns.views.pages import page_context
from sheets.characters.files import download
from sheets.characters.transfer import uploaded_bytes
from sheets.homebrew import entries, packs, publishing
from sheets.homebrew.entries import Typed
from sheets.homebrew.settings import OPERATION_NAMES
from sheets.homebrew.views.editor import YES_OR_NO, Box, Editor, choices_of, posted
from sheets.models import Member
from sheets.rights import user_of
from sheets.typed import as_typed

_MOST_FOUND = 20
_BLANK_LINE = "NEW"
"""Stands for a line's number in the blank line that the page's script copies."""


class Lines(NamedTuple):
    name: str
    title: str
    noun: str
    lines: list[list[Box]]
    blank: list[Box]


@require_safe
def homebrew(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = rights.membership(user_of(request), campaign_id)
    ruleset, search = member.campaign.ruleset, request.GET.get("search", "").strip()
    kinds = {kind.key: entries.kind_name(ruleset, kind.key) for kind in entries.kinds_to_make(ruleset)}
    found = catalogue.search(ruleset, kinds, search)[:_MOST_FOUND] if search else []
    context = {
        "entries": entries.listed(ruleset),
        "kinds": sorted(kinds.items(), key=lambda kind: kind[1]),
        "usual_kind": ruleset.about.custom_kind,
        "search": search,
        "found": [(each.part, kinds[each.part.kind_key]) for each in found],
    }
    return render(request, "homebrew/homebrew.html", page_context(member) | context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_entry(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = rights.gm_membership(user_of(request), campaign_id)
    ruleset = member.campaign.ruleset
    try:
        kind = request.GET.get("kind", ruleset.about.custom_kind)
        start = entries.starting_point(ruleset, kind, request.GET.get("copy", ""))
    except Refused as error:
        messages.error(request, error.message)
        return redirect("homebrew", campaign_id)
    return _edit(request, member, start)


@require_http_methods(["GET", "HEAD", "POST"])
def entry(request: HttpRequest, campaign_id: UUID, ref: str) -> HttpResponse:
    member = rights.gm_membership(user_of(request), campaign_id)
    return _edit(request, member, entries.own_entry(member.campaign.ruleset, ref))


def _edit(request: HttpRequest, member: Member, start: Row) -> HttpResponse:
    ruleset = member.campaign.ruleset
    typed = posted(request) if request.method == "POST" else entries.as_form(start)
    if typed.get("do") == "check" and not typed.get("name", "").strip():
        typed["name"] = "Unnamed"  # Formulas are checked from the first key, whatever is typed first.
    groups = _groups(ruleset, start.kind)
    lists = [
        _lines(typed, "modifiers", "What it changes", "modifier"),
        _lines(typed, "requires", "What it needs", "requirement"),
        _lines(typed, "grants", "What comes with it", "grant"),
    ]
    boxes = [box for line in (*groups.values(), *(line for each in lists for line in each.lines)) for box in line]
    for box in (box for group in groups.values() for box in group):
        box.value = typed.get(box.name, "")
    make = partial(entries.from_form, start=start, typed=typed)
    back = reverse("homebrew", args=[member.campaign_id])
    editor = Editor(request, member, start.ref if start.key else None, make, boxes, back)
    editor.locate = partial(entries.name_in_form, typed)
    context = {"row": start, "kind": entries.kind_name(ruleset, start.kind), "groups": groups, "lists": lists}
    return editor.respond("homebrew/entry.html", context)


def _groups(ruleset: Ruleset, kind: str) -> dict[str, list[Box]]:
    fields = []
    for field in entries.fields_of(ruleset, kind):
        default, choices = "" if field.default is None else as_typed(field.default), choices_of(field)
        label = f"{field.name} ({field.unit})" if field.unit else field.name
        offered = [("", f"Default: {dict(choices).get(default, default)}" if default else "–"), *choices]
        hint = "Words, with commas between" if field.type == "list" else ""
        fields.append(Box(f"fields.{field.key}", label, "", hint, offered if choices else (), placeholder=default))
    tags = ", ".join(entries.refill_tags(ruleset))
    return {
        "about": [Box("name", "Name"), Box("summary", "Description", lines=3)],
        "fields": fields,
        "more": [
            Box("uses.max", "Number of uses", hint="Puts a counter on the sheet.", suggests="formula"),
            Box("uses.refill", "Uses come back with", hint=f"Any of: {tags}." if tags else ""),
            Box("automatic", "Everyone has it while", hint="Blank, if it must be chosen.", suggests="formula"),
        ],
    }


def _lines(typed: Typed, name: str, title: str, noun: str) -> Lines:
    lines = [_line(name, start, line) for start, line in entries.lines_of(typed, name).items()]
    if not lines and name == "modifiers":
        lines = [_line(name, f"{name}.0", {})]
    return Lines(name, title, noun, lines, _line(name, f"{name}.{_BLANK_LINE}", {}))


def _line(name: str, start: str, line: Typed) -> list[Box]:
    boxes = {
        "target": Box("", "Value", suggests="target"),
        "operation": Box("", "How", choices=[(key, words.capitalize()) for key, words in OPERATION_NAMES.items()]),
        "amount": Box("", "Amount", suggests="formula", placeholder="A number or a formula"),
        "type": Box("", "Bonus type", placeholder="None: it stacks"),
        "when": Box("", "Only when", suggests="formula", placeholder="Always"),
        "only": Box("", "That, in words"),
        "label": Box("", "Label on the sheet", placeholder="The entry's name"),
        "formula": Box("", "Condition", suggests="formula"),
        "text": Box("", "In words, after “needs”"),
        "entry": Box("", "Entry", suggests="entry"),
        "level": Box("", "From level"),
        "first": Box("", "As the first class", choices=[("", "Either way"), *YES_OR_NO]),
    }
    for key, box in boxes.items():
        box.name, box.value = f"{start}.{key}", line.get(key, "")
    return [boxes[key] for key in entries.LISTS[name]]


@require_POST
def remove(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Removes an entry, or takes a house rule back."""
    member = rights.gm_membership(user_of(request), campaign_id)
    ruleset, ref = member.campaign.ruleset, request.POST.get("ref", "")
    try:
        if ref not in packs.own_rows(ruleset):
            raise Refused("That is no longer there.")
        messages.success(request, publishing.remove(member.user, campaign_id, ref) + ".")
    except Refused as error:
        messages.error(request, error.message)
    return redirect("house-rules" if publishing.is_house_rule(ruleset, ref) else "homebrew", campaign_id)


@require_safe
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return download(packs.export(rights.membership(user_of(request), campaign_id).campaign))


@require_POST
def import_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = rights.gm_membership(user_of(request), campaign_id).user
    try:
        content = read_file(uploaded_bytes(request))
        rows = publishing.import_pack(user, campaign_id, content, replace="replace" in request.POST)
        messages.success(request, f"Imported the pack. Its entries and house rules: {len(rows)}.")
    except Refused as error:
        clash = error.field == "replace"
        messages.error(request, f"{error.message} Tick “Replace” to take the pack's." if clash else str(error))
    return redirect("homebrew", campaign_id)
