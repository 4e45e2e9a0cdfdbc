"""Commands that build a character: choices, levels and starting gear."""

from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.datatypes import Json, from_json
from rules.errors import Refused, need
from rules.play import inventory
from rules.ruleset import known_key
from rules.schema.base import Key, Name
from sheets.commands.base import Command, Count
from sheets.commands.writer import Edit

Roll = Annotated[Count, Field(le=limits.DIE_SIDES)]


class _Choice(Command):
    slot: Key
    option: Name

    def entry(self, edit: Edit) -> tuple[str, str]:
        """The option's key and name."""
        need("choice", self.slot, edit.ruleset.slots, "slot")
        options = edit.ruleset.options(self.slot)
        key = known_key(self.option, options, "option", "option")
        return key, edit.ruleset.entries[options[key]].name


def _pick_lists(edit: Edit, slot: str) -> list[list[str]]:
    """A slot's picks: the character's own, then those of each level."""
    holders = [edit.character, *edit.character.get("levels", ())]
    return [holder["picks"][slot] for holder in holders if slot in holder.get("picks", ())]


class Pick(_Choice):
    """Takes an option. Where only one may be taken, it replaces the one before."""

    command: Literal["pick"]

    def apply(self, edit: Edit) -> str:
        (key, name), slot = self.entry(edit), edit.ruleset.slots[self.slot]
        if slot.count == 1:
            for picks in _pick_lists(edit, self.slot):
                picks.clear()
        if slot.repeat or not any(key in picks for picks in _pick_lists(edit, self.slot)):
            edit.character.setdefault("picks", {}).setdefault(self.slot, []).append(key)
        return f"{slot.name}: took {name}"


class Unpick(_Choice):
    """Gives an option up."""

    command: Literal["unpick"]

    def apply(self, edit: Edit) -> str:
        key, name = self.entry(edit)
        for picks in _pick_lists(edit, self.slot):
            if key in picks:
                picks.remove(key)
                break
        return f"{edit.ruleset.slots[self.slot].name}: gave up {name}"


class AddLevel(Command):
    """Adds a level of a class."""

    command: Literal["add_level"]
    entry: Name
    hp_roll: Roll | None = None

    def apply(self, edit: Edit) -> str:
        level: Json = {"entry": known_key(self.entry, edit.ruleset.refs["level"], "class", "entry")}
        edit.listed("levels").append(level)
        _set_roll(edit, level, self.hp_roll, "hp_roll")
        return f"Added a level of {edit.name_of(level, 'level')}"


def _set_roll(edit: Edit, level: Json, roll: int | None, field: str) -> None:
    die = edit.ruleset.part(edit.ruleset.refs["level"][level["entry"]]).base.get("hit_die", 0)
    if roll is None:
        level.pop("hp_roll", None)
    elif 1 <= roll <= die:
        level["hp_roll"] = roll
    else:
        raise Refused(f"A d{die} cannot show {roll}.", field)


class _OnLevel(Command):
    level: Annotated[Count, Field(ge=1)]
    """Counted from 1."""

    def find(self, edit: Edit) -> Json:
        if self.level > len(edit.listed("levels")):
            raise Refused(f"There is no level {self.level}.", "level")
        level: Json = edit.listed("levels")[self.level - 1]
        return level


class RemoveLevel(_OnLevel):
    """Takes a level off."""

    command: Literal["remove_level"]

    def apply(self, edit: Edit) -> str:
        name = edit.name_of(self.find(edit), "level")
        del edit.listed("levels")[self.level - 1]
        return f"Removed a level of {name}"


class SetHitPointRoll(_OnLevel):
    """Sets what a level's hit die showed. Blank takes the fixed amount."""

    command: Literal["set_hp_roll"]
    value: Roll | Literal[""] | None = None

    def apply(self, edit: Edit) -> str:
        _set_roll(edit, self.find(edit), None if self.value == "" else self.value, "value")
        return f"Hit die of level {self.level}: {self.value or 'the fixed amount'}"


class TakeKit(Command):
    """Copies starting gear into the inventory."""

    command: Literal["take_kit"]
    kit: Key

    def apply(self, edit: Edit) -> str:
        kits = edit.ruleset.kits
        need("kit", self.kit, kits, "kit")
        kit = kits[self.kit]
        if any(key in kits and kits[key].group == kit.group for key in edit.listed("kits")):
            raise Refused(f"{kit.group}: one has been taken already.", "kit")
        edit.listed("kits").append(self.kit)
        inventory.add_all(edit, kit.items)
        for key, amount in kit.inputs.items():
            edit.adjust(key, from_json(amount, "number"))
        return f"Took {kit.name}"
