"""A GM on a laptop runs an evening, from the example campaign to the printout."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.sheet_page import SheetPage


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def kessas_sheet(gm, roster):
    gm.goto(roster)
    follow(gm, "Kessa")
    return SheetPage(gm)


def shop(sheet):
    sheet.tab("Gear")
    sheet.press("Add or buy")
    sheet.panel.get_by_role("searchbox").fill("lockpick")
    sheet.panel.get_by_label("Price of all the Lockpick", exact=True).fill("25")
    sheet.press("Buy Lockpick")
    sheet.close()
    expect(sheet.field("money.metz")).to_have_value("1975")


def fight(gm):
    follow(gm, "Encounters")
    gm.get_by_label("Name").fill("Ambush")
    press(gm, "Make the encounter")
    press(gm, "Add combatants")
    form = gm.get_by_role("form", name="A few quick numbers")
    for label, text in {"Name": "Raider", "Total Defense": "1", "Hit points": "200"}.items():
        form.get_by_label(label, exact=True).fill(text)
    press(form, "Add the NPCs")
    expect(gm.locator(".order > li")).to_have_count(5)
    press(gm, "Start the fight")
    turn, raider = (
        gm.locator("#tracker").get_by_text(re.compile(r"Round \d")),
        gm.locator(".order > li", has_text="Raider"),
    )
    for number in (1, 2, 3):
        for _ in range(5):
            expect(turn).to_contain_text(f"Round {number}")
            if "Kessa" in (now := turn.inner_text()):
                press(gm, "Attack with Kessa")
                gm.get_by_label("Real dice").fill("1 1 1 1")
                press(gm, "Roll the attack")
                press(gm.get_by_role("dialog"), "Apply")
                expect(raider).to_contain_text(f"{200 - 2 * number} / 200")
                press(gm, "Close")
            press(gm, "Next turn")
            expect(turn).not_to_have_text(now)


def share_homebrew_loot(gm):
    follow(gm, "Homebrew")
    gm.get_by_label("Or find something to copy").fill("backpack")
    follow(gm, "Copy Backpack")
    gm.get_by_label("Name", exact=True).fill("Raider's pack")
    press(gm, "Save")
    follow(gm, "Stash")
    press(gm, "Add loot")
    gm.get_by_label("Item", exact=True).fill("Raider's pack")
    press(gm, "Add")
    press(gm, "Take Raider's pack")
    gm.get_by_role("dialog").get_by_role("combobox").select_option(label="Kessa")
    press(gm, "Take")
    expect(gm.locator(".history")).to_contain_text("Gave Raider's pack to Kessa")


def rest_and_mend_a_mistake(gm):
    health = gm.get_by_role("row", name="Kessa").locator(".health")
    gm.get_by_label("Tick all: Party").check()
    press(gm, "Rest")
    press(gm, "Apply")
    expect(health).to_have_text("13 / 13")
    press(gm, "Damage")
    gm.get_by_label("Damage to each").fill("11")
    press(gm, "Apply")
    expect(health).to_have_text("2 / 13")
    press(gm, "Undo")
    expect(health).to_have_text("13 / 13")


def test_an_evening(server, window):
    gm = window(server.add_user("gm"))
    press(gm, "Example campaign in S0urce C0de LITE")
    gm.wait_for_url("/campaigns/*/")
    roster = gm.url
    follow(gm, "Add a character")
    press(gm, "Play Sable")
    fourth = SheetPage(gm)
    fourth.tab("Edit")
    fourth.type("name", "Wren")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Wren")
    shop(kessas_sheet(gm, roster))
    gm.goto(roster)
    fight(gm)
    gm.goto(roster)
    share_homebrew_loot(gm)
    gm.goto(roster)
    rest_and_mend_a_mistake(gm)

    sheet = kessas_sheet(gm, roster)
    sheet.tab("Edit")
    sheet.press("Add a level")
    expect(sheet.panel).to_contain_text("Max HP 13 → 23")
    sheet.press("Take Vanguard 2")
    sheet.shows({"hp.max": 23})
    sheet.press("More")
    printed = gm.request.get(sheet.panel.get_by_role("link", name="A4").get_attribute("href")).body()
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(printed)).pages)
    assert all(words in text for words in ["Vanguard 2", "Lockpick", "Raider's pack"])
