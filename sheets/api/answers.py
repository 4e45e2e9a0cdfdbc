"""The shapes that several endpoints share. They document; answers are built as plain JSON."""

from typing import Annotated, NotRequired
from uuid import UUID

from pydantic import Field
from typing_extensions import TypedDict

from rules.datatypes import Json
from sheets.api.router import LARGEST_ID, Shape
from sheets.campaigns.releases import Difference

SheetValue = bool | float | str | list[str]
AccountId = Annotated[int, Field(ge=1, le=LARGEST_ID)]


class SheetWarning(Shape):
    key: str
    """The value, input or pick that it concerns, or `item.ID`."""
    message: str


class Term(TypedDict):
    label: str
    value: SheetValue | None
    applied: bool
    assumed: bool
    reason: NotRequired[str]
    assumption: NotRequired[str]
    key: NotRequired[str]


class Sheet(Shape):
    ruleset: str
    values: dict[str, SheetValue]
    warnings: list[SheetWarning]
    explain: dict[str, list[Term]] = {}
    """The terms of every value. Only on request."""


class SavedSheet(Sheet):
    revision: int


class Created(Shape):
    id: UUID
    revision: int
    url: str
    """The path of the sheet's page."""
    notices: list[str]
    """What could not be taken over as it was."""


class ChangedValue(Shape):
    key: str
    label: str
    before: str
    after: str


def changed_values(differences: list[Difference]) -> list[Json]:
    return [difference._asdict() for difference in differences]


class Upload(Shape):
    file: bytes
