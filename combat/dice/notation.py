"""Free dice notation: 2d6+3, 4d6kh3, 2d20kl, d%."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, UnexpectedInput

from combat.dice.rolled import Die, Rolled
from combat.mechanics.base import Roller
from rules import limits
from rules.errors import Refused

GRAMMAR = r"""
start: first later*
first: [SIGN] _amount
later: SIGN _amount
_amount: NUMBER | dice
dice: [NUMBER] "d"i (NUMBER | PERCENT) [KEEP [NUMBER]]

SIGN: "+" | "-" | "−" | "–"
KEEP: /k[hl]?/i
PERCENT: "%"
NUMBER: /[0-9]+/
%ignore /\s+/
"""
_EXAMPLE = "Write dice like 2d6+3 or 4d6kh3."


@dataclass(frozen=True)
class Group:
    """Dice of one size. A negative count is subtracted."""

    count: int
    sides: int
    keep: int = 0
    """How many of the highest count; if negative, of the lowest; if 0, all."""

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count:+}d{self.sides}{keep}"

    def roll(self, roller: Roller, purpose: str) -> list[Die]:
        faces = [roller(self.sides, purpose) for _ in range(abs(self.count))]
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        dropped = set(ranked[abs(self.keep) :] if self.keep else ())
        return [Die(self.sides, face, index not in dropped) for index, face in enumerate(faces)]


Term = Group | int


def roll_notation(text: str, roller: Roller, label: str = "") -> Rolled:
    return roll_terms(read_notation(text), roller, label)


def roll_terms(terms: Sequence[Term], roller: Roller, label: str = "") -> Rolled:
    written = "".join(f"{term:+}" if isinstance(term, int) else str(term) for term in terms if term)
    expression = written.removeprefix("+") or "0"
    dice: list[Die] = []
    total = sum(term for term in terms if isinstance(term, int))
    for group in (term for term in terms if isinstance(term, Group)):
        shown = group.roll(roller, label or expression)
        dice += shown
        total += sum(die.face for die in shown if die.kept) * (1 if group.count > 0 else -1)
    return Rolled(label or expression, expression, tuple(dice), total)


def read_notation(text: str, field: str = "dice") -> list[Term]:
    """Checks every limit, so that a refusal comes before any die is rolled."""
    if len(text) > limits.NAME_LENGTH:
        raise Refused(f"A roll can have at most {limits.NAME_LENGTH} characters.", field)
    try:
        terms = [_term(part, field) for part in _parser().parse(text).children]
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise Refused(f"Something is missing. {_EXAMPLE}", field) from error
        raise Refused(f"“{token or text[error.pos_in_stream or 0]}” does not belong here. {_EXAMPLE}", field) from error
    check_count(sum(abs(term.count) for term in terms if isinstance(term, Group)), field)
    return terms


def check_count(dice: int, field: str = "") -> None:
    if dice > limits.DICE:
        raise Refused(f"At most {limits.DICE:,} dice can be rolled at once.", field)


def check_sides(sides: int, field: str = "") -> None:
    if not 1 <= sides <= limits.DIE_SIDES:
        raise Refused(f"A die has from 1 to {limits.DIE_SIDES:,} sides.", field)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def _term(part: Any, field: str) -> Term:
    sign_token, amount = part.children
    sign = 1 if sign_token in (None, "+") else -1
    if isinstance(amount, str):
        if int(amount) > limits.STORED_NUMBER:
            raise Refused(f"A number can be at most {limits.STORED_NUMBER:,}.", field)
        return sign * int(amount)
    how_many, size, keep, kept = amount.children
    count, sides = int(how_many or 1), 100 if size == "%" else int(size)
    check_sides(sides, field)
    if count == 0:
        raise Refused("Roll at least one die.", field)
    if keep is None:
        return Group(sign * count, sides)
    if not 1 <= (keeping := int(kept or 1)) <= count:
        raise Refused(f"Keep at least one die, and no more than the {count} rolled.", field)
    return Group(sign * count, sides, -keeping if keep.lower() == "kl" else keeping)
