"""A GM and two players at the table, each in a browser window."""

import re
from contextlib import closing

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.sheet_page import SheetPage
from tests.campaigns.served import Table, add_accounts


@pytest.fixture(scope="module")
def accounts(server, browser):
    """A sign-in link works once, so each account keeps its cookies for the module."""
    accounts = add_accounts(server)
    for account in accounts.values():
        with browser.new_context(base_url=server.url) as context:
            page = context.new_page()
            page.goto(account["sign_in_url"])
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url("/")
            account["state"] = context.storage_state()
    return accounts


@pytest.fixture
def table(server, accounts):
    with closing(Table(server, accounts)) as made:
        yield made


@pytest.fixture
def opens(window, accounts):
    def opens(role, path, **options):
        page = window(storage_state=accounts[role]["state"], **options)
        page.on("dialog", lambda question: question.accept())
        page.goto(path)
        return page

    return opens


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def health(page, character):
    return page.locator(f"#row-{character} .health")


def test_a_gm_founds_a_campaign_and_a_newcomer_joins_from_a_phone(opens, window):
    gm = opens("gm", "/")
    press(gm, "New campaign")
    gm.locator("#panel").get_by_label("Name").fill("Salt Road")
    press(gm, "Make the campaign")
    gm.get_by_role("link", name="Invite your players").click()
    expect(gm.get_by_alt_text("QR code")).to_be_visible()
    link = gm.get_by_label("Invitation link").input_value()
    gm.get_by_role("link", name="Roster", exact=True).click()

    phone = window(width=375)
    phone.goto(link)
    phone.get_by_role("link", name="Make an account").click()
    phone.get_by_label("Username").fill("newcomer-at-salt-road")
    phone.locator("[name=password1]").fill("a long way round")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name=re.compile("^Play ")).first.click()
    expect(gm.locator(".roster")).to_contain_text("newcomer-at-salt-road")


def test_the_roster_sorts_and_follows_edits_without_disturbing_the_gm(table, opens):
    gm = opens("gm", table.url)
    names = gm.locator(".who a")
    gm.locator("[id='sort-hp.current']").click()
    expect(gm.locator("[aria-sort=descending]")).to_have_count(1)
    expect(names).to_have_text(["Brann", "Kessa"])
    gm.get_by_label("Tick Kessa").check()
    press(gm, "Heal")
    gm.get_by_label("Healing for each").fill("1")

    table.run("fellow", table.brann, "damage", amount=4)
    expect(names).to_have_text(["Kessa", "Brann"])
    expect(gm.locator(f"#tick-{table.kessa}")).to_be_checked()
    gm.keyboard.type("2")
    expect(gm.get_by_label("Healing for each")).to_have_value("12")


def test_damage_to_the_party_shows_for_a_player_and_is_undone_for_all(table, opens):
    gm, player = opens("gm", table.url), opens("owner", table.url, width=375)
    gm.get_by_label("Tick all: Party").check()
    press(gm, "Damage")
    gm.get_by_label("Damage to each").fill("5")
    press(gm, "Apply")
    expect(player.locator(".health")).to_have_text(["8 / 13"] * 2)
    press(gm, "Undo")
    expect(player.locator(".health")).to_have_text(["13 / 13"] * 2)


def test_the_roster_catches_up_after_a_lost_connection(server, table, opens):
    gm = opens("gm", table.url)
    table.run("owner", table.kessa, "damage", amount=1)
    expect(health(gm, table.kessa)).to_have_text("12 / 13")
    gm.context.set_offline(True)
    server.stop()
    server.start()
    table.run("owner", table.kessa, "damage", amount=2)
    expect(gm.locator("#connection")).to_contain_text("The connection is lost")
    expect(health(gm, table.kessa)).to_have_text("12 / 13")
    gm.context.set_offline(False)
    expect(health(gm, table.kessa)).to_have_text("10 / 13")
    expect(gm.locator("#connection")).to_be_hidden()


def test_a_removed_players_roster_goes_at_once(table, opens, accounts):
    gm, player = opens("gm", f"{table.url}members/"), opens("fellow", table.url)
    table.run("owner", table.kessa, "damage", amount=1)
    expect(health(player, table.kessa)).to_have_text("12 / 13")
    gm.get_by_role("listitem").filter(has_text=accounts["fellow"]["name"]).get_by_role("button", name="Remove").click()
    expect(player.locator(".roster")).to_have_count(0)


def test_loot_with_a_secret_is_taken_and_then_revealed(table, opens):
    gm, player = opens("gm", f"{table.url}stash/"), opens("owner", f"{table.url}stash/", width=375)
    press(gm, "Add loot")
    gm.get_by_label("Item", exact=True).fill("Dull ring")
    press(gm, "Add")
    press(gm, "True nature of Dull ring")
    gm.get_by_label("True name").fill("Ring of cinders")
    press(gm, "Keep it secret")
    expect(gm.locator("#stash")).to_contain_text("Secret: Ring of cinders")

    press(player, "Take Dull ring")
    press(player, "Take")
    expect(gm.locator(".history")).to_contain_text("Gave Dull ring to Kessa")
    player.get_by_role("link", name="History").click()
    assert "cinders" not in player.content()

    gm.get_by_role("link", name="Secrets").click()
    press(gm, "Edit or reveal Dull ring")
    press(gm, "Reveal it")
    expect(player.locator(".history")).to_contain_text("Revealed Dull ring as Ring of cinders")


def test_a_gm_curses_an_item_from_its_sheet_and_the_players_number_follows(table, opens):
    gm, player = (opens(role, f"/characters/{table.kessa}/") for role in ("gm", "owner"))
    SheetPage(gm).tab("Gear")
    gm.locator(".item").get_by_role("button", name="Soldier Body Armor", exact=True).click()
    press(gm, "True nature")
    gm.get_by_label("A hidden effect on").select_option("td")
    gm.get_by_label("How", exact=True).select_option("add")
    gm.get_by_label("Amount or formula").fill("-3")
    press(gm, "Keep it secret")
    expect(player.locator(".vitals")).to_contain_text("18")

    SheetPage(gm).tab("Notes")
    press(gm, "Edit the GM's notes")
    gm.get_by_label("Only GMs see these").fill("Owes the guild")
    press(gm, "Save")
    expect(gm.locator(".notes-extra")).to_contain_text("Owes the guild")


def test_a_character_is_copied_and_handed_over_from_its_menu(table, opens, accounts):
    page = opens("owner", f"/characters/{table.kessa}/")
    press(page, "More")
    press(page, "Make a copy")
    expect(page.get_by_role("heading", level=1)).to_have_text("Kessa (copy)")
    press(page, "More")
    press(page, "Hand over")
    page.get_by_label("To", exact=True).select_option(label=accounts["fellow"]["name"])
    press(page, "Hand over")
    expect(page.locator("main")).to_contain_text(f"Kessa (copy) now belongs to {accounts['fellow']['name']}")


def test_the_history_reverts_says_what_is_in_the_way_and_shows_a_past_sheet(table, opens):
    table.run("owner", table.kessa, "add_item", entry="backpack", name="Sack")
    sack = next(item["id"] for item in table.items(table.kessa) if item["name"] == "Sack")
    table.run("gm", table.kessa, "add_item", name="Idol", inside=sack)
    page = opens("owner", f"/characters/{table.kessa}/history/")
    page.get_by_role("button", name="Added Sack").click()
    expect(page.locator("#panel")).to_contain_text("A later change depends on it: “Added Idol”")
    press(page, "OK")
    page.get_by_role("button", name="Added Idol").click()
    expect(page.locator(".history li").first).to_contain_text("Took back: Added Idol")
    page.get_by_label("The sheet as it was on").fill("2999-01-01")
    press(page, "Show")
    expect(page.locator("main")).to_contain_text("This is the sheet as it was on")


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_the_pages_are_accessible_and_do_not_scroll_sideways(table, opens, width, scheme):
    table.run("gm", table.kessa, "set_secret", item="rifle", name="Unbreakable" * 8)
    table.run("gm", table.kessa, "add_effect", entry="stunned")
    table.run("gm", table.kessa, "add_item", name="Unbreakable" * 8)
    page = opens("gm", table.url, width=width, color_scheme=scheme)
    tabs = [table.url + tab for tab in ("", "stash/", "secrets/", "history/", "members/", "add-character/")]
    for path in [*tabs, f"/characters/{table.kessa}/history/"]:
        assert page.goto(path).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        found = Axe().run(page)
        assert not found.violations_count, (path, found.generate_report())
