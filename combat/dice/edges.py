"""Advantage and disadvantage. An edge is above 0 for the one, and below 0 for the other."""

from collections.abc import Sequence

from rules.numbers import Number

EDGES = {"normal": 0, "advantage": 1, "disadvantage": -1}


def net_edge(*edges: Number) -> int:
    """Any advantage cancels any disadvantage, however many there are of each."""
    return any(edge > 0 for edge in edges) - any(edge < 0 for edge in edges)


def tries(edge: int) -> int:
    return 2 if edge else 1


def kept(totals: Sequence[int], edge: int) -> int:
    return max(totals) if edge > 0 else min(totals)
