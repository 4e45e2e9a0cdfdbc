"""Tells the kinds of uploaded file apart."""

from typing import Any

from django.http import HttpRequest

from rules import limits
from rules.characters import read_file
from rules.errors import Refused
from sheets.characters.files import Arrival


def uploaded(request: HttpRequest) -> Any:
    if "file" not in request.FILES:
        raise Refused("Choose a file, and send it as “file”.", "file")
    try:
        return read_file(request.FILES.getlist("file")[0].read(limits.FILE_BYTES + 1))
    except Refused as error:
        raise Refused(error.message, "file") from error


def read_character(content: Any) -> Arrival:
    return Arrival.read(content)
