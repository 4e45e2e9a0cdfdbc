from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.sheet_page import SheetPage
from tests.conftest import KESSA
from tests.live import Server, scratch_database


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of their own, since a test stops it."""
    with scratch_database() as url, Server(tmp_path_factory.mktemp("offline"), url) as running:
        yield running


def copy_of(page, url):
    return page.evaluate("async (url) => (await caches.match(url))?.text()", url) or ""


def wait_until(page, is_so):
    for _ in range(300):
        if is_so():
            return
        page.wait_for_timeout(100)
    pytest.fail("It never came to be so.")


@pytest.fixture
def seen(server, window):
    """A window on a sheet of which it has kept a copy, the sheet's path, and its owner."""
    account = server.add_user()
    url = server.api(account).post("characters/", json=KESSA).json()["url"]
    page = window(account, width=375)
    page.goto(url)
    wait_until(page, lambda: copy_of(page, url) and page.evaluate("!!navigator.serviceWorker.controller"))
    return page, url, account


def test_the_last_edit_of_a_closing_page_does_not_wait_for_the_worker(server, seen):
    page, url, account = seen
    (worker,) = page.context.service_workers
    stall = "(event) => { if (event.request.method === 'POST') event.respondWith(new Promise(() => {})) }"
    worker.evaluate(f"addEventListener('fetch', {stall})")
    SheetPage(page).field("hp.current").fill("-3")
    page.goto("/")
    api = server.api(account)
    wait_until(page, lambda: api.get(f"{url[1:]}sheet/").json()["values"]["hp.current"] == 10)


def test_the_last_seen_sheet_is_readable_without_the_server(server, seen):
    page, url, _ = seen
    page.get_by_label("Amount").fill("4")
    page.get_by_role("button", name="Damage", exact=True).click()
    wait_until(page, lambda: '"typed">9<' in copy_of(page, url))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.stop()
    try:
        for path in (url, "/"):
            page.goto(path)
            expect(page.get_by_text("The server cannot be reached. This is the sheet as it was")).to_be_visible()
            expect(page.get_by_role("heading", name="Kessa")).to_be_visible()
            expect(page.locator(".hp .typed")).to_have_text("9")
            expect(page.locator("#tab-gear").get_by_text("Backpack")).to_be_visible()
            expect(page.locator(".vitals")).to_have_css("display", "flex")
            expect(page.locator("input, button, script")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    finally:
        server.start()
    page.goto(url)
    expect(page.get_by_label("Amount")).to_be_visible()


def test_signing_out_removes_the_copies(seen):
    page, url, _ = seen
    page.goto("/sign-out/")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in/**")
    wait_until(page, lambda: page.evaluate("caches.keys()") == [])
    assert not copy_of(page, url)


def test_a_sheet_that_is_gone_loses_its_copy(server, seen):
    page, url, account = seen
    page.goto("/account/")
    server.api(account).delete(url.removeprefix("/")).raise_for_status()
    assert page.goto(url).status == 404
    assert not copy_of(page, url)


def test_the_manifest_has_its_icons(window):
    page = window()
    page.goto("/sign-in/")
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    sizes = [Image.open(BytesIO(page.request.get(icon["src"]).body())).size for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]
