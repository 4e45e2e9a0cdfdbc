"""Ability scores, speed, armor class, hit points, and the actor's own words."""

import json

from rules.engine.sheet import Sheet
from sheets.characters.foundry.build import uses_spent
from sheets.characters.foundry.conversion import ABILITIES, Conversion
from sheets.characters.foundry.source import Node, plain_number

_COUNTS = {
    "attributes.hp.temp": "hp.temp",
    "attributes.death.success": "death.successes",
    "attributes.death.failure": "death.failures",
    "attributes.exhaustion": "exhaustion",
    "details.xp.value": "xp",
}
_DETAILS = (
    "appearance", "trait", "ideal", "bond", "flaw", "faith",
    "gender", "age", "height", "weight", "eyes", "hair", "skin",
)  # fmt: skip
_AC_FEATURES = {
    "draconic": "feature.draconic-resilience",
    "unarmoredMonk": "class.monk",
    "unarmoredBarb": "class.barbarian",
}
_UNMATCHED_DISTANCES = {
    "movement": ("burrow", "climb", "swim"),
    "senses": ("blindsight", "tremorsense", "truesight", "special"),
}
_FLAGS_OF_FEATURES = {
    "halflingLucky": "trait.lucky",
    "jackOfAllTrades": "feature.jack-of-all-trades",
    "remarkableAthlete": "feature.remarkable-athlete",
    "diamondSoul": "feature.diamond-soul",
    "reliableTalent": "feature.reliable-talent",
    "savageAttacks": "trait.savage-attacks",
}
_UNMATCHED_SETTINGS = (
    "traits.dm.amount", "traits.weaponProf.mastery.value", "attributes.init.ability", "bastion.name",
    "spells.pact.override", *(f"spells.spell{level}.override" for level in range(1, 10)),
)  # fmt: skip


def add_abilities(made: Conversion, raised: dict[str, int]) -> None:
    """Foundry stores finished scores. Here a score is its base and what the race and levels add."""
    made.inputs |= {f"{key}.base": 1 for key in ABILITIES}
    values = made.sheet().values
    for key in ABILITIES:
        score = int(made.system.number(f"abilities.{key}.value", default=10)) + raised[key]
        base, input_ = score - (values[f"{key}.score"] - 1), made.ruleset.inputs[f"{key}.base"]
        made.inputs[input_.key] = min(max(base, input_.min or 0), input_.max or base)
        if made.inputs[input_.key] != base:
            made.override(f"{key}.score", score)


def add_rest(made: Conversion) -> None:
    _add_distances(made, made.sheet())
    _add_hit_point_bonus(made, made.sheet())
    if made.own_modifiers:
        made.document["effects"].append({"name": "From Foundry", "trait": True, "modifiers": made.own_modifiers})
    _add_armor_class(made, made.sheet())
    for path, key in _COUNTS.items():
        if (count := int(made.system.number(path))) > 0:
            made.inputs[key] = min(count, made.ruleset.inputs[key].max or count)
    if made.system.get("attributes.inspiration"):
        made.inputs["inspiration"] = True
    _add_hit_points(made)
    made.inputs |= uses_spent(made, made.sheet().values)
    _add_words(made)
    _note_settings(made)
    made.write("notes", "From the Foundry import", "\n".join(f"- {notice}" for notice in made.notices))


def _add_distances(made: Conversion, sheet: Sheet) -> None:
    race = next(iter(made.of_type("race")), Node({}))

    def stated(path: str) -> int | float:
        holder = made.actor.at("system.attributes") if made.system.get(f"attributes.{path}") else race.at("system")
        metric = holder.text(f"{path.partition('.')[0]}.units") == "m"
        distance = plain_number(holder.get(path)) or 0
        return round(distance / 0.3) if metric else distance

    by_race = sheet.read("max(r.speed for r in race else 30)")
    if stated("movement.walk") not in (0, by_race, sheet.values["speed"]):
        made.own_modifiers.append({"target": "speed", "add": stated("movement.walk") - by_race})
    for path, target in (("movement.fly", "speed.fly"), ("senses.darkvision", "darkvision")):
        if stated(path) > sheet.values.get(target, 0):
            made.own_modifiers.append({"target": target, "at_least": stated(path)})
    for group, keys in _UNMATCHED_DISTANCES.items():
        for key in keys:
            distance = made.system.text(f"attributes.{group}.{key}") or race.text(f"system.{group}.{key}")
            if distance.strip("0"):
                made.notice(f"“{key}: {distance[:100]}”, in the {group}, has no match. It is only noted.")


def _add_hit_point_bonus(made: Conversion, sheet: Sheet) -> None:
    """Players type in bonuses such as a hill dwarf's, which are counted here already."""
    typed = [made.system.text(f"attributes.hp.bonuses.{key}") or "0" for key in ("level", "overall")]
    each, overall = map(plain_number, typed)
    if each is None or overall is None:
        made.notice(f"The hit point bonuses “{', '.join(typed)[:100]}” are formulas. They are only noted.")
        return
    bonus = each * sheet.values["level"] + overall
    counted = sheet.read(
        "if(has(trait.dwarven-toughness), level, 0) + if(has(feature.draconic-resilience), levels(class.sorcerer), 0)"
    )
    if extra := bonus if bonus < 0 else max(bonus - counted, 0):
        made.own_modifiers.append({"target": "hp.max", "add": extra})


def _add_armor_class(made: Conversion, sheet: Sheet) -> None:
    method, flat = made.system.text("attributes.ac.calc"), made.system.number("attributes.ac.flat")
    if method in ("flat", "natural") and flat:
        shield = sheet.read("max(s.shield_bonus for s in shield if s.held else 0)") if method == "natural" else 0
        if sheet.values["ac"] != flat + shield:
            made.override("ac", int(flat + shield))
    elif method == "mage":
        if not sheet.scope.has("boon.mage-armor"):
            made.document["effects"].append({"entry": "mage-armor"})
    elif method not in ("", "default") and not (method in _AC_FEATURES and sheet.scope.has(_AC_FEATURES[method])):
        formula = made.system.text("attributes.ac.formula") or method
        made.notice(f"Armor Class was worked out as “{formula[:200]}”. Here it follows the armor and features.")


def _add_hit_points(made: Conversion) -> None:
    most, stated = made.sheet().values["hp.max"], int(made.system.number("attributes.hp.max"))
    if stated > 0 and (stated := stated + int(made.system.number("attributes.hp.tempmax"))) != most:
        made.override("hp.max", most := stated)
    current = max(int(made.system.number("attributes.hp.value", default=most)), 0)
    if current < most:
        made.inputs["damage"] = most - current
    elif current > most:
        made.notice(f"It had {current} hit points, but its maximum here is {most}.")


def _add_words(made: Conversion) -> None:
    details = made.system.at("details")
    alignment = details.text("alignment")
    if (choice := alignment.lower().removeprefix("true ")) in made.ruleset.inputs["alignment"].choices:
        made.inputs["alignment"] = choice
    made.write("biography", "", made.prose(details, "biography.value"))
    made.write("biography", "Known to others", made.prose(details, "biography.public"))
    made.write("biography", "Alignment", "" if "alignment" in made.inputs else alignment)
    for key in _DETAILS:
        made.write("biography", key.capitalize(), made.prose(details, key))
    for resource in made.system.each("resources"):
        if resource.text("label"):
            count = f"{resource.number('value')} of {resource.number('max')}"
            made.notice(f"The resource “{resource.name}” stood at {count}. It is only noted.")


def _note_settings(made: Conversion) -> None:
    """Foundry's special traits, and other settings that nothing here stands for."""
    had = made.sheet().scope.has
    flags = made.actor.keyed("flags.dnd5e")
    found = {key: flag.data for key, flag in flags.items() if not isinstance(flag.data, dict | list)}
    found |= {path: made.system.get(path) for path in _UNMATCHED_SETTINGS}
    for key, value in found.items():
        if value and not (key in _FLAGS_OF_FEATURES and had(_FLAGS_OF_FEATURES[key])):
            written = json.dumps({key: value}, sort_keys=True)[1:-1][:200]
            made.notice(f"The setting {written} has no match. It is only noted.")
