"""What every named command is."""

from typing import Annotated, ClassVar
from uuid import UUID, uuid4

from pydantic import BaseModel, ConfigDict, Field

from rules import limits
from sheets.commands import writer
from sheets.commands.writer import Edit, Outcome
from sheets.models import User
from sheets.typed import TYPED_NUMBER

_SIZE = Field(strict=True, ge=-limits.STORED_NUMBER, le=limits.STORED_NUMBER, allow_inf_nan=False)
Amount = Annotated[float, _SIZE, TYPED_NUMBER]
Count = Annotated[int, Field(strict=True, ge=0, le=limits.STORED_NUMBER), TYPED_NUMBER]
Quantity = Annotated[int, Field(strict=True, ge=1, le=limits.STORED_NUMBER), TYPED_NUMBER]


class Command(BaseModel):
    """A subclass names itself in a literal `command` field, and is listed in `sheets.commands.registry`."""

    model_config = ConfigDict(extra="forbid", defer_build=True, use_attribute_docstrings=True)
    relative: ClassVar[bool] = True
    """Whether it moves numbers by an amount, and so can be undone after later such moves."""

    command: str
    request_id: UUID = Field(default_factory=uuid4)
    """A request with an id that was seen before changes nothing."""
    revision: Annotated[int, Field(ge=0, le=2**31 - 1)] | None = None
    """The revision that the caller saw."""

    def apply(self, edit: Edit) -> str:
        """Changes the character, and says in words what it did."""
        raise NotImplementedError

    def run(self, character_id: UUID, by: User) -> Outcome:
        def apply(edits: list[Edit]) -> None:
            edits[0].summary = self.apply(edits[0])

        return writer.change(
            [character_id], apply, by=by, command=self.command, request_id=self.request_id, relative=self.relative
        )[0]
