"""The published JSON Schema of fixtures."""

import json
import runpy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rules.fixtures import folders

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs" / "fixtures.schema.json").read_bytes())


def faults(records):
    return [f"{error.json_path}: {error.message}" for error in Draft202012Validator(SCHEMA).iter_errors(records)]


def test_it_is_current(capsys):
    runpy.run_path(str(ROOT / "scripts" / "fixtures-schema"))
    assert json.loads(capsys.readouterr().out) == SCHEMA, "Run scripts/fixtures-schema > docs/fixtures.schema.json"
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("ruleset", [*folders(), "lantern"])
def test_the_fixtures_satisfy_it(lantern, ruleset):
    found = {file.name: faults(json.loads(file.read_bytes())) for file in folders()[ruleset].glob("*.json")}
    assert found["pack.json"] == []
    assert {name: messages for name, messages in found.items() if messages} == {}


@pytest.mark.parametrize(
    ("kind", "data", "words"),
    [
        ("value", {}, "'formula' is a required property"),
        ("value", {"formula": 1, "colour": "red"}, "'colour' was unexpected"),
        ("input", {"type": "colour"}, "is not one of"),
        ("weapon", {"modifiers": [{"target": "ac", "plus": 1}]}, "'plus' was unexpected"),
        ("action", {"changes": [{"adjust": "damage"}]}, "changes[0]"),
    ],
)
def test_it_finds_a_fault(kind, data, words):
    (fault,) = faults([{"model": "rules.entry", "fields": {"pack": "p", "kind": kind, "key": "k", "data": data}}])
    assert words in fault
