"""Every page and panel that can be reached by tapping: WCAG 2.2 AA in both themes, and no sideways scroll at 320 px."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from rules.fixtures import folders

# Preloading copies stylesheets into inline ones, which the content security policy refuses.
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "preload": False}
OPENERS = ":is([data-panel], [data-explain], #find, button[hx-get][hx-target='#panel-body']):visible"
OVERFLOW = """[document.documentElement, document.querySelector("#panel[open]")]
    .some(each => each && each.scrollWidth > each.clientWidth)"""


def shape(address):
    """The same for addresses that differ only in which thing they show."""
    address = re.sub(r"/(items|actions|option)/[^/]+", r"/\1", address)
    return re.sub(r"[0-9a-f-]{36}|\d+|\.[\w.-]+/|[?#].*", "", address)


class Inspector:
    def __init__(self, page):
        self.page, self.seen, self.faults, self.axe = page, set(), [], Axe()

    def is_new(self, name):
        return name not in self.seen and not self.seen.add(name)

    def inspect(self, name):
        for theme, width in [("dark", 320), ("light", 1280)]:
            self.page.emulate_media(color_scheme=theme)
            self.page.set_viewport_size({"width": width, "height": 800})
            if self.page.evaluate(OVERFLOW):
                self.faults.append(f"{name} scrolls sideways at {width} px")
            for fault in self.axe.run(self.page, options=WCAG | {"resultTypes": ["violations"]}).response["violations"]:
                self.faults.append(f"{name}, {theme}: {fault['id']} at {fault['nodes'][0]['html'][:150]}")
            if folder := os.environ.get("STATWRIGHT_SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, theme, re.sub(r"\W+", "-", name).strip("-") + ".png"))

    def inspect_panels(self):
        addresses = (
            "all => all.map(b => b.dataset.panel ?? b.getAttribute('hx-get') ?? (b.dataset.explain ? 'sum' : b.id))"
        )
        for everyone in self.page.locator("[data-ticks-all]").all():
            everyone.check()
        openers = self.page.locator(OPENERS)
        for index, address in enumerate(openers.evaluate_all(addresses)):
            if self.is_new(f"panel {shape(address)}"):
                openers.nth(index).click()
                self.page.wait_for_selector("#panel[open] #panel-title")
                self.page.locator("#panel details").evaluate_all("all => all.forEach(each => each.open = true)")
                self.inspect(f"panel {shape(address)}")
                self.links += self.links_in("#panel")
                self.page.get_by_role("button", name="Close", exact=True).click()

    def links_in(self, part):
        return self.page.locator(f"{part} a[href^='/']:not([download])").evaluate_all("all => all.map(a => a.pathname)")

    def inspect_tabs(self, name, panels=True):
        for tab in self.page.locator("[data-opens]").all() or [None]:
            if tab:
                tab.click()
            self.inspect(f"{name} {tab.inner_text() if tab else ''}")
            if panels:
                self.inspect_panels()

    def crawl(self, *starts):
        self.links = list(starts)
        while self.links:
            address = self.links.pop(0)
            if self.is_new(shape(address)) and "html" in self.page.request.get(address).headers["content-type"]:
                self.page.goto(address)
                self.page.wait_for_selector("main h1")  # The API's reference draws itself after loading.
                self.inspect_tabs(f"page {shape(address)}")
                self.links += self.links_in("body")


@pytest.fixture
def page(server, window):
    return window(server.add_user(), reduced_motion="reduce")


def test_all_that_a_gm_can_reach(page):
    page.get_by_role("button", name="Example campaign in S0urce C0de LITE").click()
    page.wait_for_url("/campaigns/*/")
    campaign = page.url
    api = "/api/v1" + campaign.removeprefix(page.evaluate("location.origin"))
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    assert page.request.post(api + "encounters/", data={"name": "Ambush"}, headers={"X-CSRFToken": token}).ok
    inspector = Inspector(page)
    inspector.crawl(campaign, "/", "/no-such-page/")
    assert len(inspector.seen) > 30
    assert not inspector.faults, "\n".join(inspector.faults)


def test_all_that_a_visitor_can_reach(server, window):
    made = server.api(server.add_user()).post("campaigns/", json={"name": "Ours", "ruleset": "srd5"}).json()
    inspector = Inspector(window())
    inspector.crawl("/sign-in/", f"/join/{made['invite']}/", server.add_user()["sign_in_url"])
    assert not inspector.faults, "\n".join(inspector.faults)


@pytest.mark.parametrize("ruleset", folders())
def test_each_games_sheet(page, ruleset):
    page.locator(f"form:has([name=ruleset][value={ruleset}]) [name=example]").nth(1).click()
    page.wait_for_selector(".tabs [aria-current]")
    inspector = Inspector(page)
    inspector.inspect_tabs(ruleset, panels=False)
    assert not inspector.faults, "\n".join(inspector.faults)
