"""Who changed what and when, in words, newest first. Lines are filtered and paged in the database."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import BigIntegerField, Case, Q, QuerySet, UUIDField, Value, When
from django.db.models.functions import Cast

from sheets.models import Change, Character, Member
from sheets.rights import Access

PAGE_SIZE = 50
Rows = QuerySet[Any, tuple[Any, ...]]
"""Each row has the fields of a `Line`, in their order."""
_EVERY_LINE = Q()
_SHARED_COLUMNS = ("created", "user__username", "summary", "secret")
"""What changes and a campaign's events both have. A `where` can name only these."""


class Line(NamedTuple):
    created: datetime
    who: str | None
    summary: str
    secret: bool
    character_id: UUID | None
    """None for a line about the campaign itself."""
    character: str
    revision: int
    undone: bool
    shared: bool
    """Whether it touched other characters too, whom reverting it would also touch."""
    can_revert: bool
    has_sheet: bool
    event: int | None
    """The number of a line about the campaign itself."""


class Page(NamedTuple):
    lines: list[Line]
    number: int
    has_older: bool


def require_history(access: Access) -> None:
    """A history is for those who can edit the sheet. The stash's is its ledger, for every member."""
    if access.character.role != Character.Role.STASH or not access.can_see:
        access.require_edit()


def of_character(access: Access, where: Q = _EVERY_LINE) -> Rows:
    require_history(access)
    user_id = access.user.pk if access.user else None
    return _rows(access.character.changes.filter(where), user_id, access.is_gm).order_by("-revision")


def of_campaign(member: Member, where: Q = _EVERY_LINE) -> Rows:
    """The campaign's own events, with the changes to those of its characters whose history the member can read."""
    characters, events = member.campaign.characters.all(), member.campaign.events.filter(where)
    if not member.is_gm:
        characters = characters.filter(Q(owner=member.user_id) | Q(role=Character.Role.STASH))
        events = events.filter(secret=False)
    # Joining, and a change of rules, have a line among the campaign's own events.
    changes = Change.objects.filter(where, character__in=characters).exclude(command__in=("join", "rules"))
    can_revert = _whether(Q(rules_before__isnull=False, undone=False)) if member.is_gm else Value(False)
    no_character = Value(None, UUIDField()), Value(""), Value(0)
    event_rows = events.values_list(
        *_SHARED_COLUMNS, *no_character, "undone", Value(False), can_revert, Value(False), "id"
    )
    rows = _rows(changes, member.user_id, member.is_gm).union(event_rows, all=True)
    return rows.order_by("-created", "-revision", "character")


def page_of(rows: Rows, number: int = 1, size: int = PAGE_SIZE) -> Page:
    found = [Line(*row) for row in rows[(number - 1) * size : number * size + 1]]
    return Page(found[:size], number, has_older=len(found) > size)


def _rows(changes: QuerySet[Change], user_id: int | None, is_gm: bool) -> Rows:
    shared, has_sheet = Q(group__isnull=False), ~Q(character__role=Character.Role.STASH)
    can_revert = Change.REVERTIBLE
    if not is_gm:
        changes = changes.filter(secret=False)
        can_revert &= Q(user=user_id) | (has_sheet & ~shared)
    truths = map(_whether, (shared, can_revert, has_sheet))
    own_columns = ("character", "character__name", "revision", "undone")
    no_event = Cast(Value(None), BigIntegerField())
    return changes.exclude(summary="").values_list(*_SHARED_COLUMNS, *own_columns, *truths, no_event)


def _whether(condition: Q) -> Case:
    return Case(When(condition, then=True), default=False)
