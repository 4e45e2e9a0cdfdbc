"""Rolling an attack into the log. Nothing on any sheet changes until it is applied."""

from dataclasses import asdict, dataclass
from uuid import UUID

from django.db.models import BigIntegerField
from django.http import Http404

from combat.attacking.aiming import Aim, Attacker
from combat.attacks import resolve
from combat.dice import Rolled
from combat.mechanics.base import Option
from combat.models import LoggedAttack, LoggedRoll
from combat.rolls import log
from combat.rolls.log import ShownRoll
from combat.rolls.rolling import OwnThrow
from combat.sight import Sight
from rules.errors import Refused
from sheets.commands.writer import Conflict
from sheets.models import Character, User
from sheets.transactions import writing


class AttackRoll(Aim, OwnThrow):
    pass


@dataclass
class ShownAttack(ShownRoll):
    choices: list[str]
    """The options that were not the default."""
    steps: list[str] | None
    """Null if they would give away numbers that the viewer may not know."""


def roll_attack(user: User, character_id: UUID, wish: AttackRoll) -> ShownAttack:
    attacker = Attacker.load(user, character_id)
    sight = attacker.sight
    with writing():
        roll = log.repeated(sight, wish.request_id) or _roll(attacker, wish)
    if not hasattr(roll, "attack") or roll.campaign_id != sight.campaign_id:
        raise Conflict("Another roll has this request id.", "request_id")
    return show(sight, roll.attack)


def _roll(attacker: Attacker, wish: AttackRoll) -> LoggedRoll:
    sight, targets = attacker.sight, attacker.targets(wish)
    # Which die is asked for next would tell a player, without any roll being made, what hits.
    if wish.faces is not None and (unknown := attacker.unknown_targets(wish)):
        ways = "Let the server roll, or tell the GM what your dice show."
        raise Refused(f"Real dice would give away {unknown[0].name}'s numbers, which are not revealed. {ways}", "faces")
    attack = attacker.build(wish)
    result = wish.throw(lambda roller: resolve(attack, roller))
    roll = log.record(
        sight,
        attacker.character,
        Rolled(attacker.weapons[wish.weapon], "", (), result.damage, result.summary),
        private=wish.private or any(map(sight.is_unseen, targets)),
        typed=wish.faces is not None,
        request_id=wish.request_id,
    )
    options = attacker.mechanic.options(attacker.sheet, wish.weapon)
    LoggedAttack.objects.create(
        roll=roll,
        weapon=wish.weapon,
        targets=[{"id": str(target.id), "name": target.name} for target in targets],
        defense=wish.defense or {},
        options=dict(attack.options),
        choices=[
            _in_words(each, attack.options[each.key]) for each in options if attack.options[each.key] != each.default
        ],
        steps=result.steps,
        hit=result.hit,
        consequences=[asdict(each) for each in result.consequences if targets or each.who == "attacker"],
    )
    return roll


def _in_words(option: Option, value: object) -> str:
    if isinstance(value, bool):
        return option.label if value else f"{option.label}: no"
    return f"{option.label}: {dict(option.choices).get(str(value), value)}"


def find(user: User, attack_id: int, lock: bool = False) -> tuple[Sight, LoggedAttack]:
    # Django guards a plain key against numbers too large for the database, but not a one-to-one key.
    wanted = LoggedAttack.objects.filter(pk=min(attack_id, BigIntegerField.MAX_BIGINT))
    if lock:
        wanted.select_for_update().exists()
    if attack := wanted.select_related("roll__user", "change").first():
        sight = Sight.of(user, attack.roll.campaign_id)
        if log.rolls_for(sight).filter(pk=attack.pk).exists():
            return sight, attack
    raise Http404


def show(sight: Sight, attack: LoggedAttack) -> ShownAttack:
    is_open = sight.is_gm or _knows_everyone(sight, attack)
    choices = attack.choices if is_open or not attack.roll.veiled else []
    return ShownAttack(**vars(log.show(sight, attack.roll)), choices=choices, steps=attack.steps if is_open else None)


def _knows_everyone(sight: Sight, attack: LoggedAttack) -> bool:
    if attack.roll.veiled and attack.roll.character_id not in sight.revealed:
        return False
    targets = Character.with_deleted.filter(pk__in=[target["id"] for target in attack.targets]).defer("document")
    return sum(map(sight.knows, targets)) == len(attack.targets)
