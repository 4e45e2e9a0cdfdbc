"""Reads Foundry's JSON, where any field may be missing, null or blank."""

import html
import re
from dataclasses import dataclass
from typing import Any

import nh3

from rules import limits
from rules.errors import Refused

_NUMBER = re.compile(r"[+-]?\d{1,9}(\.\d+)?")


def plain_number(value: Any) -> int | float | None:
    """None for anything else, such as the formulas that Foundry allows in many fields."""
    if isinstance(value, str) and _NUMBER.fullmatch(value.replace(" ", "")):
        value = float(value.replace(" ", ""))
    if type(value) not in (int, float) or not abs(value) <= limits.STORED_NUMBER:
        return None
    return int(value) if value == int(value) else round(float(value), limits.DECIMAL_PLACES)


def without_pictures(markup: str) -> str:
    """One that was pasted in is longer than any text may be."""
    return re.sub(r"<img\b[^<>]*>", "", markup)


def plain_text(markup: str) -> str:
    """HTML as plain paragraphs, with Foundry's links reduced to their labels."""
    spaced = re.sub(r"</(p|li|h\d|tr|div)>|<br ?/?>", "\n", markup)
    text = re.sub(r"[@&]\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}", r"\1", html.unescape(nh3.clean(spaced, tags=set())))
    return "\n\n".join(line.strip() for line in text.splitlines() if line.strip())


@dataclass(eq=False)
class Node:
    """A place in the file. A field of the wrong type is refused by its path."""

    data: Any
    path: str = ""

    def at(self, path: str) -> "Node":
        return Node(self.get(path), f"{self.path}.{path}".lstrip("."))

    def get(self, *paths: str) -> Any:
        """The first of these that is filled in: versions keep the same thing in different places."""
        for path in paths:
            value = self.data
            for key in path.split("."):
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None and value != "":
                return value
        return None

    def _wrong(self, path: str, wanted: str) -> Refused:
        return Refused(f"This must be {wanted}.", self.at(path).path)

    def text(self, *paths: str) -> str:
        value = self.get(*paths)
        if isinstance(value, dict | list):
            raise self._wrong(paths[0], "text")
        return "" if value is None else str(value).replace("\0", "").encode(errors="replace").decode().strip()

    def number(self, *paths: str, default: Any = 0) -> Any:
        if (value := self.get(*paths)) is None:
            return default
        if (number := plain_number(value)) is None:
            raise self._wrong(paths[0], "a number of sensible size")
        return number

    def keyed(self, path: str) -> dict[str, "Node"]:
        """An object's members come by key, so that their order in the file does not matter."""
        place = self.at(path)
        if not isinstance(place.data, dict | list | None):
            raise self._wrong(path, "a list or an object")
        pairs = enumerate(place.data) if isinstance(place.data, list) else sorted((place.data or {}).items())
        return {str(key): Node(value, f"{place.path}.{key}") for key, value in pairs}

    def each(self, path: str) -> list["Node"]:
        return list(self.keyed(path).values())

    def words(self, path: str) -> list[str]:
        """A set, which version 2 writes as an object of truths."""
        members = self.keyed(path)
        listed = [key if node.data is True else node.data for key, node in members.items()]
        return [Node({"word": word}).text("word")[:100] for word in listed if isinstance(word, str) and word]

    @property
    def name(self) -> str:
        return self.text("name", "label")[: limits.NAME_LENGTH] or "Unnamed"

    def advancements(self, type_: str) -> list["Node"]:
        return [each for each in self.each("system.advancement") if each.get("type") == type_]
