"""Commands that run an encounter."""

from typing import Annotated, Any, Literal
from uuid import UUID

from django.utils import timezone
from pydantic import Field

from combat.encounters import turns
from combat.encounters.base import EncounterCommand
from combat.encounters.clocks import Edge, clock_key
from combat.encounters.fight import Fight
from combat.encounters.initiative import roll_initiative
from combat.encounters.lineup import require_free
from combat.rolls.rolling import fair_die
from combat.shapes import Whole
from combat.sight import UNSEEN
from rules.datatypes import Json, check_stored, from_json
from rules.errors import Refused
from rules.schema.base import Id, Modifiers, Name
from rules.schema.character import Fields
from sheets import live
from sheets.commands.base import Amount, Count
from sheets.commands.registry import read_command
from sheets.commands.writer import Conflict, Outcome
from sheets.models import Character

_MOST_HOURS = 100_000


class RollInitiative(EncounterCommand):
    """Rolls for those who have no initiative yet."""

    command: Literal["roll_initiative"]
    again: bool = False
    """Rolls for everyone."""

    def apply(self, fight: Fight) -> None:
        roll_initiative(fight, [each for each in fight.present if self.again or not each.rolls], fair_die)


class SetInitiative(EncounterCommand):
    """Sets an initiative, such as one rolled with real dice. The server still breaks ties."""

    command: Literal["set_initiative"]
    combatant: UUID
    initiative: Whole

    def apply(self, fight: Fight) -> None:
        combatant = fight.combatant(self.combatant)
        if combatant.rolls[:1] != [self.initiative]:
            combatant.rolls = [self.initiative]
            roll_initiative(fight, [], fair_die)


class _Stepping(EncounterCommand):
    step: Count | None = None
    """The encounter's `step` as the caller saw it. If someone else has stepped since, the answer is 409."""

    def require_in_step(self, fight: Fight) -> None:
        if self.step not in (None, fight.encounter.step):
            raise Conflict("The turn had already moved, so nothing more was changed.", "step")


class NextTurn(_Stepping):
    """Starts the fight, or the next turn. A player can end their own turn."""

    command: Literal["next"]

    def allowed(self, fight: Fight) -> bool:
        return fight.sight.is_gm or fight.is_my_turn

    def apply(self, fight: Fight) -> None:
        self.require_in_step(fight)
        if not fight.present:
            raise Refused("Add someone to the encounter first.", "command")
        if not fight.encounter.running:
            require_free(fight, fight.present)
            roll_initiative(fight, [each for each in fight.present if not each.rolls], fair_die)
        turns.next_turn(fight)


class StepBack(_Stepping):
    """Takes back the latest turn or passing of hours, with whatever it expired or ticked."""

    command: Literal["back"]

    def apply(self, fight: Fight) -> None:
        self.require_in_step(fight)
        turns.step_back(fight)


class PassHours(EncounterCommand):
    """Lets game time pass for every combatant."""

    command: Literal["pass_hours"]
    hours: Annotated[Amount, Field(gt=0, le=_MOST_HOURS)]

    def apply(self, fight: Fight) -> None:
        check_stored(self.hours, "number", "hours")
        turns.pass_hours(fight, from_json(self.hours, "number"))


class _OnSheet(EncounterCommand):
    """Runs one of a character's own commands, so that it can be undone there."""

    combatant: UUID

    def send(self, fight: Fight, command: str, **fields: Any) -> Outcome:
        character_id = fight.combatant(self.combatant).character_id
        order = read_command({"command": command, "request_id": self.request_id, **fields})
        return order.run(character_id, fight.sight.user)


class ChangeHealth(_OnSheet):
    """Damages or heals a combatant."""

    command: Literal["damage", "heal"]
    amount: Count

    def apply(self, fight: Fight) -> None:
        self.send(fight, self.command, amount=self.amount)


class PutEffect(_OnSheet):
    """Puts an effect on a combatant: for rounds, for hours, until someone's next turn, or until it is removed."""

    command: Literal["add_effect"]
    entry: Name | None = None
    name: Name | None = None
    modifiers: Modifiers = []
    set: Fields = {}
    rounds: Count = 0
    hours: Annotated[Amount, Field(ge=0)] = 0
    until: UUID | None = None
    """The combatant on whose next turn it ends."""
    edge: Edge = "start"

    def apply(self, fight: Fight) -> None:
        fields = self.model_dump(include={"entry", "name", "modifiers", "set", "rounds", "hours"})
        outcome = self.send(fight, "add_effect", **fields, until=self.awaited(fight))
        for effect in outcome.sheet.character["effects"]:
            if self.entry and effect.get("entry") == self.entry:  # Renewed, even if for just as long as it had left.
                fight.encounter.clocks.pop(clock_key(str(self.combatant), effect), None)

    def awaited(self, fight: Fight) -> Json | None:
        if self.until is None:
            return None
        other = fight.combatant(self.until, "until")
        return {"combatant": other.key, "name": UNSEEN if other.hidden else str(other), "edge": self.edge}


class LiftEffect(_OnSheet):
    """Takes an effect off a combatant."""

    command: Literal["remove_effect"]
    effect: Id

    def apply(self, fight: Fight) -> None:
        self.send(fight, self.command, effect=self.effect)


class EndEncounter(EncounterCommand):
    """Ends it for good. Copies and quick NPCs are deleted, and effects that wait for a turn end."""

    command: Literal["end"]

    def apply(self, fight: Fight) -> None:
        turns.end_turn_effects(fight, fight.present)
        extras = [each.character_id for each in fight.places if each.extra]
        Character.objects.filter(pk__in=extras, campaign=fight.campaign, owner=None).update(deleted=timezone.now())
        fight.encounter.steps.all().delete()
        fight.encounter.ended, fight.encounter.step, fight.encounter.clocks = True, 0, {}
        live.announce(f"campaign:{fight.campaign.id}")
