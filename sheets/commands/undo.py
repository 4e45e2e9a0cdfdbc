"""Taking a change back, whole: on every character that it touched."""

from typing import Annotated, Any, Literal
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from pydantic import Field

from rules.datatypes import from_json, to_json
from rules.errors import Refused
from sheets import rights
from sheets.campaigns import releases
from sheets.commands import patches, writer
from sheets.commands.base import Command
from sheets.commands.patches import Part
from sheets.commands.writer import Conflict, Edit, Outcome
from sheets.models import Change, Character, User
from sheets.presenter import SECRET_KEYS
from sheets.rights import Access
from sheets.transactions import writing

AUTOMATIC = "turn"
"""The command of what happens by itself as game time passes. It neither blocks an undo nor is blocked."""


class _TargetMoved(Exception):
    """Another request came between choosing the change and locking its characters."""


class _TakeBack(Command):
    def target(self, access: Access) -> Change | None:
        raise NotImplementedError

    def run(self, character_id: UUID, by: User) -> Outcome:
        while True:
            try:
                with writing():
                    return self._attempt(character_id, by)
            except _TargetMoved:
                continue

    def _attempt(self, character_id: UUID, by: User) -> Outcome:
        access = rights.visible(by, character_id)
        target = self.target(access)
        changes = {change.character_id: change for change in _whole(target)} if target else {}
        gone = Character.objects.filter(pk__in=changes).count() < len(changes)

        def authorize(edits: list[Edit]) -> None:
            if edits[0].row.role != Character.Role.STASH:
                edits[0].access.require_edit()

        def apply(edits: list[Edit]) -> None:
            if self.target(edits[0].access) != target:
                raise _TargetMoved
            if target is None:
                raise Conflict("There is nothing to take back.", "command")
            if gone or len({edit.row.campaign_id for edit in edits}) > 1:
                raise Conflict("A character that this change touched is no longer here.", "command")
            if target.user_id != by.pk and not all(edit.access.can_edit for edit in edits):
                raise PermissionDenied("Only whoever made this change, or a GM, can take it back.")
            for edit in edits:
                take_back(edit, changes[edit.row.id])

        ids = [character_id] if gone else [character_id, *changes]
        first, *_ = writer.change(
            ids, apply, by=by, command=self.command, request_id=self.request_id, authorize=authorize
        )
        return first


class Undo(_TakeBack):
    """Takes back the caller's latest change; again, the one before."""

    command: Literal["undo"]

    def target(self, access: Access) -> Change | None:
        return _revertible(access).filter(user=access.user, reverts=None).first()


class Revert(_TakeBack):
    """Takes back any one change, unless a later one depends on it."""

    command: Literal["revert"]
    change: Annotated[int, Field(ge=1, le=2**31 - 1)]
    """The revision that the change made."""

    def target(self, access: Access) -> Change | None:
        return _revertible(access).filter(revision=self.change).first()


def _revertible(access: Access) -> QuerySet[Change]:
    changes = access.character.changes.filter(Change.REVERTIBLE).order_by("-revision")
    return changes if access.is_gm else changes.filter(secret=False)


def _whole(change: Change) -> list[Change]:
    return list(Change.objects.filter(group=change.group)) if change.group else [change]


def take_back(edit: Edit, change: Change) -> None:
    """Applies the inverse of a change to a locked character."""
    if change.command == Change.UPDATE:
        releases.move(edit, edit.row.changes.get(revision=change.revision - 1).release_id)
    parts = patches.parts_of(change.patch)
    for part in parts:
        if part.group not in SECRET_KEYS or edit.row.campaign_id is not None or not change.secret:
            patches.write(edit.character, part, _restored(edit, change, part))
    try:
        edit.checked()
    except Refused as error:
        ids = {part.key for part in parts if part.group == "items"}
        blocker = next((later for later in _later(change) if any(key in str(later.patch) for key in ids)), None)
        raise _blocked(edit, change, blocker, error.message) from error
    edit.summary, edit.reverts = f"Took back: {change.summary}" if change.summary else "", change.revision
    edit.row.changes.filter(pk=change.pk).update(undone=True)
    if change.reverts is not None:
        edit.row.changes.filter(revision=change.reverts).update(undone=False)


def _later(change: Change) -> QuerySet[Change]:
    later = Change.objects.filter(character=change.character_id, revision__gt=change.revision, undone=False)
    return later.exclude(reverts__gt=change.revision).select_related("user").order_by("revision")


def _restored(edit: Edit, change: Change, part: Part) -> Any:
    now = patches.read(edit.character, part)
    place = [part.group, part.key]
    if now == part.after and part.group != "inputs":
        return part.before
    since = [later for later in _later(change) if any(other[:2] == place for other in later.patch)]
    if now == part.after and not since:
        return part.before
    input_ = edit.ruleset.inputs.get(part.key) if part.group == "inputs" else None
    only_time = bool(since) and all(later.command == AUTOMATIC for later in since)
    gives_way = only_time or change.command == AUTOMATIC
    if input_ and input_.type == "number" and (only_time or all(each.relative for each in (change, *since))):
        before, after, current = (
            from_json(input_.default if stored is None else stored, "number")
            for stored in (part.before, part.after, now)
        )
        result = current - (after - before)
        if result >= min(current, 0):  # Below that, what the change gave has since been spent.
            return to_json(result)
        if gives_way:
            return to_json(min(current, 0))
    if gives_way:
        added = part.before is None and isinstance(part.after, dict)
        return None if added else patches.unwound(part.before, part.after, now)
    raise _blocked(edit, change, since[-1] if since else None, "It has been changed since.")


def _blocked(edit: Edit, change: Change, blocker: Change | None, otherwise: str) -> Conflict:
    if blocker is None or (blocker.secret and not edit.access.is_gm) or not edit.access.can_see:
        reason = otherwise if blocker is None else "A later change depends on it."
    else:
        reason = f"A later change depends on it: “{blocker.summary}”, by {blocker.user or 'someone'}."
    return Conflict(f"That cannot be taken back. {reason}", "command")
