"""Where sheets and encounters hear of each other. Importing this module connects them."""

from typing import Any
from uuid import UUID

from django.dispatch import receiver

from combat.encounters.fight import Fight
from combat.sight import fighting
from sheets import live
from sheets.commands.numbers import acting
from sheets.commands.writer import Conflict, character_changed
from sheets.live.topics import GRANTS, Grant
from sheets.models import Character, User

_NEXT_ROUND = "next-round"


def _grant(user: User, encounter_id: UUID) -> Grant:
    fight = Fight.load(user, encounter_id)
    return Grant(fight.sight.is_gm, fight.encounter.revision)


GRANTS["encounter"] = _grant


@receiver(character_changed)
def _announce_in_the_fight(character: Character, secret: bool = False, **_: Any) -> None:
    """The campaign's topic keeps a hidden NPC's changes from players, who may yet be fighting it."""
    if character.hidden and not secret:
        for encounter_id in fighting().filter(character=character, hidden=False).values_list("encounter", flat=True):
            live.announce(f"encounter:{encounter_id}")


@receiver(acting)
def _leave_rounds_to_the_tracker(character: Character, action: str, **_: Any) -> None:
    """A sheet's own button for the next round would tick its wounds and effects a second time."""
    if action == _NEXT_ROUND:
        for place in fighting().filter(character=character, encounter__campaign=character.campaign_id):
            raise Conflict(
                f"{character} is fighting in “{place.encounter}”, where rounds pass by themselves.", "action"
            )
