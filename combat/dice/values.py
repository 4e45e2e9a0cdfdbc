"""Rolls a value of a sheet in the way that its ruleset declares."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from combat.dice.edges import net_edge, tries
from combat.dice.notation import Group, Term, check_sides, read_notation, roll_terms
from combat.dice.pools import Pool, roll_definition
from combat.dice.rolled import Rolled
from combat.mechanics.base import Roller
from rules.datatypes import to_text
from rules.dice import Dice
from rules.engine.sheet import Sheet
from rules.engine.things import Thing
from rules.errors import Refused, unknown
from rules.numbers import Number
from rules.schema.numbers import Value
from sheets.formatting import titled


def roll_value(sheet: Sheet, key: str, roller: Roller, edge: int = 0, bonus: str = "") -> Rolled:
    """`edge` above 0 is advantage, and below 0 disadvantage. `bonus` is notation; to a pool it adds dice."""
    if key not in sheet.values:
        raise unknown("value", key, sheet.values, "key")
    (value, item), roll = sheet.locate(key), roll_definition(sheet, key)
    if value is None or value.type not in ("number", "dice") or (roll is None and value.type != "dice"):
        raise Refused(f"“{key}” is not something to roll.", "key")
    label = titled(value, item)
    terms = [*_terms(amount_of(sheet, value, item)), *(read_notation(bonus, "bonus") if bonus.strip() else ())]
    edge = net_edge(edge, sheet.read(value.edge, item))

    if roll is None or roll.style == "dice":
        rolled = _with_edge(lambda: roll_terms(terms, roller, label), edge)
    elif roll.style == "sum":
        rolled = _check(math.floor(sheet.read(roll.sides, item)), terms, edge, roller, label)
    else:
        pool, size = Pool.of(sheet, key), roll_terms(terms, roller, f"{label}, dice added to the pool")
        rolled = _with_edge(lambda: pool.roll(size.total, roller, label), edge)
        if size.dice:
            rolled = _noting(rolled, f"{size.expression} gave a pool of {size.total}")
    if edge:
        rolled = _noting(rolled, "With advantage" if edge > 0 else "With disadvantage")
    return _cut(rolled, sheet.read(value.cut, item))


def rollable(sheet: Sheet) -> dict[str, str]:
    """The label of each value that is worth rolling, by key. Damage that is a plain number is not."""
    found = {}
    for key in sheet.values:
        value, item = sheet.locate(key)
        if value and (value.roll or isinstance(amount_of(sheet, value, item), Dice)):
            found[key] = titled(value, item)
    return dict(sorted(found.items(), key=lambda pair: pair[1].casefold()))


def amount_of(sheet: Sheet, value: Value, item: Thing | None) -> Any:
    """Exact, where `sheet.values` has it as JSON."""
    return sheet.scope[value.key] if item is None else item[value.key.removeprefix("item.")]


def after_cut(total: int, percent: Number) -> int:
    return max(0, total * (100 - percent) // 100) if percent > 0 and total > 0 else total


def _terms(amount: Any) -> list[Term]:
    if isinstance(amount, Dice):
        return [*(Group(count, sides) for count, sides in amount.groups), amount.flat]
    return [math.floor(amount)]


def _check(sides: int, terms: Sequence[Term], edge: int, roller: Roller, label: str) -> Rolled:
    check_sides(sides)
    rolled = roll_terms([Group(tries(edge), sides, keep=edge), *terms], roller, label)
    natural = next(die.face for die in rolled.dice if die.kept)
    return _noting(rolled, f"Natural {natural}") if natural in (1, sides) else rolled


def _with_edge(roll_once: Callable[[], Rolled], edge: int) -> Rolled:
    """With an edge, the whole roll is made twice, and the better or the worse counts."""
    if not edge:
        return roll_once()
    both = roll_once(), roll_once()
    chosen = max(both, key=lambda rolled: rolled.total * edge)
    dice = (replace(die, kept=die.kept and rolled is chosen) for rolled in both for die in rolled.dice)
    return replace(chosen, dice=tuple(dice))


def _cut(rolled: Rolled, percent: Number) -> Rolled:
    if (total := after_cut(rolled.total, percent)) == rolled.total:
        return rolled
    return _noting(replace(rolled, total=total), f"{rolled.total} less {to_text(percent)}%")


def _noting(rolled: Rolled, note: str) -> Rolled:
    return replace(rolled, outcome=f"{rolled.outcome}. {note}" if rolled.outcome else note)
