"""Runs in the peer's own environment. For each level that it reads, it prints the time of one pass."""

import sys
from time import perf_counter

from dungeonsheets import Character

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def fighter(level: int) -> Character:
    return Character(
        classes=["Fighter"],
        levels=[level],
        subclasses=["Champion" if level >= 3 else None],
        race="Human",
        background="Acolyte",
        armor="chain mail",
        shield="shield",
        weapons=["longsword"],
        skill_proficiencies=["athletics", "insight", "perception", "religion"],
        **dict(zip(ABILITIES, (16, 13, 15, 9, 14, 11), strict=True)),
    )


def numbers(character: Character) -> list[int]:
    saves = [getattr(character, ability).saving_throw for ability in ABILITIES]
    return [character.armor_class, *saves, *(skill.modifier for skill in character.skills)]


if __name__ == "__main__":
    fighters = {level: fighter(level) for level in range(1, 21)}
    for line in sys.stdin:
        numbers(fighters[int(line)])
        start = perf_counter()
        numbers(fighters[int(line)])
        print((perf_counter() - start) * 1000, flush=True)
