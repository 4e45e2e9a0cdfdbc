"""A table as text, in the form that spreadsheets copy and paste."""

import csv
import io
import re
from typing import Any

from rules import limits
from rules.datatypes import check_stored
from rules.errors import Refused
from rules.schema.numbers import Column
from sheets.typed import as_typed, decimal_mark, read_typed

_RANGE = re.compile(r"(.*?[0-9]) *(?:\+|(?:[-–—]|to) *[-−]?[0-9.,]+)")
"""Books print a band as "10–11" or "20+". A table holds where each band starts."""


def as_text(rows: list[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(as_typed, row) for row in rows)
    return text.getvalue()


def read_table(text: str, columns: list[Column], field: str) -> list[list[Any]]:
    lines = [(number, line) for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1) if line.strip()]
    if len(lines) > limits.TABLE_ROWS + 1:
        raise Refused(f"A table can have at most {limits.TABLE_ROWS:,} rows.", field)
    rows: dict[Any, list[Any]] = {}
    order = None
    for number, line in lines:
        try:
            cells = _cells(line, len(columns))
            if not rows and (named := _named_order(cells, columns)):
                order = named
                continue
            if number == lines[0][0] and _is_title(cells, columns):
                continue
            row = _row([cells[index] for index in order if index < len(cells)] if order else cells, columns)
            if rows.setdefault(row[0], row) is not row:
                raise Refused(f"An earlier line also starts with “{as_typed(row[0])[:40]}”.")
        except (Refused, csv.Error) as error:
            raise Refused(f"Line {number}: {error}", field) from error
    if not rows:
        raise Refused("A table needs at least one row.", field)
    return list(rows.values())


def _cells(line: str, wanted: int) -> list[str]:
    """A tab cannot be typed into a form, so other marks part cells too."""
    marks = "\t;," if decimal_mark.get() == "." else "\t;"
    mark = next((mark for mark in marks if mark in line), " ")
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    while len(cells) > wanted and not cells[-1]:
        cells.pop()
    return cells


def _named_order(cells: list[str], columns: list[Column]) -> list[int] | None:
    """Where each column is, if this line is a heading that names them all."""
    places = {cell.casefold(): index for index, cell in enumerate(cells) if cell}
    order = [places.get(column.name.casefold(), places.get(column.key, -1)) for column in columns]
    return None if -1 in order else order


def _is_title(cells: list[str], columns: list[Column]) -> bool:
    return any(column.type in ("number", "dice") for column in columns) and not re.search("[0-9]", "".join(cells))


def _row(cells: list[str], columns: list[Column]) -> list[Any]:
    names = [column.name or column.key for column in columns]
    if len(cells) != len(columns):
        raise Refused(f"It has {len(cells)} cell(s), and needs {len(columns)}: {', '.join(names)}.")
    if columns[0].type == "number" and (band := _RANGE.fullmatch(cells[0][:80])):
        cells = [band[1], *cells[1:]]
    row = [read_typed(cell, column.type, name) for cell, column, name in zip(cells, columns, names, strict=True)]
    for stored, column, name in zip(row, columns, names, strict=True):
        check_stored(stored, column.type, name)
    return row
