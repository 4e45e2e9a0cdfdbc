"""No edit is lost: not to speed, a second tab, a live update, a lost connection or a closed page."""

import time
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_page import SheetPage
from tests.conftest import KESSA


@pytest.fixture
def sheet(server, window):
    return SheetPage.of(KESSA, server, window)


def second_tab(sheet):
    page = sheet.page.context.new_page()
    page.route("**/live/**", lambda route: route.abort())  # A tab that has fallen behind.
    page.goto(sheet.page.url)
    return SheetPage(page)


def eventually_stored(sheet, key, value):
    for _ in range(150):
        if sheet.stored()["inputs"].get(key) == value:
            return
        time.sleep(0.1)
    assert sheet.stored()["inputs"].get(key) == value


@pytest.mark.parametrize("delay", [0, 60, 170])
def test_quick_typing_across_fields_loses_no_keystroke(sheet, delay):
    sheet.tab("Edit")
    scores = {"str": 21, "acc": 17, "int": 19, "cha": 13, "psi": 15, "con": 22, "dex": 11, "dur": 16}
    sheet.field("name").select_text()
    sheet.page.keyboard.type("Kessa of the Red Dust", delay=delay / 10)
    for key, score in scores.items():
        sheet.field(f"{key}.base").focus()
        sheet.page.keyboard.type(str(score), delay=delay)
    sheet.shows({"dur.score": 16, "td": 17, "hp.max": 14})
    for key, score in scores.items():
        expect(sheet.field(f"{key}.base")).to_have_value(str(score))
    stored = sheet.stored()
    assert stored["name"] == "Kessa of the Red Dust"
    assert {key: stored["inputs"][f"{key}.base"] for key in scores} == scores


def test_a_wrong_field_keeps_its_text_and_saves_nothing(sheet):
    sheet.tab("Edit")
    sheet.type("str.base", "1,5")
    expect(sheet.page.get_by_role("alert")).to_contain_text("“1,5” is not a number")
    sheet.type("dex.base", 12)
    sheet.shows({"dex.score": 12, "str.score": 18})
    expect(sheet.field("str.base")).to_have_value("1,5")
    assert sheet.stored()["inputs"]["str.base"] == 18
    sheet.type("str.base", " 15 ")
    sheet.shows({"str.score": 15})
    expect(sheet.page.get_by_role("alert")).to_have_count(0)


def test_numbers_are_read_in_the_browsers_language(server, window):
    sheet = SheetPage.of(KESSA, server, window, locale="de-DE")
    sheet.tab("Gear")
    sheet.type("money.metz", "2.000")
    eventually_stored(sheet, "money.metz", 2000)


def test_a_sign_makes_hit_points_relative(sheet):
    sheet.type("hp.temp", 2)
    for typed, left in [("-7", "8"), ("+3", "11"), ("=-4", "−4"), ("+3", "−1"), ("9", "9")]:
        sheet.type("hp.current", typed)
        sheet.shows({"hp.current": left})
        sheet.settle()
    expect(sheet.field("hp.temp")).to_have_value("0")


def test_two_tabs_keep_both_edits_and_ask_about_the_same_field(sheet):
    sheet.tab("Edit")
    stale = second_tab(sheet)
    stale.tab("Edit")
    sheet.type("str.base", 20)
    sheet.shows({"str.score": 20})
    stale.type("str.base", 9)
    expect(stale.page.get_by_role("button", name="Take theirs")).to_be_visible()
    assert sheet.stored()["inputs"]["str.base"] == 20
    stale.press("Keep mine")
    sheet.shows({"str.score": 9})

    sheet.type("dex.base", 10)
    sheet.shows({"dex.score": 10})
    stale.tab("Notes")
    stale.field("notes").fill("Owes Ilo a rifle")
    eventually_stored(sheet, "notes", "Owes Ilo a rifle")
    assert sheet.stored()["inputs"]["dex.base"] == 10


def test_a_live_update_leaves_the_draft_and_the_caret(sheet):
    sheet.tab("Notes")
    sheet.field("notes").press_sequentially("The door locked")
    for _ in " locked":
        sheet.page.keyboard.press("ArrowLeft")
    blow = {"command": "damage", "amount": 14, "revision": 1, "request_id": str(uuid.uuid4())}
    sheet.api.post(sheet.path + "commands/", json=blow).raise_for_status()
    sheet.shows({"hp.current": "−1"})
    sheet.page.keyboard.type(" was")
    eventually_stored(sheet, "notes", "The door was locked")


def test_what_is_typed_offline_is_sent_when_the_connection_returns(sheet):
    sheet.page.context.set_offline(True)
    sheet.type("hp.current", "-3")
    expect(sheet.page.locator("#connection")).to_contain_text("not saved")
    sheet.page.context.set_offline(False)
    sheet.shows({"hp.current": 10})
    expect(sheet.page.locator("#connection")).to_be_hidden()


def test_leaving_the_page_saves_the_last_words_once(sheet):
    address = sheet.page.url
    sheet.tab("Notes")
    sheet.field("notes").fill("Last words")
    sheet.page.goto("/")
    eventually_stored(sheet, "notes", "Last words")
    sheet.page.goto(address)
    sheet.field("hp.current").fill("-3")
    sheet.page.reload()
    SheetPage(sheet.page).shows({"hp.current": 10})
    sheet.settle()
    assert sheet.stored()["inputs"]["damage"] == 3


def test_an_override_is_marked_and_can_be_removed(sheet):
    sheet.press("Total Defense 21")
    sheet.panel.get_by_text("Override this number").click()
    sheet.panel.get_by_label("Value").fill("30")
    sheet.panel.get_by_label("Reason").fill("<b>Blessed</b>")
    sheet.press("Override")
    expect(sheet.panel.get_by_role("table")).to_contain_text("<b>Blessed</b>")
    expect(sheet.page.locator(".vitals .overridden")).to_contain_text("30")
    sheet.press("Remove")
    sheet.shows({"td": 21})


def test_buying_and_undoing_from_the_toast(sheet):
    sheet.tab("Gear")
    sheet.type("money.metz", 100)
    sheet.press("Add or buy")
    sheet.panel.get_by_role("searchbox").fill("glock")
    expect(sheet.panel.locator(".results > li")).to_have_count(2)
    sheet.panel.get_by_label("Price of all the Glock").fill("40")
    sheet.press("Buy Glock")
    expect(sheet.panel).to_contain_text("Purse: 60")
    sheet.page.locator(".toast").get_by_role("button", name="Undo").click()
    expect(sheet.panel).to_contain_text("Purse: 100")
    assert len(sheet.stored()["items"]) == len(KESSA["items"])


def test_focus_stays_on_a_row_that_is_drawn_again(sheet):
    sheet.tab("Gear")
    sheet.page.get_by_role("button", name="Stow Soldier Body Armor").press("Enter")
    expect(sheet.page.get_by_role("button", name="Wear Soldier Body Armor")).to_be_focused()
    expect(sheet.page.locator("#announcer")).to_contain_text("Total Defense 17")


def test_finding_a_skill_by_keyboard(sheet):
    sheet.tab("Notes")
    sheet.page.keyboard.press("/")
    sheet.page.keyboard.type("lip read\n")
    expect(sheet.page.locator("#tab-play [data-explain='skill.lip-reading']")).to_be_focused()
