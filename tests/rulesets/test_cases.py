"""Characters that were model-worked from the books, with the values that their sheets must show."""

import json
from pathlib import Path

import pytest

from rules.errors import Refused
from rules.offline import sheet_of

FILES = sorted(Path(__file__).with_name("cases").glob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text("utf-8"))["cases"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    if case.get("refused"):
        with pytest.raises(Refused):
            sheet_of(case["character"])
        return
    sheet = sheet_of(case["character"]).to_json()
    values, warns = case.get("values", {}), case.get("warns", {})
    warned = {warning["key"] for warning in sheet["warnings"]}
    assert {key: sheet["values"].get(key) for key in values} == values
    assert {key: key in warned for key in warns} == warns
