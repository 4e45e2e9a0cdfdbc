"""Turns an actor of Foundry VTT's dnd5e system, versions 2 to 4, into a character file."""

from typing import Any

from rules import limits
from rules.datatypes import Json
from rules.errors import Refused
from sheets.characters.foundry import build, effects, gear, proficiencies, spells, state
from sheets.characters.foundry.conversion import Conversion
from sheets.characters.foundry.source import Node


def is_actor(content: Any) -> bool:
    return isinstance(content, dict) and "format" not in content and bool({"system", "data"} & content.keys())


def convert(content: Json) -> tuple[Json, list[str]]:
    """The character file, and a notice of everything that has no match."""
    actor = Node(content)
    _check_kind(actor)
    made = Conversion(actor)
    build.add_classes(made)
    build.add_origins(made)
    build.add_features(made)
    active = effects.gather(made)
    state.add_abilities(made, effects.raised_abilities(made, active))
    proficiencies.add_all(made)
    spells.add_all(made)
    gear.add_all(made)
    effects.add_all(made, active)
    state.add_rest(made)
    return made.document, made.notices


def _check_kind(actor: Node) -> None:
    system = actor.text("_stats.systemId") or actor.text("flags.exportSource.system") or "dnd5e"
    if system != "dnd5e":
        raise Refused(f"This is an actor of Foundry's {system[:40]} system. Only dnd5e can be imported.", "file")
    if actor.text("type") != "character":
        raise Refused("This is not a character file, nor a Foundry player character.", "type")
    if not actor.get("system.abilities"):
        raise Refused("This actor has no abilities. If it is from before dnd5e 2, export it again.", "system.abilities")
    if len(actor.each("items")) > limits.ITEMS:
        raise Refused(f"A character can have at most {limits.ITEMS:,} items.", "items")
