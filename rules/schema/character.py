"""The character file. It stays plain JSON in memory, so a stored character needs no conversion."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from rules import limits
from rules.schema.base import STRICT, Id, Key, Modifiers, Name, Prose, State, Stored, Text

FORMAT = 1
Picks = dict[Key, Annotated[list[Name], Field(max_length=limits.PICKS)]]
Fields = dict[Key, Stored | None]


@with_config(STRICT)
class Item(TypedDict):
    id: Id
    entry: NotRequired[Name]
    kind: NotRequired[Key]
    name: NotRequired[Name]
    state: NotRequired[State]
    quantity: NotRequired[Annotated[int, Field(ge=0, le=limits.STORED_NUMBER)]]
    hands: NotRequired[Annotated[int, Field(ge=0, le=100)]]
    inside: NotRequired[Id]
    mods: NotRequired[Annotated[list[Name], Field(max_length=100)]]
    set: NotRequired[Fields]
    modifiers: NotRequired[Modifiers]
    notes: NotRequired[Prose]


@with_config(STRICT)
class Until(TypedDict):
    combatant: Id
    name: Name
    edge: Literal["start", "end"]


@with_config(STRICT)
class Effect(TypedDict):
    id: NotRequired[Id]
    entry: NotRequired[Name]
    name: NotRequired[Name]
    set: NotRequired[Fields]
    modifiers: NotRequired[Modifiers]
    notes: NotRequired[Prose]
    seconds: NotRequired[Annotated[int, Field(ge=1, le=limits.STORED_NUMBER)]]
    until: NotRequired[Until]
    cooldown: NotRequired[Key]
    trait: NotRequired[bool]


@with_config(STRICT)
class Level(TypedDict):
    entry: Name
    hp_roll: NotRequired[Annotated[int, Field(ge=0, le=limits.DIE_SIDES)]]
    picks: NotRequired[Picks]


@with_config(STRICT)
class Override(TypedDict):
    value: Stored
    reason: NotRequired[Text]


@with_config(STRICT)
class Secret(TypedDict):
    name: NotRequired[Name]
    notes: NotRequired[Prose]
    modifiers: NotRequired[Modifiers]


@with_config(STRICT)
class CharacterFile(TypedDict):
    format: Literal[1]
    ruleset: Key
    name: Annotated[Name, Field(min_length=1)]
    release: NotRequired[Name]
    packs: NotRequired[Annotated[list[dict[str, Any]], Field(max_length=10)]]
    inputs: NotRequired[dict[Key, Stored]]
    picks: NotRequired[Picks]
    levels: NotRequired[Annotated[list[Level], Field(max_length=limits.LEVELS)]]
    items: NotRequired[Annotated[list[Item], Field(max_length=limits.ITEMS)]]
    effects: NotRequired[Annotated[list[Effect], Field(max_length=limits.EFFECTS)]]
    overrides: NotRequired[dict[Name, Override]]
    kits: NotRequired[Annotated[list[Key], Field(max_length=limits.PICKS)]]
    secrets: NotRequired[dict[Id, Secret]]
    gm_notes: NotRequired[Prose]
    portrait: NotRequired[str]
