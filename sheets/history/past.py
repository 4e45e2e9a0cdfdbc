"""A character as it was, worked back from the present through its changes."""

from copy import copy, deepcopy
from datetime import UTC, date, datetime, time, tzinfo

from django.shortcuts import get_object_or_404

from rules.errors import Refused
from sheets.commands import patches
from sheets.history.lines import require_history
from sheets.models import Change
from sheets.presenter import Presenter
from sheets.rights import Access

EARLIEST, LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
"""Times between these can be moved to any zone without leaving the calendar."""


def revision_on(access: Access, day: date, zone: tzinfo) -> int:
    """The revision that stood at the end of a day."""
    require_history(access)
    changes = access.character.changes.filter(created__lte=datetime.combine(day, time.max, zone))
    for revision in changes.order_by("-revision").values_list("revision", flat=True)[:1]:
        return revision
    raise Refused(f"{access.character.name} had not been made by then.", "date")


def as_it_was(access: Access, revision: int) -> tuple[Presenter, Change]:
    """The sheet straight after a change, under the rules of that time, for the viewer's rights of today."""
    require_history(access)
    now = access.character
    changes = now.changes.filter(revision__lte=now.revision)
    change = get_object_or_404(changes, revision=revision)
    document = deepcopy(now.document)
    for patch in changes.filter(revision__gt=revision).order_by("-revision").values_list("patch", flat=True).iterator():
        for part in patches.parts_of(patch):
            patches.write(document, part, part.before)
    then = copy(now)
    then.document, then.name = patches.tidy(document), document["name"]
    then.revision, then.release_id = revision, change.release_id
    return Presenter(Access(then, access.user)), change
