"""The roster: a row for each character, in two queries however many there are."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from rules.datatypes import Json
from sheets.campaigns.glances import Glance, glance_at
from sheets.models import Character, Member


class Row(NamedTuple):
    id: UUID
    name: str
    role: str
    owner: str
    hidden: bool
    retired: bool
    can_see: bool
    """Whether the viewer can open the whole sheet."""
    can_edit: bool
    glance: Glance

    def to_json(self) -> Json:
        glance = self.glance
        listed = {"conditions": list(glance.conditions), "warnings": list(glance.warnings)}
        return {"id": str(self.id), "name": self.name, "role": self.role, "values": dict(glance.values), **listed}


def rows_for(member: Member) -> list[Row]:
    """By name, with the retired. Of an NPC whose sheet is closed, players get only the name and conditions."""
    characters = Character.objects.filter(campaign=member.campaign_id).exclude(role=Character.Role.STASH)
    if not member.is_gm:
        characters = characters.filter(hidden=False)
    columns = ("id", "name", "role", "owner__username", "hidden", "retired", "owner", "open_to_party", "release")
    rows = []
    for *facts, owner_id, is_open, release, text in characters.values_list(*columns, Cast("document", TextField())):
        pk, name, role, owner, hidden, retired = facts
        can_edit = member.is_gm or owner_id == member.user_id
        glance = glance_at(pk, release, text)
        if role == Character.Role.NPC and not (can_edit or is_open):
            glance = Glance(conditions=glance.conditions)
        rows.append(Row(pk, name, role, owner or "", hidden, retired, can_edit or is_open, can_edit, glance))
    return sorted(rows, key=lambda row: (row.name.casefold(), row.id))
