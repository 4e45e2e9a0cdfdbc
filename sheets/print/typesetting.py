"""Runs a Typst template. Its document reaches it as JSON, never as markup."""

import json
import re
import subprocess
import sys
import threading
from base64 import b64encode
from pathlib import Path
from typing import Any, Literal

from rules.datatypes import Json
from rules.errors import Refused
from rules.fixtures import ASSETS

Paper = Literal["a4", "letter"]
CHARACTERS = 1_000_000
_SECONDS = 60
_TOO_LONG = "This is too long to print. Shorten its notes, or remove some of its items."
# Typst keeps 100 MB or more of what it has set, so it runs in a process of its own.
_COMPILER = [sys.executable, "-P", str(Path(__file__).with_name("compiler.py"))]
_compilers = threading.Semaphore(2)
_LONG_WORD = re.compile(r"\w{24}(?=\w)")


def typeset(template: str, document: Json, paper: Paper, portrait: bytes | None = None) -> bytes:
    data = {**_breakable(document), "paper": paper}
    if len(json.dumps(data, ensure_ascii=False)) > CHARACTERS:
        raise Refused(_TOO_LONG)
    data["portrait"] = portrait and b64encode(portrait).decode()
    command, text = [*_COMPILER, str(ASSETS / "templates" / "print" / f"{template}.typ")], json.dumps(data).encode()
    try:
        with _compilers:
            return subprocess.check_output(command, input=text, timeout=_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Refused(_TOO_LONG) from error


def _breakable(value: Any) -> Any:
    """With places to break any word that would run out of its column."""
    match value:
        case str():
            return _LONG_WORD.sub("\\g<0>\u200b", value)
        case dict():
            return {key: _breakable(each) for key, each in value.items()}
        case list() | tuple():
            return [_breakable(each) for each in value]
    return value
