"""Applying a rolled attack: one change to everyone that it touches, made once, and undone whole."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from combat.attacking.resolving import ShownAttack, find, show
from combat.attacks import build_attack, mechanic_of
from combat.consequences import apply_consequences
from combat.mechanics.base import Consequence
from combat.models import LoggedAttack
from combat.rolls import log
from combat.sight import UNSEEN, Sight
from sheets.commands import writer
from sheets.commands.undo import Revert
from sheets.commands.writer import Conflict, Edit
from sheets.models import Character, User
from sheets.transactions import writing

_SETTLED = {
    "applied": "This attack has been applied.",
    "undone": "This attack was applied and taken back. Roll a new one.",
    "dismissed": "This attack was dismissed.",
    "done": "This attack changes nothing.",
}


def apply(user: User, attack_id: int) -> ShownAttack:
    """Applying it a second time changes nothing."""
    with writing():
        sight, attack = find(user, attack_id, lock=True)
        if not log.may_apply(sight, attack):
            raise PermissionDenied("Only the target's owner or a GM can apply this attack.")
        if attack.state != "applied":
            _require_proposed(attack)
            _apply(sight, attack)
            log.announce(sight, attack.roll)
    return show(sight, attack)


def dismiss(user: User, attack_id: int) -> ShownAttack:
    with writing():
        sight, attack = find(user, attack_id, lock=True)
        if not log.may_dismiss(sight, attack):
            raise PermissionDenied("Only whoever rolled it, the target's owner or a GM can dismiss this attack.")
        if attack.state != "dismissed":
            _require_proposed(attack)
            attack.dismissed = True
            attack.save(update_fields=["dismissed"])
            log.announce(sight, attack.roll)
    return show(sight, attack)


def undo(user: User, attack_id: int) -> ShownAttack:
    """The same as taking its change back on one of the sheets."""
    with writing():
        sight, attack = find(user, attack_id, lock=True)
        if not log.may_undo(sight, attack):
            raise PermissionDenied("Only whoever applied this attack, or a GM, can take it back.")
        if attack.state != "undone":
            if attack.change is None:
                raise Conflict("There is nothing to take back.")
            Revert(command="revert", change=attack.change.revision).run(attack.change.character_id, user)
            attack.change.undone = True
            log.announce(sight, attack.roll)
    return show(sight, attack)


def _require_proposed(attack: LoggedAttack) -> None:
    if attack.state != "proposed":
        raise Conflict(_SETTLED[attack.state])


def _apply(sight: Sight, attack: LoggedAttack) -> None:
    roll, consequences = attack.roll, [Consequence(**each) for each in attack.consequences]
    target_ids = [UUID(target["id"]) for target in attack.targets]
    ids: list[UUID] = [each for each in target_ids if str(each) in attack.struck]
    costs_attacker = any(each.who == "attacker" for each in consequences)
    if costs_attacker and roll.character_id:
        ids.append(roll.character_id)
    if not ids or sight.characters().filter(pk__in=ids).count() < len(set(ids)):
        raise Conflict("Someone in this attack is no longer here.")

    def play(edits: list[Edit]) -> None:
        by_id: dict[UUID | None, Edit] = {edit.row.id: edit for edit in edits}
        attacker = by_id.get(roll.character_id)
        if attacker and costs_attacker:
            _check_still_ready(attack, attacker)
        apply_consequences(consequences, attacker, [by_id.get(each) for each in target_ids])
        unseen = roll.character is None or sight.is_unseen(roll.character)
        for edit in edits:
            edit.summary = f"Attacked by {UNSEEN}" if unseen else f"Attacked by {roll.name}: {roll.result['label']}"
        if attacker:
            attacker.summary = f"Attacked with {roll.result['label']}"

    outcomes = writer.change(ids, play, by=sight.user, command="attack", authorize=lambda edits: None)
    # Undo starts from a character that really changed, and that the user can reach.
    changed = [each for each in outcomes if each.change and each.change.patch and each.access.can_edit]
    attack.applied, attack.change = timezone.now(), changed[0].change if changed else None
    attack.save(update_fields=["applied", "change"])


def _check_still_ready(attack: LoggedAttack, attacker: Edit) -> None:
    """Two attacks can be rolled on the last round in a magazine, but only one of them can be applied."""
    others = LoggedAttack.objects.filter(roll__character=attacker.row, weapon=attack.weapon, change__undone=False)
    if others.filter(applied__gt=attack.roll.created).exists():
        sheet = attacker.sheet()
        targets = Character.with_deleted.filter(pk__in=[target["id"] for target in attack.targets[:1]])
        again = build_attack(sheet, attack.weapon, [each.sheet() for each in targets] or [sheet], attack.options)
        mechanic_of(sheet.ruleset).check_ready(again)
