import json
from pathlib import Path

import pytest

from tests.api.conftest import api  # noqa: F401

FOUNDRY = Path(__file__).parents[3] / "shared/reference/foundry"
HOMEBREW = [
    {
        "key": "house",
        "name": "House rules",
        "entries": [
            {
                "kind": "armor",
                "key": "glass-plate",
                "name": "Glass plate",
                "data": {"fields": {"weight": 2}, "modifiers": [{"target": "td", "add": 3}]},
            }
        ],
    }
]


def foundry_file(name):
    if not FOUNDRY.exists():
        pytest.skip("The actors from foundryvtt/dnd5e are not beside this checkout.")
    return FOUNDRY / f"{name}.json"


def actor(name):
    return json.loads(foundry_file(name).read_bytes())


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()
