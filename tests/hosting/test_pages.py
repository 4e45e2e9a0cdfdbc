"""In a real browser."""

import resource
from zipfile import ZipFile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.hosting.hands import Player


def _assert_usable(page):
    assert Axe().run(page).generate_snapshot() == ""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_user_restores_downloads_and_leaves(server, window):
    player = Player(server)
    assert player.api.delete(f"characters/{player.id}/").is_success
    page = window(player.account, width=320)
    page.goto("/account/")
    _assert_usable(page)
    page.get_by_role("button", name="Restore Kessa").click()
    expect(page.get_by_text("Kessa is restored.")).to_be_visible()

    page.goto("/account/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your data").click()
    assert any(name.endswith("character.json") for name in ZipFile(download.value.path()).namelist())

    page.get_by_role("link", name="Delete your account").click()
    page.get_by_label("Type your account's name").fill(player.account["name"])
    _assert_usable(page)
    page.get_by_role("button", name="Delete the account").click()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert player.api.get("me/").status_code == 401


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_sheet_says_that_the_disk_is_full_and_saves_later(installation, window):
    server = installation(sqlite=True).start()
    player = Player(server)
    page = window(player.account, base_url=server.url)
    page.goto(player.url)
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    page.get_by_label("Amount", exact=True).first.fill("3")
    page.get_by_role("button", name="Damage", exact=True).first.click()
    expect(page.locator("#connection")).to_contain_text("disk is full", timeout=30_000)
    expect(page.locator("#saved")).to_have_text("Not saved")

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    expect(page.locator("#saved")).to_have_text("Saved", timeout=30_000)
    assert player.export()["inputs"]["damage"] == 3
