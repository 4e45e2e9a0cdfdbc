"""Homebrew, house rules and updates over REST."""

from typing import Any, Literal
from uuid import UUID

from django.http import Http404
from rest_framework.request import Request

from rules.datatypes import Json
from rules.errors import Refused
from rules.packs import Row, RowFile
from rules.schema.base import Name
from sheets import rights
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Query, Router, Shape
from sheets.campaigns.releases import Difference
from sheets.homebrew import house_rules, packs, publishing, trials, updates
from sheets.models import Campaign
from sheets.rights import user_of

api = Router("Homebrew")


class Importing(Query):
    replace: bool = False
    """Whether the pack's entries replace those of the same kind and key. Without it, a clash is a 409."""


class EntryBody(Shape):
    name: Name = ""
    data: Json = {}
    """As in a ruleset's fixtures."""


class EntryTrial(EntryBody):
    character: UUID | None = None
    """One of the campaign's, to try the entry on."""


class ChangedValue(Shape):
    key: str
    label: str
    before: str
    after: str


class Trial(Shape):
    differences: list[ChangedValue]


class HouseRuleFilter(Paging):
    search: Name = ""
    group: Literal["replaced", "assumed", "option", "table", "other"] | None = None


class RuleSetting(Shape):
    name: str
    label: str
    type: str
    value: Any


class HouseRule(Shape):
    ref: str
    name: str
    group: str
    assumed: list[str]
    """The reasons why it, or a part of it, is not the book's."""
    settings: list[RuleSetting]


class NewSettings(Shape):
    settings: Json = {}
    """By name. A table's `rows` are a list of lists, or text pasted from a spreadsheet."""


class CharacterChanges(Shape):
    id: UUID
    name: str
    differences: list[ChangedValue]


class UpdateOffer(Shape):
    release: str | None
    """Null when there is nothing newer."""
    characters: list[CharacterChanges]
    obstacles: list[str]


class Consent(Shape):
    release: Name
    """The release of the offer that was read."""


def _campaign(request: Request, campaign_id: UUID) -> Campaign:
    return rights.membership(user_of(request), campaign_id).campaign


def _row(ref: str, body: EntryBody) -> Row:
    kind, _, key = ref.partition(".")
    return Row(kind, key, body.name, body.data)


def _listed(differences: list[Difference]) -> list[Json]:
    return [difference._asdict() for difference in differences]


@api.get("campaigns/<uuid:campaign_id>/homebrew/", packs.HomebrewFile)
def export_pack(request: Request, campaign_id: UUID) -> Json:
    """The campaign's homebrew and house rules, as a pack that another campaign can import."""
    return packs.export(_campaign(request, campaign_id))


@api.post("campaigns/<uuid:campaign_id>/homebrew/", packs.HomebrewFile, takes=packs.HomebrewFile)
def import_pack(request: Request, campaign_id: UUID, query: Importing) -> Json:
    """Adds a pack to the campaign's homebrew, all or nothing, and gives the whole."""
    publishing.import_pack(user_of(request), campaign_id, request.data, query.replace)
    return export_pack(request, campaign_id)


@api.get("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/", RowFile)
def homebrew_entry(request: Request, campaign_id: UUID, ref: str) -> Json:
    """One of the campaign's own entries, by KIND.KEY."""
    if not (row := packs.own_rows(_campaign(request, campaign_id).ruleset).get(ref)):
        raise Http404
    return row.to_json()


@api.put("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/", RowFile)
def save_homebrew_entry(request: Request, campaign_id: UUID, ref: str, body: EntryBody) -> Json:
    """Makes or replaces an entry of any kind. Every sheet of the campaign follows."""
    return publishing.save(user_of(request), campaign_id, lambda _: _row(ref, body)).to_json()


@api.delete("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/")
def remove_homebrew_entry(request: Request, campaign_id: UUID, ref: str) -> None:
    """Characters that use the entry keep a copy."""
    publishing.remove(user_of(request), campaign_id, ref)


@api.post("campaigns/<uuid:campaign_id>/homebrew/<str:ref>/preview/", Trial, writes=False)
def try_homebrew_entry(request: Request, campaign_id: UUID, ref: str, body: EntryTrial) -> Json:
    """Checks an entry, and says what it would change for a character who had it. Saves nothing."""
    campaign = rights.gm_membership(user_of(request), campaign_id).campaign
    ruleset = packs.with_rows(campaign.ruleset, packs.own_rows(campaign.ruleset) | {ref: _row(ref, body)})
    if body.character is None:
        return {"differences": []}
    if not (character := trials.subjects(campaign).filter(pk=body.character).first()):
        raise Refused("The campaign has no such character.", "character")
    return {"differences": _listed(trials.differences(character, ruleset, ref))}


def _rule(rule: house_rules.Rule) -> Json:
    settings = [{"name": s.name, "label": s.label, "type": s.type, "value": s.value} for s in rule.settings]
    return {"ref": rule.row.ref, "name": rule.name, "group": rule.group, "assumed": rule.reasons, "settings": settings}


@api.get("campaigns/<uuid:campaign_id>/house-rules/", Page[HouseRule])
def list_house_rules(request: Request, campaign_id: UUID, query: HouseRuleFilter) -> Json:
    """What is replaced, what is assumed, the options, the tables and the formulas. A search finds any other rule."""
    rules = house_rules.rules_of(_campaign(request, campaign_id).ruleset, query.search)
    return paged(request, query, [rule for rule in rules if query.group in (None, rule.group)], _rule)


@api.get("campaigns/<uuid:campaign_id>/house-rules/<str:ref>/", HouseRule)
def house_rule(request: Request, campaign_id: UUID, ref: str) -> Json:
    """One rule as the campaign plays it, such as `table.modifier`."""
    return _rule(house_rules.rule_of(_campaign(request, campaign_id).ruleset, ref))


@api.put("campaigns/<uuid:campaign_id>/house-rules/<str:ref>/", HouseRule)
def replace_rule(request: Request, campaign_id: UUID, ref: str, body: NewSettings) -> Json:
    """Replaces some of a rule's settings, and takes its "assumed" mark away."""
    publishing.save(user_of(request), campaign_id, lambda rules: house_rules.replacement(rules, ref, body.settings))
    return house_rule(request, campaign_id, ref)


@api.delete("campaigns/<uuid:campaign_id>/house-rules/<str:ref>/")
def restore_rule(request: Request, campaign_id: UUID, ref: str) -> None:
    """Goes back to the book's rule."""
    if not publishing.is_house_rule(rights.gm_membership(user_of(request), campaign_id).campaign.ruleset, ref):
        raise Http404
    publishing.remove(user_of(request), campaign_id, ref)


def _offer(offer: updates.Offer | None) -> Json:
    if offer is None:
        return {"release": None, "characters": [], "obstacles": []}
    characters = [{"id": who.id, "name": who.name, "differences": _listed(found)} for who, found in offer.effects]
    return {"release": offer.release, "characters": characters, "obstacles": offer.obstacles}


@api.get("campaigns/<uuid:campaign_id>/update/", UpdateOffer)
def campaign_update(request: Request, campaign_id: UUID) -> Json:
    """The newer release, if there is one, and which numbers of which characters it would change."""
    return _offer(updates.campaign_offer(rights.gm_membership(user_of(request), campaign_id).campaign))


@api.post("campaigns/<uuid:campaign_id>/update/")
def accept_campaign_update(request: Request, campaign_id: UUID, body: Consent) -> None:
    """Moves the campaign and its characters to the release, under the same homebrew."""
    updates.accept_for_campaign(user_of(request), campaign_id, body.release)


@api.get("characters/<uuid:character_id>/update/", UpdateOffer)
def character_update(request: Request, character_id: UUID) -> Json:
    """The same offer, for the owner of a character outside any campaign."""
    return _offer(updates.character_offer(rights.visible(user_of(request), character_id)))


@api.post("characters/<uuid:character_id>/update/")
def accept_character_update(request: Request, character_id: UUID, body: Consent) -> None:
    """Moves a character outside any campaign to the release."""
    updates.accept_for_character(user_of(request), character_id, body.release)
