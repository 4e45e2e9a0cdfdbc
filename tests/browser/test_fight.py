"""A GM on a laptop and a player on a phone, in windows of their own."""

import re
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.conftest import KESSA


@pytest.fixture(scope="module")
def accounts(server):
    return server.add_user("gm"), server.add_user("player")


@pytest.fixture
def window_of(window):
    """A sign-in link works once, so an account's later windows take the first one's cookies."""

    def window_of(account, **size):
        if "state" in account:
            return window(storage_state=account["state"], **size)
        page = window(account, **size)
        account["state"] = page.context.storage_state()
        return page

    return window_of


@pytest.fixture
def table(server, window_of, accounts):
    """A new campaign with Kessa in it. The player has her sheet open, and the GM the roster."""
    with server.api(accounts[0]) as gm_api, server.api(accounts[1]) as player_api:
        campaign = gm_api.post("campaigns/", json={"name": "Red Dust", "ruleset": "source-code-lite"}).json()
        kessa = player_api.post("characters/", json=KESSA).json()
        player_api.post("campaigns/join/", json={"invite": campaign["invite"], "character": kessa["id"]})
    gm, player = window_of(accounts[0]), window_of(accounts[1], width=320, height=640)
    gm.goto(f"/campaigns/{campaign['id']}/")
    player.goto(kessa["url"])
    return SimpleNamespace(gm=gm, player=player)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def row(page, name):
    return page.locator(".order > li", has_text=name)


def assert_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    # Axe's preloading of styles would break the page's security policy.
    assert Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).generate_snapshot() == ""


def manage(gm, name):
    button(gm, f"Manage {name}").click()
    return gm.get_by_role("dialog", name=name)


def add_quick(gm, name, hidden=False):
    """So easy to hit, and so tough, that the fight goes the same way whatever the server rolls."""
    button(gm, "Add combatants").click()
    form = gm.get_by_role("form", name="A few quick numbers")
    for label, text in {"Name": name, "Total Defense": "1", "Hit points": "100", "Its attack": "9"}.items():
        form.get_by_label(label, exact=True).fill(text)
    form.get_by_label("Hidden from players").set_checked(hidden)
    button(form, "Add the NPCs").click()
    expect(row(gm, name)).to_be_visible()


def test_a_fight_of_two_rounds(table, server):
    gm, player = table.gm, table.player
    gm.get_by_role("link", name="Encounters").click()
    gm.get_by_label("Name").fill("Ambush")
    button(gm, "Make the encounter").click()
    add_quick(gm, "Raider")
    add_quick(gm, "Sniper", hidden=True)
    for name, initiative in {"Kessa": "20", "Raider": "10", "Sniper": "5"}.items():
        panel = manage(gm, name)
        panel.get_by_role("textbox", name="Initiative").fill(initiative)
        button(panel, "Set it").click()
        expect(row(gm, name).locator(".initiative")).to_have_text(f"Initiative {initiative}")
    button(gm, "Start the fight").click()

    # Round 1. Kessa shoots without odds or steps, and the GM applies it.
    expect(player.get_by_role("link", name="Your turn")).to_be_visible()
    player.get_by_role("link", name="Your turn").click()
    expect(player.locator(".order .who")).to_have_text(["Kessa", "Raider"])
    button(player, "Attack with Kessa").click()
    attack = player.get_by_role("dialog")
    expect(attack).to_contain_text("The GM has not revealed Raider's numbers")
    button(attack, "Roll the attack").click()
    expect(attack).to_contain_text("The steps would give away numbers")
    damage = int(attack.locator(".total").inner_text())
    button(gm, "Apply").click()
    expect(row(gm, "Raider")).to_contain_text(f"{100 - damage} / 100 HP")
    expect(attack).to_contain_text("Applied")
    button(attack, "Close").click()
    expect(row(player, "Raider").locator(".vitals")).to_have_text("Hurt")
    button(player, "End my turn").click()

    # The raider's punch, with real dice, is applied and taken back.
    expect(gm.locator("#tracker")).to_contain_text("Round 1: Raider's turn")
    button(gm, "Attack with Raider").click()
    attack = gm.get_by_role("dialog")
    attack.get_by_label("Real dice").fill("15")
    button(attack, "Roll the attack").click()
    expect(attack.get_by_role("alert")).to_contain_text("Die 2 is still needed: a d4")
    expect(attack.get_by_label("Real dice")).to_be_focused()
    gm.keyboard.type("3\n")
    expect(attack.locator(".total")).to_have_text("4")
    button(attack, "Apply").click()
    expect(row(player, "Kessa")).to_contain_text("9 / 13 HP")
    button(attack, "Undo").click()
    expect(row(player, "Kessa")).to_contain_text("13 / 13 HP")
    button(attack, "Close").click()

    panel = manage(gm, "Kessa")
    panel.get_by_label("Its name").fill("Exposed")
    panel.get_by_label("It changes").select_option("td")
    panel.get_by_label("By", exact=True).fill("-2")
    panel.get_by_label("For rounds").fill("1")
    button(panel, "Add the effect").click()
    expect(row(player, "Kessa")).to_contain_text("TD 19")
    button(manage(gm, "Raider"), "Reveal its numbers").click()
    button(gm, "Next turn").click()
    expect(player.locator("#tracker")).to_contain_text("Round 1: the GM's turn")
    assert_accessible(gm)
    assert_accessible(player)

    server.stop()
    server.start()

    # Round 2. After the restart, both windows carry on unreloaded. Now Kessa has odds and steps.
    button(gm, "Next turn").click()
    expect(player.locator("#tracker")).to_contain_text("Round 2: your turn", timeout=15_000)
    button(player, "Attack with Kessa").click()
    attack = player.get_by_role("dialog")
    expect(attack.locator(".odds dd").first).to_have_text("100%")
    attack.get_by_text("Options", exact=True).click()
    attack.get_by_label("cover").select_option("half")
    expect(attack.locator(".odds dd").first).to_have_text("93.8%")
    button(attack, "Compare weapons").click()
    expect(attack.get_by_role("row", name="Assault Carbine")).to_contain_text("93.8%")
    assert_accessible(player)
    attack.get_by_label("cover").select_option("none")
    attack.get_by_label("Real dice").fill("13 15 7 5")
    button(attack, "Roll the attack").click()
    expect(attack).to_contain_text("Shot 1: 13 + 7 = 20 against TD 1, a hit.")
    assert_accessible(player)
    button(gm, "Apply").click()
    expect(row(gm, "Raider")).to_contain_text(f"{88 - damage} / 100 HP")
    button(attack, "Close").click()
    button(player, "End my turn").click()
    expect(player.locator("#tracker")).to_contain_text("Kessa: Exposed ends.")
    expect(row(player, "Kessa")).to_contain_text("TD 21")
    button(gm, "Step back").click()
    expect(row(player, "Kessa")).to_contain_text("TD 19")
    button(gm, "Next turn").click()
    expect(gm.locator("#tracker")).to_contain_text("Round 2: Raider's turn")
    button(gm, "Next turn").click()
    expect(player.locator("#tracker")).to_contain_text("Round 2: the GM's turn")
    expect(player.locator("body")).not_to_contain_text("Sniper")

    gm.on("dialog", lambda question: question.accept())
    button(gm, "Pass time or end").click()
    button(gm, "End the encounter").click()
    expect(player.locator("#tracker")).to_contain_text("Ended in round 2")


def test_rolls_from_the_sheet_reach_the_gms_log(table):
    gm, player = table.gm, table.player
    gm.get_by_role("link", name="Rolls").click()
    log = gm.locator(".log > li")
    dodge = player.locator('[data-roll="save.dodge"]:visible')
    dodge.click()
    expect(player.locator("#toasts")).to_contain_text(re.compile(r"Dodge.*: \d+ \(1d20\+4, rolled \d+\)"))
    expect(log).to_contain_text(["Dodge"])

    dodge.click(modifiers=["Shift"])
    box = player.get_by_role("dialog", name="Dice")
    box.get_by_role("combobox", name="Roll it").select_option("advantage")
    box.get_by_label("Situational bonus").fill("2")
    box.get_by_label("Real dice").fill("3 17")
    box.get_by_label("To the GM alone").check()
    button(box, "Roll").click()
    expect(log.first.locator(".total")).to_have_text("23")
    expect(log.first.locator(".tag")).to_have_text(["GM alone", "Real dice"])

    box.get_by_label("What to roll").select_option("")
    dice = box.get_by_role("textbox", name="Dice", exact=True)
    dice.fill("1000000d6")
    dice.press("Enter")
    expect(box.get_by_role("alert")).to_have_text("At most 1,000 dice can be rolled at once.")
    expect(dice).to_have_value("1000000d6")
    assert_accessible(player)
    dice.fill("4d6kh3")
    dice.press("Enter")
    expect(log.first.locator(".die")).to_have_count(4)


def test_a_group_roll_from_the_roster(table):
    gm = table.gm
    button(gm, "Group roll").click()
    expect(gm.locator("#toasts")).to_contain_text("Select some characters first.")
    gm.get_by_label("Tick Kessa").check()
    button(gm, "Group roll").click()
    gm.get_by_label("What to roll").select_option("save.dodge")
    button(gm, "Roll for all").click()
    expect(gm.locator("#rolled")).to_contain_text(re.compile(r"Kessa.*1d20\+4", re.DOTALL))
    assert_accessible(gm)


def test_an_attack_from_the_sheet_on_a_typed_defense_spends_ammunition(table):
    player = table.player
    button(player, "Attack with Assault Carbine").click()
    attack = player.get_by_role("dialog")
    attack.get_by_label("Total Defense").fill("18")
    expect(attack.locator(".odds dd").first).to_have_text("75%")
    button(attack, "Roll the attack").click()
    expect(button(attack, "Apply")).to_be_visible()
    button(attack, "Close").click()
    button(player, "1 attack to apply").click()
    button(attack, "Apply").click()
    expect(attack).to_contain_text("Applied")
    button(attack, "Close").click()
    expect(player.locator(".attack", has_text="Assault Carbine").first).to_contain_text("18")
