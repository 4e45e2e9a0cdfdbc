"""Skills, tools, languages, and whatever else the actor is trained in or resists."""

import re

from rules.engine.sheet import Sheet
from sheets.characters.foundry.conversion import ABILITIES, Conversion

SKILLS = {
    "acr": "acrobatics", "ani": "animal-handling", "arc": "arcana", "ath": "athletics", "dec": "deception",
    "his": "history", "ins": "insight", "itm": "intimidation", "inv": "investigation", "med": "medicine",
    "nat": "nature", "prc": "perception", "prf": "performance", "per": "persuasion", "rel": "religion",
    "slt": "sleight-of-hand", "ste": "stealth", "sur": "survival",
}  # fmt: skip
_GROUPS = {"lgt": "light", "med": "medium", "hvy": "heavy", "shl": "shields", "sim": "simple", "mar": "martial"}
_DEFENSES = {"dr": "resistances", "di": "immunities", "ci": "immunities", "dv": "vulnerabilities"}
_CLASS_LANGUAGES = {"cant": "feature.thieves-cant", "druidic": "feature.druidic"}
_TYPED_IN = ("languages", "weaponProf", "armorProf", "toolProf", *_DEFENSES)


def add_all(made: Conversion) -> None:
    sheet = made.sheet()
    _add_skills(made, sheet)
    tools = dict.fromkeys(made.system.words("traits.toolProf.value"), 1)
    tools |= {key: tool.number("value") for key, tool in made.system.keyed("tools").items()}
    for key, rank in tools.items():
        if rank >= 1 and (tool := _train(made, sheet, "tools", "training", key)) and rank >= 2:
            made.pick("expertise", tool)
    for key in made.system.words("traits.languages.value"):
        if not (key in _CLASS_LANGUAGES and sheet.scope.has(_CLASS_LANGUAGES[key])):
            _train(made, sheet, "languages", "language", key)
    _add_lists(made, sheet)
    for trait in _TYPED_IN:
        if typed := made.system.text(f"traits.{trait}.custom"):
            made.notice(f"“{typed[:200]}”, among the proficiencies and defenses, has no match. It is only noted.")


def _add_skills(made: Conversion, sheet: Sheet) -> None:
    for short, skill in made.system.keyed("skills").items():
        rank, key = skill.number("value"), SKILLS.get(short)
        if key and rank >= 1:
            if not sheet.scope.has(f"skill.{key}"):
                made.pick("skills", key)
            if rank >= 2:
                made.pick("expertise", key)
        elif rank and not (key and sheet.values["untrained.dex"]):
            made.notice(
                f"Proficiency × {rank} in the skill “{key or ascii(short)[1:-1][:40]}” has no match. It is only noted."
            )


def _train(made: Conversion, sheet: Sheet, slot: str, kind: str, foundry_id: str) -> str | None:
    row = made.names(kind).by_id(foundry_id)
    if row is None:
        made.notice(f"“{ascii(foundry_id)[1:-1][:40]}”, among the {slot}, has no match. It is only noted.")
        return None
    if not sheet.scope.has(row.ref):
        dwarven = sheet.read(made.ruleset.slots["dwarf-tool"].count) and "dwarf-tool" not in made.document["picks"]
        made.pick("dwarf-tool" if dwarven and foundry_id in ("smith", "brewer", "mason") else slot, row.key)
    return row.key


def _add_lists(made: Conversion, sheet: Sheet) -> None:
    """Adds to each list on the sheet what the race and classes have not put there."""
    system, arms = made.system, made.names("weapon", "armor")
    wanted = [("proficient.saves", key) for key in ABILITIES if system.number(f"abilities.{key}.proficient") >= 1]
    for trait, target in (("armorProf", "proficient.armor"), ("weaponProf", "proficient.weapons")):
        for key in system.words(f"traits.{trait}.value"):
            row = None if key in _GROUPS else arms.by_id(key)
            if not row or row.definition.fields.get("category") not in sheet.values[target]:
                wanted.append((target, row.key if row else _GROUPS.get(key, key)))
    wanted += [(target, key) for trait, target in _DEFENSES.items() for key in system.words(f"traits.{trait}.value")]
    for target, key in wanted:
        if key not in sheet.values[target]:
            made.own_modifiers.append({"target": target, "add": "'" + re.sub(r"[^\w -]", "", key) + "'"})
