"""A GM bends the rules in one window, and a player's sheet follows in another."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_page import SheetPage
from tests.browser.test_access import Inspector
from tests.campaigns.served import Table, add_accounts


@pytest.fixture(scope="module")
def accounts(server):
    return add_accounts(server)


@pytest.fixture(scope="module")
def cookies():
    """A sign-in link works once, so each account's cookies are kept."""
    return {}


@pytest.fixture
def opens(window, accounts, cookies):
    def opens(role, path):
        page = window(storage_state=cookies[role]) if role in cookies else window(accounts[role])
        cookies[role] = page.context.storage_state()
        page.on("dialog", lambda question: question.accept())
        page.goto(path)
        return page

    return opens


@pytest.fixture
def table(server, accounts):
    with closing(Table(server, accounts)) as made:
        yield made


def test_a_gm_changes_the_modifier_table_and_an_open_sheet_follows(opens, table):
    sheet = SheetPage(opens("owner", f"/characters/{table.kessa}/"))
    sheet.shows({"dex.mod": "+4", "initiative": "+4"})
    sheet.page.locator('[data-explain="dex.mod"]:visible').first.click()
    expect(sheet.panel).to_contain_text("lost the modifier table")
    sheet.close()

    gm = opens("gm", table.url)
    gm.get_by_role("link", name="House rules").click()
    gm.get_by_role("link", name="Change Ability modifiers").click()
    gm.get_by_label("Rows").fill("Score\tModifier\n0-9\t-1\n10-17\tnone\n18+\t+7\n")
    expect(gm.locator(".problem")).to_contain_text("Line 3: Modifier: “none” is not a number")
    gm.get_by_label("Rows").fill("Score\tModifier\n0-9\t-1\n10-17\t0\n18+\t+7\n")
    expect(gm.locator("#preview").get_by_role("row", name="Initiative")).to_contain_text("+7")
    sheet.shows({"dex.mod": "+4"})
    gm.get_by_role("button", name="Save").click()

    sheet.shows({"dex.mod": "+7", "initiative": "+7"})
    sheet.page.locator('[data-explain="dex.mod"]:visible').first.click()
    expect(sheet.panel).to_contain_text("+7")
    expect(sheet.panel).not_to_contain_text("lost the modifier table")
    sheet.close()

    gm.get_by_role("button", name="Back to the book").click()
    sheet.shows({"dex.mod": "+4"})

    gm.goto(f"{table.url}history/")
    gm.get_by_role("button", name="Revert").first.click()
    sheet.shows({"dex.mod": "+7"})
    expect(gm.get_by_text("Took back:").first).to_be_visible()


def test_a_gm_makes_an_item_with_suggestions_and_a_preview(opens, table):
    gm = opens("gm", f"{table.url}homebrew/")
    gm.get_by_label("Or find something to copy").fill("backpack")
    gm.get_by_role("link", name="Copy Backpack", exact=True).click()
    gm.get_by_label("Name", exact=True).fill("Shield pack")
    gm.get_by_role("button", name="Add a modifier").click()
    gm.keyboard.type("total def")
    gm.get_by_role("option", name="td Total Defense", exact=True).click()
    amount = gm.get_by_label("Amount").last
    amount.fill("1 + td")
    expect(gm.locator(".line").last.locator(".problem")).to_contain_text("in a circle")
    amount.fill("1 + dex.mo")
    expect(gm.locator(".problem")).to_contain_text("At character 5")
    amount.press("ArrowDown")
    amount.press("Enter")
    expect(amount).to_have_value("1 + dex.mod")
    expect(gm.locator(".problem")).to_have_count(0)
    expect(gm.locator("#preview").get_by_role("row", name="Total Defense 21 26")).to_be_visible()
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_role("link", name="Edit Shield pack")).to_be_visible()

    sheet = SheetPage(opens("owner", f"/characters/{table.kessa}/"))
    table.run("owner", table.kessa, "add_item", entry="shield-pack", state="worn")
    sheet.shows({"td": 26})


def test_the_pages_are_accessible(opens, table):
    gm = opens("gm", table.url)
    inspector = Inspector(gm)
    for path in ("homebrew/?search=rifle", "house-rules/", "house-rules/table.modifier/", "homebrew/new/?kind=weapon"):
        gm.goto(table.url + path)
        inspector.inspect(path)
    gm.get_by_label("Amount").fill("dex.")
    expect(gm.get_by_role("listbox", name="Known names")).to_be_visible()
    inspector.inspect("suggestions")
    assert inspector.faults == []
