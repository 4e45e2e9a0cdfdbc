"""On random characters, any command is either refused whole or undone whole."""

from collections import Counter
from random import Random

import pytest

from benchmarks.characters import character
from rules.errors import Refused
from rules.fixtures import folders
from rules.offline import ruleset_named
from rules.play.actions import choices, is_offered
from sheets.commands.registry import COMMANDS

CORE = [name for name, command in COMMANDS.items() if command.__module__.startswith("sheets.commands.")]


def any_action(sheet, random):
    actions, things = sheet.ruleset.actions.values(), [None, *sheet.scope.things.values()]
    offers = {action.key: [thing for thing in things if is_offered(sheet, action, thing)] for action in actions}
    action = random.choice([action for action in actions if offers[action.key]])
    thing, params = random.choice(offers[action.key]), {}
    for param in action.params:
        options = list(choices(sheet, param, thing)) if param.type in ("item", "entry") else param.choices
        if options or param.type == "number":
            params[param.key] = random.choice(options or [1, 2, 3])
    return {"action": action.key, "item": thing and thing["id"], "params": params}


def any_fields(sheet, random):
    """Likely fields for every command. A ruleset without levels or mods refuses the word “none”."""

    def one(things):
        return random.choice([*things] or ["none"])

    ruleset, document, number = sheet.ruleset, sheet.character, random.randint(1, 3)
    items, effect = document["items"], one(each["id"] for each in document["effects"])
    item, entry, slot = one(items)["id"], one(ruleset.refs["item"]), one(ruleset.slots)
    numbers = [key for key, input_ in ruleset.inputs.items() if input_.type == "number"]
    option = one(ruleset.options(slot) if ruleset.slots else ())
    picked_slot = one(document.get("picks", ()))
    modded = one([each for each in items if "mods" in each] or items)
    stack = one([each for each in items if each.get("quantity", 1) > 1] or items)
    twin = one(each["id"] for each in items if each is not stack and each.get("entry") == stack.get("entry"))
    modifier = {"target": "hp.max", "operation": one(["add", "multiply", "at_least", "set"]), "amount": number}
    own = one([("state", "held"), ("state", "worn"), ("state", "left"), ("inside", "i0"), ("quantity", 0)])
    return {
        "set": {"key": one(numbers), "value": number},
        "adjust": {"key": one(numbers), "by": number},
        "damage": {"amount": number * 4},
        "heal": {"amount": number},
        "set_hp": {"value": number},
        "override": {"key": one(key for key in sheet.values if key not in ruleset.inputs), "value": number},
        "pick": {"slot": slot, "option": option},
        "unpick": {"slot": picked_slot, "option": one(document.get("picks", {}).get(picked_slot, ()))},
        "add_level": {"entry": one(ruleset.refs["level"])},
        "remove_level": {"level": number},
        "set_hp_roll": {"level": number, "value": number},
        "take_kit": {"kit": one(ruleset.kits)},
        "add_item": {"entry": entry, "quantity": number},
        "buy": {"entry": entry, "quantity": number, "price": one([None, number])},
        "remove_item": {"item": item},
        "sell": {"item": item, "quantity": 1, "price": one([None, number])},
        "split": {"item": stack["id"], "quantity": 1},
        "merge": {"item": stack["id"], "into": twin},
        "set_item": {"item": item, "key": own[0], "value": own[1]},
        "set_field": {"item": item, "key": one(ruleset.fields), "value": number},
        "adjust_item": {"item": item, "key": one(["quantity", *ruleset.fields]), "by": number},
        "attach": {"item": item, "mod": one(ruleset.refs["mod"])},
        "detach": {"item": modded["id"], "mod": one(modded.get("mods", ()))},
        "add_effect": {"entry": one(ruleset.refs["effect"]), "rounds": number},
        "add_custom_effect": {"name": "Luck", **modifier},
        "remove_effect": {"effect": effect},
        "set_duration": {"effect": effect, "rounds": number},
        "set_effect_field": {"effect": effect, "key": one(ruleset.fields), "value": number},
        "add_modifier": {"item": item, **modifier},
        "remove_modifier": {"effect": effect, "index": 0},
    }


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", folders())
def test_any_command_and_then_undo_gives_the_first_sheet(make, run, ruleset, seed):
    random, tam = Random(f"{ruleset} {seed}"), make(**character(ruleset_named(ruleset), seed=seed))
    sheet, history, done = tam.sheet(), [], Counter()
    names = [*any_fields(sheet, random), *["act"] * 10]
    assert {*names, "undo", "revert"} == set(CORE)
    for name in random.sample(names, len(names)):
        try:
            fields = any_action(sheet, random) if name == "act" else any_fields(sheet, random)[name]
            after = run(tam, name, **fields)
        except Refused:
            tam.refresh_from_db()
            assert tam.document == sheet.character
            continue
        if after.character != sheet.character:
            undone = run(tam, "undo")
            assert (undone.character, undone.to_json()) == (sheet.character, sheet.to_json()), (name, fields)
            history.append(sheet.character)
            sheet = run(tam, name, **fields)
            done[name] += 1
            if sheet.character == history[-1]:  # Its dice fell differently.
                history.pop()
    assert len(done) >= 12
    assert [run(tam, "undo").character for _ in history] == history[::-1]


JUNK = [None, "", " ", "x", "é\x00", "1e9", "1d6", -1, 0, 0.1234567, 10**9, 10**20, True, [], ["a"], [1], {}, {"a": {}}]


@pytest.mark.parametrize("ruleset", folders())
def test_a_command_with_a_wild_field_is_done_or_refused_whole(make, run, ruleset):
    random, tam = Random(ruleset), make(**character(ruleset_named(ruleset)))
    sheet, outcomes = tam.sheet(), Counter()
    for name in [name for name in CORE if name not in ("undo", "revert")] * 2:
        fields = any_action(sheet, random) if name == "act" else any_fields(sheet, random)[name]
        wild = random.choice([key for key in COMMANDS[name].model_fields if key not in ("command", "request_id")])
        try:
            sheet = run(tam, name, **fields | {wild: random.choice(JUNK)})
            outcomes["done"] += 1
        except Refused:
            outcomes["refused"] += 1
        tam.refresh_from_db()
        assert tam.sheet().values == sheet.values
    assert outcomes["refused"] > outcomes["done"]
