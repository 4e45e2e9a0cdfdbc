"""Runs the examples in docs/api.md and docs/files.md, as they stand on the page."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def output_of(command, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "no_proxy": "127.0.0.1", **variables}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("language", "runner", "shown"), [("sh", ["bash", "-ec"], 0), ("python", ["python", "-c"], 1)])
def test_the_calls_print_what_the_page_shows(server, tmp_path, language, runner, shown):
    (code,) = blocks("api.md", language)
    printed = output_of([*runner, code], tmp_path, SERVER=server.url, TOKEN=server.add_user()["token"])
    assert printed == blocks("api.md", "text")[shown]


def test_the_command_line_reads_the_example_file_and_agrees_with_the_server(server, tmp_path):
    (file,), (code,) = blocks("files.md", "json"), blocks("files.md", "sh")
    (tmp_path / "kessa.json").write_text(file)
    printed = output_of(["bash", "-ec", code], tmp_path, STATWRIGHT_DATA=str(tmp_path / "data"))
    plain, explained, odds = map(json.loads, printed.splitlines())
    with server.api(server.add_user()) as api:
        assert api.post("compute/", json=json.loads(file)).json() == plain
        assert api.post("compute/?explain=1", json=json.loads(file)).json() == explained
    assert sum(odds["damage"].values()) == pytest.approx(1)
    assert odds["mean_damage"] == pytest.approx(sum(int(amount) * p for amount, p in odds["damage"].items()), abs=1e-3)
    assert not (tmp_path / "data").exists()
