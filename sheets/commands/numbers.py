"""Commands on a character's inputs, hit points, actions and overrides."""

from typing import Annotated, Any, Literal

from django.dispatch import Signal
from pydantic import Field

from rules.datatypes import check_stored, from_json, to_text
from rules.errors import Refused, need
from rules.play import actions
from rules.schema.base import Id, Key, Name, Stored, Text
from sheets.commands.base import Amount, Command
from sheets.commands.writer import Edit
from sheets.formatting import titled
from sheets.typed import read_typed

acting = Signal()
"""Sent with `character` and `action` before a user's action is done. A receiver can refuse it."""


def set_input(edit: Edit, key: str, value: Any, revision: int | None) -> str:
    input_ = edit.definition(key)
    if input_.option:
        raise Refused("This is a rule option, which a campaign's house rules set.", "key")
    edit.claim(f"inputs.{key}", revision, input_.name)
    before = edit.input(key)
    edit.set_input(key, read_typed(value, input_.type))
    return f"Edited {input_.name}" if input_.prose else f"{input_.name}: {_moved(before, edit.input(key))}"


def _moved(before: Any, after: Any) -> str:
    return f"{to_text(before) or 'blank'} → {to_text(after) or 'blank'}"


class Set(Command):
    """Sets an input, or the character's `name`. Conflicts if that changed after `revision`."""

    relative = False
    command: Literal["set"]
    revision: Annotated[int, Field(ge=0, le=2**31 - 1)]
    key: Key
    value: Stored

    def apply(self, edit: Edit) -> str:
        if self.key != "name":
            return set_input(edit, self.key, self.value, self.revision)
        edit.claim("name", self.revision, "the name")
        check_stored(self.value, "text", "value", longest=200)
        if not self.value.strip():
            raise Refused("A character needs a name.", "value")
        edit.character["name"] = self.value.strip()
        return f"Name: {_moved(edit.row.name, self.value.strip())}"


class Adjust(Command):
    """Adds to an input, such as money or a counter."""

    command: Literal["adjust"]
    key: Key
    by: Amount

    def apply(self, edit: Edit) -> str:
        check_stored(self.by, "number", "by")
        before = edit.input(self.key)
        edit.adjust(self.key, from_json(self.by, "number"))
        return f"{edit.definition(self.key).name}: {_moved(before, edit.input(self.key))}"


class _Health(Command):
    amount: Annotated[Amount, Field(ge=0)]
    type: Name | None = None

    def perform(self, edit: Edit) -> str:
        if self.amount % 1:
            raise Refused("The amount must be a whole number.", "amount")
        typed = self.type and any(param.key == "type" for param in edit.ruleset.actions[self.command].params)
        actions.perform(edit, self.command, {"amount": int(self.amount), **({"type": self.type} if typed else {})})
        return f"{int(self.amount)} {self.type or ''}".strip()


class Damage(_Health):
    """Deals damage by the ruleset's rule: temporary hit points go first."""

    command: Literal["damage"]

    def apply(self, edit: Edit) -> str:
        return f"Took {self.perform(edit)} damage"


class Heal(_Health):
    """Heals by the ruleset's rule."""

    command: Literal["heal"]

    def apply(self, edit: Edit) -> str:
        return f"Healed {self.perform(edit)}"


class SetHitPoints(Command):
    """Sets the current hit points exactly."""

    relative = False
    command: Literal["set_hp"]
    value: Amount

    def apply(self, edit: Edit) -> str:
        edit.claim("inputs.damage", self.revision, "the hit points")
        now = edit.sheet().scope["hp.current"]
        damage = edit.input("damage") + now - from_json(self.value, "number")
        if damage < 0:
            raise Refused(f"That is above the maximum of {to_text(now + edit.input('damage'))}.", "value")
        edit.set_input("damage", damage)
        return f"Hit points: {_moved(now, self.value)}"


class Act(Command):
    """Does one of the ruleset's actions, such as resting or reloading."""

    command: Literal["act"]
    action: Key
    item: Id | None = None
    params: dict[Key, Stored] = {}

    def apply(self, edit: Edit) -> str:
        need("action", self.action, edit.ruleset.actions, "action")
        acting.send(Act, character=edit.row, action=self.action)
        action = edit.ruleset.actions[self.action]
        given = dict(self.params)
        for param in action.params:
            if param.key in given and (param.type == "number" or param.type == "truth"):
                given[param.key] = read_typed(given[param.key], param.type, param.key)
        subject = f": {edit.name_of(edit.item(self.item))}" if self.item else ""
        actions.perform(edit, self.action, given, self.item or "")
        return action.name + subject


class Override(Command):
    """Replaces a worked-out value. Without a `value`, takes the override away."""

    command: Literal["override"]
    key: Name
    value: Stored | None = None
    reason: Text = ""

    def apply(self, edit: Edit) -> str:
        sheet = edit.sheet()
        definition, item = sheet.locate(self.key)
        if definition is None:
            raise Refused(f"There is no worked-out value “{self.key}”.", "key")
        label = titled(definition, item)
        edit.claim(f"overrides.{self.key}", self.revision, f"the override of {label}")
        overrides = edit.character.setdefault("overrides", {})
        if self.value is None:
            overrides.pop(self.key, None)
            return f"Removed the override of {label}"
        value = read_typed(self.value, definition.type)
        check_stored(value, definition.type, "value")
        overrides[self.key] = {"value": value, "reason": self.reason.strip()}
        return f"Overrode {label} with {to_text(value)}"
