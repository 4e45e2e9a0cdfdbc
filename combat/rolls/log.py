"""The roll log: writing to it, and what each viewer gets of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, cast
from uuid import UUID, uuid4

from django.db.models import F, Q, QuerySet
from django.dispatch import receiver

from combat.dice import Die, Rolled
from combat.models import LoggedAttack, LoggedRoll
from combat.sight import Sight
from rules.datatypes import Json
from sheets import live
from sheets.accounts.archive import archiving
from sheets.models import Character, User

State = Literal["proposed", "applied", "undone", "dismissed", "done"]
_BESIDE = 12


@dataclass
class AttackStatus:
    targets: list[str]
    """Their names. Empty for a typed defense."""
    hit: bool
    state: State
    """`done` if it changes nothing."""
    can_apply: bool
    can_dismiss: bool
    can_undo: bool


@dataclass
class ShownRoll:
    id: int
    user: str
    character: str
    label: str
    expression: str
    dice: list[Die]
    """Empty, as is `expression`, when a player sees the roll of an NPC that is not revealed."""
    total: int
    """Of an attack, the damage to its first target."""
    outcome: str
    private: bool
    typed: bool
    """Whether it was rolled with real dice."""
    created: datetime
    attack: AttackStatus | None


def record(
    sight: Sight,
    character: Character | None,
    rolled: Rolled,
    *,
    private: bool = False,
    typed: bool = False,
    request_id: UUID | None = None,
) -> LoggedRoll:
    """Call it while `writing`. The roll of someone whom players cannot see goes to the GMs alone."""
    roll = LoggedRoll.objects.create(
        campaign_id=sight.campaign_id,
        user=sight.user,
        character=character,
        request_id=request_id or uuid4(),
        name=character.name if character else "",
        result=rolled.to_json(),
        private=bool(sight.member) and (private or (character is not None and sight.is_unseen(character))),
        veiled=character is not None and sight.is_veiled(character),
        typed=typed,
    )
    announce(sight, roll)
    return roll


def announce(sight: Sight, roll: LoggedRoll) -> None:
    """Players do not hear of a GM's private roll. They do of their own, even when a GM settles it."""
    if roll.campaign_id:
        secret = roll.private and sight.is_gm and roll.user_id == sight.user.pk
        live.announce(f"rolls:{roll.campaign_id}", secret=secret)


def repeated(sight: Sight, request_id: UUID) -> LoggedRoll | None:
    """The roll that this request already made. The lock makes a simultaneous repeat wait for the first."""
    User.objects.select_for_update(no_key=True).filter(pk=sight.user.pk).exists()
    return LoggedRoll.objects.filter(user=sight.user, request_id=request_id).first()


def rolls_for(sight: Sight) -> QuerySet[LoggedRoll]:
    """Newest first. Outside a campaign, the user's own."""
    rolls = LoggedRoll.objects.filter(campaign=sight.campaign_id).select_related("user", "attack__change")
    rolls = rolls.defer("attack__steps", "attack__change__patch").order_by("-id")
    if sight.member is None:
        return rolls.filter(user=sight.user)
    return rolls if sight.is_gm else rolls.filter(Q(private=False) | Q(user=sight.user))


def show(sight: Sight, roll: LoggedRoll) -> ShownRoll:
    result, is_open = roll.result, sight.is_gm or not roll.veiled
    attack = getattr(roll, "attack", None)
    return ShownRoll(
        id=roll.pk,
        user=roll.user.username if roll.user else "",
        character=roll.name,
        label=result["label"],
        expression=result["expression"] if is_open else "",
        dice=[Die(**die) for die in result["dice"]] if is_open else [],
        total=result["total"],
        outcome=result["outcome"] if is_open or attack else "",
        private=roll.private,
        typed=roll.typed,
        created=roll.created,
        attack=attack and _status(sight, attack),
    )


def awaited(attack: LoggedAttack) -> set[str]:
    """The ids of those whose owner decides. The attacker agreed by rolling, and is asked only if no target changes."""
    return attack.struck or {str(attack.roll.character_id)}


def may_apply(sight: Sight, attack: LoggedAttack) -> bool:
    return sight.is_gm or awaited(attack) <= sight.own


def may_dismiss(sight: Sight, attack: LoggedAttack) -> bool:
    return attack.roll.user_id == sight.user.pk or may_apply(sight, attack)


def may_undo(sight: Sight, attack: LoggedAttack) -> bool:
    return sight.is_gm or (attack.change is not None and attack.change.user_id == sight.user.pk)


def _status(sight: Sight, attack: LoggedAttack) -> AttackStatus:
    is_open = attack.state == "proposed"
    return AttackStatus(
        targets=[target["name"] for target in attack.targets],
        hit=attack.hit,
        state=cast(State, attack.state),
        can_apply=is_open and may_apply(sight, attack),
        can_dismiss=is_open and may_dismiss(sight, attack),
        can_undo=attack.state == "applied" and attack.change is not None and may_undo(sight, attack),
    )


def latest(sight: Sight, count: int = _BESIDE, before: str = "") -> Json:
    rolls = rolls_for(sight)
    if before.isascii() and before.isdecimal():
        rolls = rolls.filter(pk__lt=int(before[:18]))
    found = list(rolls[: count + 1])
    return {"rolls": [show(sight, roll) for roll in found[:count]], "has_older": len(found) > count}


@receiver(archiving)
def _add_own_rolls(user: User, files: list[tuple[str, object]], **_: Any) -> None:
    rolls = LoggedRoll.objects.filter(user=user).order_by("pk")
    listed = rolls.values("created", "name", label=F("result__label"), total=F("result__total"))
    files.append(("rolls.json", list(listed)))
