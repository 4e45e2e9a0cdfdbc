"""JSON as users send it: reading it, and bounding it before anything costly looks at it."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from rules import limits
from rules.errors import Refused
from rules.schema.base import storable

_WORD = re.compile(r"[a-z_][a-z0-9_]*(?:[.-][a-z0-9_]+)*|[A-Z][a-z]*|[0-9]{1,9}|\S")


def read_json(content: bytes, **options: Any) -> Any:
    try:
        return json.loads(content, **options)
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise Refused(f"This is not a JSON file ({error}).") from error


def read_file(content: bytes) -> Any:
    if len(content) > limits.FILE_BYTES:
        raise Refused(f"A file can be at most {limits.FILE_BYTES // 10**6} MB.")
    if content.count(b"{") + content.count(b"[") > 2 * limits.FILE_PARTS:
        raise _too_many_parts()
    return read_json(content, object_pairs_hook=_without_twins)


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (first := found.setdefault(key, value)) is not value and first != value:  # NaN differs from itself.
            raise Refused(f"The key {key[:80]!r} is given twice, with different values.")
    return found


def _too_deep() -> Refused:
    return Refused(f"This can nest at most {limits.FILE_DEPTH} deep.")


def _too_many_parts() -> Refused:
    return Refused(f"This can hold at most {limits.FILE_PARTS:,} values in all.")


def check_size(content: Any) -> None:
    try:
        written = to_json(content)
    except ValueError as error:
        check_storable(content)  # Which names the usual causes better.
        raise Refused(f"This cannot be written as JSON ({error}).") from error
    if len(written) > limits.FILE_BYTES:
        raise Refused(f"This can be at most {limits.FILE_BYTES // 10**6} MB in all.")
    # A comma before a space is in prose, so it parts no values.
    if len(written) > limits.FILE_PARTS and sum(map(written.count, b",[{")) - written.count(b", ") > limits.FILE_PARTS:
        raise _too_many_parts()


def leaves(content: Any, keys: bool = False, depth: int = 0) -> Iterator[Any]:
    """Every number and text in some JSON."""
    if depth > limits.FILE_DEPTH:
        raise _too_deep()
    if isinstance(content, dict):
        yield from content if keys else ()
        content = list(content.values())
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, dict | list):
            yield from leaves(part, keys, depth + 1)
        else:
            yield part


def check_storable(content: Any) -> None:
    for leaf in leaves(content, keys=True):
        if isinstance(leaf, float) and not math.isfinite(leaf):
            raise Refused(f"{leaf} is not a number that can be stored.")
        try:
            storable(leaf)
        except ValueError as error:
            raise Refused(f"{error}.") from error


def count_words(content: Any) -> int:
    """At least as many as the names, numbers and signs in all its formulas. Parsing costs by these."""
    return len(_WORD.findall(" ".join([leaf for leaf in leaves(content) if isinstance(leaf, str)])))


def tidied(content: Any, key: str = "", depth: int = 0) -> Any:
    """Without null for an absent key, and with 18 for 18.0, as other programs write them."""
    if isinstance(content, float) and content.is_integer():
        return int(content)
    if isinstance(content, list) and depth < limits.FILE_DEPTH and key != "packs":
        return [tidied(part, "", depth + 1) for part in content]
    if isinstance(content, dict) and depth < limits.FILE_DEPTH:
        # In an item's `set`, null blanks the field.
        return {k: tidied(v, k, depth + 1) for k, v in content.items() if v is not None or key == "set"}
    return content
