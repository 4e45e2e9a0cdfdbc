"""A built wheel, installed away from the checkout, holds all that the server needs."""

import re
import subprocess
import sys
from pathlib import Path

import httpx

from tests.conftest import KESSA
from tests.live import Server


def test_an_installed_wheel_serves_a_styled_sheet(tmp_path):
    target = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, Path(__file__).parents[1]]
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
