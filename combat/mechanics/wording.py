"""Phrases that the forms and the steps of every mechanic share."""

from collections.abc import Iterable


def as_choices(keys: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((key, key.capitalize()) for key in keys)


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def plus(bonus: int) -> str:
    return f"{'−' if bonus < 0 else '+'} {abs(bonus)}"
