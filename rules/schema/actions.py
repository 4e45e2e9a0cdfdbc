"""Definitions of what a character can do: rest, use a medkit, reload, craft."""

from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag

from rules import limits
from rules.schema.base import Definition, Formula, Key, Model, Name, Requirement, Stored, Text

ParameterKey = Annotated[str, Field(pattern=r"^[a-z0-9_]+(-[a-z0-9_]+)*$", max_length=100)]


class Parameter(Model):
    key: ParameterKey
    name: Name
    type: Literal["number", "text", "truth", "item", "entry"] = "number"
    default: Stored | None = None
    min: int | None = 0
    choices: list[Name] = []
    kinds: list[Key] = []
    allows: Formula = True
    """Which items or entries, as `option`, can be chosen."""


class Duration(Model):
    rounds: Formula = 0
    hours: Formula = 0


class Change(Model):
    when: Formula = True


class Let(Change):
    """Names a number as `param.KEY`. Dice are rolled."""

    let: ParameterKey
    be: Formula
    label: Name = ""


class Set(Change):
    set: str
    """An input, `this.FIELD` or `param.KEY.FIELD`."""
    to: Formula


class Adjust(Change):
    adjust: str
    by: Formula


class Run(Change):
    run: Key
    params: dict[Key, Formula] = {}


class AddEffect(Change, Duration):
    add_effect: str
    fields: dict[Key, Formula] = {}


class RemoveEffect(Change):
    remove_effect: str


class Take(Change):
    """Uses up items: `this`, `param.KEY`, or any that the character carries for which `where` holds."""

    take: str
    where: Formula = True
    quantity: Formula = 1
    what: Name = ""


class Give(Change):
    give: str
    """An item's KIND.KEY, or `param.KEY`."""
    quantity: Formula = 1
    fields: dict[Key, Formula] = {}


class Pay(Change):
    pay: Formula


class Refill(Change):
    refill: Key


class PassTime(Change):
    pass_hours: Formula


class Absorb(Change):
    """Copies another item's `add` modifiers to `this`, scaled and rounded towards zero."""

    absorb: str
    scale: Formula = 1


class Say(Change):
    say: Text


AnyChange = Let | Set | Adjust | Run | AddEffect | RemoveEffect | Take | Give | Pay | Refill | PassTime | Absorb | Say


def _verb(change: object) -> str | None:
    """A change is told by its verb, so that a fault in it is reported as that change's own."""
    return next((verb for verb in _VERBS if verb in change), None) if isinstance(change, dict) else None


_VERBS = (
    "let", "set", "adjust", "run", "add_effect", "remove_effect", "take", "give", "pay", "refill", "pass_hours",
    "absorb", "say",
)  # fmt: skip
_Change = Annotated[
    Annotated[Let, Tag("let")]
    | Annotated[Set, Tag("set")]
    | Annotated[Adjust, Tag("adjust")]
    | Annotated[Run, Tag("run")]
    | Annotated[AddEffect, Tag("add_effect")]
    | Annotated[RemoveEffect, Tag("remove_effect")]
    | Annotated[Take, Tag("take")]
    | Annotated[Give, Tag("give")]
    | Annotated[Pay, Tag("pay")]
    | Annotated[Refill, Tag("refill")]
    | Annotated[PassTime, Tag("pass_hours")]
    | Annotated[Absorb, Tag("absorb")]
    | Annotated[Say, Tag("say")],
    Discriminator(_verb, custom_error_type="verb", custom_error_message=f"A change needs one of {', '.join(_VERBS)}"),
]


class Action(Definition):
    kinds: list[Key] = []
    """If given, it is done with one item of these kinds, as `this`."""
    when: Formula = True
    """Whether it is offered at all."""
    params: Annotated[list[Parameter], Field(max_length=20)] = []
    requires: list[Requirement] = []
    changes: Annotated[list[_Change], Field(max_length=limits.ACTION_CHANGES)] = []
    cooldown: Duration | None = None
    trigger: Literal["button", "panel", "turn", "none"] = "button"
    """`turn` runs by itself as the character's turn starts; `none` only when something calls it."""
    party: bool = False
    """Whether a GM can run it for several characters at once."""
