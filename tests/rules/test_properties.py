"""What holds for every entry, and for random characters, of every ruleset."""

import gc
from copy import deepcopy
from random import Random

import pytest

from benchmarks.characters import character
from rules.checks.characters import check_character
from rules.engine.explain import Explainer
from rules.engine.sheet import evaluate
from rules.errors import Refused
from rules.fixtures import folders
from rules.offline import ruleset_named, sheet_of
from rules.packs import Pack, Row
from rules.ruleset import Ruleset

pytestmark = pytest.mark.parametrize("key", folders())


def wrong_sums(sheet):
    """The numbers and dice whose applied terms do not add up to them."""
    explainer, wrong = Explainer(sheet), {}
    for key, terms in explainer.all().items():
        definition, item = sheet.locate(key)
        if definition and definition.type in ("number", "dice"):
            value = sheet.scope[key] if item is None else item[definition.key.removeprefix("item.")]
            if sum(term.value for term in terms if term.applied) != value:
                wrong[key] = value, terms
    return wrong


def lively(key, seed):
    """A random character that also has mods, things left behind, multipliers and an override."""
    ruleset, random = ruleset_named(key), Random(seed)
    made = character(ruleset, seed=seed)
    for item in random.sample(made["items"], 6):
        item["mods"] = random.sample(list(ruleset.refs["mod"]), min(2, len(ruleset.refs["mod"])))
    for item in random.sample([item for item in made["items"] if "inside" not in item], 4):
        item["state"] = random.choice(["held", "worn", "left"])
    for operation in random.choices(["multiply", "set", "at_least", "at_most"], k=4):
        modifier = {"target": random.choice(["hp.max", ruleset.about.defense]), operation: random.randint(1, 30) / 2}
        made["effects"].append({"name": "Spell", "modifiers": [modifier]})
    numbers = [name for name, value in ruleset.values.items() if value.type == "number"]
    return made | {"overrides": {random.choice(numbers): {"value": random.randint(1, 5)}}}


@pytest.mark.parametrize("seed", range(12))
def test_the_order_of_items_and_effects_changes_nothing(key, seed):
    made, random = lively(key, seed), Random(seed)
    first = sheet_of(made)
    for _ in range(3):
        shuffled = deepcopy(made)
        for things in (shuffled["items"], shuffled["effects"], *(item.get("mods", []) for item in shuffled["items"])):
            random.shuffle(things)
        sheet = sheet_of(shuffled)
        assert (sheet.values, sorted(sheet.warnings)) == (first.values, sorted(first.warnings))


@pytest.mark.parametrize("seed", range(12))
def test_an_explanations_terms_give_its_value(key, seed):
    assert wrong_sums(sheet_of(lively(key, seed))) == {}


@pytest.mark.parametrize("seed", range(12))
def test_a_few_values_alone_are_those_of_the_whole_sheet(key, seed):
    ruleset, whole = ruleset_named(key), sheet_of(lively(key, seed))
    few = [*Random(seed).sample([*ruleset.values, *ruleset.inputs], 20), *whole.character["overrides"]]
    part = evaluate(ruleset, whole.character, only=few)
    assert [part.values.get(name) for name in few] == [whole.values.get(name) for name in few]
    assert part.values.items() < whole.values.items()
    assert part.warnings == whole.warnings


def ways_to_have(ruleset, ref):
    """The parts of a character file that give it an entry."""
    kind, _, key = ref.partition(".")
    role = ruleset.kinds[kind].role
    if role == "item":
        for state in ("held", "worn"):
            yield {"items": [{"id": "x", "entry": key, "state": state}]}
    if role == "mod" or ruleset.kinds[kind].attaches:
        hosts = [
            next(iter(ruleset.by_kind[kind])) for kind in ruleset.kinds_in_role("item") if ruleset.by_kind.get(kind)
        ]
        yield {
            "items": [{"id": f"x{n}", "entry": host, "state": "held", "mods": [key]} for n, host in enumerate(hosts)]
        }
    if role == "effect":
        yield {"effects": [{"entry": key}]}
    if role == "level":
        for count in range(1, 21):
            yield {"levels": [{"entry": key}] * count}
    if role == "option":
        yield {"picks": {f"any-{kind}": [key]}, "levels": [{"entry": key} for key in ruleset.refs["level"]][:1] * 20}


def test_every_entry_can_be_put_on_a_character(key):
    published = ruleset_named(key)
    # Features come only by grants, so a choice among each whole kind puts them on by themselves.
    slots = (Row("slot", f"any-{kind}", "Any", {"kinds": [kind]}) for kind in published.kinds_in_role("option"))
    ruleset = Ruleset(published.packs, [Pack("any", "Any", {}, tuple(slots))])
    for ref, row in ruleset.entries.items():
        files = [{"format": 1, "ruleset": key, "name": "Tam", **part} for part in ways_to_have(ruleset, ref)]
        sheets = [evaluate(ruleset, check_character(ruleset, file)) for file in files]
        mods = [mod.part.ref for thing in sheets[-1].scope.things.values() for mod in thing.mods]
        assert ref in [*sheets[-1].scope.held, *mods, *(thing.part.ref for thing in sheets[-1].scope.things.values())]
        if row.definition.modifiers:
            assert wrong_sums(sheets[-1]) == {}, ref


def test_a_sheet_is_freed_without_the_collector(key):
    made, ruleset = character(ruleset_named(key)), ruleset_named(key)
    evaluate(ruleset, made)
    gc.collect()
    evaluate(ruleset, made)
    assert gc.collect() == 0


def test_one_sheet_leaves_no_trace_in_the_next(key):
    ruleset = ruleset_named(key)
    for seed in range(4):
        Explainer(sheet_of(lively(key, seed))).all()
    made = check_character(ruleset, lively(key, 4))
    assert evaluate(ruleset, made).values == evaluate(Ruleset(ruleset.packs), made).values


@pytest.mark.parametrize(
    "change",
    [
        {"items": [{"id": "a", "entry": "no-such-item"}]},
        {"effects": [{"name": "Hex", "modifiers": [{"target": "hp.max", "add": "hp.current"}]}]},
        {"picks": {"no-such-choice": ["a"]}},
        {"levels": [{"entry": "no-such-class"}]},
        {"secrets": {"no-such-item": {"name": "Curse"}}},
        {"secrets": {"i0": {"modifiers": [{"target": "no-such-value", "add": 1}]}}},
    ],
)
def test_a_check_that_skips_what_passed_still_refuses_what_changed(key, change):
    ruleset = ruleset_named(key)
    passed = character(ruleset)
    assert check_character(ruleset, deepcopy(passed), passed) == passed
    with pytest.raises(Refused):
        check_character(ruleset, deepcopy(passed) | change, passed)
