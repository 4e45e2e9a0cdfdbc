"""Changing a campaign's rules. Every character moves with it in one transaction, or nothing changes."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import Http404
from django.utils.text import capfirst

from rules.errors import Refused
from rules.packs import Row
from rules.releases import with_homebrew
from rules.ruleset import Ruleset
from sheets.campaigns import releases
from sheets.campaigns.records import as_member, record
from sheets.commands import writer
from sheets.commands.writer import Conflict, Edit
from sheets.homebrew import packs, trials
from sheets.homebrew.packs import Rows
from sheets.models import Campaign, User

COMMAND = "rules"
_MOST_NAMED = 5


def adopt(campaign: Campaign, release: str, user: User, summary: str) -> None:
    """Pins a locked campaign, and all its characters, to a release."""

    def move(edits: list[Edit]) -> None:
        for edit in edits:
            releases.move(edit, release)
            edit.summary = summary

    if release == campaign.release_id:
        return
    before, campaign.release_id = campaign.release_id, release
    campaign.save(update_fields=["release"])
    if ids := list(campaign.characters.values_list("id", flat=True)):
        writer.change(ids, move, by=user, command=COMMAND)
    record(campaign, user, summary, secret=False, rules_before_id=before, rules_after_id=release)


def _publish(campaign: Campaign, ruleset: Ruleset, user: User, summary: str) -> None:
    adopt(campaign, with_homebrew(campaign.release_id, ruleset.homebrew), user, summary)


def name_of(ruleset: Ruleset, row: Row) -> str:
    """A row that extends another need not repeat its name."""
    named = ruleset.rows.get(row.ref) or ruleset.layers.written.get(row.ref) or row
    name = named.name or packs.book_of(ruleset).rows.get(row.ref, row).name or row.key
    return capfirst(name.replace("{name}", f"every {named.data['each']}")) if "each" in named.data else name


def save(user: User, campaign_id: UUID, make: Callable[[Ruleset], Row], seen: str | None = None) -> Row:
    """Saves the row that `make` gives for the campaign's present rules. `seen` is the version that it replaces."""
    with as_member(user, campaign_id, gm=True) as member:
        campaign = member.campaign
        before = campaign.ruleset
        row = make(before)
        rows = packs.own_rows(before)
        if seen not in (None, packs.version_of(before, row.ref)) and rows.get(row.ref) != row:
            raise Conflict("Another GM changed this in the meantime. Save again to replace what they wrote.", "seen")
        ruleset = packs.with_row(before, row)
        if is_new_content := not is_house_rule(ruleset, row.ref):
            for character in trials.subjects(campaign):
                trials.sheet_with(character, ruleset, row.ref)
        summary = f"{'Homebrew' if is_new_content else 'House rule'}: {name_of(ruleset, row)}"
        _publish(campaign, ruleset, user, summary)
    return row


def is_house_rule(ruleset: Ruleset, ref: str) -> bool:
    """Whether a row of this name takes the place of one of the book's."""
    book = packs.book_of(ruleset)
    return ref in book.rows or ref in book.layers.written


def remove(user: User, campaign_id: UUID, ref: str) -> str:
    """Says what it did. Characters keep a copy of whatever they use."""
    with as_member(user, campaign_id, gm=True) as member:
        before = member.campaign.ruleset
        rows = packs.own_rows(before)
        if ref not in rows:
            raise Http404
        name = name_of(before, rows[ref])
        try:
            ruleset = packs.with_rows(before, packs.without(rows, ref))
        except Refused as error:
            raise Conflict(f"{name} is needed by other homebrew. Without it: {error}") from error
        summary = f"Back to the book: {name}" if is_house_rule(before, ref) else f"Removed from the homebrew: {name}"
        _publish(member.campaign, ruleset, user, summary)
    return summary


def import_pack(user: User, campaign_id: UUID, content: Any, replace: bool = False) -> Rows:
    """Adds a pack's rows to the campaign's, and gives them."""
    with as_member(user, campaign_id, gm=True) as member:
        before = member.campaign.ruleset
        rows, arriving = packs.own_rows(before), packs.rows_in_file(content, before)
        clashes = [name_of(before, rows[ref]) for ref, row in arriving.items() if rows.get(ref, row) != row]
        if clashes and not replace:
            named = ", ".join(clashes[:_MOST_NAMED]) + (" and others" if clashes[_MOST_NAMED:] else "")
            raise Conflict(f"The campaign has its own version of {named}. Nothing was imported.", "replace")
        _publish(member.campaign, packs.with_rows(before, rows | arriving), user, "Imported a homebrew pack")
    return arriving
