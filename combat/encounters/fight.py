"""An encounter with its combatants, as one user may see it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.http import Http404

from combat.encounters.clocks import Moment, Timeline
from combat.models import Combatant, Encounter
from combat.sight import Sight
from rules.errors import Refused
from rules.ruleset import Ruleset
from sheets.models import Campaign, Member, User


def encounters_for(member: Member) -> QuerySet[Encounter]:
    """Players see an encounter only once it has started."""
    encounters = Encounter.objects.filter(campaign=member.campaign_id).order_by("ended", "-created")
    return encounters if member.is_gm else encounters.filter(round__gt=0)


@dataclass
class Fight:
    encounter: Encounter
    sight: Sight
    campaign: Campaign

    @classmethod
    def load(cls, user: User, encounter_id: UUID, lock: bool = False) -> "Fight":
        encounters = Encounter.objects.select_for_update() if lock else Encounter.objects.all()
        for encounter in encounters.filter(pk=encounter_id):
            sight = Sight.of(user, encounter.campaign_id)
            if sight.member and (sight.is_gm or encounter.round):
                return cls(encounter, sight, sight.member.campaign)
        raise Http404

    @property
    def ruleset(self) -> Ruleset:
        return self.campaign.ruleset

    @cached_property
    def places(self) -> list[Combatant]:
        """Everyone who has been in it, in the order of their joining."""
        places = self.encounter.combatants.select_related("character").order_by("id")
        places = places.defer("character__document", "character__touched")
        return list(places.annotate(stored_text=Cast("character__document", TextField())))

    @property
    def order(self) -> list[Combatant]:
        return sorted(self.places, key=lambda each: (not each.rolls, [-roll for roll in each.rolls]))

    def is_present(self, combatant: Combatant) -> bool:
        character = combatant.character
        return not combatant.left and not character.deleted and character.campaign_id == self.campaign.id

    @property
    def present(self) -> list[Combatant]:
        return [each for each in self.order if self.is_present(each)]

    @property
    def current(self) -> Combatant | None:
        return next((each for each in self.places if each.key == self.encounter.turn), None)

    @property
    def is_my_turn(self) -> bool:
        current = self.current
        return self.encounter.running and current is not None and current.character.owner_id == self.sight.user.pk

    def combatant(self, character_id: UUID, field: str = "combatant") -> Combatant:
        for each in self.present:
            if each.character_id == character_id:
                return each
        raise Refused("That combatant is not in this encounter.", field)

    def timeline(self) -> Timeline:
        encounter, order = self.encounter, [each.key for each in self.order]
        now = Moment(encounter.round, encounter.turn)
        return Timeline(order, now, encounter.clocks, self.ruleset.about.round_seconds)
