"""Commands for several characters at once. They all take effect, or none does, and one undo takes them all back."""

from collections.abc import Iterable
from uuid import UUID

from django.http import Http404

from rules.errors import Refused
from rules.ruleset import Ruleset
from rules.schema.actions import Action
from sheets import rights
from sheets.commands import writer
from sheets.commands.base import Command
from sheets.commands.writer import Edit, Outcome
from sheets.models import Character, Member, User

COMMANDS = ("damage", "heal", "adjust", "act", "add_effect", "remove_effect")


def chosen(gm: Member, character_ids: Iterable[str | UUID]) -> list[Character]:
    """The ticked characters, by name."""
    try:
        wanted = {UUID(str(character_id)) for character_id in character_ids}
    except ValueError as error:
        raise Refused("That is not a character's id.", "characters") from error
    if not wanted:
        raise Refused("Tick at least one character first.", "characters")
    found = gm.campaign.characters.filter(pk__in=wanted).exclude(role=Character.Role.STASH)
    characters = list(found.order_by("name", "pk"))
    if len(characters) < len(wanted):
        raise Refused("One of those characters is no longer in the campaign.", "characters")
    return characters


def party_actions(ruleset: Ruleset) -> list[Action]:
    """Such as resting. Damage and healing have commands of their own."""
    return [action for action in ruleset.actions.values() if action.party and action.key not in COMMANDS]


def run(user: User, campaign_id: UUID, character_ids: Iterable[str | UUID], command: Command) -> list[Outcome]:
    characters = chosen(rights.gm_membership(user, campaign_id), character_ids)
    if command.command not in COMMANDS:
        raise Refused(f"A party's command is one of: {', '.join(COMMANDS)}.", "command")

    def authorize(edits: list[Edit]) -> None:
        if any(edit.row.campaign_id != campaign_id for edit in edits):
            raise Http404

    def apply(edits: list[Edit]) -> None:
        for edit in edits:
            try:
                edit.summary = command.apply(edit)
            except Refused as error:
                raise Refused(f"{edit.row.name}: {error.message}", error.field) from error

    ids = sorted(character.id for character in characters)
    return writer.change(
        ids, apply, by=user, command=command.command, request_id=command.request_id, authorize=authorize
    )
