"""Active effects and typed-in bonuses, as conditions and modifiers."""

from typing import Any, NamedTuple

from rules.datatypes import Json
from sheets.characters.foundry.conversion import ABILITIES, Conversion
from sheets.characters.foundry.proficiencies import SKILLS
from sheets.characters.foundry.source import Node, plain_number

_ADD = 2
_MODES = {1: "multiply", _ADD: "add", 3: "at_most", 4: "at_least", 5: "set"}
_BONUSES = {
    "attributes.init.bonus": "initiative",
    "attributes.hp.tempmax": "hp.max",
    "bonuses.abilities.check": "bonus.checks",
    "bonuses.abilities.save": "bonus.saves",
    "bonuses.spell.dc": "bonus.spell_dc",
    "skills.prc.bonuses.passive": "passive_perception",
    **{f"abilities.{key}.bonuses.save": f"save.{key}" for key in ABILITIES},
    **{f"skills.{short}.bonuses.check": f"skill.{key}" for short, key in SKILLS.items()},
}
"""Fields that a player can type into, and that effects can change."""
_UNMATCHED_BONUSES = [
    "bonuses.abilities.skill",
    *(f"abilities.{key}.bonuses.check" for key in ABILITIES),
    *(f"bonuses.{attack}.{roll}" for attack in ("mwak", "rwak", "msak", "rsak") for roll in ("attack", "damage")),
]
_TARGETS = {
    **_BONUSES,
    **{f"abilities.{key}.value": f"{key}.score" for key in ABILITIES},
    "attributes.ac.bonus": "ac",
    "attributes.hp.bonuses.overall": "hp.max",
    "attributes.hp.bonuses.level": "hp.max",
    "attributes.movement.walk": "speed",
    "attributes.movement.fly": "speed.fly",
    "attributes.senses.darkvision": "darkvision",
}


class Active(NamedTuple):
    effect: Node
    source: Node | None
    """The Foundry item that it comes from."""


def _changes(effect: Node) -> list[tuple[str, Any, str]]:
    return [
        (change.text("key").removeprefix("system.").removeprefix("data."), change.number("mode"), change.text("value"))
        for change in effect.each("changes")
    ]


def gather(made: Conversion) -> list[Active]:
    """Version 2 copies an item's effects onto the actor, and later ones do not. Each counts once."""
    by_id = {item.text("_id"): item for item in made.items if item.text("_id")}
    passive = [Active(e, item) for item in made.items for e in item.each("effects") if e.get("transfer")]
    active = []
    for effect in made.actor.each("effects"):
        source = by_id.get(effect.text("origin").rpartition(".")[2])
        twins = [
            each for each in passive if (each.effect.name, _changes(each.effect)) == (effect.name, _changes(effect))
        ]
        if twin := next((each for each in twins if each.source is source), next(iter(twins), None)):
            passive.remove(twin)
        active.append(Active(effect, twin.source if twin else source))
    for effect, source in active + passive:
        if effect.get("disabled") and source not in made.counted:
            made.notice(f"The effect “{effect.name}” was switched off. It is only noted.")
    return [each for each in active + passive if not each.effect.get("disabled")]


def raised_abilities(made: Conversion, active: list[Active]) -> dict[str, int]:
    """What matched features add through effects, and so is missing from the stored scores."""
    changes = [change for effect, source in active if source in made.counted for change in _changes(effect)]
    return {
        ability: sum(
            int(plain_number(value) or 0)
            for key, mode, value in changes
            if (key, mode) == (f"abilities.{ability}.value", _ADD)
        )
        for ability in ABILITIES
    }


def add_all(made: Conversion, active: list[Active]) -> None:
    known = made.names("condition", "boon")
    feature_names = {item.name for item in made.counted}
    for effect, source in active:
        names = [*effect.words("statuses"), effect.name, *(["raging"] if effect.name == "Rage" else [])]
        if (row := known.find(*names[::-1])) and source not in made.made_from:
            if row.key != "exhaustion":  # Its level is a field of the actor.
                made.document["effects"].append({"entry": row.key})
        elif source not in made.counted and (source or effect.name not in feature_names):
            _add_custom(made, effect, made.made_from.get(source) if source and source.get("type") != "spell" else None)
    typed = [(key, _ADD, made.system.text(key)) for key in (*_BONUSES, *_UNMATCHED_BONUSES)]
    made.own_modifiers += _modifiers(made, "The actor", [change for change in typed if change[2] not in ("", "0")])


def _add_custom(made: Conversion, effect: Node, holder: Json | None) -> None:
    modifiers = _modifiers(made, f"The effect “{effect.name}”", _changes(effect))
    if holder is None:
        made.document["effects"].append({"name": effect.name, "modifiers": modifiers})
        made.notice(f"The effect “{effect.name}” has no match. It is kept as a custom effect.")
    elif modifiers:
        condition = {"when": "this.attuned", "only": "while attuned"} if holder.get("set", {}).get("attunement") else {}
        holder.setdefault("modifiers", []).extend(modifier | condition for modifier in modifiers)


def _modifiers(made: Conversion, whose: str, changes: list[tuple[str, Any, str]]) -> list[Json]:
    modifiers = []
    for key, mode, value in changes:
        amount = plain_number(value)
        if key in _TARGETS and mode in _MODES and amount is not None:
            per_level = key == "attributes.hp.bonuses.level"
            operation = "add" if ".bonus" in f".{key}" else _MODES[mode]  # A bonus starts at 0.
            modifiers.append({"target": _TARGETS[key], operation: f"{amount} * level" if per_level else amount})
        else:
            made.notice(f"{whose} has “{value[:100]}” for {key[:100]}, which has no match. It is only noted.")
    return modifiers
