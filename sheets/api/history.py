"""Who changed what and when, and sheets as they were. The `undo` and `revert` commands take changes back."""

from datetime import datetime
from uuid import UUID

from rest_framework.request import Request

from rules.datatypes import Json
from rules.schema.base import Name
from sheets import rights
from sheets.api import answers
from sheets.api.characters import SheetQuery
from sheets.api.paging import MOST_ROWS, Page, Paging, paged
from sheets.api.router import Router, Shape
from sheets.history import lines, past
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


class HistoryFilter(Paging):
    search: Name = ""
    who: Name | None = None


def _paged(request: Request, query: HistoryFilter, history: lines.Page) -> Json:
    search = query.search.casefold()
    found = [line for line in history.lines if query.who in (None, line.who) and search in line.summary.casefold()]
    return paged(request, query, found, lambda line: {key: getattr(line, key) for key in HistoryLine.model_fields})


@api.get("characters/<uuid:character_id>/history/", Page[HistoryLine])
def of_character(request: Request, character_id: UUID, query: HistoryFilter) -> Json:
    """A character's changes, newest first."""
    return _paged(request, query, lines.character_lines(rights.visible(user_of(request), character_id), size=MOST_ROWS))


@api.get("characters/<uuid:character_id>/history/<int:revision>/", answers.SavedSheet)
def past_sheet(request: Request, character_id: UUID, revision: int, query: SheetQuery) -> Json:
    """The sheet as it was at a revision, under the rules of that time."""
    presenter, _ = past.as_it_was(rights.visible(user_of(request), character_id), revision)
    return presenter.to_json(query.explain)


@api.get("campaigns/<uuid:campaign_id>/history/", Page[HistoryLine])
def of_campaign(request: Request, campaign_id: UUID, query: HistoryFilter) -> Json:
    """A campaign's events, and the changes to those of its characters that the caller can edit, newest first."""
    return _paged(
        request, query, lines.campaign_lines(rights.membership(user_of(request), campaign_id), size=MOST_ROWS)
    )
