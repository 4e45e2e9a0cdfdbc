"""A sheet's page, as a player uses it."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


class SheetPage:
    def __init__(self, page):
        self.page = page
        self.panel = page.locator("#panel")
        page.wait_for_selector(".tabs [aria-current]")

    @classmethod
    def of(cls, file, server, window, account=None, **options):
        """Makes the character over REST, for a new account unless one is given, and opens it."""
        account = account or server.add_user()
        api = server.api(account)
        made = api.post("characters/", json=file).raise_for_status().json()
        page = window(account, **options)
        page.goto(made["url"])
        sheet = cls(page)
        sheet.api, sheet.path = api, f"characters/{made['id']}/"
        return sheet

    def stored(self):
        return self.api.get(self.path + "export/").raise_for_status().json()

    def settle(self):
        self.page.wait_for_selector("#sheet[data-idle]")

    def tab(self, name):
        self.page.get_by_role("navigation", name="Parts of the sheet").get_by_role("link", name=name).click()
        expect(self.page.locator(f"#tab-{name.lower()}")).to_be_visible()

    def field(self, key):
        return self.page.locator(f'[data-input="{key}"]:visible').first

    def type(self, key, text):
        self.field(key).fill(str(text))
        self.field(key).press("Enter")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()

    def take(self, slot, *options):
        self.press(re.compile(f"^(Choose|Change) {slot}$"))
        for option in options:
            self.panel.get_by_role("button", name=f"Take {option}", exact=True).click()
            self.settle()
        self.close()

    def close(self):
        self.settle()
        if self.panel.is_visible():
            self.page.keyboard.press("Escape")
        expect(self.panel).to_be_hidden()

    def shows(self, values):
        for key, text in values.items():
            expect(self.page.locator(f'[data-value="{key}"]').first).to_have_text(str(text))
