"""Who changed what and when, in words, newest first."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from sheets.models import Change, Character, Member
from sheets.rights import Access

PAGE_SIZE = 50


class Line(NamedTuple):
    created: datetime
    who: str | None
    summary: str
    secret: bool
    character_id: UUID | None = None
    """None for a line about the campaign itself."""
    character: str = ""
    revision: int = 0
    undone: bool = False
    shared: bool = False
    """Whether it touched other characters too, whom reverting it would also touch."""
    can_revert: bool = False
    has_sheet: bool = False


class Page(NamedTuple):
    lines: list[Line]
    number: int
    has_older: bool


def require_history(access: Access) -> None:
    """A history is for those who can edit the sheet. The stash's is its ledger, for every member."""
    if access.character.role != Character.Role.STASH or not access.can_see:
        access.require_edit()


def character_lines(access: Access, number: int = 1, size: int = PAGE_SIZE) -> Page:
    require_history(access)
    changes = access.character.changes.order_by("-revision")
    user_id = access.user.pk if access.user else None
    return _page(_lines(changes, user_id, access.is_gm, number * size + 1), number, size)


def campaign_lines(member: Member, number: int = 1, size: int = PAGE_SIZE) -> Page:
    """The campaign's own events, with the changes to those of its characters whose history the member can read."""
    characters, events = member.campaign.characters.all(), member.campaign.events.order_by("-created")
    if not member.is_gm:
        characters = characters.filter(Q(owner=member.user_id) | Q(role=Character.Role.STASH))
        events = events.filter(secret=False)
    # Joining, and a change of rules, have a line among the campaign's own events.
    changes = Change.objects.filter(character__in=characters).exclude(command__in=("join", "rules"))
    changes = changes.order_by("-created")
    most = number * size + 1
    lines = _lines(changes, member.user_id, member.is_gm, most)
    lines += [Line(*event) for event in events.values_list("created", "user__username", "summary", "secret")[:most]]
    return _page(sorted(lines, key=lambda line: line.created, reverse=True), number, size)


def _page(lines: list[Line], number: int, size: int) -> Page:
    return Page(lines[(number - 1) * size : number * size], number, len(lines) > number * size)


def _lines(changes: QuerySet[Change], user_id: int | None, is_gm: bool, most: int) -> list[Line]:
    changes = (changes if is_gm else changes.filter(secret=False)).exclude(summary="")
    rows = changes.values(
        *("created", "user", "user__username", "summary", "secret", "revision", "undone", "group"),
        *("character", "character__name", "character__role"),
        is_empty=ExpressionWrapper(Q(patch=[]), BooleanField()),
    )
    lines = []
    for row in rows[:most]:
        has_sheet, shared = row["character__role"] != Character.Role.STASH, row["group"] is not None
        may_revert = is_gm or row["user"] == user_id or (has_sheet and not shared)
        lines.append(
            Line(
                created=row["created"],
                who=row["user__username"],
                summary=row["summary"],
                secret=row["secret"],
                character_id=row["character"],
                character=row["character__name"],
                revision=row["revision"],
                undone=row["undone"],
                shared=shared,
                can_revert=may_revert and not row["undone"] and not row["is_empty"],
                has_sheet=has_sheet,
            )
        )
    return lines
