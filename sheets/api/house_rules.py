"""The rules of the book that a GM can replace."""

from typing import Any, Literal
from uuid import UUID

from django.http import Http404
from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Name
from sheets import rights
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.homebrew import house_rules, publishing
from sheets.rights import user_of

api = Router("Homebrew")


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


def _rule(rule: house_rules.Rule) -> Json:
    settings = [{"name": s.name, "label": s.label, "type": s.type, "value": s.value} for s in rule.settings]
    return {"ref": rule.row.ref, "name": rule.name, "group": rule.group, "assumed": rule.reasons, "settings": settings}


@api.get("campaigns/<uuid:campaign_id>/house-rules/", Page[HouseRule])
def list_house_rules(request: Request, campaign_id: UUID, query: HouseRuleFilter) -> Json:
    """What is replaced, what is assumed, the options, the tables and the formulas. A search finds any other rule."""
    rules = house_rules.rules_of(rights.membership(user_of(request), campaign_id).campaign.ruleset, query.search)
    return paged(request, query, [rule for rule in rules if query.group in (None, rule.group)], _rule)


@api.get("campaigns/<uuid:campaign_id>/house-rules/<str:ref>/", HouseRule)
def house_rule(request: Request, campaign_id: UUID, ref: str) -> Json:
    """One rule as the campaign plays it, such as `table.modifier`."""
    return _rule(house_rules.rule_of(rights.membership(user_of(request), campaign_id).campaign.ruleset, ref))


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
