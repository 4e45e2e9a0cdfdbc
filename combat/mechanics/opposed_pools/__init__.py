"""Both sides roll a pool. The attacker's hits, less the defender's, are the damage."""

from combat.mechanics.base import Attack, Consequence, Odds, Option, Result, Roller
from combat.mechanics.handling import check_wielded
from combat.mechanics.opposed_pools.steps import DEFENSES, Contest, aims, contest_of, is_hiding
from combat.mechanics.pooled import BONUS, faces
from combat.mechanics.reading import armory, number
from combat.mechanics.wording import counted
from rules.engine.sheet import Sheet
from rules.errors import Refused

SEVERAL_TARGETS = False


def weapons(attacker: Sheet) -> dict[str, str]:
    return armory(attacker, "pool", "Empty hand")


def options(attacker: Sheet, weapon: str) -> list[Option]:
    return [
        Option("aim", "Try to", "damage", tuple(aims(attacker, weapon).items())),
        Option("defense", "The target defends with", "best", (("best", "Its best defense"), *DEFENSES.items())),
        BONUS,
        Option("defense_bonus", "Dice added to the target's pool", 0, least=BONUS.least, most=BONUS.most),
    ]


def quick_numbers() -> list[Option]:
    return [
        *(Option(key, name, 6, most=200) for key, name in DEFENSES.items()),
        Option("hp.max", "Health", 12, least=1),
        Option("skill.physical-awareness.pool", "Mental + Physical Awareness", 4, most=200),
        Option("skill.spiritual-awareness.pool", "Mental + Spiritual Awareness", 2, most=200),
    ]


def check_ready(attack: Attack) -> None:
    if is_hiding(attack):
        return
    check_wielded(attack)
    if attack.item is None and number(attack.attacker, "hands.empty") < 1:
        raise Refused(f"{attack.attacker.character['name']} has no empty hand.", "weapon")


def resolve(attack: Attack, roll: Roller) -> Result:
    contest = contest_of(attack)
    if contest.hopeless:
        return Result([contest.hopeless], contest.failure)
    steps, hits = list(contest.notes), []
    for side in (contest.attacker, contest.defender):
        rolled = side.pool.roll(side.dice, roll, side.label)
        hits.append(rolled.total)
        size = side.pool.size(side.dice)
        dice, scored = counted(size, "die", "dice"), counted(rolled.total, "hit", "hits")
        steps.append(f"{side.label}, {dice}: rolled {faces(rolled, size)}, which is {scored}.")
    net = hits[0] - hits[1]
    steps.append(
        f"{attack.attacker.character['name']} {'wins' if net > 0 else 'loses'} by {abs(net)}." if net else "A tie."
    )
    if not contest.wins(net):
        return Result(steps, contest.failure)
    if contest.bonus_damage is None:
        return Result(steps, contest.success, hit=True, consequences=contest.consequences)
    return _wound(attack, contest, net, steps)


def _wound(attack: Attack, contest: Contest, net: int, steps: list[str]) -> Result:
    damage, type_ = contest.damage(net), "non-lethal" if attack.options["aim"] == "non-lethal" else "lethal"
    if contest.bonus_damage:
        why = "Two-handing" if attack.item is not None and attack.item["hands"] > 1 else "Bonus damage"
        steps.append(f"{why}: {contest.bonus_damage:+}, for {damage}.")
    hurt = Consequence(0, "action", "damage", {"amount": damage, "type": type_})
    return Result(steps, f"A hit for {damage} {type_} damage.", damage, True, [hurt])


def odds(attack: Attack) -> Odds:
    from combat.mechanics.opposed_pools.exact_odds import exact_odds

    return exact_odds(contest_of(attack), number(attack.target, "hp.current"))
