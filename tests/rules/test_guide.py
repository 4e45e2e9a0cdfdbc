"""The game in docs/writing-a-ruleset.md plays as the page says."""

import subprocess
import sys
from pathlib import Path

import pytest

from rules.loading import load_rulesets
from sheets.models import Example


@pytest.fixture
def ada(lantern, make):
    assert load_rulesets() == ["lantern"]
    return make(**Example.objects.get(ruleset="lantern").document)


def test_the_example_game_plays(ada, run):
    values = ada.sheet().values
    assert (values["hp.current"], values["guard"], values["item.axe.damage"]) == (12, 11, "1d8+2")
    sheet = run(ada, "buy", entry="mail", state="worn")
    assert (sheet.values["guard"], sheet.values["load.carried"], sheet.values["money.silver"]) == (14, 29, 5)
    assert dict(sheet.warnings) == {"load.carried": "Ada can carry only 28 lb."}

    run(ada, "damage", amount=7)
    assert run(ada, "add_effect", entry="dazed").values["guard"] == 12
    salve = run(ada, "buy", entry="salve").character["items"][-1]["id"]
    values = run(ada, "act", action="apply", item=salve).values
    assert (values["hp.current"], values["load.carried"]) == (8, 29)
    values = run(ada, "act", action="camp").values
    assert (values["hp.current"], values["guard"]) == (12, 14)
    values = run(ada, "pick", slot="calling", option="scout").values
    assert (values["hp.current"], values["guard"]) == (8, 15)


def test_its_sheet_opens(ada, owner, client_of):
    page = client_of(owner).get(ada.get_absolute_url()).text
    assert [words for words in ("Guard", "1d8+2", "Conditions", "Make camp") if words not in page] == []


def test_the_check_prints_what_the_page_shows(guide, rewrite):
    command = [Path(sys.executable).with_name("statwright"), "check", "lantern"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.endswith("entries, 1 examples\n")
    rewrite("numbers.json", "+ wits.mod", "+ wit.mod")
    failed = subprocess.run(command, capture_output=True, text=True)
    assert failed.returncode == 1
    assert f"```text\n{failed.stderr}```" in guide
