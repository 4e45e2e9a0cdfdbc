"""Who may do what. Whatever a user may not see is a 404."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from sheets.models import Character, Member, User


def user_of(request: HttpRequest) -> User:
    """The user of a view that needs a sign-in, as all do unless they are marked otherwise."""
    return cast(User, request.user)


@dataclass
class Access:
    """One viewer's standing with one character. Without a user, the viewer has its share link."""

    character: Character
    user: User | None

    @cached_property
    def member(self) -> Member | None:
        if self.user is None or self.character.campaign_id is None:
            return None
        members = Member.objects.filter(campaign=self.character.campaign_id, user=self.user, campaign__deleted=None)
        return next(iter(members), None)

    @property
    def is_owner(self) -> bool:
        return self.user is not None and self.character.owner_id == self.user.pk

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm

    @property
    def can_edit(self) -> bool:
        return self.is_owner or self.is_gm

    @property
    def can_see(self) -> bool:
        character = self.character
        is_open = not character.hidden and (character.open_to_party or character.role == Character.Role.STASH)
        return self.can_edit or (is_open and self.member is not None)

    @property
    def sees_secrets(self) -> bool:
        """Outside a campaign there is no GM, and so whatever the character's file holds is its owner's."""
        return self.is_gm or (self.is_owner and self.character.campaign_id is None)

    def require_edit(self) -> None:
        if not self.can_edit:
            raise PermissionDenied("Only its owner or a GM can do that.") if self.can_see else Http404

    def require_owner(self) -> None:
        if not self.is_owner:
            raise PermissionDenied("Only its owner can do that.") if self.can_see else Http404

    def require_gm(self) -> None:
        if not self.is_gm:
            raise PermissionDenied("Only a GM can do that.") if self.can_see else Http404


def visible(user: User, character_id: UUID) -> Access:
    for character in Character.objects.filter(pk=character_id):
        if (access := Access(character, user)).can_see:
            return access
    raise Http404


def editable(user: User, character_id: UUID) -> Access:
    access = visible(user, character_id)
    access.require_edit()
    return access


def membership(user: User, campaign_id: UUID) -> Member:
    members = Member.objects.select_related("campaign").filter(campaign=campaign_id, campaign__deleted=None, user=user)
    for member in members:
        return member
    raise Http404


def gm_membership(user: User, campaign_id: UUID) -> Member:
    member = membership(user, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only a GM can do that.")
    return member
