"""A newcomer on a phone joins by invitation, and builds a character by following the list of what is unfinished."""

import pytest
from playwright.sync_api import expect

from rules.fixtures import folders
from tests.browser.sheet_page import SheetPage


def tap(page, control):
    control.tap()


def tab_to_and_press(page, control):
    """Presses Tab, or Shift+Tab, until the control has the focus. Fails if it never does."""
    way = """control => control === document.activeElement ? "" :
        control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab"
    """
    for _ in range(400):
        if not (key := control.evaluate(way)):
            break
        page.keyboard.press(key)
    expect(control).to_be_focused()
    if control.evaluate("control => control.localName") != "input":
        page.keyboard.press("Enter")


class Newcomer:
    def __init__(self, page, use):
        self.sheet, self.page = SheetPage(page), page
        self.use = lambda control: use(page, control)

    def finish(self):
        for _ in range(40):
            step = self.page.locator(".to-do a").first
            if step.inner_text() == "Play":
                return self.use(step)
            section = self.page.locator(step.get_attribute("href"))
            self.use(step)
            self.do_something_in(section)
            self.sheet.settle()
        pytest.fail(f"Still unfinished: {self.page.locator('.to-do').inner_text()}")

    def do_something_in(self, section):
        if section.locator("table").count():
            self.spend(section)
            return
        self.use(section.locator("button:not(.quiet, .icon, .value)").first)
        if "kits" not in section.get_attribute("class"):
            self.use(self.sheet.panel.locator(".option button.primary").first)
            self.sheet.close()

    def spend(self, section):
        """Shares what is left of the budget among the first rows. Without a budget, adds 2 to each."""
        rows, budget = section.locator("tbody tr").all()[:8], section.locator(".budget b")
        left = int(budget.first.inner_text()) if budget.count() else 2 * len(rows)
        for index, row in enumerate(rows):
            field = row.locator("input").first
            raised = int(field.input_value()) + len(range(index, left, len(rows)))
            self.use(field)
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.type(f"{raised}\n")


@pytest.mark.parametrize("use", [tap, tab_to_and_press])
@pytest.mark.parametrize("ruleset", folders())
def test_building_from_nothing(server, window, ruleset, use):
    campaign = server.api(server.add_user("gm")).post("campaigns/", json={"name": "Ours", "ruleset": ruleset}).json()
    account = server.add_user()
    page = window(account, 375, 740, has_touch=True)
    page.goto(f"/join/{campaign['invite']}/")
    use(page, page.get_by_label("Name"))
    page.keyboard.type("Wren\n")
    Newcomer(page, use).finish()

    expect(page.locator("#tab-play")).to_be_visible()
    expect(page.get_by_text("unfinished choice")).to_have_count(0)
    api = server.api(account)
    [row] = api.get(f"campaigns/{campaign['id']}/roster/").json()["results"]
    assert row["name"] == "Wren" and row["values"]["hp.current"] > 0
    SheetPage(page).shows({"hp.current": row["values"]["hp.current"]})
    assert api.get(f"characters/{row['id']}/export/").json()["items"]
