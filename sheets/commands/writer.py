"""The one writer. Every change to a character is checked, kept and recorded here, in one transaction."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID, uuid4

from django.dispatch import Signal
from django.http import Http404
from pydantic_core import from_json, to_json

from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.dice import Dice
from rules.engine.sheet import Sheet, evaluate
from rules.errors import Refused
from rules.play.draft import Draft
from rules.releases import ruleset_of
from sheets.commands import patches
from sheets.models import Change, Character, User
from sheets.presenter import SECRET_KEYS
from sheets.rights import Access
from sheets.transactions import writing

character_changed = Signal()
"""Sent inside the transaction, with `character` and its new `sheet`."""


class Conflict(Refused):
    """Another change stands in the way."""

    status = 409


def _roll(dice: Dice) -> int:
    signed = ((count // abs(count), sides) for count, sides in dice.groups for _ in range(abs(count)))
    return dice.flat + sum(sign * (secrets.randbelow(sides) + 1) for sign, sides in signed)


class Edit(Draft):
    """One locked character, being changed by one user."""

    def __init__(self, row: Character, by: User | None) -> None:
        super().__init__(row.ruleset, from_json(to_json(row.document)), _roll, lambda: secrets.token_hex(4))
        self.row = row
        self.access = Access(row, by)
        self.release: str = row.release_id
        self.summary = ""
        """The change in words, for the history. Players read it, unless only secrets changed."""
        self.reverts: int | None = None

    def move_to(self, release: str) -> None:
        self.release, self.ruleset = release, ruleset_of(release)

    def claim(self, name: str, revision: int | None, label: str) -> None:
        """Refuses to replace a field that changed after the revision which the caller saw."""
        if revision is not None and self.row.touched.get(name, 0) > revision:
            change = self.row.changes.select_related("user").get(revision=self.row.touched[name])
            raise Conflict(f"{change.user or 'Someone'} changed {label} in the meantime.", "revision")

    def checked(self) -> Sheet:
        passed = self.row.document if self.release == self.row.release_id else {}
        return evaluate(self.ruleset, patches.tidy(check_character(self.ruleset, self.character, passed)))


@dataclass
class Outcome:
    access: Access
    before: Json
    """The document as it was."""
    change: Change | None
    """None for a character that a command on several left alone."""
    repeated: bool = False
    new_sheet: Sheet | None = None
    same_release: bool = True

    @cached_property
    def sheet(self) -> Sheet:
        return self.new_sheet or self.access.character.sheet()


def create(document: object, release: str, by: User, summary: str = "Made", **fields: object) -> Character:
    """A new character, from a document that may be malformed. It is `by`'s unless `fields` name an owner."""
    ruleset = ruleset_of(release)
    checked = check_character(ruleset, document)
    checked = patches.tidy(
        {key: value for key, value in checked.items() if key not in ("release", "packs", "portrait")}
    )
    sheet = evaluate(ruleset, checked)
    with writing():
        row = Character.objects.create(
            name=checked["name"], document=checked, release_id=release, **{"owner": by, **fields}
        )
        Change.objects.create(character=row, revision=1, release_id=release, user=by, command="create", summary=summary)
        character_changed.send(Character, character=row, sheet=sheet)
    return row


def change(
    character_ids: Sequence[UUID],
    apply: Callable[[list[Edit]], None],
    *,
    by: User | None,
    command: str,
    request_id: UUID | None = None,
    relative: bool = True,
    authorize: Callable[[list[Edit]], None] | None = None,
) -> list[Outcome]:
    """Changes these characters together, or not at all. Edits and outcomes come in the order of the ids.

    Unless `authorize` decides otherwise, `by` must be able to edit them all. The first character always gets a
    row in its history, by which a repeated request is known.
    """
    request_id = request_id or uuid4()
    ids = list(dict.fromkeys(character_ids))
    with writing():
        rows = {row.id: row for row in Character.objects.select_for_update().filter(pk__in=ids).order_by("pk")}
        if len(rows) < len(ids):
            raise Http404
        edits = [Edit(rows[character_id], by) for character_id in ids]
        (authorize or _all_editable)(edits)
        for seen in Change.objects.filter(character=ids[0], request_id=request_id):
            return [Outcome(edit.access, edit.row.document, seen, repeated=True) for edit in edits]
        apply(edits)
        shared = {"user": by, "command": command, "request_id": request_id, "relative": relative}
        shared["group"] = uuid4() if len(edits) > 1 else None
        return [_keep(edit, shared, always=edit is edits[0]) for edit in edits]


def _all_editable(edits: list[Edit]) -> None:
    for edit in edits:
        edit.access.require_edit()


def _keep(edit: Edit, shared: Json, always: bool) -> Outcome:
    row, sheet = edit.row, edit.checked()
    before, parts = row.document, patches.difference(row.document, sheet.character)
    same_release = edit.release == row.release_id
    changed = bool(parts or edit.said) or not same_release
    if not changed and not always:
        return Outcome(edit.access, before, None, new_sheet=sheet)
    row.document, row.name, row.release_id = sheet.character, sheet.character["name"], edit.release
    row.revision += 1
    patches.touch(row.touched, parts, row.revision)
    row.save(update_fields=["document", "name", "release", "revision", "touched"])
    recorded = Change.objects.create(
        character=row,
        revision=row.revision,
        release_id=edit.release,
        summary=(". ".join([edit.summary, " ".join(edit.said)]) if edit.said else edit.summary) if changed else "",
        patch=parts,
        secret=bool(parts) and all(part.group in SECRET_KEYS for part in parts),
        reverts=edit.reverts,
        **shared,
    )
    # A secret that moves a number must reach the player's open sheet.
    unnoticed = recorded.secret and evaluate(edit.ruleset, before).values == sheet.values
    character_changed.send(Character, character=row, sheet=sheet, secret=unnoticed)
    return Outcome(edit.access, before, recorded, new_sheet=sheet, same_release=same_release)
