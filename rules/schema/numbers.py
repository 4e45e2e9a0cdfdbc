"""Definitions of what a sheet holds and works out."""

from typing import Annotated, Literal

from pydantic import Field as Constraint

from rules import limits
from rules.datatypes import Type
from rules.schema.base import Definition, Formula, Key, Model, Modifiers, Name, Stored, Text


class Shown(Definition):
    type: Type = "number"
    short: Name = ""
    """A label for tight places, such as "TD"."""
    unit: Name = ""
    signed: bool = False


class Editable(Shown):
    default: Stored | None = None
    min: int | None = None
    max: int | None = None
    whole: bool = True
    choices: list[Name] = []
    refill: list[Key] = []
    """An action's `refill` with one of these tags puts it back to its default."""


class Input(Editable):
    """Something that the player types."""

    counter: bool = False
    """Whether typing -7 means seven fewer."""
    prose: bool = False
    """Long Markdown text, which formulas cannot read."""
    option: bool = False
    """A rule option: its default is the rule, and only a house rule changes it."""
    needs: str = ""


class Field(Editable):
    """A property of entries, which one item or effect can replace for itself."""

    kinds: list[Key] = []
    """The kinds that have it. With none, every item does."""


class Step(Model):
    label: Name
    formula: Formula
    """Reads the running `total`."""
    when: Formula = True
    assumed: Text = ""


class Value(Shown):
    """Something worked out. A key that starts with `item.` is worked out for each item of `kinds`."""

    formula: Formula
    modifiers: Modifiers = []
    then: list[Step] = []
    """Applied after `add` and `multiply`, and before `at_least`, `at_most` and `set`."""
    kinds: list[Key] = []
    when: Formula | None = None
    """For an item's value: where false, the item does not have it."""
    needs: str = ""
    """An entry, as KIND.KEY, without which the character does not have this value."""
    inline: bool = False
    """Whether other explanations list its terms in place of its total."""
    optional: bool = False
    """Whether the page leaves it out while it is blank."""
    budget: bool = False
    """Whether anything above 0 is an unfinished choice."""
    spends: str = ""
    """For an item's value that counts down, the field that counts what is spent. A player can then set the value."""
    roll: str = ""
    edge: Formula = 0
    """Above 0 its roll has advantage; below 0, disadvantage."""
    cut: Formula = 0
    """A percentage by which its roll's total falls."""


class Column(Model):
    key: Key
    name: Name = ""
    type: Type = "number"


class Table(Definition):
    """Looked up by its first column: text must match, and a number takes the last row not above it."""

    columns: Annotated[list[Column], Constraint(min_length=2, max_length=30)]
    rows: Annotated[list[list[Stored]], Constraint(min_length=1, max_length=limits.TABLE_ROWS)]


class Check(Definition):
    """A warning. With `kinds`, it is tried on each such item."""

    when: Formula
    message: Text
    """May hold formulas, as {=formula}."""
    concerns: str = ""
    kinds: list[Key] = []


class Roll(Definition):
    """How a value is rolled: added to one die, as a pool of that many dice, or as the dice that it is."""

    style: Literal["sum", "pool", "dice"]
    sides: Formula = 20
    success: Formula = 0
    again: Formula = 0
    least: Formula = 0
    critical: Formula = 0
    botch: bool = False
