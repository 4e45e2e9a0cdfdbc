"""Definitions of what a character can choose, have and carry."""

from typing import Annotated, Literal

from pydantic import Field

from rules.schema.base import (
    Definition,
    Formula,
    Key,
    Model,
    Modifiers,
    Name,
    Requirement,
    State,
    Stored,
    Text,
)
from rules.schema.character import Item


class Kind(Definition):
    """A kind of entry. Its `name` is the plural."""

    role: Literal["item", "mod", "effect", "level", "option"]
    singular: Name = ""
    active: list[State] = ["worn", "held"]
    """The states in which an item's modifiers and grants count. The first is how it is equipped."""
    works: Formula | None = None
    """Reads only an item's fields, as `base.X`. While false, it is not active and none of its modifiers count."""
    works_only: Text = ""
    """Words `works` for explanations, to follow "Only": "while attuned"."""
    attaches: bool = False
    """Whether items of this kind work only once attached to another, as its mods."""
    modifiers: Modifiers = []
    requires: list[Requirement] = []
    columns: list[Key] = []
    """The fields that the catalogue shows."""
    filters: list[Key] = []
    """The fields that the catalogue filters by."""
    listed: bool = True


class Grant(Model):
    entry: str
    level: int = 0
    first: bool | None = None
    """Given only if the granting class is, or is not, the character's first."""
    assumed: Text = ""


class Uses(Model):
    max: Formula
    refill: list[Key] = []


class Entry(Definition):
    fields: dict[Key, Stored | None] = {}
    assumed_fields: dict[Key, Text] = {}
    modifiers: Modifiers = []
    grants: list[Grant | str] = []
    follows: str = ""
    """The class whose level its grants count by."""
    requires: list[Requirement] = []
    automatic: Formula | None = None
    """While this is true, the character has the entry without listing it."""
    uses: Uses | None = None
    active: list[State] | None = None
    contents: list[Item] = []
    """What comes inside it when it is added or bought."""
    hidden: bool = False
    """No longer offered, though sheets that have it keep it."""

    @property
    def granted(self) -> list[str]:
        return [grant if isinstance(grant, str) else grant.entry for grant in self.grants]


class Slot(Definition):
    """A choice among the entries of some kinds."""

    kinds: Annotated[list[Key], Field(max_length=20)]
    count: Formula = 1
    allows: list[Requirement] = []
    """Tried on each `option`. One that fails is not offered first, and warns if taken."""
    repeat: bool = False
    grants: bool = True
    """If false, a pick gives nothing by itself, and formulas read it with `picked`."""
    optional: bool = False
    """Whether it may stay unfilled without being listed as unfinished."""


class Kit(Definition):
    """Starting gear. Of the kits in one group, a player takes one."""

    group: Name
    when: Formula = True
    items: list[Item] = []
    inputs: dict[Key, int | float] = {}
    """Added to these inputs, for starting money."""
