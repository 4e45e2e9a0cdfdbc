"""What a roster or a tracker shows of a sheet, remembered for as long as the character stays the same."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from uuid import UUID

from pydantic_core import from_json

from rules.datatypes import Json
from rules.engine.sheet import Sheet, evaluate
from rules.engine.things import Thing
from rules.releases import ruleset_of
from rules.ruleset import Ruleset
from sheets.formatting import shown
from sheets.models import Character
from sheets.models.documents import text_of


@dataclass(frozen=True)
class Glance:
    """It holds no secret."""

    values: Json = field(default_factory=dict)
    shown: dict[str, str] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    effects: tuple[Json, ...] = ()
    """Each one's name, with what says how long it lasts."""


@dataclass(slots=True)
class _Place:
    latest: tuple[bytes, Glance] = (b"", Glance())
    """With a digest of all that it was worked out from, so that it cannot be stale."""


@lru_cache(maxsize=4096)
def place_of(character_id: UUID) -> _Place:
    return _Place()


def _digest(release: str, text: str) -> bytes:
    return hashlib.sha256((release + text).encode()).digest()


def glance_at(character_id: UUID, release: str, text: str) -> Glance:
    """Takes the document as the database has it, since parsing it costs more than all the rest."""
    place, digest = place_of(character_id), _digest(release, text)
    known, glance = place.latest
    if known != digest:
        ruleset = ruleset_of(release)
        glance = _glance(evaluate(ruleset, from_json(text), only=_keys(ruleset)))
        place.latest = digest, glance
    return glance


def on_character_changed(character: Character, sheet: Sheet, **_: Any) -> None:
    """The writer has just worked the sheet out, and every open roster is about to ask for it."""
    if character.campaign_id:
        place_of(character.id).latest = _digest(character.release_id, text_of(character.document)), _glance(sheet)


def _keys(ruleset: Ruleset) -> list[str]:
    return ["hp.current", *ruleset.about.headline, ruleset.about.defense, "hp.max", "hp.temp", "hp.state"]


def _glance(sheet: Sheet) -> Glance:
    values = {key: sheet.values[key] for key in _keys(sheet.ruleset) if key in sheet.values}
    conditions = [thing["name"] for thing in sheet.scope.effects if not {"trait", "cooldown"} & thing.stored.keys()]
    return Glance(
        values,
        {key: shown(sheet, key) for key in values},
        tuple(dict.fromkeys(conditions)),
        tuple(message for _, message in sheet.warnings),
        tuple(map(_in_brief, sheet.scope.effects)),
    )


def _in_brief(effect: Thing) -> Json:
    kept = ("id", "seconds", "until", "trait", "cooldown")
    return {"name": effect["name"], **{key: effect.stored[key] for key in kept if key in effect.stored}}
