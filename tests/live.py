"""The real server in a process of its own, and real Chromium."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest
from playwright.sync_api import sync_playwright

STATWRIGHT = str(Path(sys.executable).with_name("statwright"))


@contextmanager
def scratch_database():
    """The URL of an empty PostgreSQL database, or None when the tests run on SQLite."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield None
        return
    name = f"statwright_live_{uuid.uuid4().hex[:10]}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield str(httpx.URL(url).copy_with(path=f"/{name}"))
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    def __init__(self, folder, database_url=None, *arguments, **variables):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(folder) / "server.log"
        self.arguments = arguments
        inherited = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")}
        self.env = {**inherited, "STATWRIGHT_DATA": str(Path(folder) / "data"), **variables}
        if database_url:
            self.env["DATABASE_URL"] = database_url

    def start(self, wait=True):
        with self.log.open("a") as log:
            command = [STATWRIGHT, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while wait:
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            try:
                httpx.get(self.url + "/sign-in/", timeout=30, trust_env=False)
                break
            except httpx.TransportError:
                time.sleep(0.1)
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

    def command(self, *arguments):
        return subprocess.run([STATWRIGHT, *arguments], env=self.env, capture_output=True, text=True)

    def add_user(self, name="player"):
        """A new account: its `name`, `token` and `sign_in_url`."""
        name = f"{name}-{uuid.uuid4().hex[:4]}"
        done = self.command("adduser", name)
        assert done.returncode == 0, done.stderr
        return {"name": name, **json.loads(done.stdout)}

    def api(self, account):
        headers = {"Authorization": f"Bearer {account['token']}"}
        return httpx.Client(base_url=self.url + "/api/v1/", headers=headers, timeout=30, trust_env=False)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests, which keep apart by each making its own accounts."""
    with scratch_database() as url, Server(tmp_path_factory.mktemp("server"), url) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


def chromium_path():
    """The one on PATH; None leaves Playwright to use the one that it installed."""
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def browser():
    # Playwright's event loop would stop Django's ORM in later tests, so it lasts for one module.
    with chromium() as running:
        yield running


@pytest.fixture
def window(browser, server):
    """window(account) opens a browser window of its own, signed in. A script error fails the test."""
    contexts, errors = [], []

    def window(account=None, width=1280, height=800, **options):
        context = browser.new_context(
            **{"base_url": server.url, "viewport": {"width": width, "height": height}, **options}
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if account:
            page.goto(account["sign_in_url"])
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url("/")
        return page

    yield window
    for context in contexts:
        context.close()
    assert not errors
