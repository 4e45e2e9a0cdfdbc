"""What every command on an encounter is."""

from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from pydantic import Field

from combat.encounters.fight import Fight
from sheets import live
from sheets.api.router import Shape
from sheets.commands.writer import Conflict
from sheets.models import User
from sheets.transactions import writing

_REMEMBERED_REQUESTS = 50


class EncounterCommand(Shape):
    command: str
    request_id: UUID = Field(default_factory=uuid4)
    """A request with an id that was lately seen changes nothing."""

    def allowed(self, fight: Fight) -> bool:
        return fight.sight.is_gm

    def apply(self, fight: Fight) -> None:
        raise NotImplementedError

    def run(self, encounter_id: UUID, by: User) -> None:
        with writing():
            fight = Fight.load(by, encounter_id, lock=True)
            encounter = fight.encounter
            if self.request_id.hex in encounter.requests:
                return
            if not self.allowed(fight):
                raise PermissionDenied("Only a GM can do that.")
            if encounter.ended:
                raise Conflict("This encounter has ended.", "command")
            had_started = encounter.running
            self.apply(fight)
            encounter.requests = [*encounter.requests, self.request_id.hex][-_REMEMBERED_REQUESTS:]
            encounter.revision += 1
            encounter.save()
            live.announce(f"encounter:{encounter.id}", encounter.revision)
            # Sheets follow this topic, and show whose turn it is.
            live.announce(f"rolls:{encounter.campaign_id}", secret=not (encounter.round or had_started))
