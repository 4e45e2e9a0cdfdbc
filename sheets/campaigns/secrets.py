"""What only GMs know: their notes, and an item's true nature."""

import hashlib
from typing import Literal
from uuid import UUID

from rules import limits
from rules.datatypes import check_stored
from rules.errors import Refused
from rules.schema.base import Id, Modifiers, Name, Prose
from sheets import live
from sheets.campaigns.records import as_member
from sheets.commands.base import Command
from sheets.commands.registry import register
from sheets.commands.writer import Conflict, Edit
from sheets.models import Campaign, User
from sheets.rights import Access


def require_secrets(access: Access) -> None:
    if not access.sees_secrets:
        access.require_gm()


@register
class SetGmNotes(Command):
    """Sets the GM's notes on a character. Only for GMs."""

    relative = False
    command: Literal["set_gm_notes"]
    value: Prose

    def apply(self, edit: Edit) -> str:
        require_secrets(edit.access)
        edit.claim("gm_notes", self.revision, "the GM's notes")
        edit.character["gm_notes"] = self.value
        return "Edited the GM's notes"


@register
class SetSecret(Command):
    """Sets an item's true nature, whole; with nothing given, it has none. Only for GMs."""

    relative = False
    command: Literal["set_secret"]
    item: Id
    name: Name = ""
    notes: Prose = ""
    modifiers: Modifiers = []
    """They count at once, and players see them as one “Unknown” term."""

    def apply(self, edit: Edit) -> str:
        require_secrets(edit.access)
        name = edit.name_of(edit.item(self.item))
        edit.claim(f"secrets.{self.item}", self.revision, f"the true nature of {name}")
        given = {"name": self.name.strip(), "notes": self.notes.strip(), "modifiers": self.modifiers}
        secrets = edit.character.setdefault("secrets", {})
        if not any(given.values()):
            secrets.pop(self.item, None)
            return f"{name}: removed its true nature"
        secrets[self.item] = {key: value for key, value in given.items() if value}
        return f"{name}: set its true nature"


@register
class Reveal(Command):
    """Makes an item's true name, notes and modifiers its own, for the player to read. Only for GMs."""

    command: Literal["reveal"]
    item: Id

    def apply(self, edit: Edit) -> str:
        require_secrets(edit.access)
        item = edit.item(self.item)
        secret = edit.character.get("secrets", {}).pop(self.item, None)
        if secret is None:
            raise Refused("That item has nothing to reveal.", "item")
        known_as = edit.name_of(item)
        if secret.get("name"):
            item["name"] = secret["name"]
        if secret.get("notes"):
            item["notes"] = "\n\n".join(filter(None, [item.get("notes"), secret["notes"]]))
        if secret.get("modifiers"):
            item["modifiers"] = [*item.get("modifiers", ()), *secret["modifiers"]]
        return f"Revealed {known_as}" + (f" as {secret['name']}" if secret.get("name") else "")


def notes_version(campaign: Campaign) -> str:
    return hashlib.sha256(campaign.gm_notes.encode()).hexdigest()[:16]


def set_campaign_notes(user: User, campaign_id: UUID, notes: str, version: str) -> None:
    """`version` is that of the notes which the GM started from."""
    with as_member(user, campaign_id, gm=True) as gm:
        check_stored(notes, "text", "notes", limits.PROSE_LENGTH)
        if version != notes_version(gm.campaign) and notes != gm.campaign.gm_notes:
            raise Conflict("The notes changed while you were writing.", "version")
        Campaign.objects.filter(pk=campaign_id).update(gm_notes=notes)
        live.announce(f"campaign:{campaign_id}", secret=True)
