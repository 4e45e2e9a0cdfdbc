"""The import page, a share link, and the API's reference page."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.conftest import KESSA
from tests.files.conftest import HOMEBREW, as_bytes, foundry_file


def choose(page, content):
    page.set_input_files("#file", {"name": "file.json", "mimeType": "application/json", "buffer": as_bytes(content)})


def assert_usable(page):
    # Axe's preloading of styles would break the page's security policy.
    assert Axe().run(page, options={"preload": False}).generate_snapshot() == ""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def account(server):
    return server.add_user()


def test_a_file_is_shown_before_it_is_saved(server, window, account):
    page = window(account, width=320)
    page.get_by_role("link", name="Import a file").click()
    choose(page, {**KESSA, "format": 2})
    expect(page.locator("#preview")).to_contain_text("from a newer Statwright")
    choose(page, foundry_file("akra-3.3.1").read_bytes())
    expect(page.locator("#preview")).to_contain_text("The item “Prayer Book” has no match")
    assert_usable(page)
    with server.api(account) as api:
        assert api.get("characters/").json()["count"] == 0
        page.get_by_role("button", name="Import this character").dblclick()
        page.locator("#more").wait_for()
        assert [row["name"] for row in api.get("characters/").json()["results"]] == ["Akra (Dragonborn Cleric)"]


def test_a_campaign_is_shown_with_its_homebrew(window, account):
    page = window(account)
    page.goto("/import/")
    cast = [{"role": "npc", "character": {**KESSA, "name": "<b>Spy</b>"}}]
    choose(page, {"format": 1, "ruleset": KESSA["ruleset"], "name": "Dust", "characters": cast, "packs": HOMEBREW})
    expect(page.locator("#preview")).to_contain_text("House rules: 1 homebrew entry")
    expect(page.locator("#preview")).to_contain_text("<b>Spy</b>")
    page.get_by_role("button", name="Import this campaign").click()
    page.wait_for_url("/campaigns/*/")
    expect(page.locator("main")).to_contain_text("<b>Spy</b>")


def test_the_sheets_menu_exports_shares_and_withdraws(server, window, account):
    page, visitor = window(account), window()
    with server.api(account) as api:
        page.goto(api.post("characters/", json=KESSA).json()["url"])
    page.locator("#more").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export", exact=True).click()
    assert json.loads(download.value.path().read_bytes())["items"] == KESSA["items"]
    page.get_by_role("button", name="Make a link").click()
    visitor.goto(page.locator("#share-link").input_value())
    expect(visitor.locator("h1")).to_contain_text("Kessa")
    assert_usable(visitor)
    page.get_by_role("button", name="Withdraw the link").click()
    expect(page.get_by_role("button", name="Make a link")).to_be_visible()
    assert visitor.reload().status == 404


def test_the_reference_page_needs_no_other_host_and_can_try_a_call(server, window, account):
    page, urls = window(account), []
    page.on("request", lambda request: urls.append(request.url))
    page.goto("/api/")
    page.get_by_text("The caller's account.").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(account["name"])
    assert all(url.startswith((server.url, "data:")) for url in urls)
