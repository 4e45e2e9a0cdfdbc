"""A built wheel, installed away from the checkout, holds all that the server needs."""

import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.conftest import KESSA
from tests.live import Server

ROOT = Path(__file__).parents[1]


def git_url(folder):
    """A new repository of these files, since the checkout may have none, or uncommitted work."""
    subprocess.run(["git", "init", "--quiet", "--bare", folder], check=True)
    git = ["git", "--git-dir", folder, "--work-tree", ROOT, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message", "All"]):
        subprocess.run([*git, *step], check=True, cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("by_git", [False, True])
def test_an_installed_wheel_serves_a_styled_sheet(tmp_path, by_git):
    source = git_url(tmp_path / "repository") if by_git else ROOT
    target = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, source]
    subprocess.run(install, check=True, capture_output=True)
    with Server(tmp_path, PYTHONPATH=str(target)) as server:
        where = [sys.executable, "-c", "from rules.fixtures import BUNDLED; print(BUNDLED)"]
        assert subprocess.check_output(where, env=server.env, cwd=tmp_path, text=True).startswith(str(target))
        api = server.api(server.add_user())
        made = api.post("characters/", json=KESSA).json()
        assert api.get(f"characters/{made['id']}/pdf/").content.startswith(b"%PDF")
        link = api.patch(f"characters/{made['id']}/", json={"shared": True}).json()["share_url"]
        with httpx.Client(base_url=server.url, trust_env=False) as visitor:
            html = visitor.get(link).text
            assert 'data-value="td">21<' in html
            assets = re.findall(r'"(/static/[^"]+)"', html)
            assert {visitor.get(asset).status_code for asset in assets} == {200}
