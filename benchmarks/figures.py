"""Measured figures, and their Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

BEGIN, END = "<!-- figures: begin -->\n", "<!-- figures: end -->\n"


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True


def number(value: float) -> str:
    return (
        f"{value:,.0f}" if value >= 10 or isinstance(value, int) else f"{value:.1f}" if value >= 1 else f"{value:.2f}"
    )


def spread(values: Iterable[float]) -> str:
    ordered = sorted(values)
    return "–".join(dict.fromkeys([number(ordered[0]), number(ordered[-1])]))


def at_most(what: str, values: Iterable[float], unit: str, limit: float | None = None, beside: str = "") -> Figure:
    """The worst of the values decides whether the target is met."""
    values, spaced = list(values), unit if unit == "×" else f" {unit}"
    measured = ", ".join(filter(None, [spread(values) + spaced, beside]))
    return (
        Figure(what, measured) if limit is None else Figure(what, measured, f"{limit:g}{spaced}", max(values) <= limit)
    )


def over_floor(
    what: str, times: Iterable[float], floor: float, *, ratio: float | None = None, limit: float | None = None
) -> Figure:
    """The target is either a `ratio` to the floor or a `limit` in milliseconds."""
    times = list(times)
    figure = at_most(what, times, "ms", limit, f"{spread(time / floor for time in times)}×")
    return figure if ratio is None else figure._replace(target=f"{ratio:g}×", met=max(times) / floor <= ratio)


def table(columns: Mapping[str, Sequence[Figure]]) -> str:
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for column, figures in columns.items():
        for what, measured, target, met in figures:
            rows.setdefault((what, target), {})[column] = measured if met else f"{measured} **missed**"
    lines = [["What", "Target", *columns], ["---"] * (2 + len(columns))]
    lines += [[*row, *(cells.get(column, "") for column in columns)] for row, cells in rows.items()]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rewrite(page: Path, report: str) -> None:
    before, rest = page.read_text().split(BEGIN)
    page.write_text(before + BEGIN + report + END + rest.split(END)[1])
