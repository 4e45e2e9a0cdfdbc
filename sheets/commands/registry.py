"""Every named command, and the reading of one from a request."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from rules.errors import Refused, from_validation, unknown
from sheets.commands import building, effects, equipment, items, numbers, undo
from sheets.commands.base import Command

COMMANDS: dict[str, type[Command]] = {}
C = TypeVar("C", bound=Command)
M = TypeVar("M", bound=BaseModel)


def register(command: type[C]) -> type[C]:
    """Makes a command known by the name in its literal `command` field."""
    COMMANDS.update(dict.fromkeys(get_args(command.model_fields["command"].annotation), command))
    return command


for module in (numbers, building, items, equipment, effects, undo):
    for member in vars(module).values():
        if isinstance(member, type) and issubclass(member, Command):
            register(member)


def read_command(fields: Any) -> Command:
    return read_among(COMMANDS, fields)


def read_among(commands: Mapping[str, type[M]], fields: Any) -> M:
    if not isinstance(fields, dict) or not isinstance(fields.get("command"), str):
        raise Refused("A command is an object that names its “command”.", "command")
    if fields["command"] not in commands:
        raise unknown("command", fields["command"], commands, "command")
    try:
        return commands[fields["command"]].model_validate(fields)
    except ValidationError as error:
        raise from_validation(error) from error
