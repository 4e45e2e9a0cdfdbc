"""From the link that a first start prints to a sheet on a roster, fetched with a token."""

import re

from playwright.sync_api import expect

from tests.browser.sheet_page import SheetPage
from tests.live import Server, scratch_database


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    for field in page.locator("input[type=password]").all():
        field.fill("a long walk on Mars")
    page.get_by_role("button", name="Make the account").click()


def build_kessa(sheet):
    sheet.shows({"ability_points.left": 42})
    for key, score in {"str": 18, "acc": 20, "int": 14, "con": 20, "dex": 18, "dur": 24}.items():
        sheet.type(f"{key}.base", score)
    sheet.take("Race", "Human")
    sheet.shows({"ability_points.left": 0, "acc.score": 22, "td": 17})
    sheet.press("Add a level")
    sheet.press("Take Vanguard 1")
    sheet.shows({"hp.max": 13, "save.pr": "+7", "skill_points.left": 21})
    sheet.type("skill.firearms.ranks", 5)
    sheet.shows({"skill.firearms": "+11", "skill_points.left": 16})
    sheet.take("Talents", "Quick Reload")
    sheet.press("Take Body armor, a short sword and holsters")
    sheet.press("Take An Assault Carbine")
    sheet.shows({"td": 21, "load.carried": 16})


def play_kessa(sheet):
    sheet.tab("Gear")
    sheet.press("Stow Soldier Body Armor")
    sheet.shows({"td": 17})
    sheet.page.get_by_role("button", name="Wear Soldier Body Armor").hover()
    expect(sheet.page.locator(".preview.floating")).to_contain_text("TD 17 → 21")
    sheet.press("Wear Soldier Body Armor")
    sheet.shows({"td": 21})

    sheet.tab("Play")
    expect(sheet.page.locator(".attack", has_text="Assault Carbine")).to_contain_text("+7")
    sheet.press("Total Defense 21")
    expect(sheet.panel.get_by_role("row")).to_contain_text(["Base", "assumed", "Soldier Body Armor", "21"])
    sheet.close()
    sheet.press("+ Condition or effect")
    sheet.panel.get_by_label("Stunned").check()
    sheet.shows({"td": 17})
    sheet.close()
    sheet.press("Undo")
    sheet.shows({"td": 21})


def test_first_evening(window, tmp_path):
    with scratch_database() as url, Server(tmp_path, url) as server:
        gm = window(base_url=server.url)
        gm.goto(re.search(r"first account at (\S+)", server.log.read_text())[1])
        sign_up(gm, "morgan")
        gm.get_by_role("button", name="New Brilliance & Shadow character").click()
        other_game = SheetPage(gm)
        other_game.type("str.base", 3)
        other_game.type("skill.athletics.ranks", 2)
        other_game.shows({"ability_points.left": 8, "skill.athletics": 5})

        gm.goto("/")
        gm.get_by_role("button", name="New campaign").click()
        gm.get_by_label("Name").fill("Red Dust")
        gm.get_by_label("Game").select_option(label="S0urce C0de LITE")
        gm.get_by_role("button", name="Make the campaign").click()
        gm.get_by_role("link", name="Members", exact=True).click()
        invitation = gm.get_by_role("textbox", name="Invitation link").input_value()
        gm.get_by_role("link", name="Roster", exact=True).click()

        player = window(base_url=server.url)
        player.goto(invitation)
        player.get_by_role("link", name="Make an account").click()
        sign_up(player, "ada")
        player.get_by_label("Name").fill("Kessa")
        player.get_by_role("button", name="Start building").click()
        sheet = SheetPage(player)
        loads = []
        player.on("load", loads.append)
        build_kessa(sheet)
        play_kessa(sheet)
        assert not loads
        expect(gm.get_by_role("row", name="Kessa")).to_contain_text("21")

        character = re.search(r"characters/[^/]+/", player.url)[0]
        player.get_by_role("link", name="ada", exact=True).click()
        player.locator("#tokens").get_by_role("textbox").fill("Overlay")
        player.get_by_role("button", name="Make a token").click()
        api = server.api({"token": player.get_by_label("Your new token").input_value()})
        assert api.get(character + "sheet/").json()["values"]["td"] == 21
