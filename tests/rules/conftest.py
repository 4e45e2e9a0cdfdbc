import re
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "writing-a-ruleset.md"


@pytest.fixture
def guide():
    return GUIDE.read_text(encoding="utf-8")


@pytest.fixture
def lantern(guide, tmp_path, monkeypatch):
    """The folder of the guide's game, copied from the page, where the server looks for a host's own rulesets."""
    (tmp_path / "lantern").mkdir()
    for name, content in re.findall(r"`(lantern/\w+\.json)`\n\n```json\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    monkeypatch.setenv("STATWRIGHT_RULESETS", str(tmp_path))
    return tmp_path / "lantern"


@pytest.fixture
def rewrite(lantern):
    """rewrite(file, old, new) edits one of the game's files."""

    def rewrite(file, old, new):
        text = (lantern / file).read_text(encoding="utf-8")
        assert old in text
        (lantern / file).write_text(text.replace(old, new, 1), encoding="utf-8")

    return rewrite
