"""Finds the entry that a Foundry name means: "Hempen Rope (50 ft.)" is "Rope, hempen (50 feet)"."""

import re
from collections.abc import Iterable

from rules.packs import Row

_FILLER = {"of", "the", "a", "and", "or"}
_SAME_WORDS = {"ft": "feet", "foot": "feet", "armour": "armor", "ancestory": "ancestry"}
_SAME_IDS = {"thief": "thieves", "navg": "navigators", "card": "playing", "deep": "deepspeech"}


def words(name: str) -> frozenset[str]:
    found = re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower()))
    return frozenset(_SAME_WORDS.get(word, word).removesuffix("s") for word in found if word not in _FILLER)


def bare(name: str) -> str:
    """Without what is in brackets, or a magic bonus."""
    return re.sub(r"\(.*?\)|\+\d", "", name)


def pieces(name: str) -> list[str]:
    """The parts of "Fighting Style: Defense" or "Favored Enemy (Beasts)", the last first."""
    return [piece for piece in reversed(re.split(r":| [-–] |[()]", name)) if piece.strip()]


class Names:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(rows)
        self._by_words = {words(bare(row.name)): row for row in reversed(self.rows)}
        self._by_words |= {words(name): row for row in reversed(self.rows) for name in (row.key, row.name)}

    def find(self, *names: str) -> Row | None:
        return next((self._by_words[key] for key in map(words, names) if key and key in self._by_words), None)

    def within(self, name: str) -> Row | None:
        """The entry with the longest name that is part of this one: "Wood Elf" holds "Elf"."""
        held = [key for key in self._by_words if key and key <= words(name)]
        return self._by_words[max(held, key=len)] if held else None

    def by_id(self, foundry_id: str) -> Row | None:
        """Foundry's own ids run words together and cut them short: lightcrossbow, studded, herb."""
        wanted = _SAME_IDS.get(foundry_id, foundry_id.lower())
        spelled = [("".join(row.key.split("-")[::way]), row) for way in (1, -1) for row in self.rows]
        exact = [row for letters, row in spelled if letters == wanted]
        begun = [row for letters, row in spelled if wanted and letters.startswith(wanted)]
        return next(iter(exact + begun), None)
