"""What becomes of a whole character: retiring, opening, hiding, copying, handing over, leaving and deleting."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from rules import limits
from rules.errors import Refused
from sheets import live, rights
from sheets.campaigns.leaving import release_characters
from sheets.campaigns.records import lock, restate
from sheets.campaigns.releases import release_on_leaving
from sheets.commands import writer
from sheets.commands.writer import Conflict, Edit
from sheets.models import Character, Member, User
from sheets.portraits.store import copy_portrait
from sheets.presenter import Presenter
from sheets.rights import Access
from sheets.transactions import writing


@contextmanager
def _held(user: User, character_id: UUID) -> Iterator[Access]:
    """Locks a character that the user can edit, after its campaign."""
    with writing():
        campaign_id = rights.editable(user, character_id).character.campaign_id
        if campaign_id:
            lock(campaign_id)
        access = Access(get_object_or_404(Character.objects.select_for_update(), pk=character_id), user)
        if access.character.campaign_id != campaign_id:
            raise Conflict("This character has just joined or left a campaign. Try again.")
        access.require_edit()
        if access.character.role == Character.Role.STASH:
            raise Refused("The stash stays as it is, with its campaign.")
        yield access


def _require_keeper(access: Access) -> None:
    """A player's character is its owner's to dispose of, and an NPC is the GMs'."""
    if access.character.role == Character.Role.PLAYER:
        access.require_owner()


def _set(user: User, character: Character, command: str, summary: str, **fields: object) -> None:
    def apply(edit: Edit) -> str:
        for name, value in fields.items():
            setattr(edit.row, name, value)
        return summary

    if any(getattr(character, name) != value for name, value in fields.items()):
        restate(character.id, user, command, apply)


def _recheck_viewers(character: Character) -> None:
    members = Member.objects.filter(campaign__characters=character).values_list("user", flat=True)
    live.recheck_rights({*members, *([character.owner_id] if character.owner_id else [])})


def retire(user: User, character_id: UUID, retired: bool) -> None:
    with _held(user, character_id) as access:
        _set(user, access.character, "retire", "Retired" if retired else "Came out of retirement", retired=retired)


def open_to_party(user: User, character_id: UUID, is_open: bool) -> None:
    with _held(user, character_id) as access:
        _require_keeper(access)
        summary = "Opened the sheet to the party" if is_open else "Closed the sheet to the party"
        _set(user, access.character, "open", summary, open_to_party=is_open)
        if not is_open and not access.character.hidden:
            _recheck_viewers(access.character)


def hide(user: User, character_id: UUID, hidden: bool) -> None:
    with _held(user, character_id) as access:
        access.require_gm()
        npc = access.character
        if npc.role != Character.Role.NPC:
            raise Refused("Only an NPC can be hidden.")
        _set(user, npc, "hide", "Hidden from the players" if hidden else "Shown to the players", hidden=hidden)
        if hidden and not npc.hidden:
            _recheck_viewers(npc)


def copy(user: User, character_id: UUID) -> Character:
    """A copy of the user's own, outside any campaign, of as much as they may know."""
    access = rights.editable(user, character_id)
    original = access.character
    document = {**Presenter(access).document, "name": f"{original.name[: limits.NAME_LENGTH - 7]} (copy)"}
    with writing():
        release = release_on_leaving(document, original.release_id) if original.campaign_id else original.release_id
        twin = writer.create(document, release, user, f"Copied from {original.name}")
        copy_portrait(original, twin)
    return twin


def heirs(user: User, character: Character) -> QuerySet[User]:
    """Those who can be handed a character: its campaign's members, or else anyone whom the owner plays with."""
    tables = Member.objects.filter(user=user, campaign__deleted=None)
    if character.campaign_id:
        tables = tables.filter(campaign=character.campaign_id)
    others = User.objects.filter(memberships__campaign__in=tables.values("campaign")).exclude(pk=user.pk)
    return others.distinct().order_by("username")


def hand_over(user: User, character_id: UUID, user_id: int) -> None:
    """Its share link ends, since that was the old owner's to give."""
    with _held(user, character_id) as access:
        access.require_owner()
        heir = heirs(user, access.character).filter(pk=user_id).first()
        if heir is None:
            raise Refused("Choose someone whom you play with.", "user")
        _set(user, access.character, "hand_over", f"Handed over to {heir}", owner=heir, share_secret=None)
        live.recheck_rights([user.pk])


def leave(user: User, character_id: UUID) -> None:
    """The owner, or a GM, takes a player's character out of its campaign."""
    with _held(user, character_id) as access:
        if access.character.role == Character.Role.NPC:
            raise Refused("An NPC cannot leave its campaign. Delete or retire it.")
        _leave(user, access.character)


def _leave(user: User, character: Character) -> None:
    if character.campaign and character.role == Character.Role.PLAYER:
        release_characters(character.campaign, Character.objects.filter(pk=character.pk), user)


def delete(user: User, character_id: UUID) -> None:
    with _held(user, character_id) as access:
        _require_keeper(access)
        _leave(user, access.character)
        _set(user, access.character, "delete", "Deleted", deleted=timezone.now())
        if not access.character.hidden:
            _recheck_viewers(access.character)
