"""Takes the README's screenshots from the example campaign, into the folder that is named."""

import sys
import tempfile
from pathlib import Path

from tests.browser.sheet_page import SheetPage
from tests.live import Server, chromium


def take_screenshots(page, folder):
    page.get_by_role("button", name="Example campaign in S0urce C0de LITE").click()
    page.wait_for_url("/campaigns/*/")
    page.screenshot(path=folder / "roster.png", clip={"x": 0, "y": 0, "width": 1280, "height": 520})
    page.get_by_role("link", name="Kessa").first.click()
    sheet = SheetPage(page)
    page.screenshot(path=folder / "sheet.png")

    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.screenshot(path=folder / "phone.png")
    page.locator(".attack [data-explain]").first.click()
    sheet.panel.get_by_role("table").wait_for()
    page.screenshot(path=folder / "explanation.png")
    sheet.close()
    sheet.press("Attack with Assault Carbine")
    sheet.panel.locator("svg").wait_for()
    page.screenshot(path=folder / "odds.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        page = browser.new_page(base_url=server.url, viewport={"width": 1280, "height": 720})
        page.goto(server.add_user("morgan")["sign_in_url"])
        page.get_by_role("button", name="Sign in").click()
        take_screenshots(page, Path(sys.argv[1]))
