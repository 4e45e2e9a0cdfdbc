"""Classes, race, background and features."""

import re

from django.utils.text import slugify

from rules import limits
from rules.datatypes import Json
from rules.engine.sheet import Sheet
from rules.errors import Refused
from rules.packs import Pack, Row
from rules.ruleset import Ruleset
from sheets.characters.foundry.conversion import ABILITIES, Conversion
from sheets.characters.foundry.names import Names, bare, pieces, words
from sheets.characters.foundry.source import Node, plain_number

_FEATURE_KINDS = {
    "feat", "fighting-style", "invocation", "metamagic", "pact-boon", "draconic-ancestry", "dragon-ancestor", "land",
    "hunters-prey", "defensive-tactics", "multiattack", "hunters-defense", "favored-enemy", "favored-terrain",
}  # fmt: skip
_CASTERS = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def hit_die(item: Node) -> int:
    sides = re.fullmatch(r"d(\d{1,3})", item.text("system.hd.denomination", "system.hitDice"))
    return int(sides[1]) if sides else 8


def add_classes(made: Conversion) -> None:
    first = made.system.text("details.originalClass")
    for item in sorted(made.of_type("class"), key=lambda item: item.text("_id") != first):
        row = made.names("class").find(item.text("system.identifier"), bare(item.name))
        if row:
            made.counted.add(item)
        _add_levels(made, item, row.key if row else _homebrew_class(made, item))
        for advancement in item.advancements("AbilityScoreImprovement"):
            for ability in _assigned(advancement):
                made.pick("ability-increases", ability)
    for item in made.of_type("subclass"):
        if row := made.names("subclass").find(item.name, item.text("system.identifier")):
            made.pick("subclass", row.key)
            made.counted.add(item)
        else:
            made.keep_as_trait(item, "subclass")
    if not made.of_type("subclass"):
        _infer_subclasses(made)


def _add_levels(made: Conversion, item: Node, key: str) -> None:
    levels, count = made.document["levels"], int(item.number("system.levels", default=1))
    if len(levels) + count > limits.LEVELS:
        raise Refused(f"A character can have at most {limits.LEVELS} levels.", item.at("system.levels").path)
    rolls = next(iter(item.advancements("HitPoints")), Node({}))
    for number in range(1, count + 1):
        taken = rolls.get(f"value.{number}")
        roll = hit_die(item) if taken == "max" and levels else plain_number(taken)
        levels.append({"entry": key, **({"hp_roll": int(roll)} if roll else {})})


def _assigned(advancement: Node) -> list[str]:
    """An ability for each point that it was raised by."""
    points = {ability: int(advancement.number(f"value.assignments.{ability}")) for ability in ABILITIES}
    return [ability for ability in ABILITIES for _ in range(min(points[ability], 2))]


def _homebrew_class(made: Conversion, item: Node) -> str:
    key = "foundry-" + (re.sub(r"[^a-z0-9]", "", slugify(item.name))[:40] or str(len(made.document["levels"])))
    caster = _CASTERS.get(item.text("system.spellcasting.progression"), 0)
    entry = Row("class", key, item.name, {"fields": {"hit_die": hit_die(item), "caster": caster}})
    earlier = made.ruleset.homebrew[0].rows if made.ruleset.homebrew else ()
    if len(earlier) >= 20:
        raise Refused("This actor has too many classes.", "items")
    pack = Pack("foundry", "From Foundry", {}, (*earlier, entry))
    made.ruleset = Ruleset(made.ruleset.packs, [pack])
    made.document["packs"] = [pack.to_json()]
    made.notice(f"The class “{item.name}” has no match. It is kept as homebrew, with its hit die and spell slots.")
    return key


def _infer_subclasses(made: Conversion) -> None:
    """Some actors have a subclass's features, but no item for the subclass itself."""
    feats = {words(bare(item.name)) for item in made.of_type("feat")}
    classes = {level["entry"] for level in made.document["levels"]}
    for row in made.names("subclass").rows:
        granted = [made.ruleset.entries[ref] for ref in row.definition.granted]
        names = {words(entry.name) for entry in granted if entry.kind == "feature"}
        if row.definition.fields["class"] in classes and feats & names:
            made.pick("subclass", row.key)


def _origin(made: Conversion, type_: str) -> Node | None:
    """Before version 2.4, a race is only a line of text."""
    typed = made.system.text(f"details.{type_}")
    return next(iter(made.of_type(type_)), Node({"name": typed}) if typed else None)


def add_origins(made: Conversion) -> None:
    if item := _origin(made, "race"):
        races = made.names("race", "subrace")
        exact = races.find(item.name)
        if row := exact or races.within(item.name) or races.find(item.text("system.identifier")):
            made.pick("race", row.key)
            made.counted.add(item)
            if not exact:
                made.notice(f"The race “{item.name}” is taken as {row.name}. The ability scores stay as they were.")
            if row.key == "half-elf":
                _add_half_elf_abilities(made, item)
        else:
            made.keep_as_trait(item, "race")
    if item := _origin(made, "background"):
        if row := made.names("background").find(item.name):
            made.pick("background", row.key)
        else:
            made.keep_as_trait(item, "background")


def _add_half_elf_abilities(made: Conversion, race: Node) -> None:
    for advancement in race.advancements("AbilityScoreImprovement"):
        for ability in _assigned(advancement):
            if ability != "cha":
                made.pick("half-elf-abilities", ability)


def add_features(made: Conversion) -> None:
    unplaced = made.of_type("feat")
    for _ in range(2):  # One choice can open another, or grant a feature.
        sheet = made.sheet()
        had, options = _had(sheet), _open_options(sheet)
        unplaced = [item for item in unplaced if not _place(made, item, had, options)]
    for item in unplaced:
        made.keep_as_trait(item, "feature")


def _had(sheet: Sheet) -> Names:
    entries = sheet.ruleset.entries
    rows = [entries[thing.part.ref] for thing in sheet.entries() if thing.part.ref in entries]
    features = [row for row in rows if row.kind not in ("spell", "skill", "language", "condition")]
    parts = [Row(row.kind, row.key, piece, row.data) for row in features for piece in pieces(row.name)]
    return Names([*features, *parts])


def _open_options(sheet: Sheet) -> dict[str, Names]:
    ruleset = sheet.ruleset
    return {
        key: Names(ruleset.entries[ref] for ref in ruleset.options(key).values())
        for key, slot in ruleset.slots.items()
        if _FEATURE_KINDS.issuperset(slot.kinds) and (slot.optional or sheet.read(slot.count) > 0)
    }


def _place(made: Conversion, item: Node, had: Names, options: dict[str, Names]) -> bool:
    """Whether it is a feature that the character has already, or an option that it can take."""
    row = had.find(item.name) or _choose(made, item.name, options) or had.find(bare(item.name), *pieces(item.name)[:1])
    if row:
        made.counted.add(item)
        made.features[row.key] = item
    return row is not None


def _choose(made: Conversion, name: str, options: dict[str, Names]) -> Row | None:
    for wording in (name.replace("Breath Weapon", "Draconic Ancestry"), *pieces(name)):
        for slot, names in options.items():
            if row := names.find(wording):
                made.pick(slot, row.key)
                return row
    return None


def uses_spent(made: Conversion, values: Json) -> Json:
    """How many uses of each counter are gone: features, hit dice and spell slots."""
    spent: Json = {}
    left = {f"slot-{level}": made.system.get(f"spells.spell{level}.value") for level in range(1, 10)}
    left["pact-slot"] = made.system.get("spells.pact.value")
    for key, item in made.features.items():
        counter = key if f"uses.{key}.max" in values else slugify(bare(item.name))
        if item.get("system.uses.spent") is not None:
            spent[counter] = item.number("system.uses.spent")
        elif item.get("system.uses.max"):
            left[counter] = item.get("system.uses.value")
    for item in made.of_type("class"):
        die = f"d{hit_die(item)}"
        spent[die] = spent.get(die, 0) + item.number("system.hd.spent", "system.hitDiceUsed")
    for key, remaining in left.items():
        if (number := plain_number(remaining)) is not None:
            spent[key] = values.get(f"uses.{key}.max", 0) - number
    most = {key: values.get(f"uses.{key}.max", 0) for key in spent}
    return {f"uses.{key}.spent": int(min(count, most[key])) for key, count in spent.items() if count > 0 and most[key]}
