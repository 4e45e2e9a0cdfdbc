"""The rules that `armor_class` and `protection_class` share, since the second is laid over the first."""

from combat.mechanics.reading import number, whole
from rules.dice import Dice, make
from rules.engine.scope import Scope
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.errors import Refused

ADJACENT = 5


def is_incapacitated(v: Scope) -> bool:
    return v.has("condition.incapacitated")


def check_able(v: Scope) -> None:
    if is_incapacitated(v):
        raise Refused(f"{v['name']} is incapacitated, and cannot attack.")


def is_elusive(v: Scope) -> bool:
    """Whether no attack on it has advantage."""
    return v.has("feature.elusive") and not is_incapacitated(v)


def is_helpless(v: Scope, adjacent: bool) -> bool:
    """Whether every hit on it is critical."""
    return adjacent and (v.has("condition.paralyzed") or v.has("condition.unconscious"))


def prone_edge(v: Scope, adjacent: bool) -> int:
    return (1 if adjacent else -1) if v.has("condition.prone") else 0


def cover_bonus(target: Sheet, cover: str) -> int:
    return int(target.ruleset.columns["cover.ac"][cover])


def weapon_damage(item: Thing, thrown: bool) -> Dice | int:
    """The sheet's figure counts what is added in melee alone, such as Rage."""
    return whole(item["damage"] - item["melee_damage"] if thrown else item["damage"])


def extra_damage(item: Thing) -> Dice | int:
    return whole(item["extra_damage"]) if item["attuned"] or not item["attunement"] else 0


def with_dice_doubled(amount: Dice | int) -> Dice | int:
    """A critical hit doubles the dice, and not what is added to them."""
    return amount + make(list(amount.groups)) if isinstance(amount, Dice) else amount


def further_dice(amount: Dice | int, count: int) -> Dice | int:
    """More of a weapon's first kind of die, as Brutal Critical gives."""
    return make([(count, amount.groups[0][1])]) if isinstance(amount, Dice) else 0


def damage_to_drop(target: Sheet) -> int:
    return max(1, number(target, "hp.current") + number(target, "hp.temp"))
