"""Making and deleting encounters, and reading a command on one."""

from typing import Any, get_args
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied
from pydantic import Field

from combat.encounters import lineup, play
from combat.encounters.base import EncounterCommand
from combat.encounters.fight import Fight
from combat.models import Combatant, Encounter
from combat.shapes import Title
from sheets import live, rights
from sheets.api.router import Shape
from sheets.commands.registry import read_among
from sheets.models import Character, User
from sheets.transactions import writing

AnyCommand = (
    lineup.AddCombatants | lineup.AddCopies | lineup.AddQuick | lineup.RemoveCombatant | lineup.HideCombatant
    | lineup.RevealCombatant | play.RollInitiative | play.SetInitiative | play.NextTurn | play.StepBack
    | play.PassHours | play.ChangeHealth | play.PutEffect | play.LiftEffect | play.EndEncounter
)  # fmt: skip
COMMANDS: dict[str, type[EncounterCommand]] = {
    name: each for each in get_args(AnyCommand) for name in get_args(each.model_fields["command"].annotation)
}


def read_command(fields: Any) -> EncounterCommand:
    return read_among(COMMANDS, fields)


class NewEncounter(Shape):
    name: Title
    party: bool = True
    """Whether the players' characters join at once."""
    request_id: UUID = Field(default_factory=uuid4)


def create(user: User, campaign_id: UUID, new: NewEncounter) -> Encounter:
    campaign = rights.gm_membership(user, campaign_id).campaign
    with writing():
        encounter, made = Encounter.objects.get_or_create(
            id=uuid5(campaign.id, new.request_id.hex), defaults={"campaign": campaign, "name": new.name}
        )
        if made and new.party:
            party = Character.objects.filter(campaign=campaign, role=Character.Role.PLAYER, retired=False)
            ids = party.order_by("name").values_list("id", flat=True)[: lineup.MOST_COMBATANTS]
            Combatant.objects.bulk_create(Combatant(encounter=encounter, character_id=each) for each in ids)
        live.announce(f"rolls:{campaign.id}", secret=True)
    return encounter


def delete(user: User, encounter_id: UUID) -> Encounter:
    with writing():
        fight = Fight.load(user, encounter_id, lock=True)
        if not fight.sight.is_gm:
            raise PermissionDenied("Only a GM can do that.")
        if not fight.encounter.ended:
            play.EndEncounter(command="end").run(encounter_id, user)
        Encounter.objects.filter(pk=encounter_id).delete()
        live.announce(f"rolls:{fight.campaign.id}")
    return fight.encounter
