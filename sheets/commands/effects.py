"""Commands on conditions, custom effects, and the modifiers that players write."""

from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.checks.dependencies import modifier_reads
from rules.datatypes import Json, from_json, to_text
from rules.errors import Refused, need
from rules.play import effects
from rules.ruleset import known_key
from rules.schema.base import Formula, Id, Key, Modifiers, Name, Prose, Stored
from rules.schema.character import Fields, Until
from sheets.commands.base import Amount, Command, Count
from sheets.commands.writer import Edit
from sheets.formatting import duration
from sheets.typed import read_number, read_typed


def _effect(edit: Edit, effect_id: str) -> Json:
    for effect in edit.listed("effects"):
        if effect["id"] == effect_id:
            return effect  # type: ignore[no-any-return]
    raise Refused("That effect is no longer there.", "effect")


class _Timed(Command):
    rounds: Count = 0
    hours: Annotated[Amount, Field(ge=0)] = 0

    def seconds(self, edit: Edit) -> int:
        seconds = int(self.rounds * edit.ruleset.about.round_seconds + from_json(self.hours, "number") * 3600)
        if seconds > limits.STORED_NUMBER:
            raise Refused("That is too long a time.", "hours" if self.hours else "rounds")
        return seconds


class SetDuration(_Timed):
    """Sets how long an effect lasts from now. With no time, it lasts until it is removed."""

    command: Literal["set_duration"]
    effect: Id

    def apply(self, edit: Edit) -> str:
        effect = _effect(edit, self.effect)
        for key in ("seconds", "until"):
            effect.pop(key, None)
        if seconds := self.seconds(edit):
            effect["seconds"] = seconds
        return f"{edit.name_of(effect, 'effect')} lasts {duration(edit.ruleset, effect) or 'until it is removed'}"


class AddEffect(_Timed):
    """Adds a condition from the catalogue, or a custom effect. Without a duration it lasts until removed."""

    command: Literal["add_effect"]
    entry: Name | None = None
    name: Name | None = None
    notes: Prose = ""
    modifiers: Modifiers = []
    set: Fields = {}
    until: Until | None = None
    trait: bool = False
    """Whether it is part of the character, as a feat or a background is, and no condition."""

    def apply(self, edit: Edit) -> str:
        given = self.model_dump(include={"entry", "name", "notes", "modifiers", "until", "trait"})
        effect = {key: value for key, value in {**given, "seconds": self.seconds(edit)}.items() if value}
        if self.entry:
            effect["entry"] = known_key(self.entry, edit.ruleset.refs["effect"], "effect", "entry")
        elif not (self.name or "").strip():
            raise Refused("An effect needs a name.", "name")
        for key, value in self.set.items():
            field = edit.ruleset.fields.get(key)
            edit.set_field(effect, key, read_typed(value, field.type, key) if field else value)
        effects.add_effect(edit, effect)
        return f"Added {edit.name_of(effect, 'effect')}"


class RemoveEffect(Command):
    """Removes an effect by its id, or every effect of an entry."""

    command: Literal["remove_effect"]
    effect: Id | None = None
    entry: Name | None = None

    def apply(self, edit: Edit) -> str:
        if self.effect:
            gone = [named := _effect(edit, self.effect)]
        else:
            named = {"entry": known_key(self.entry or "", edit.ruleset.refs["effect"], "effect", "entry")}
            gone = [effect for effect in edit.listed("effects") if effect.get("entry") == named["entry"]]
        effects.remove_effects(edit, gone)
        return f"Removed {edit.name_of(named, 'effect')}"


class SetEffectField(Command):
    """Replaces a field of one effect, such as how much it bleeds. Blank puts the catalogue's back."""

    relative = False
    command: Literal["set_effect_field"]
    effect: Id
    key: Key
    value: Stored | None = None

    def apply(self, edit: Edit) -> str:
        effect = _effect(edit, self.effect)
        need("field", self.key, edit.ruleset.fields, "key")
        field = edit.ruleset.fields[self.key]
        edit.claim(f"effects.{self.effect}.set.{self.key}", self.revision, field.name)
        edit.set_field(effect, self.key, None if self.value in ("", None) else read_typed(self.value, field.type))
        return f"{edit.name_of(effect, 'effect')}: changed {field.name}"


class ModifierFields(Command):
    """The fields of a command that writes one modifier."""

    target: Key
    operation: Literal["add", "multiply", "at_least", "at_most", "set"] = "add"
    amount: Formula
    type: Name = ""

    def modifier(self, edit: Edit, on_item: bool) -> Json:
        amount = self.amount
        if isinstance(amount, str) and not any(letter.isalpha() or letter in "/*(" for letter in amount):
            amount = read_number(amount, "amount")
        modifier = {"target": self.target, self.operation: amount}
        try:
            modifier_reads(edit.ruleset, modifier, "", on_item)
        except Refused as error:
            raise Refused(error.message, "target" if error.field.endswith("target") else "amount") from error
        return {**modifier, "type": self.type.strip().lower()} if self.type.strip() else modifier


class AddCustomEffect(_Timed, ModifierFields):
    """Adds a named effect, with one modifier if it has an `amount`."""

    command: Literal["add_custom_effect"]
    name: Name
    amount: Formula = ""
    trait: bool = False

    def apply(self, edit: Edit) -> str:
        modifiers = [] if self.amount == "" else [self.modifier(edit, on_item=False)]
        fields = self.model_dump(include={"name", "rounds", "hours", "trait"})
        return AddEffect.model_validate({"command": "add_effect", "modifiers": modifiers, **fields}).apply(edit)


class _OnModifiers(Command):
    item: Id | None = None
    effect: Id | None = None

    def holder(self, edit: Edit) -> tuple[Json, str]:
        thing = edit.item(self.item) if self.item else _effect(edit, self.effect or "")
        return thing, edit.name_of(thing, "item" if self.item else "effect")


class AddModifier(_OnModifiers, ModifierFields):
    """Gives an item or an effect a modifier."""

    command: Literal["add_modifier"]

    def apply(self, edit: Edit) -> str:
        thing, name = self.holder(edit)
        thing.setdefault("modifiers", []).append(self.modifier(edit, on_item=bool(self.item)))
        return f"{name}: added a modifier ({self.operation.replace('_', ' ')} {to_text(self.amount)})"


class RemoveModifier(_OnModifiers):
    """Takes one of its own modifiers from an item or an effect."""

    command: Literal["remove_modifier"]
    index: Count

    def apply(self, edit: Edit) -> str:
        thing, name = self.holder(edit)
        edit.claim(f"{'items' if self.item else 'effects'}.{thing['id']}.modifiers", self.revision, name)
        if self.index >= len(thing.get("modifiers", ())):
            raise Refused("That modifier is no longer there.", "index")
        del thing["modifiers"][self.index]
        if not thing["modifiers"]:
            del thing["modifiers"]
        return f"{name}: removed a modifier"
