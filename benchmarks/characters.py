"""Seeded characters for any ruleset, so that nothing is tested on, or tuned to, one input."""

from random import Random

from rules.checks.characters import check_character
from rules.datatypes import Json
from rules.engine.sheet import evaluate
from rules.engine.warnings import disallowed, unmet
from rules.ruleset import Ruleset

SIZES = {"new": 0, "typical": 1, "large": 10}
_ITEMS, _MODIFIERS, _MODIFIERS_EACH, _CONDITIONS = 30, 60, 3, 2
_LEVELS = {"typical": 5, "large": 20}


def character(ruleset: Ruleset, size: str = "typical", seed: int = 0) -> Json:
    """A checked character file. It may break the game's rules, as players' characters do."""
    made: Json = {"format": 1, "ruleset": ruleset.key, "name": f"{size.capitalize()} {seed}"}
    if scale := SIZES[size]:
        random = Random(f"{ruleset.key} {size} {seed}")
        made["inputs"] = _inputs(ruleset, random)
        made["levels"] = _levels(ruleset, random, _LEVELS[size])
        made["picks"] = {}
        for _ in range(2):  # One choice can open another.
            _choose(ruleset, random, made)
        made["items"] = _items(ruleset, random, _ITEMS * scale)
        made["effects"] = _conditions(ruleset, random)
        _add_modifiers(ruleset, random, made, _MODIFIERS * scale)
    return check_character(ruleset, made)


def _inputs(ruleset: Ruleset, random: Random) -> Json:
    inputs = {coin.input: random.randint(50, 500) for coin in ruleset.about.coins}
    for key, input_ in ruleset.inputs.items():
        if input_.type == "number" and not (input_.option or input_.counter or input_.needs) and random.random() < 0.3:
            raised = (input_.default or input_.min or 0) + random.randint(1, 3)
            inputs.setdefault(key, raised if input_.max is None else min(raised, input_.max))
    return inputs


def _levels(ruleset: Ruleset, random: Random, count: int) -> list[Json]:
    if not (classes := list(ruleset.refs["level"])):
        return []
    main, second = random.choices(classes, k=2)
    return [{"entry": second if number % 5 == 4 else main} for number in range(count)]


def _choose(ruleset: Ruleset, random: Random, made: Json) -> None:
    sheet = evaluate(ruleset, made)
    v = sheet.scope
    for key, slot in ruleset.slots.items():
        if key in made["picks"] or slot.optional or (count := int(sheet.read(slot.count))) <= 0:
            continue
        options = {option: ruleset.part(ref).thing for option, ref in ruleset.options(key).items()}
        allowed = [option for option, thing in options.items() if not unmet(v, thing) + disallowed(v, key, thing)]
        if allowed:
            made["picks"][key] = random.sample(allowed, min(count, len(allowed)))


def _items(ruleset: Ruleset, random: Random, count: int) -> list[Json]:
    """One in ten is a bag. Of the rest, a third go into bags, a fifth are custom, and some are equipped."""
    kinds = [kind for kind in ruleset.kinds_in_role("item") if ruleset.by_kind.get(kind)]
    items: list[Json] = []
    bags: list[str] = []
    for number in range(count):
        item: Json = {"id": f"i{number}"}
        if number % 10 == 0:
            item |= {"name": f"Bag {number}", "set": {"container": True, "weight": 0.5}}
        elif number % 5 == 4 or not kinds:
            item |= {"name": f"Keepsake {number}", "set": {"weight": random.randint(1, 30) / 10}}
        else:
            kind = random.choice(kinds)
            item["entry"] = random.choice(list(ruleset.by_kind[kind]))
            if number % 4 == 1:
                item["state"] = next(iter(ruleset.part(f"{kind}.{item['entry']}").active), "carried")
        if "state" not in item and bags and random.random() < 0.4:
            item["inside"] = random.choice(bags[-3:] if number % 10 else bags[:3])
        if number % 10 == 0:
            bags.append(item["id"])
        elif "state" not in item and random.random() < 0.25:
            item["quantity"] = random.randint(2, 20)
        items.append(item)
    return items


def _conditions(ruleset: Ruleset, random: Random) -> list[Json]:
    keys = list(ruleset.refs["effect"])
    return [{"entry": key} for key in random.sample(keys, min(_CONDITIONS, len(keys)))]


def _add_modifiers(ruleset: Ruleset, random: Random, made: Json, count: int) -> None:
    """Puts them, a few at a time, on the equipped items and then on custom effects."""
    shown = {"hp.max", ruleset.about.defense, ruleset.about.initiative}
    targets = [key for key, value in ruleset.values.items() if value.type == "number" and (value.roll or key in shown)]
    equipped = [item for item in made["items"] if "state" in item]
    for number in range(count // _MODIFIERS_EACH):
        modifiers = [_modifier(random, targets) for _ in range(_MODIFIERS_EACH)]
        if number < len(equipped):
            equipped[number]["modifiers"] = modifiers
        else:
            made["effects"].append({"name": f"Boon {number}", "modifiers": modifiers})


def _modifier(random: Random, targets: list[str]) -> Json:
    modifier: Json = {"target": random.choice(targets), "add": random.choice([-2, -1, 1, 1, 2, 3])}
    if (chance := random.random()) < 0.4:
        modifier["type"] = random.choice(["luck", "morale", "natural"])
    elif chance < 0.5:
        modifier["when"] = random.choice(["damage == 0", "damage > 0"])
    elif chance < 0.55:
        modifier[random.choice(["at_least", "at_most"])] = modifier.pop("add") + 10
    return modifier
