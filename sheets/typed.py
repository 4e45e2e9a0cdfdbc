"""Values as people type them."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.formats import get_format
from django.utils.translation.trans_real import parse_accept_lang_header
from pydantic import BeforeValidator

from rules.datatypes import Type, check_stored, to_text
from rules.errors import Refused

decimal_mark = ContextVar("decimal_mark", default=".")


def decimal_mark_middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Pages are in English, but numbers are typed as the browser's language writes them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        token = decimal_mark.set(_mark_for(request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:100]))
        try:
            return respond(request)
        finally:
            decimal_mark.reset(token)

    return middleware


@lru_cache(maxsize=256)
def _mark_for(accept_language: str) -> str:
    languages = [language for language, _ in parse_accept_lang_header(accept_language) if language != "*"]
    return "," if languages and get_format("DECIMAL_SEPARATOR", languages[0], use_l10n=True) == "," else "."


def read_number(text: str, field: str = "value") -> int | float:
    mark = decimal_mark.get()
    group = "[" + ("," if mark == "." else ".") + " \u00a0\u202f'’]"
    shape = rf"([+-]?) *([1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[0-9]*)(?:{re.escape(mark)}([0-9]*))?"
    match = re.fullmatch(shape, text.strip().replace("−", "-").replace("–", "-")) if len(text) < 40 else None
    if not match or not (match[2] or match[3]):
        example = f"such as 12 or 1{mark}5"
        raise Refused(f"“{text.strip()[:40]}” is not a number, {example}." if text.strip() else "Type a number.", field)
    whole, fraction = re.sub(group, "", match[2]) or "0", (match[3] or "").rstrip("0")
    number = float(f"{match[1]}{whole}.{fraction}") if fraction else int(match[1] + whole)
    check_stored(number, "number", field)
    return number


def read_typed(value: Any, type_: Type, field: str = "value") -> Any:
    """The stored form of a value that may have come as text."""
    if type(value) is float and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    if type_ == "number":
        return read_number(value, field)
    if type_ == "dice":
        return "".join(value.split()).lower() if "d" in value.lower() else read_number(value, field)
    if type_ == "list":
        return [word.strip() for word in value.split(",") if word.strip()]
    if type_ == "truth":
        return {"true": True, "yes": True, "on": True, "false": False, "no": False}.get(value.strip().lower(), value)
    return value


def _typed_number(value: Any) -> Any:
    try:
        return read_typed(value, "number")
    except Refused as error:
        raise ValueError(error.message) from error


TYPED_NUMBER = BeforeValidator(_typed_number)
"""Lets a request's number come as text."""


def as_typed(value: Any) -> str:
    """A value as it stands in a field, such that `read_typed` gives it back."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return to_text(value) if isinstance(value, str | tuple | list) else to_text(value).replace(".", decimal_mark.get())
