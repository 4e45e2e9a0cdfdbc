"""What one user knows of the characters at a table: whether they are there, and whether their numbers are open."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from combat.models import Combatant, Revelation
from sheets import live, rights
from sheets.models import Character, Member, User
from sheets.rights import Access
from sheets.transactions import writing

UNSEEN = "someone unseen"


def fighting() -> QuerySet[Combatant]:
    """Those who are in a running encounter."""
    return Combatant.objects.filter(left=False, encounter__round__gt=0, encounter__ended=False)


@dataclass
class Sight:
    user: User
    member: Member | None
    """None outside a campaign, where a user has only their own characters."""

    @classmethod
    def of(cls, user: User, campaign_id: UUID | None) -> "Sight":
        return cls(user, rights.membership(user, campaign_id) if campaign_id else None)

    @property
    def campaign_id(self) -> UUID | None:
        return self.member.campaign_id if self.member else None

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm

    @cached_property
    def in_fight(self) -> dict[UUID, bool]:
        """Whether each of those who are fighting is hidden."""
        return dict(fighting().filter(encounter__campaign=self.campaign_id).values_list("character", "hidden"))

    @cached_property
    def revealed(self) -> set[UUID]:
        return set(Revelation.objects.filter(campaign=self.campaign_id).values_list("character", flat=True))

    @cached_property
    def own(self) -> set[str]:
        mine = Character.objects.filter(owner=self.user, campaign=self.campaign_id)
        return {str(each) for each in mine.values_list("id", flat=True)}

    def characters(self) -> QuerySet[Character]:
        here = Character.objects.filter(campaign=self.campaign_id).exclude(role=Character.Role.STASH)
        return here if self.member else here.filter(owner=self.user)

    def access(self, character: Character) -> Access:
        access = Access(character, self.user)
        access.member = self.member if character.campaign_id == self.campaign_id else None
        return access

    def is_unseen(self, character: Character) -> bool:
        """Whether players do not know that it is there. In a fight, the encounter decides."""
        return self.in_fight.get(character.id, character.hidden)

    def notices(self, character: Character) -> bool:
        return self.access(character).can_edit or not self.is_unseen(character)

    def knows(self, character: Character) -> bool:
        """Whether this user may have odds and steps against it."""
        return self.access(character).can_see or character.id in self.revealed

    def is_veiled(self, character: Character) -> bool:
        """Whether its own dice would give an NPC's numbers away to players."""
        return character.role == Character.Role.NPC and character.id not in self.revealed


def reveal(user: User, character_id: UUID, revealed: bool) -> None:
    access = rights.visible(user, character_id)
    access.require_gm()
    which = {"campaign_id": access.character.campaign_id, "character_id": character_id}
    with writing():
        if revealed:
            Revelation.objects.bulk_create([Revelation(**which)], ignore_conflicts=True)
        else:
            Revelation.objects.filter(**which).delete()
        live.announce(f"rolls:{access.character.campaign_id}")
