"""The roster: a row for each character, in two queries however many there are."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from rules.datatypes import Json
from rules.engine.sheet import evaluate
from rules.engine.things import Thing
from rules.releases import ruleset_of
from sheets.formatting import shown
from sheets.models import Character, Member


@dataclass(frozen=True, eq=False)
class Glance:
    """What a row shows of a sheet. It holds no secret."""

    values: Json = field(default_factory=dict)
    shown: dict[str, str] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    effects: tuple[Json, ...] = ()
    """Each one's name, with what says how long it lasts."""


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
        glance = glance_at(release, text)
        if role == Character.Role.NPC and not (can_edit or is_open):
            glance = Glance(conditions=glance.conditions)
        rows.append(Row(pk, name, role, owner or "", hidden, retired, can_edit or is_open, can_edit, glance))
    return sorted(rows, key=lambda row: (row.name.casefold(), row.id))


@lru_cache(maxsize=4096)
def _remembered(release: str, digest: bytes) -> list[Glance]:
    """A place for one document's glance. It is found by the document's content, so it cannot be stale."""
    return []


def glance_at(release: str, text: str) -> Glance:
    """Takes the document as the database has it, since parsing it costs more than all the rest."""
    place = _remembered(release, hashlib.sha256(text.encode()).digest())
    if not place:
        place.append(_work_out(release, from_json(text)))
    return place[0]


def _work_out(release: str, document: Any) -> Glance:
    sheet = evaluate(ruleset_of(release), document)
    about = sheet.ruleset.about
    wanted = dict.fromkeys(["hp.current", *about.headline, about.defense, "hp.max", "hp.temp", "hp.state"])
    keys = [key for key in wanted if key in sheet.values]
    conditions = [thing["name"] for thing in sheet.scope.effects if not {"trait", "cooldown"} & thing.stored.keys()]
    return Glance(
        {key: sheet.values[key] for key in keys},
        {key: shown(sheet, key) for key in keys},
        tuple(dict.fromkeys(conditions)),
        tuple(message for _, message in sheet.warnings),
        tuple(map(_in_brief, sheet.scope.effects)),
    )


def _in_brief(effect: Thing) -> Json:
    kept = ("id", "seconds", "until", "trait", "cooldown")
    return {"name": effect["name"], **{key: effect.stored[key] for key in kept if key in effect.stored}}
