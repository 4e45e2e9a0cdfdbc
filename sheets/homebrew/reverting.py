"""Taking back one change of a campaign's rules, and keeping the later ones."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from rules.errors import Refused
from rules.releases import layers_of, ruleset_of, with_homebrew
from sheets.campaigns.records import as_member
from sheets.commands.writer import Conflict
from sheets.homebrew import packs, publishing
from sheets.homebrew.packs import Rows
from sheets.models import CampaignEvent, User

_THE_BOOK = ""
"""Stands, among the refs of rows, for the release under the homebrew."""


def revert(user: User, campaign_id: UUID, event_id: int) -> str:
    """Says what it did. Characters keep a copy of whatever they use."""
    with as_member(user, campaign_id, gm=True) as member:
        campaign = member.campaign
        changes = campaign.events.filter(rules_before__isnull=False).select_related("user")
        event = get_object_or_404(changes, pk=event_id)
        if event.undone:
            raise Conflict("That has been taken back already.")
        before, after = _releases(event)
        changed = _differing(before, after)
        if changed & _differing(after, campaign.release_id):
            later = changes.filter(pk__gt=event.pk).order_by("undone", "-pk")
            blocker = next(each for each in later if changed & _differing(*_releases(each)))
            who = blocker.user or "someone"
            raise Conflict(f"That cannot be taken back. A later change depends on it: “{blocker}”, by {who}.")
        under, earlier = before if _THE_BOOK in changed else campaign.release_id, _rows(before)
        rows = {ref: row for ref, row in _rows(campaign.release_id).items() if ref not in changed or ref in earlier}
        rows |= {ref: row for ref, row in earlier.items() if ref in changed}
        try:
            release = with_homebrew(under, packs.with_rows(ruleset_of(under), rows).homebrew)
        except Refused as error:
            raise Conflict(f"That cannot be taken back. Later homebrew depends on it. Without it: {error}") from error
        summary = f"Took back: {event}"
        publishing.adopt(campaign, release, user, summary)
        changes.filter(pk=event.pk).update(undone=True)
    return summary


def _releases(event: CampaignEvent) -> tuple[str, str]:
    return str(event.rules_before_id), str(event.rules_after_id)


def _rows(release: str) -> Rows:
    return packs.rows_of(layers_of(release).homebrew)


def _differing(first: str, second: str) -> set[str]:
    old, new = _rows(first), _rows(second)
    refs = {ref for ref in old | new if old.get(ref) != new.get(ref)}
    return refs if layers_of(first).published == layers_of(second).published else {_THE_BOOK, *refs}
