"""Taking characters out of a campaign. They keep the homebrew that they use; the GM's secrets stay behind."""

from collections.abc import Iterator

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat

from rules.datatypes import Json
from sheets import live
from sheets.campaigns.records import record, restate
from sheets.campaigns.releases import release_on_leaving
from sheets.commands import patches
from sheets.commands.writer import Edit
from sheets.models import Campaign, Character, User
from sheets.presenter import SECRET_KEYS


def release_characters(campaign: Campaign, characters: QuerySet[Character], by: User) -> None:
    """The caller holds the campaign's lock, and has checked the rights."""

    def leave(edit: Edit) -> str:
        if lines := list(_secrets_in_words(edit)):
            kept = "\n".join([f"\n\nSecrets of {edit.row.name}, who left:", *lines])
            notes = Concat("gm_notes", Value(kept), output_field=TextField())
            Campaign.objects.filter(pk=campaign.pk).update(gm_notes=notes)
        for key in SECRET_KEYS:
            edit.character.pop(key, None)
        edit.move_to(release_on_leaving(edit.character, edit.release))
        edit.row.campaign, edit.row.open_to_party = None, False
        return f"Left {campaign.name}"

    for character_id in list(characters.order_by("pk").values_list("pk", flat=True)):
        character = restate(character_id, by, "leave", leave)
        _forget_secrets(character)
        record(campaign, by, f"{character.name} left the party")
    live.recheck_rights(campaign.members.values_list("user", flat=True))


def _modifier_in_full(modifier: Json, names: Json) -> str:
    """With every key, so that the GM could make it again."""
    target = modifier.get("target", "")
    definition = names.get(target.replace("this.", "item.", 1))
    rest = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in modifier.items() if key != "target")
    return f"{definition.name if definition else target}: {rest}"


def _secrets_in_words(edit: Edit) -> Iterator[str]:
    if notes := edit.character.get("gm_notes"):
        yield notes
    for item_id, secret in edit.character.get("secrets", {}).items():
        modifiers = [_modifier_in_full(each, edit.ruleset.by_kind["value"]) for each in secret.get("modifiers", ())]
        words = filter(None, [secret.get("name"), secret.get("notes"), *modifiers])
        yield f"- {edit.name_of(edit.item(item_id))}: {'; '.join(words)}"


def _forget_secrets(character: Character) -> None:
    """Otherwise an undo, a past sheet, or a campaign of the player's own would bring them back."""
    for change in character.changes.exclude(patch=[]):
        parts = patches.parts_of(change.patch)
        if len(open_parts := [part for part in parts if part.group not in SECRET_KEYS]) < len(parts):
            if change.secret and change.revision < character.revision:
                change.summary = ""
            change.patch, change.secret = open_parts, False
            change.save(update_fields=["patch", "secret", "summary"])
    character.touched = {name: at for name, at in character.touched.items() if not name.startswith(SECRET_KEYS)}
    character.save(update_fields=["touched"])
