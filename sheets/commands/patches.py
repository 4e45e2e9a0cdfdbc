"""The difference between two documents, in parts small enough that unrelated changes stay independent."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.datatypes import Json

_MAPS = ("inputs", "picks", "overrides", "secrets")
_LISTS = ("items", "effects")
_WHOLES = ("name", "levels", "kits", "gm_notes")


class Part(NamedTuple):
    """One changed place. None stands for absent."""

    group: str
    key: str
    before: Any
    after: Any
    position: int = 0
    """Where a listed thing stood before, so that undoing its removal puts it back there."""


def difference(before: Json, after: Json) -> list[Part]:
    parts = [Part(key, "", before.get(key), after.get(key)) for key in _WHOLES if before.get(key) != after.get(key)]
    for group in _MAPS + _LISTS:
        if before.get(group) != after.get(group):
            old, new = _keyed(before, group), _keyed(after, group)
            for position, key in enumerate(old | new):
                if old.get(key) != new.get(key):
                    parts.append(Part(group, key, old.get(key), new.get(key), position))
    return parts


def parts_of(stored: list[Any]) -> list[Part]:
    return [Part(*part) for part in stored]


def read(document: Json, part: Part) -> Any:
    return document.get(part.group) if part.group in _WHOLES else _keyed(document, part.group).get(part.key)


def write(document: Json, part: Part, value: Any) -> None:
    if part.group in _LISTS:
        things = document.setdefault(part.group, [])
        index = next((index for index, thing in enumerate(things) if thing["id"] == part.key), None)
        place = slice(part.position, part.position) if index is None else slice(index, index + 1)
        things[place] = [] if value is None else [value]
        return
    holder, key = (document, part.group) if part.group in _WHOLES else (document.setdefault(part.group, {}), part.key)
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value


def unwound(before: Any, after: Any, now: Any) -> Any:
    """`now`, without whatever still stands of the change from `before` to `after`."""
    if now == after:
        return before
    if not isinstance(now, dict):
        return now
    before, after = before or {}, after or {}
    merged = {key: unwound(before.get(key), after.get(key), now.get(key)) for key in before | now}
    return {key: value for key, value in merged.items() if value is not None} or None


def tidy(document: Json) -> Json:
    """Without empty groups, so that equal characters are equal documents."""
    picks = {slot: options for slot, options in document.get("picks", {}).items() if options}
    return {key: value for key, value in {**document, "picks": picks}.items() if value not in ([], {}, "")}


def touch(touched: dict[str, int], parts: list[Part], revision: int) -> None:
    """Notes which fields changed at this revision."""
    for part in parts:
        if part.group not in _LISTS:
            touched[f"{part.group}.{part.key}" if part.key else part.group] = revision
        elif part.after is None:
            for name in [name for name in touched if name.startswith(f"{part.group}.{part.key}.")]:
                del touched[name]
        elif part.before is not None:
            touched |= {f"{part.group}.{part.key}.{name}": revision for name in _changed(part.before, part.after)}


def _changed(before: Json, after: Json) -> Iterator[str]:
    for key in before | after:
        if key == "set":
            yield from (f"set.{name}" for name in _changed(before.get(key, {}), after.get(key, {})))
        elif before.get(key) != after.get(key):
            yield key


def _keyed(document: Json, group: str) -> Json:
    things = document.get(group, {})
    return {thing["id"]: thing for thing in things} if group in _LISTS else things
