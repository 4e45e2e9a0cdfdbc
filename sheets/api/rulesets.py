"""Rulesets, their catalogues and examples, and computing a sheet without saving it."""

from typing import Any
from uuid import UUID

from django.http import Http404
from rest_framework.request import Request

from rules.datatypes import Json, to_json
from rules.errors import unknown
from rules.releases import newest_releases, ruleset_of
from rules.ruleset import Ruleset as Rules
from rules.schema.base import Key, Name
from rules.schema.character import CharacterFile
from sheets import catalogue, rights
from sheets.api import answers
from sheets.api.characters import SheetQuery
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.campaigns.joining import examples_of
from sheets.characters.files import Arrival
from sheets.models import Character
from sheets.presenter import Presenter
from sheets.rights import Access, user_of

api = Router("Rulesets")
_DEFINITIONS = ("kind", "input", "value", "field", "slot", "action", "kit", "table", "roll")


class Ruleset(Shape):
    key: str
    name: str
    release: str
    summary: str
    credit: str
    defense: str
    """The key of the value that attacks are made against."""
    headline: list[str]


class RulesetInFull(Ruleset):
    definitions: dict[str, dict[str, dict[str, Any]]]
    """Its kinds, inputs, values, fields, slots, actions, kits, tables and rolls, each by key."""


class Entry(Shape):
    kind: str
    key: str
    name: str
    summary: str
    assumed: str
    """Why it is not the book's own. Empty if it is."""
    fields: dict[str, answers.SheetValue]
    modifiers: list[dict[str, Any]]


class EntryFilter(Paging):
    search: Name = ""
    """Words that must all occur. The best matches come first."""
    kind: Key | None = None
    field: Key | None = None
    """With `value`, keeps the entries whose field has it."""
    value: Name = ""


class ExampleCharacter(Shape):
    key: str
    summary: str
    character: CharacterFile


def _release(key: str) -> str:
    if release := newest_releases().get(key):
        return release
    raise Http404


def _about(release: str) -> Json:
    ruleset = ruleset_of(release)
    about = ruleset.about.model_dump(include={"summary", "credit", "defense", "headline"})
    return {"key": ruleset.key, "name": ruleset.name, "release": release, **about}


def _in_full(release: str) -> Json:
    rows = ruleset_of(release).by_kind
    definitions = {kind: {key: row.definition for key, row in rows.get(kind, {}).items()} for kind in _DEFINITIONS}
    return {**_about(release), "definitions": definitions}


def _entry(listing: catalogue.Listing) -> Json:
    part = listing.part
    fields = {key: to_json(value) for key, value in part.base.items()}
    words = part.entry.model_dump(include={"summary", "assumed", "modifiers"})
    return {"kind": part.kind_key, "key": part.key, "name": part.name, **words, "fields": fields}


def _entries(request: Request, ruleset: Rules, query: EntryFilter) -> Json:
    if query.kind and query.kind not in ruleset.kinds:
        raise unknown("kind", query.kind, ruleset.kinds, "kind")
    if query.field and query.field not in ruleset.fields:
        raise unknown("field", query.field, ruleset.fields, "field")
    wanted = {query.field: query.value} if query.field else {}
    found = catalogue.search(ruleset, [query.kind] if query.kind else ruleset.kinds, query.search, wanted)
    return paged(request, query, found, _entry)


@api.get("rulesets/", Page[Ruleset])
def list_all(request: Request, query: Paging) -> Json:
    """The rulesets on this server."""
    return paged(request, query, list(newest_releases().values()), _about)


@api.get("rulesets/<slug:ruleset>/", RulesetInFull)
def read(request: Request, ruleset: str) -> Json:
    """A ruleset's newest release, with the keys that files and commands use."""
    return _in_full(_release(ruleset))


@api.get("rulesets/<slug:ruleset>/entries/", Page[Entry])
def entries(request: Request, ruleset: str, query: EntryFilter) -> Json:
    """Searches a ruleset's catalogue."""
    return _entries(request, ruleset_of(_release(ruleset)), query)


@api.get("rulesets/<slug:ruleset>/examples/", Page[ExampleCharacter])
def examples(request: Request, ruleset: str, query: Paging) -> Json:
    """A ruleset's example characters. Post one to `characters/` to take a copy."""
    found = examples_of(ruleset_of(_release(ruleset)).key)
    return paged(request, query, found, lambda e: {"key": e.key, "summary": e.summary, "character": e.document})


@api.get("characters/<uuid:character_id>/ruleset/", RulesetInFull)
def of_character(request: Request, character_id: UUID) -> Json:
    """The rules that a character plays by, house rules included."""
    return _in_full(rights.visible(user_of(request), character_id).character.release_id)


@api.get("characters/<uuid:character_id>/entries/", Page[Entry])
def entries_for_character(request: Request, character_id: UUID, query: EntryFilter) -> Json:
    """Searches the catalogue that a character chooses from, homebrew included."""
    return _entries(request, rights.visible(user_of(request), character_id).character.ruleset, query)


@api.get("campaigns/<uuid:campaign_id>/entries/", Page[Entry])
def entries_for_campaign(request: Request, campaign_id: UUID, query: EntryFilter) -> Json:
    """Searches a campaign's catalogue, homebrew included."""
    return _entries(request, rights.membership(user_of(request), campaign_id).campaign.ruleset, query)


@api.post("compute/", answers.Sheet, takes=CharacterFile, writes=False)
def compute(request: Request, query: SheetQuery) -> Json:
    """The sheet of a character file. Nothing is saved."""
    user = user_of(request)
    answer = Presenter(Access(Character(owner=user), user), Arrival.read(request.data).sheet).to_json(query.explain)
    del answer["revision"]
    return answer
