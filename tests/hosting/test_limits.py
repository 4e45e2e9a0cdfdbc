"""Past a limit, the real server refuses, and needs little memory to do so."""

import json

import psutil
import pytest

from tests.conftest import KESSA

HEADROOM = 200_000_000


def with_bonus(formula):
    return {**KESSA, "effects": [{"name": "Hex", "modifiers": [{"target": "td", "add": formula}]}]}


def boxes(count):
    return [{"id": f"b{n}", "name": "Box", **({"inside": f"b{n - 1}"} if n else {})} for n in range(count)]


FILES = [
    (json.dumps({**KESSA, "name": "x" * 20_000_000}), "5 MB"),
    ("[" + "{}," * 1_600_000 + "{}]", "100,000"),
    ("[" * 90_000 + "]" * 90_000, "deep"),
    (json.dumps({**KESSA, "items": [{"id": f"i{n}", "name": "Pin"} for n in range(2001)]}), "2000"),
    (json.dumps({**KESSA, "items": boxes(30)}), "20 deep"),
    (json.dumps({**KESSA, "effects": [{"name": "Hex"}] * 1001}), "1000"),
    (json.dumps(with_bonus("1+" * 2000 + "1")), "2,000 characters"),
    (json.dumps(with_bonus("*".join(["999999999"] * 20))), "large"),
]


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux caps a running process")
def test_each_refusal_fits_under_a_cap_on_memory(installation):
    server = installation().start()
    api = server.api(server.add_user())
    kessa = api.post("characters/", json=KESSA).json()["id"]
    process = psutil.Process(server.process.pid)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + HEADROOM,) * 2)
    for content, cause in FILES:
        answer = api.post("characters/import/", files={"file": content.encode()})
        assert (answer.status_code, cause in answer.json()["error"]) == (400, True), answer.text[:300]
    answer = api.post(f"characters/{kessa}/rolls/", json={"dice": "1000000d6"})
    assert answer.status_code == 400 and "1,000" in answer.json()["error"]
    assert api.get(f"characters/{kessa}/sheet/").json()["values"]["td"] == 21
