"""Definitions of how a ruleset and its sheet are presented, on the page and in print."""

from typing import Annotated, Literal

from pydantic import Field

from rules.schema.base import Definition, Formula, Key, Model, Name, Prose


class Cell(Model):
    name: Name
    key: str
    """In a table over a kind, {key} stands for the row's entry."""


class Band(Model):
    name: Name
    up_to: Formula
    when: Formula = True


class Section(Definition):
    tab: Literal["play", "edit", "gear", "magic", "notes"]
    style: Literal[
        "health", "tiles", "list", "table", "attacks", "effects", "actions", "counters", "entries",
        "picks", "levels", "kits", "load", "inventory", "prose",
    ]  # fmt: skip
    column: Literal[1, 2, 3] = 1
    order: int = 0
    when: Formula = True
    keys: list[str] = []
    """Values and inputs; for `picks`, slots; for `actions`, actions."""
    kinds: Annotated[list[Key], Field(max_length=30)] = []
    cells: Annotated[list[Cell], Field(max_length=30)] = []
    extra: list[Cell] = []
    """For `attacks`: rows that are no item, each a name and the prefix of its values."""
    budgets: list[Key] = []
    bands: list[Band] = []
    usable: str = ""
    """For `table`: a truth value for each row; where false, the row is marked as unusable."""


class Coin(Model):
    input: Key
    name: Name
    worth: Annotated[int | float, Field(gt=0)] = 1
    change: bool = True
    """Whether change and proceeds are given in this coin."""


class About(Model):
    """A pack's own settings. A pack takes from its base whichever it leaves out."""

    summary: Prose = ""
    credit: Prose = ""
    accent: Annotated[str, Field(pattern="^(teal|blue|violet|crimson|amber|green)$")] = "blue"
    defense: str = ""
    headline: list[Key] = []
    initiative: str = ""
    experience: str = ""
    mechanic: str = ""
    round_seconds: Annotated[int, Field(ge=1, le=3600)] = 6
    weight_unit: Name = "lb"
    coins: Annotated[list[Coin], Field(max_length=20)] = []
    custom_kind: str = "gear"
    byline: list[Key] = []
    """The kinds whose entries describe a character under its name."""
    removes: list[str] = []
    """Kinds, or entries as KIND.KEY, that this pack drops from its base."""
