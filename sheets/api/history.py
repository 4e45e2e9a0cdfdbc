"""Who changed what and when, and sheets as they were. The `undo` and `revert` commands take changes back."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.db.models import Q
from pydantic import AwareDatetime, Field
from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Name
from sheets import rights
from sheets.api import answers
from sheets.api.characters import SheetQuery
from sheets.api.paging import Page, Paging, containing, paged
from sheets.api.router import Router, Shape
from sheets.history import lines, past
from sheets.homebrew import reverting
from sheets.rights import user_of

api = Router("History")


class HistoryLine(Shape):
    created: datetime
    who: str | None
    summary: str
    secret: bool
    """Whether only GMs see it."""
    character_id: UUID | None
    """Null for a line about the campaign itself."""
    character: str
    revision: int
    """The character's revision after the change, which `revert` takes as `change`."""
    undone: bool
    can_revert: bool
    event: int | None
    """The number of a line about the campaign itself."""


class HistoryFilter(Paging):
    search: Name = ""
    who: Name | None = None
    until: Annotated[AwareDatetime, Field(ge=past.EARLIEST, le=past.LATEST)] | None = None
    """Leaves out what came later. A character's first line then has the revision of that time."""

    def where(self) -> Q:
        wanted = {"user__username": self.who, "created__lte": self.until}
        return containing("summary", self.search) & Q(*(pair for pair in wanted.items() if pair[1] is not None))


def _shown(row: tuple[Any, ...]) -> Json:
    line = lines.Line(*row)
    return {key: getattr(line, key) for key in HistoryLine.model_fields}


@api.get("characters/<uuid:character_id>/history/", Page[HistoryLine])
def of_character(request: Request, character_id: UUID, query: HistoryFilter) -> Json:
    """A character's changes, newest first."""
    access = rights.visible(user_of(request), character_id)
    return paged(request, query, lines.of_character(access, query.where()), _shown)


@api.get("characters/<uuid:character_id>/history/<int:revision>/", answers.SavedSheet)
def past_sheet(request: Request, character_id: UUID, revision: int, query: SheetQuery) -> Json:
    """The sheet as it was at a revision, under the rules of that time."""
    presenter, _ = past.as_it_was(rights.visible(user_of(request), character_id), revision)
    return presenter.to_json(query.explain)


@api.get("campaigns/<uuid:campaign_id>/history/", Page[HistoryLine])
def of_campaign(request: Request, campaign_id: UUID, query: HistoryFilter) -> Json:
    """A campaign's events, and the changes to those of its characters that the caller can edit, newest first."""
    member = rights.membership(user_of(request), campaign_id)
    return paged(request, query, lines.of_campaign(member, query.where()), _shown)


@api.post("campaigns/<uuid:campaign_id>/history/<int:event>/revert/")
def revert_rules(request: Request, campaign_id: UUID, event: int) -> None:
    """For a GM: takes back a change of the homebrew or house rules, or an accepted update."""
    reverting.revert(user_of(request), campaign_id, event)
