"""Effects, and the passing of game time."""

from rules.datatypes import Json
from rules.play.draft import Draft


def add_effect(draft: Draft, effect: Json) -> None:
    """A listed effect that the character already has is renewed, not doubled."""
    effects = draft.listed("effects")
    for index, other in enumerate(effects):
        if "entry" in effect and other.get("entry") == effect["entry"]:
            effects[index] = {**effect, "id": other.get("id") or draft.new_id()}
            return
    effects.append({**effect, "id": draft.new_id()})


def remove_effects(draft: Draft, gone: list[Json]) -> None:
    if gone:
        draft.character["effects"] = [effect for effect in draft.character["effects"] if effect not in gone]


def pass_time(draft: Draft, seconds: int) -> None:
    timed = [effect for effect in draft.character.get("effects", ()) if "seconds" in effect]
    for effect in timed:
        effect["seconds"] -= seconds
    ended = [effect for effect in timed if effect["seconds"] <= 0]
    draft.said += [f"{draft.name_of(effect, 'effect')} ends." for effect in ended]
    remove_effects(draft, ended)
