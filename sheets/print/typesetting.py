"""Runs a Typst template. Its document reaches it as JSON, never as markup."""

import json
import re
from base64 import b64encode
from functools import cache
from typing import Any, Literal

import typst

from rules.datatypes import Json
from rules.fixtures import ASSETS

Paper = Literal["a4", "letter"]
_TEMPLATES = ASSETS / "templates" / "print"
# Inputs are text, and SVG is the one way in which Typst reads a square PNG from text.
_PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
    '<image width="100" height="100" href="data:image/png;base64,{}"/></svg>'
)
_LONG_WORD = re.compile(r"\w{24}(?=\w)")


def typeset(template: str, document: Json, paper: Paper) -> bytes:
    data = {**_prepared(document), "paper": paper}
    try:
        # PDF/A forbids the box that stands for a missing letter. Typst has no other way to report one.
        return _compile(template, {**data, "letters_missing": False}, ["a-2b"])
    except typst.TypstError as error:
        return _compile(template, {**data, "letters_missing": "could not be displayed" in error.message}, [])


def _compile(template: str, data: Json, standards: Any) -> bytes:
    compiler = typst.Compiler(
        _TEMPLATES / f"{template}.typ", font_paths=_fonts(), sys_inputs={"data": json.dumps(data)}
    )
    pdf = compiler.compile(format="pdf", pdf_standards=standards, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, and the host's for the letters that those lack."""
    return typst.Fonts()


def _prepared(value: Any) -> Any:
    """Ready for JSON, with places to break any word that would run out of its column."""
    match value:
        case str():
            return _LONG_WORD.sub("\\g<0>\u200b", value)
        case bytes():
            return _PICTURE.format(b64encode(value).decode())
        case dict():
            return {key: _prepared(each) for key, each in value.items()}
        case list() | tuple():
            return [_prepared(each) for each in value]
    return value
