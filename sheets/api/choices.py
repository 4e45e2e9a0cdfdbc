"""What a character has still to choose, and what it may choose. The `pick` command takes an option."""

from uuid import UUID

from django.http import Http404
from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Name
from sheets import catalogue, rights, sections
from sheets.api.paging import Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.rights import user_of

api = Router("Characters")


class OpenChoice(Shape):
    slot: str
    name: str
    left: int
    """Below 0 if too many are taken."""
    picked: list[str]


class Choices(Shape):
    choices: list[OpenChoice]
    unfinished: list[str]
    """What the builder still asks for, in words."""


class ChoiceOption(Shape):
    key: str
    name: str
    taken: int
    needs: list[str]
    """What the character lacks for it. Taking it all the same gives a warning."""


class OptionFilter(Paging):
    search: Name = ""


@api.get("characters/<uuid:character_id>/choices/", Choices)
def choices(request: Request, character_id: UUID) -> Json:
    """The choices that a character has, and what is unfinished."""
    sheet = rights.editable(user_of(request), character_id).character.sheet()
    shown = sections.shown_sections(sheet)
    found = [each for section in shown if section.style == "picks" for each in sections.choices(sheet, section)]
    return {
        "choices": [
            {"slot": each.key, "name": each.name, "left": each.left, "picked": [key for key, _ in each.picked]}
            for each in found
        ],
        "unfinished": [each.text for each in sections.unfinished(sheet, shown)],
    }


@api.get("characters/<uuid:character_id>/choices/<str:slot>/", Page[ChoiceOption])
def options(request: Request, character_id: UUID, slot: str, query: OptionFilter) -> Json:
    """The options of one choice, those that it allows first."""
    sheet = rights.editable(user_of(request), character_id).character.sheet()
    if slot not in sheet.ruleset.slots:
        raise Http404
    found = catalogue.search(sheet.ruleset, sheet.ruleset.slots[slot].kinds, query.search)
    return paged(request, query, catalogue.as_options(sheet, slot, found), _option)


def _option(option: catalogue.Option) -> Json:
    part = option.listing.part
    return {"key": part.key, "name": part.name, "taken": option.taken, "needs": option.needs}
