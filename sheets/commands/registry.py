"""Every named command, and the reading of one from a request."""

from typing import Any, get_args

from pydantic import ValidationError

from rules.errors import Refused, from_validation, unknown
from sheets.commands import building, effects, equipment, items, numbers, undo
from sheets.commands.base import Command

COMMANDS: dict[str, type[Command]] = {
    name: member
    for module in (numbers, building, items, equipment, effects, undo)
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Command)
    for name in get_args(member.model_fields["command"].annotation)
}


def read_command(fields: Any) -> Command:
    if not isinstance(fields, dict) or not isinstance(fields.get("command"), str):
        raise Refused("A command is an object that names its “command”.", "command")
    if fields["command"] not in COMMANDS:
        raise unknown("command", fields["command"], COMMANDS, "command")
    try:
        return COMMANDS[fields["command"]].model_validate(fields)
    except ValidationError as error:
        raise from_validation(error) from error
